"""Searching one family on one backend and route, steering around the faults already known."""

import hashlib
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from conformance.engine.session import Session
from conformance.engine.verdict import Verdict
from conformance.fuzz.example import PLAIN, Example, Family
from conformance.fuzz.shrinking import find_failures
from conformance.results.model import Result
from conformance.spec import Case, parse_case
from conformance.vocabulary import Route


@dataclass(frozen=True)
class Trial:
    example: Example
    case: Case
    result: Result


@dataclass
class Search:
    family: Family
    session: Session
    route: Route
    avoided: set[str] = field(default_factory=set)
    judged: int = 0
    """How many drawn examples reached a verdict."""
    _passed: Example | None = None

    def draw(self, seed: int, count: int) -> Iterator[Trial]:
        """Each distinct failure, shrunk, and then an example that passed."""
        while PLAIN not in self.avoided:
            self._passed = None
            strategy = self.family.strategy(frozenset(self.avoided))
            failing = find_failures(strategy, seed, count, self._symptom)
            if not failing:
                yield from [self._run(self._passed, "last-drawn")] if self._passed else []
                return
            trial = self._confirmed(failing)
            yield trial
            self.avoided |= trial.example.hazards - self.avoided or {PLAIN}

    def try_witnesses(self) -> Iterator[Trial]:
        """A hazard is avoided if its smallest example fails, is known to, or cannot be run."""
        for hazard, example in self.family.witnesses.items():
            needs_avoided = self.avoided & {PLAIN, *example.hazards}
            if not needs_avoided and self.route in self._case(example, hazard).allowed_routes():
                trial = self._run(example, hazard)
                yield trial
                if trial.result.outcome == "pass" and not trial.result.known:
                    continue
            self.avoided.add(hazard)

    def _confirmed(self, failing: list[Example]) -> Trial:
        """Shrinking reuses a process after a wrong value, so its result needs a fresh one."""
        for example in (failing[-1], failing[0]):
            content = repr(example.steps).encode()
            trial = self._run(example, f"found-{hashlib.sha256(content).hexdigest()[:8]}")
            if trial.result.failed:
                return trial
        self.session.note_incident(f"{trial.case.id} failed once, but not when run alone", [], "")
        return trial

    def _symptom(self, example: Example, shrinking: bool) -> Hashable | None:
        verdict = self.session.probe(self._case(example, "drawn"), self.route)
        if not shrinking and verdict.outcome != "unsupported":
            self.judged += 1
        if verdict.outcome == "pass":
            self._passed = example
        return _symptom(verdict)

    def _run(self, example: Example, name: str) -> Trial:
        case = self._case(example, name)
        return Trial(example, case, self.session.run(case, self.route))

    def _case(self, example: Example, name: str) -> Case:
        return parse_case(example.written(self.family.case_id(name)), Path("drawn.yaml"))


def _symptom(verdict: Verdict) -> Hashable | None:
    if verdict.outcome in ("pass", "unsupported"):
        return None
    return verdict.outcome, verdict.kind, verdict.step and verdict.step.verb
