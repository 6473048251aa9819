"""The cost of a warm audit on the GPU: `python -m benchmarks.gpu`. It needs a device.

What one more sample adds to an audit, against one invoke on the GPU with its result read. Even with
the driver's cache full, each opened form of the model is compiled anew. That is the same for two
samples as for eight, so the difference leaves it out.
"""

import argparse
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from benchmarks.audit import audit_seconds, mobilenet
from conformance.core.engine.session import Session
from conformance.core.known import KnownFailures
from conformance.core.run_options import RunOptions
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import CaseBuilder
from conformance.core.spec.model_trial import ModelTrial
from conformance.numerics.samples import SampleRequest, Samples

TARGET, FEW, MANY, INVOKES = 20, 2, 8, 4


def invoke_seconds(session: Session, path: Path, samples: Samples) -> float:
    """An invoke only queues the work, so the read that waits for it is timed too."""
    builder, arrays = CaseBuilder(), next(iter(samples)).main
    trial = ModelTrial(builder, path, samples.model.inputs)
    parts = []
    for _ in range(INVOKES):
        trial.invoke(arrays)
        builder.read(0)
        parts.append(builder.case())
    times = [time.perf_counter() for _ in session.stream(parts)]
    return min(later - earlier for earlier, later in pairwise(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="in place of MobileNet")
    parser.add_argument("--precision", choices=["fp32", "fp16"], default="fp32")
    arguments = parser.parse_args()
    options = RunOptions("gpu", precision=arguments.precision)
    settings = Settings(backends=choose_backends(["litert-compiled"]), options=options)
    with (
        tempfile.TemporaryDirectory() as folder,
        Session(settings.backends[0], settings, KnownFailures(())) as session,
    ):
        if not (path := arguments.model):
            (path := Path(folder, "mobilenet.tflite")).write_bytes(mobilenet())
        few, many = (Samples(path, SampleRequest(steps=count)) for count in (FEW, MANY))
        first, short, long = (audit_seconds(session, path, each) for each in (few, few, many))
        invoke = invoke_seconds(session, path, few)
    print(
        f"first audit {first:.1f} s; warm, {short:.1f} s for {FEW} samples and {long:.1f} s for "
        f"{MANY}; invoke {invoke * 1000:.0f} ms: {(long - short) / (MANY - FEW) / invoke:.1f} "
        f"invokes for each further sample (target: at most {TARGET})"
    )


if __name__ == "__main__":
    main()
