"""The runner's own cost, each figure as a ratio to a baseline measured beside it."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks.release import COMMAND, copies
from conformance.bindings.fuzz.families import BINDING_FAMILIES
from conformance.bindings.fuzz.search import Search
from conformance.bindings.fuzz.shapes import SHAPES
from conformance.bindings.fuzz.shrinking import draw_examples
from conformance.core.engine.suite import Suite
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import spec_text

ROUNDS = 2
FUZZ_EXAMPLES = 300
CTYPES = choose_backends(["ctypes"])


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def fuzzing_against_drawing(folder: Path) -> None:
    with Suite(Settings(backends=CTYPES)) as suite:
        for family in BINDING_FAMILIES:
            search = Search(family, suite.sessions[0], "bytes", folder)
            list(search.try_witnesses())
            strategy = family.strategy(frozenset(search.avoided))
            draw = partial(draw_examples, strategy, 1, FUZZ_EXAMPLES, lambda example: None)
            rounds = [
                (timed(draw), timed(partial(list, search.draw(1, FUZZ_EXAMPLES))))
                for _ in range(ROUNDS)
            ]
            alone, live = map(min, zip(*rounds, strict=True))
            show(
                f"fuzzing {family.name} / drawing alone, examples a second", alone / live, ">= 0.5"
            )
            print(f"  {FUZZ_EXAMPLES / live:.0f} and {FUZZ_EXAMPLES / alone:.0f} a second")


def run_command(*arguments: str) -> tuple[float, int]:
    """The seconds that `run` takes, and the runner's peak resident memory."""
    command = [*COMMAND, "run", "-n1", *arguments]
    started, peak = time.perf_counter(), 0
    runner = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while runner.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, runner.memory_info().rss)
        time.sleep(0.02)
    assert runner.returncode == 0, command
    return time.perf_counter() - started, peak


def growth_with_cases(folder: Path) -> None:
    example, measured = SHAPES.witnesses["plain"], []
    for count in (1, 400, 4000):
        spec = folder / f"{count}.yaml"
        spec.write_text(spec_text([example.written(f"growth/{n}") for n in range(count)]))
        measured.append(run_command(str(spec), "--backend=ctypes", f"--json={folder}/report.json"))
    for what, (fixed, once, tenfold) in zip(
        ("time", "memory"), zip(*measured, strict=True), strict=True
    ):
        show(
            f"{what} of 4,000 cases / 400, beyond start-up",
            (tenfold - fixed) / (once - fixed),
            "~ 10",
        )


def runs_against_release(_: Path) -> None:
    with copies() as both:
        if both:
            both.compare(["run"], 0.5, rounds=1)
            both.compare(["run", "--case=smoke/add", "--backend=ctypes"], 0.4, rounds=3)


def show(what: str, ratio: float, target: str) -> None:
    print(f"{what}: {ratio:.2f}x (target {target})")


def main() -> None:
    for benchmark in (runs_against_release, fuzzing_against_drawing, growth_with_cases):
        with tempfile.TemporaryDirectory() as folder:
            benchmark(Path(folder))


if __name__ == "__main__":
    main()
