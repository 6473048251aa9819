"""The cost of an audit: `python -m benchmarks.audit`.

Time: one sample against one invoke on the builtin kernels, taking turns; each is its best round.
Memory: the peak of the runner and all its drivers together, with each page counted once, and that
of the largest process. `--large` adds a model of 1 GB.
"""

import argparse
import cProfile
import math
import pstats
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks.release import COMMAND, check
from benchmarks.transformers import decoder, speech_encoder
from conformance.core.engine.session import Session
from conformance.core.known import KnownFailures
from conformance.core.models import Graph, Options, Tensor, build_model
from conformance.core.run_options import RunOptions
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import CaseBuilder
from conformance.numerics.audit import audit_model
from conformance.numerics.samples import SampleRequest, Samples

TIME_TARGET, MEMORY_TIMES, MEMORY_PLUS = 60, 4, 300e6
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
        fields |= {"depth_multiplier": 1} if depthwise else {}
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


def measure_memory(path: Path, samples: int) -> None:
    together = largest = 0
    command = [*COMMAND, "audit", str(path), "--backend=litert", f"--steps={samples}"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as runner:
        while runner.poll() is None:
            with suppress(psutil.Error):
                family = [runner, *runner.children(recursive=True)]
                sizes = [each.memory_info().rss for each in family]
                largest = max(largest, *sizes)
                # Shares of pages are slow to count, and never come to more than these sizes.
                if sum(sizes) > together:
                    together = max(together, sum(each.memory_full_info().pss for each in family))
            time.sleep(0.03)
        check(runner.returncode, (0,))
    size = path.stat().st_size
    print(
        f"memory, {path.stem} of {size / 1e6:,.0f} MB, {samples} samples: {together / 1e6:,.0f} MB "
        f"in all, {largest / 1e6:,.0f} MB in one process "
        f"(target: under {(MEMORY_TIMES * size + MEMORY_PLUS) / 1e6:,.0f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="in place of MobileNet and the speech encoder")
    parser.add_argument("--samples", type=int, nargs="*", default=[10, 100], help="for memory")
    parser.add_argument("--large", action="store_true", help="it needs 6 GB of memory")
    parser.add_argument("--profile", action="store_true", help="even if the target is met")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:

        def written(build: Callable[[], bytes]) -> Path:
            path = Path(folder, f"{build.__name__}.tflite")
            path.write_bytes(build())
            return path

        path = arguments.model or written(mobilenet)
        measure_time(path, arguments.profile)
        for count in arguments.samples:
            measure_memory(path, count)
        if not arguments.model:
            measure_memory(written(speech_encoder), 2)
        if arguments.large:
            measure_memory(written(decoder), 1)


if __name__ == "__main__":
    main()
