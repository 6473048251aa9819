"""Searching one family on one backend and route, steering around the faults already known."""

import hashlib
import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from conformance.bindings.fuzz.example import PLAIN, Example, Family
from conformance.bindings.fuzz.shrinking import find_failures
from conformance.core.engine.session import Session
from conformance.core.engine.verdict import Verdict
from conformance.core.results.model import Result
from conformance.core.spec import Case, parse_case
from conformance.core.vocabulary import Blame, Route


@dataclass(frozen=True)
class Trial:
    example: Example
    case: Case
    result: Result
    replaces: str | None = None
    """The id of the failure that was shrunk to this one."""


@dataclass
class Search:
    family: Family
    session: Session
    route: Route
    folder: Path
    """For drawn models. Those of the trials that it gives stay there, for the report."""
    keep: Callable[[Trial], None] = lambda _: None
    """Is told of a failure as soon as it is seen, before it is shrunk."""
    avoided: set[str] = field(default_factory=set)
    judged: int = 0
    """How many drawn examples reached a verdict."""
    _passed: tuple[Example, Verdict] | None = None
    _seen: dict[Hashable, Trial] = field(default_factory=dict)
    """The first failure with each symptom, in one pass."""

    def draw(self, seed: int, count: int) -> Iterator[Trial]:
        """Each distinct failure, shrunk, and then an example that passed."""
        while PLAIN not in self.avoided:
            self._passed, self._seen = None, {}
            strategy = self.family.strategy(frozenset(self.avoided))
            failing = find_failures(strategy, seed, count, self._symptom)
            if not failing:
                if self._passed:
                    yield self._as_seen(*self._passed, "last-drawn")
                return
            first, *met_in_shrinking = self._seen.values()
            trial = self._confirmed(first, failing[-1])
            yield trial
            yield from (self._confirmed(each, each.example) for each in met_in_shrinking)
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

    def _confirmed(self, seen: Trial, smallest: Example) -> Trial:
        """Shrinking reuses a process after a wrong value, so its result needs a fresh one."""
        for example in (smallest, seen.example):
            trial = self._run(example, _found_name(example))
            if trial.result.failed:
                return replace(trial, replaces=seen.case.id)
        message = f"{seen.result.message}; it did not recur when run alone"
        return replace(seen, result=seen.result.model_copy(update={"message": message}))

    def _symptom(self, example: Example, shrinking: bool) -> Hashable | None:
        verdict = self._probe(example)
        if not shrinking and verdict.outcome != "unsupported":
            self.judged += 1
        if verdict.outcome == "pass":
            self._passed = example, verdict
        symptom = _symptom(verdict)
        if symptom is not None and symptom not in self._seen:
            self._seen[symptom] = self._as_seen(example, verdict, _found_name(example))
            self.keep(self._seen[symptom])
        return symptom

    def _probe(self, example: Example) -> Verdict:
        """A long search would fill the disk, so these models go at once."""
        prefix = f"{os.getpid()}."
        try:
            return self.session.probe(self._case(example, "last-drawn", prefix), self.route)
        finally:
            for name in example.files:
                # Windows keeps a file that a binding still has open.
                with suppress(OSError):
                    (self.folder / f"{prefix}{name}").unlink()

    def _as_seen(self, example: Example, verdict: Verdict, name: str) -> Trial:
        case = self._case(example, name)
        blame: Blame = "driver" if verdict.outcome == "error" else "binding"
        result = Result(
            id=case.id,
            backend=self.session.choice.label,
            route=self.route,
            level=case.level,
            outcome=verdict.outcome,
            kind=verdict.kind,
            blame=blame if verdict.failed else None,
            fails_run=verdict.failed,
            step=verdict.step.number if verdict.step else None,
            **(vars(verdict.mismatch) if verdict.mismatch else {}),
        )
        return Trial(example, case, result)

    def _run(self, example: Example, name: str) -> Trial:
        case = self._case(example, name)
        return Trial(example, case, self.session.run(case, self.route))

    def _case(self, example: Example, name: str, prefix: str = "") -> Case:
        example.write_files(self.folder, prefix)
        written = example.written(self.family.case_id(name), prefix)
        return parse_case(written, self.folder / "drawn.yaml")


def _found_name(example: Example) -> str:
    return f"found-{hashlib.sha256(repr(example.steps).encode()).hexdigest()[:8]}"


def _symptom(verdict: Verdict) -> Hashable | None:
    if verdict.outcome in ("pass", "unsupported"):
        return None
    return verdict.outcome, verdict.kind, verdict.step and verdict.step.verb
