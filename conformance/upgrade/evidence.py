"""The runs that each difference rests on, and running a side again until they settle it."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace

from conformance.core.differences.changes import WORSE
from conformance.core.earned.variation import (
    MANY_RUNS,
    RATE_RUNS,
    STEADY_RUNS,
    runs_needed,
    varied,
    worse_run,
)
from conformance.core.results.model import Incident, Result
from conformance.core.wording import one_line, steady
from conformance.upgrade.findings import Finding

Run = Result | Incident | None
"""An incident is a failure of which less is recorded. None is a process that ended well."""

Runner = Callable[[Sequence[str], bool], tuple[list[Result], list[Incident]]]
"""Runs cases, each given as `id@route`, and if told so in a process of their own."""

Rerun = Callable[[], AbstractContextManager[Runner]]
"""Starts a side's driver anew."""

_OLD, _NEW = 0, 1
_DRIVERS = 10
# For one case on one side. Only a case that hangs or is very slow gets fewer runs for this.
_SECONDS_IF_WORSE = 45
_SECONDS_OTHERWISE = 5
# Chance does not make so many cases worse twice running, and more runs would take long.
_PLAINLY_BROKEN = 40


@dataclass(eq=False)
class Evidence:
    """Of one case on one route, or of one way in which the driver ends badly."""

    runs: tuple[list[Run], list[Run]]
    keys: tuple[str, str] | None = None
    """The `id@route` on each side."""
    between: Callable[[Result, Result], list[Finding]] = lambda old, new: []
    seconds: list[float] = field(default_factory=lambda: [0, 0])
    _compared: dict[tuple[int, int], list[Finding]] = field(default_factory=dict)

    @classmethod
    def of_exit(cls, incident: Incident, of_old: Sequence[Incident]) -> "Evidence":
        alike = [each for each in of_old if _same_exit(each, incident)]
        return cls((list(alike) or [None], [incident]))

    def findings(self) -> list[Finding] | None:
        """None if the case is set aside, because it varied."""
        old, new = self.runs
        if worse := worse_run(old, new, self._is_worse):
            before = next(each for each in old if self._is_worse(each, worse))
            return [self._counted(each) for each in self._between(before, worse)]
        if varied(old, self._differ):
            return None
        if not varied(new, self._differ):
            return self._between(old[0], new[0])
        # A failure that OLD never showed is a finding, even if it is no worse and does not recur.
        failure = self._other_failure()
        return self._between(old[0], failure) if failure else None

    def is_open(self) -> bool:
        """Whether more runs could change what is said of it."""
        old, new = self.runs
        return any(self._differ(old[0], each) for each in new)

    def is_worse(self) -> bool:
        return worse_run(*self.runs, self._is_worse) is not None

    def is_always_worse(self) -> bool:
        old, new = self.runs
        return all(self._is_worse(before, after) for after in new for before in old)

    def is_steadily_worse(self) -> bool:
        return min(map(len, self.runs)) >= STEADY_RUNS and self.is_always_worse()

    def wanted(self, side: int, most: int) -> int:
        """How many runs to add in this round, towards at `most` so many."""
        old, new = self.runs
        needed = min(runs_needed(old, new, self._is_worse)[side], most)
        is_urgent = needed >= RATE_RUNS or self.is_worse()
        old_varied = varied(old, self._differ)
        if self._other_failure() and not old_varied:
            is_rare = side == _OLD and varied(new, self._differ)
            needed = max(needed, RATE_RUNS if is_rare else STEADY_RUNS)
        if not self.keys:
            needed = min(needed, RATE_RUNS) if side == _OLD else 0
        if self.seconds[side] > (_SECONDS_IF_WORSE if is_urgent else _SECONDS_OTHERWISE):
            return 0
        # What stray memory holds is settled when a driver starts, so there each run needs its own.
        # A mark decides only how hard to look.
        is_marked = any(isinstance(each, Result) and each.unstable for each in (*old, *new))
        batch = 1 if is_marked or old_varied or not self.keys else max(needed // _DRIVERS, 1)
        return max(min(needed - len(self.runs[side]), batch), 0)

    def add_runs(self, side: int, count: int, runner: Runner) -> list[Incident]:
        """Returns the bad exits that it met."""
        started, runs = time.monotonic(), self.runs[side]
        first = next((each for each in self.runs[_NEW] if isinstance(each, Incident)), None)
        incidents: list[Incident] = []
        # What ran before may be the cause, so OLD is given the same history.
        if first and side == _OLD:
            _, incidents = runner([*first.ran_before, *(self.keys or ())[:1]], True)
        if self.keys:
            results, more = runner([self.keys[side]] * count, self._is_grave())
            incidents += more
            runs += [*results, *(each for each in incidents if each.case)]
        elif first:
            runs.append(next((each for each in incidents if _same_exit(each, first)), None))
        self.seconds[side] += time.monotonic() - started
        return [each for each in incidents if not each.case]

    def _is_grave(self) -> bool:
        """Most differences are not, and a process for each would double the time."""
        return self.is_worse() or self._other_failure() is not None

    def _other_failure(self) -> Result | None:
        old, new = self.runs
        failures = (each for each in new if isinstance(each, Result) and each.failed)
        return next((each for each in failures if self._differ(old[0], each)), None)

    def _between(self, old: Run, new: Run) -> list[Finding]:
        if isinstance(old, Result) and isinstance(new, Result):
            # Each round asks about every pair again.
            if (pair := (id(old), id(new))) not in self._compared:
                self._compared[pair] = self.between(old, new)
            return self._compared[pair]
        # A case has an incident only for a failure that was not expected.
        if not isinstance(new, Incident) or _is_unexpected(old):
            return []
        cause = new.reason or "failures that no one case accounts for"
        return [Finding("regression", cause, "no incident", one_line(new.message))]

    def _is_worse(self, old: Run, new: Run) -> bool:
        return any(each.category in WORSE for each in self._between(old, new))

    def _differ(self, one: Run, other: Run) -> bool:
        if isinstance(one, Incident) != isinstance(other, Incident):
            return True
        return any(each.category != "wording" for each in self._between(one, other))

    def _counted(self, finding: Finding) -> Finding:
        old, new = self.runs
        if self.is_always_worse():
            return finding
        worse = sum(any(self._is_worse(each, run) for each in old) for run in new)
        return replace(finding, seen=f"in {worse} of {len(new)} runs; OLD had {len(old)} runs")


def gather(evidence: list[Evidence], reruns: Sequence[Rerun | None]) -> None:
    """Adds runs in rounds. Each has new drivers, as the forks of one share a memory layout."""
    unsettled = [each for each in evidence if each.is_open()]
    most = MANY_RUNS
    while unsettled:
        # The long search keeps chance from failing a comparison, and this one fails anyway.
        if any(each.is_steadily_worse() for each in unsettled):
            most = RATE_RUNS
        before = {each: sum(map(len, each.runs)) for each in unsettled}
        plans = [[(each, each.wanted(side, most)) for each in unsettled] for side in (_OLD, _NEW)]
        for side, (rerun, plan) in enumerate(zip(reruns, plans, strict=True)):
            for incident in _round(side, rerun, [each for each in plan if each[1]]):
                is_seen = any(_same_exit(each.runs[_NEW][0], incident) for each in evidence)
                if side == _NEW and not is_seen:
                    evidence.append(Evidence.of_exit(incident, []))
                    unsettled.append(evidence[-1])
        unsettled = [each for each in unsettled if sum(map(len, each.runs)) != before.get(each)]
        if len(broken := {each for each in unsettled if each.is_always_worse()}) > _PLAINLY_BROKEN:
            unsettled = [each for each in unsettled if each not in broken]


def _round(side: int, rerun: Rerun | None, plan: list[tuple[Evidence, int]]) -> list[Incident]:
    if not (rerun and plan):
        return []
    with rerun() as runner:
        exits = [bad for each, count in plan for bad in each.add_runs(side, count, runner)]
        return [*exits, *runner([], True)[1]]


def _same_exit(run: Run, incident: Incident) -> bool:
    return isinstance(run, Incident) and steady(run.message) == steady(incident.message)


def _is_unexpected(run: Run) -> bool:
    return isinstance(run, Incident) or bool(run and run.failed and not run.known)
