"""Finding the release at which a verdict changes, in as few installs as will do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from packaging.version import Version

from conformance.core.errors import ConformanceError

Run = TypeVar("Run")


@dataclass(frozen=True)
class Boundary:
    before: Version
    after: Version
    """The first version known to differ. Any between the two could not be run."""


class Bisection(Generic[Run]):
    """`run` gives None for a version that cannot be run; `differ` compares two of its runs."""

    def __init__(
        self,
        versions: Sequence[Version],
        run: Callable[[Version], Run | None],
        differ: Callable[[Run, Run], bool],
    ) -> None:
        self._candidates, self._run, self._differ = list(versions), run, differ
        self.runs: dict[Version, Run] = {}

    def first_change(self) -> list[Boundary]:
        """Empty if there is none. A fault that came and went leaves the ends alike."""
        oldest, newest = self._ends()
        if not self._differs(oldest, newest):
            return self._scan(oldest)
        before, after = oldest, newest
        while between := [each for each in self._candidates if before < each < after]:
            middle = between[len(between) // 2]
            if not self._runs(middle):
                continue
            if self._differs(oldest, middle):
                after = middle
            else:
                before = middle
        return [Boundary(before, after)]

    def every_change(self) -> list[Boundary]:
        self._ends()
        working = filter(self._runs, list(self._candidates))
        return [Boundary(*pair) for pair in pairwise(working) if self._differs(*pair)]

    def _scan(self, oldest: Version) -> list[Boundary]:
        for before, after in pairwise(filter(self._runs, list(self._candidates))):
            if self._differs(oldest, after):
                return [Boundary(before, after)]
        return []

    def _ends(self) -> tuple[Version, Version]:
        oldest = next(filter(self._runs, list(self._candidates)), None)
        newest = next(filter(self._runs, self._candidates[::-1]), None)
        if oldest is None or newest is None or oldest == newest:
            raise ConformanceError("fewer than two versions in the range can be run")
        return oldest, newest

    def _runs(self, version: Version) -> bool:
        if version not in self.runs:
            run = self._run(version)
            if run is None:
                self._candidates.remove(version)
                return False
            self.runs[version] = run
        return True

    def _differs(self, one: Version, other: Version) -> bool:
        return self._differ(self.runs[one], self.runs[other])
