"""Small reports, made by hand."""

import hashlib

import numpy as np

from conformance.core.protocol.tensors import to_base64
from conformance.core.results.model import (
    BackendInfo,
    CaseInfo,
    Observation,
    ObservedTensor,
    Report,
    Result,
    StepInfo,
)

VERBS = ("open", "allocate", "invoke", "read")
CRASH = {"outcome": "crash", "step": 3, "message": "killed by SIGSEGV"}
WRONG = {"outcome": "fail", "kind": "wrong value", "step": 4, "message": "1 of 2 elements differ"}
UNSUPPORTED = {"outcome": "unsupported", "step": 2, "message": "the binding has no allocate call"}


def result(id="area/case", route="array", outcome="pass", **others):
    return Result(id=id, backend="one", route=route, level="core", outcome=outcome, **others)


def refusal(step, message):
    return Observation(step=step, refused=True, message=message)


def values(numbers, dtype="float32", quantized=False):
    array = np.array(numbers, dtype)
    tensor = ObservedTensor(
        name="",
        dtype=dtype,
        shape=list(array.shape),
        quantized=quantized,
        sha256=hashlib.sha256(array.tobytes()).hexdigest(),
        data=to_base64(array.tobytes()),
    )
    return Observation(step=4, tensors=[tensor])


def report(*results, version="1", name="one", ops=VERBS, incidents=(), passes_nan=False):
    steps = [
        StepInfo(number=number, depth=0, line=number, verb=verb, text=verb, passes_nan=passes_nan)
        for number, verb in enumerate(VERBS, start=1)
    ]
    backend = BackendInfo(
        name=name, binding="binding", binding_version=version, capabilities={"ops": list(ops)}
    )
    return Report(
        version=1,
        tool_version="0",
        backends=[backend],
        cases={r.id: CaseInfo(title="A case", file="a.yaml", line=1, steps=steps) for r in results},
        results=[each.model_copy(update={"backend": name}) for each in results],
        incidents=list(incidents),
    )
