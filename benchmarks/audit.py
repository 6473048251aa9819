"""The cost of an audit: `python -m benchmarks.audit`.

Time: one sample against one invoke on the builtin kernels, taking turns; each is its best round.
Memory: how far the runner's peak passes that of auditing a tiny model, for 10 and 100 samples.
"""

import argparse
import cProfile
import math
import pstats
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.upgrade import peak_bytes_of
from conformance.core.elements import numpy_type
from conformance.core.engine.session import Session
from conformance.core.known import KnownFailures
from conformance.core.limits import MIB
from conformance.core.models import Graph, Options, Tensor, build_model, read_model
from conformance.core.paths import TESTDATA
from conformance.core.run_options import RunOptions
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import CaseBuilder
from conformance.numerics.audit import audit_model
from conformance.numerics.samples import SampleRequest, Samples

TIME_TARGET, MEMORY_TARGET = 60, 3
ROUNDS, INVOKES = 3, 5
# The channels and stride of each of MobileNet's separable convolutions.
BLOCKS = ((64, 1), (128, 2), (128, 1), (256, 2), (256, 1), (512, 2), *[(512, 1)] * 5)
BLOCKS += ((1024, 2), (1024, 1))


def mobilenet() -> bytes:
    """Version 1 for pictures of 224 by 224, with seeded weights."""
    graph, random = Graph(), np.random.default_rng(0)

    def weights(shape: list[int], terms: int) -> Tensor:
        return graph.constant(None, random.normal(0, math.sqrt(2 / terms), shape).astype("f4"))

    def convolve(x: Tensor, channels: int, size: int, stride: int, depthwise: bool) -> Tensor:
        name = "DEPTHWISE_CONV_2D" if depthwise else "CONV_2D"
        filters, depth = (1, channels) if depthwise else (channels, x.shape[3])
        kernel = weights([filters, size, size, depth], size * size * (1 if depthwise else depth))
        y = graph.tensor(None, "float32", [1, *[x.shape[1] // stride] * 2, channels])
        fields = {"stride_w": stride, "stride_h": stride, "fused_activation_function": "RELU6"}
        options = Options.of(name, padding="SAME", **fields)
        graph.add(name, [x, kernel, weights([channels], 100)], [y], options)
        return y

    x = convolve(graph.input("picture", "float32", [1, 224, 224, 3]), 32, 3, 2, False)
    for channels, stride in BLOCKS:
        x = convolve(convolve(x, x.shape[3], 3, stride, True), channels, 1, 1, False)
    pooled, logits = (graph.tensor(None, "float32", [1, size]) for size in (1024, 1000))
    graph.add("MEAN", [x, graph.constant(None, np.array([1, 2], "i4"))], [pooled])
    dense = [pooled, weights([1000, 1024], 1024), weights([1000], 100)]
    graph.add("FULLY_CONNECTED", dense, [logits], Options.of("FULLY_CONNECTED"))
    scores = graph.output("scores", "float32", [1, 1000])
    graph.add("SOFTMAX", [logits], [scores], Options.of("SOFTMAX", beta=1.0))
    return build_model(graph)


def invoke_seconds(session: Session, path: Path, samples: Samples) -> float:
    builder = CaseBuilder()
    builder.open(path, RunOptions("builtin", threads=1))
    builder.allocate()
    for position, array in enumerate(next(iter(samples)).main):
        builder.write(position, array)
    for _ in range(INVOKES):
        builder.invoke(timed=True)
    return min(session.compute(builder.case()).seconds.values())


def audit_seconds(session: Session, path: Path, samples: Samples) -> float:
    started = time.perf_counter()
    audit = audit_model(session, path, samples)
    if audit.verdict != "right":
        raise SystemExit(f"the audit of {path} says {audit.verdict}")
    return time.perf_counter() - started


def measure_time(path: Path, profile: bool) -> None:
    settings, samples = Settings(backends=choose_backends(["litert"])), SampleRequest(steps=1)
    with Session(settings.backends[0], settings, KnownFailures(())) as session:
        arguments = session, path, Samples(path, samples)
        rounds = [(invoke_seconds(*arguments), audit_seconds(*arguments)) for _ in range(ROUNDS)]
        invoke, audit = map(min, zip(*rounds, strict=True))
        print(
            f"time: audit {audit:.2f} s, invoke {invoke * 1000:.1f} ms, "
            f"ratio {audit / invoke:.0f} (target: at most {TIME_TARGET})"
        )
        if profile or audit / invoke > TIME_TARGET:
            with cProfile.Profile() as profiler:
                audit_seconds(*arguments)
            pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(15)


def measure_memory(path: Path, counts: list[int]) -> None:
    tensors = [tensor for tensor in read_model(path).graphs[0].tensors if tensor.data is None]
    size = path.stat().st_size
    size += sum(math.prod(each.shape) * numpy_type(each.dtype).itemsize for each in tensors)
    start_up = peak_bytes_of("audit", str(TESTDATA / "add.bin"), "--backend=litert")
    for count in counts:
        peak = peak_bytes_of("audit", str(path), "--backend=litert", f"--steps={count}") - start_up
        print(
            f"memory, {count} samples: {peak / MIB:.0f} MiB beyond start-up, {peak / size:.2f} "
            f"times the model and its tensors (target: under {MEMORY_TARGET})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="in place of MobileNet")
    parser.add_argument("--samples", type=int, nargs="*", default=[10, 100], help="for memory")
    parser.add_argument("--profile", action="store_true", help="even if the target is met")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if (path := arguments.model) is None:
            path = Path(folder, "mobilenet.tflite")
            path.write_bytes(mobilenet())
        measure_time(path, arguments.profile)
        measure_memory(path, arguments.samples)


if __name__ == "__main__":
    main()
