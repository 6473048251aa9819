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
from dataclasses import dataclass
from itertools import product
from pathlib import Path

RELEASE = "037f42d"
COMMAND = (sys.executable, "-m", "conformance")

_ROOT = Path(__file__).resolve().parents[1]
_PACKAGES = ("conformance", "reference_binding")


@dataclass(frozen=True)
class Copies:
    """Of this project. Both have the release's specs as their bundled ones."""

    release: Path
    today: Path

    def compare(self, arguments: Sequence[str], target: float, rounds: int) -> None:
        """The two take turns, and each figure is its best round."""
        timings = [
            (_seconds(self.release, arguments), _seconds(self.today, arguments))
            for _ in range(rounds)
        ]
        (before, busy_before), (now, busy) = map(min, zip(*timings, strict=True))
        print(f"{' '.join(arguments)} / at {RELEASE}: {now / before:.2f}x (target <= {target})")
        print(f"  {now:.2f} s and {before:.2f} s; processor {busy:.2f} s and {busy_before:.2f} s")


@contextmanager
def copies() -> Iterator[Copies | None]:
    """None, with a note, in a clone whose history does not reach so far."""
    with tempfile.TemporaryDirectory() as name:
        archive, release, today = (Path(name, each) for each in ("release.tar", "release", "today"))
        command = ["git", "archive", f"--output={archive}", RELEASE]
        if subprocess.run(command, capture_output=True).returncode:
            print(f"The ratios to {RELEASE} are skipped: this clone does not have that commit.")
            yield None
            return
        shutil.unpack_archive(archive, release)
        # Named by a path, they would be a user's specs, whose faults are not in the catalogue.
        shutil.copytree(release / "specs", today / "specs")
        for folder in (*_PACKAGES, "known-failures", "testdata"):
            shutil.copytree(_ROOT / folder, today / folder)
        # As an installer does, even where Python is told to write no bytecode.
        for root, package in product((release, today), _PACKAGES):
            compileall.compile_dir(root / package, quiet=1)
        yield Copies(release, today)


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
