"""The runner's own cost, each figure as a ratio to a baseline measured beside it."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from benchmarks.release import unpack_release
from benchmarks.upgrade import seconds_of
from conformance.bindings.fuzz.families import BINDING_FAMILIES
from conformance.bindings.fuzz.search import Search
from conformance.bindings.fuzz.shapes import SHAPES
from conformance.bindings.fuzz.shrinking import draw_examples
from conformance.bindings.pytest_suite.suite_plugin import SuitePlugin
from conformance.core.engine.suite import Suite
from conformance.core.paths import SPECS
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import spec_text

ROUNDS = 2
FUZZ_EXAMPLES = 300
CTYPES = choose_backends(["ctypes"])


class Stopwatch:
    """Times each item's whole protocol: set-up, call, teardown and reporting."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.seconds[nodeid] = -time.perf_counter()

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self.seconds[nodeid] += time.perf_counter()


def time_items(folder: Path, *plugins: object) -> dict[str, float]:
    stopwatch = Stopwatch()
    arguments = [str(folder), f"--rootdir={folder}", "-pno:cacheprovider", "-pno:terminal"]
    status = pytest.main(arguments, plugins=[stopwatch, *plugins])
    assert status == pytest.ExitCode.OK, status
    return stopwatch.seconds


def cases_against_empty_tests(folder: Path) -> None:
    (nothing := folder / "nothing").mkdir()
    (empty := folder / "empty").mkdir()
    warm, leaks, baseline = [], [], []
    for _ in range(ROUNDS):
        plugin = SuitePlugin(Settings(backends=CTYPES, specs=(SPECS,)))
        leaking = {case.id for case in plugin.cases if case.uses("leak")}
        seconds = time_items(nothing, plugin)
        apart = [node for node in seconds if node.split("::")[1].split("[")[0] in leaking]
        leaks.append(sum(map(seconds.pop, apart)))
        warm.append(sum(seconds.values()))
        tests = f"import pytest\n@pytest.mark.parametrize('n', range({len(seconds)}))\n"
        (empty / "test_empty.py").write_text(tests + "def test_empty(n): pass\n")
        baseline.append(sum(time_items(empty).values()))
    show(f"{len(seconds)} passing cases / as many empty tests", min(warm) / min(baseline), "<= 5")
    print(f"  {min(warm):.2f} s and {min(baseline):.2f} s")
    print(f"  apart: {len(apart)} leak cases, {min(leaks):.1f} s")


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def fuzzing_against_drawing(_: Path) -> None:
    with Suite(Settings(backends=CTYPES)) as suite:
        for family in BINDING_FAMILIES:
            search = Search(family, suite.sessions[0], "bytes")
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
    command = [sys.executable, "-m", "conformance", "run", *arguments]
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


def runs_against_release(folder: Path) -> None:
    """Taking turns with the release's own code. Each figure is its best round."""
    if not unpack_release(folder):
        return
    for backend in ("ctypes", "litert"):
        run = "run", f"--backend={backend}"
        rounds = [
            (
                seconds_of(*run, folder=str(folder)),
                seconds_of(*run, str(folder / "specs")),
                seconds_of(*run),
            )
            for _ in range(ROUNDS)
        ]
        released, same_specs, all_specs = map(min, zip(*rounds, strict=True))
        target = "<= 0.45" if backend == "ctypes" else "none"
        show(f"{backend} on the release's specs / the release", same_specs / released, target)
        show(f"{backend} on today's specs / the release", all_specs / released, "<= 1")
        print(f"  {same_specs:.1f} s, {all_specs:.1f} s and {released:.1f} s")


def show(what: str, ratio: float, target: str) -> None:
    print(f"{what}: {ratio:.2f}x (target {target})")


def main() -> None:
    os.environ.pop("PYTEST_ADDOPTS", None)
    for benchmark in (
        cases_against_empty_tests,
        fuzzing_against_drawing,
        growth_with_cases,
        runs_against_release,
    ):
        with tempfile.TemporaryDirectory() as folder:
            benchmark(Path(folder))


if __name__ == "__main__":
    main()
