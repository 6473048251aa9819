"""Running on each mutant only the cases that reach it, until one fails."""

import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from conformance.backends.scratch import scratch_folder
from conformance.core.errors import SetupError
from conformance.core.spec import Case
from conformance.core.vocabulary import Outcome
from faults.mutants.order import likeliest_first
from faults.mutants.reach import Job, Reach
from faults.mutants.sites import Mutant
from faults.mutants.subjects import Driver, Subject


@dataclass(frozen=True)
class Fate:
    mutant: Mutant
    killer: Job | None = None
    tried: int = 0
    reaching: int = 0
    outcome: Outcome = "pass"


class Killer:
    """For one subject. Its processes and folders last as long as `owner`."""

    def __init__(self, subject: Subject, cases: Sequence[Case], owner: ExitStack) -> None:
        folders = (owner.enter_context(scratch_folder()) for _ in range(3))
        self._reach = Reach(subject, cases, next(folders))
        self._control, self._mutated = (Driver(subject, each, {}) for each in folders)
        for driver in self._control, self._mutated:
            owner.callback(driver.close, abort=True)
        self._passes: dict[Job, bool] = {}
        self._killers: list[Job] = []

    def fate(self, mutant: Mutant, limit: int | None = None) -> Fate | None:
        """None for a mutant that cannot even be loaded, which any test would catch."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                compile(mutant.source, mutant.file, "exec")
        except SyntaxError:
            return None
        reaching = self._reach.of(mutant)
        if not reaching:
            return Fate(mutant)
        jobs = likeliest_first(mutant, reaching, self._killers)[:limit]
        try:
            self._mutated.change({mutant.file: mutant.source})
        except SetupError:
            return None
        for tried, job in enumerate(jobs, start=1):
            if outcome := self._failure(job):
                self._killers = list(dict.fromkeys([job, *self._killers]))
                return Fate(mutant, job, tried, len(reaching), outcome)
        return Fate(mutant, None, len(jobs), len(reaching))

    def _failure(self, job: Job) -> Outcome | None:
        """It must pass on the working binding, and fail again in a fresh process."""
        if self._passes.get(job) is False or not self._mutated.probe(job.case, job.route).failed:
            return None
        if job not in self._passes:
            self._passes[job] = self._control.probe(job.case, job.route).outcome == "pass"
        self._mutated.abandon()
        again = self._mutated.probe(job.case, job.route) if self._passes[job] else None
        return again.outcome if again and again.failed else None
