"""The cost of a warm audit on the GPU: `python -m benchmarks.gpu`. It needs a device.

An audit of four samples, against one invoke on the GPU with its result read. A first audit fills
the driver's cache of shaders, and is not counted.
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

TARGET, SAMPLES, INVOKES = 20, 4, 4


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
        measured = session, path, Samples(path, SampleRequest(steps=SAMPLES))
        cold = audit_seconds(*measured)
        invoke, warm = invoke_seconds(*measured), audit_seconds(*measured)
    print(
        f"first audit {cold:.1f} s, warm audit {warm:.1f} s, invoke {invoke * 1000:.0f} ms: "
        f"{warm / SAMPLES / invoke:.1f} invokes for each sample (target: at most {TARGET})"
    )


if __name__ == "__main__":
    main()
