"""A fault as a model and a spec of its right values, which `run` and `bisect` replay."""

import io
import itertools
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core.closeness import is_within
from conformance.core.elements import Array
from conformance.core.files import replace_file
from conformance.core.spec import spec_text
from conformance.core.spec.model_trial import ModelTrial, SpecSteps, Store
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.walk import Walk
from conformance.numerics.evaluator import Truth
from conformance.numerics.evaluator.truth import is_float


def save_fault(fault: Fault, folder: Path, stem: str, case_id: str | None = None) -> Path:
    """An earlier finding, which the user may have edited, is never overwritten."""
    for number in itertools.count(1):
        name = stem if number == 1 else f"{stem}-{number}"
        files = _Files(fault, name, case_id or f"audit/{stem}").contents
        paths = {folder / file: content for file, content in files.items()}
        if not any(path.exists() and path.read_bytes() != paths[path] for path in paths):
            break
    for path, content in paths.items():
        replace_file(path, content)
    return folder / f"{name}.yaml"


def tolerance_of(truth: Truth, store: Store) -> dict[str, Any]:
    """The key that makes an expected tensor allow just what the truth does, if it needs one."""
    if not (truth.bound.any() and truth.value.size):
        return {}
    bound = np.broadcast_to(truth.allowed, truth.shape)
    allowed = {"abs": float(bound.max())} if _is_even(truth) else {"each": store(bound)}
    is_rounded = truth.dtype != "bool" and truth.value.dtype.kind in "fc"
    return {"tolerance": allowed | ({"around": store(truth.value)} if is_rounded else {})}


def _is_even(truth: Truth) -> bool:
    """Whether the widest bound allows no element more than its own does."""
    own, widest = truth.allowed, truth.allowed.max()
    if is_float(truth.dtype) or np.isinf(widest) or own.min() == widest:
        return bool(own.min() == widest < np.inf)
    ends = truth.value, -truth.value
    return all((np.floor(end + own) == np.floor(end + widest)).all() for end in ends)


class _Files:
    def __init__(self, fault: Fault, name: str, case_id: str) -> None:
        self.fault, self.name = fault, name
        self.contents = {f"{name}.tflite": fault.subject.content}
        self.reasons: list[str] = []
        self.spec = SpecSteps(self.file)
        self.add_steps()
        operators = " then ".join(fault.operators) or "The model"
        whose = "runtime" if fault.agreed else "evaluator"
        why = " ".join([f"The values are the {whose}'s.", *dict.fromkeys(self.reasons)])
        heading = {"id": case_id, "title": f"{operators} gives the right result", "level": "core"}
        optional = {"optional": True} if fault.may_be_refused else {}
        case = {**heading, **optional, "routes": "first", "why": why, "steps": self.spec.steps}
        comment = f"Found as {fault.kind}: {fault.message}"
        self.contents[f"{name}.yaml"] = spec_text([case], comment).encode()

    def add_steps(self) -> None:
        fault, graph = self.fault, self.fault.subject.graph
        trial = ModelTrial(self.spec, Path(f"{self.name}.tflite"), graph.inputs, fault.options)
        walk = Walk(fault.graphs, estimate=bool(fault.deviation and fault.deviation.estimated))
        for number, inputs in enumerate(fault.steps):
            trial.invoke(inputs)
            truths = fault.agreed[number] if fault.agreed else walk.truths(inputs)
            for position, tensor in enumerate(graph.outputs):
                self.spec.read(position, tensor in truths and self.expected(truths[tensor]))

    def expected(self, truth: Truth) -> dict[str, Any]:
        judged = self.fault.deviation and self.fault.deviation.truth
        if judged and judged.dtype == truth.dtype and is_within(judged.value, truth.value):
            truth = replace(judged, bound=np.asarray(np.minimum(judged.bound, truth.bound)))
        self.reasons.append(truth.why)
        return {**self.spec.elements(truth.nearest()), **tolerance_of(truth, self.file)}

    def file(self, array: Array) -> str:
        name, content = f"{self.name}.{len(self.contents)}.npy", io.BytesIO()
        np.save(content, array)
        self.contents[name] = content.getvalue()
        return name
