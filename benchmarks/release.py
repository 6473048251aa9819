"""Timing a command beside the last release, which is taken from the git history."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

RELEASE = "037f42d"
COMMAND = (sys.executable, "-m", "conformance")

_TODAY = Path(__file__).resolve().parents[1]


@contextmanager
def unpacked_release() -> Iterator[Path | None]:
    """None, with a note, in a clone whose history does not reach so far."""
    with tempfile.TemporaryDirectory() as name:
        archive = Path(name, "release.tar")
        command = ["git", "archive", f"--output={archive}", RELEASE]
        if subprocess.run(command, capture_output=True).returncode:
            print(f"The ratios to {RELEASE} are skipped: this clone does not have that commit.")
            yield None
            return
        shutil.unpack_archive(archive, name)
        # As an installer does, even where Python is told to write no bytecode.
        for root in (Path(name), _TODAY):
            for package in ("conformance", "reference_binding"):
                compileall.compile_dir(root / package, quiet=1)
        yield Path(name)


def beside_release(
    release: Path, arguments: Sequence[str], target: float, rounds: int, *, its_specs: bool = True
) -> None:
    """The two take turns, and each figure is its best round."""
    specs = [str(release / "specs")] if its_specs else []
    timings = [
        (_seconds(release, arguments), _seconds(_TODAY, [*arguments, *specs]))
        for _ in range(rounds)
    ]
    (before, busy_before), (now, busy_now) = map(min, zip(*timings, strict=True))
    print(f"{' '.join(arguments)} / at {RELEASE}: {now / before:.2f}x (target <= {target})")
    print(f"  {now:.2f} s and {before:.2f} s; processor {busy_now:.2f} s and {busy_before:.2f} s")


def _seconds(root: Path, arguments: Sequence[str]) -> tuple[float, float]:
    """By the clock, and of the processor. `root` holds a copy of this project."""
    environment = os.environ | {"PYTHONPATH": str(root)}
    started, busy = time.perf_counter(), sum(os.times()[2:4])
    finished = subprocess.run(
        [*COMMAND, *arguments], stdout=subprocess.DEVNULL, cwd=root, env=environment
    )
    check(finished.returncode, (0, 1))
    return time.perf_counter() - started, sum(os.times()[2:4]) - busy


def check(status: int, allowed: tuple[int, ...]) -> None:
    if status not in allowed:
        raise SystemExit(f"a measured command ended with status {status}")
