"""The cost of upgrade testing: `python -m benchmarks.upgrade`.

Time: `compare` against the release's, on the release's specs, taking turns; each figure is its best
round.
Memory: the runner's peak, without its drivers', for a 100 MB model with 50 MB tensors, and
for 10 and 100 samples of 1 MB.
"""

import argparse
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks.release import COMMAND, check, copies
from conformance.backends.descriptions import DISTRIBUTIONS
from conformance.backends.environments import environment_with
from conformance.core.models import Graph, Options, build_model

TIME_TARGET, MEMORY_TARGET, AUDIT_TARGET = 1, 5, 3
TENSOR_BYTES, SAMPLE_BYTES = 50_000_000, 1_000_000
SAMPLE_SECONDS = 0.002


def peak_bytes_of(*arguments: str) -> int:
    """Resident memory, which counts the pages of mapped files too."""
    peak = 0
    with psutil.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            time.sleep(SAMPLE_SECONDS)
        check(process.returncode, (0,))
    return peak


def scaling_model(tensor_bytes: int) -> bytes:
    """x * a + b, where the input, the output and both constants each take so many bytes."""
    shape, random = [tensor_bytes // 4], np.random.default_rng(0)
    graph = Graph()
    x, y = graph.input("x", "float32", shape), graph.output("y", "float32", shape)
    a, b = (graph.constant(name, random.random(shape, np.float32)) for name in "ab")
    product = graph.tensor("product", "float32", shape)
    graph.add("MUL", [x, a], [product], Options("MulOptions"))
    graph.add("ADD", [product, b], [y], Options("AddOptions"))
    return build_model(graph)


def measure_time(old: str, new: str, rounds: int) -> None:
    with copies() as both:
        if both:
            both.compare(["compare", old, new], TIME_TARGET, rounds)


def measure_growth(old: str, new: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "small.tflite")
        model.write_bytes(scaling_model(SAMPLE_BYTES))
        command = "compare", old, new, "--model", str(model), "--rounds=0"
        few, many = (peak_bytes_of(*command, f"--steps={steps}") for steps in (10, 100))
    print(f"compare --model: {few / 1e6:.0f} MB for 10 samples, {many / 1e6:.0f} MB for 100")


def measure_memory(old: str, new: str) -> None:
    data = 2 * TENSOR_BYTES
    with tempfile.TemporaryDirectory() as folder:
        model, spec = Path(folder, "large.tflite"), str(Path(folder, "large.yaml"))
        model.write_bytes(scaling_model(TENSOR_BYTES))
        compare = "compare", old, new, "--model", str(model), "--rounds=1"
        peaks = {
            "record": peak_bytes_of("record", str(model), "--backend", old, "-o", spec),
            "run": peak_bytes_of("run", spec, "--backend", new),
            "compare --model --no-audit": peak_bytes_of(*compare, "--no-audit"),
        }
        audited = peak_bytes_of(*compare)
    for name, peak in peaks.items():
        print(
            f"{name}: {peak / 1e6:.0f} MB, {peak / data:.1f}x the input and output "
            f"(target {MEMORY_TARGET}x)"
        )
    print(
        f"compare --model: {audited / 1e6:.0f} MB, {audited / (5 * TENSOR_BYTES):.1f}x the model "
        f"and its tensors (the audit's target is {AUDIT_TARGET}x)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--old", default="tflite-runtime==2.14.0")
    parser.add_argument("--new", default="litert==2.4.1")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--only", choices=["time", "memory"])
    arguments = parser.parse_args()
    for backend in (arguments.old, arguments.new):
        name, _, version = backend.partition("==")
        if version:
            environment_with(DISTRIBUTIONS[name], version)
    if arguments.only != "time":
        measure_memory(arguments.old, arguments.new)
        measure_growth(arguments.old, arguments.new)
    if arguments.only != "memory":
        measure_time(arguments.old, arguments.new, arguments.rounds)


if __name__ == "__main__":
    main()
