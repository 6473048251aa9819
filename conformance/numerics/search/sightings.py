"""Sorting the faults that a search meets by cause, and setting aside those with an excuse."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from conformance.core.engine.session import Session
from conformance.core.models import Graph
from conformance.core.models.outside_arena import sized_late
from conformance.core.run_options import RunOptions
from conformance.core.vocabulary import Effect
from conformance.numerics import audit
from conformance.numerics.audit.subject import Subject
from conformance.numerics.recipes import Drawn
from conformance.numerics.search.causes import Cause
from conformance.numerics.search.cures import first_cure
from conformance.numerics.search.drawn_runs import DrawnRun, DrawnRunner
from conformance.numerics.search.evidence import Evidence
from conformance.numerics.search.screening import Solved
from conformance.numerics.search.sources import Source


@dataclass(frozen=True)
class Sighting:
    """One time that the search met a fault."""

    backend: str
    source: str
    cause: Cause
    fault: audit.Fault | None
    """None for one more of a cause that has been traced already."""


class Sorter:
    def __init__(self, session: Session, runner: DrawnRunner, evidence: Evidence) -> None:
        self._session, self._runner, self._evidence = session, runner, evidence

    def unexcused(self, source: Source, faults: Iterable[audit.Fault]) -> list[Sighting]:
        found = (self.sighting(source, fault) for fault in faults if not self._is_excused(fault))
        return list(map(self._by_experiment, found))

    def _by_experiment(self, finding: Sighting) -> Sighting:
        fault, cause = finding.fault, finding.cause
        if not fault or cause.known or len(cause.operators) < 2 or fault.effect == "hang":
            return finding

        def is_right(graph: Graph) -> bool:
            solved = Solved(Drawn([graph, *fault.graphs[1:]], fault.steps))
            return self._runner.run(solved, fault.options).kept_to_bounds

        graph = fault.subject.graph
        cure = None if is_right(graph) else first_cure(graph, is_right, delegated=cause.delegated)
        cured = replace(cause, operators=(), oddities=frozenset(), cure=cure)
        return replace(finding, cause=cured) if cure else finding

    def _is_excused(self, fault: audit.Fault) -> bool:
        """A part of a graph needs the same evidence as a model that was drawn."""
        effect, solved = fault.effect, Solved(Drawn(fault.graphs, fault.steps))
        may_be = effect == "refusal" or sized_late(solved.graph)
        if not (may_be or self._evidence.open_fault(solved, fault.options, effect)):
            return False
        run = self._runner.run(solved, fault.options)
        if run.effect != effect:
            return False
        evidence = self._evidence
        if fault.kind == "refusal" and (evidence.is_listed_refusal(run) or evidence.is_lack(run)):
            return True
        if evidence.is_listed_loss(run) or (fault.unreduced and evidence.is_stray_write(run)):
            return True
        return evidence.is_open_fault(run, fault.culprits)

    def sighting(self, source: Source, fault: audit.Fault) -> Sighting:
        solved = Solved(Drawn(fault.graphs, fault.steps))
        cause = self.cause(solved, fault.options, fault.effect)
        return Sighting(self._session.choice.label, source.name, cause, fault)

    def cause(self, solved: Solved, options: RunOptions, effect: Effect | None) -> Cause:
        if known := solved.known_fault(self._session.runtime, options, effect, open_only=False):
            return Cause(known.id)
        return Cause.of(
            effect, solved.graph, solved.drawn.steps, delegated=options.asks_for_delegate
        )


def as_drawn(run: DrawnRun) -> audit.Fault:
    drawn, mismatch = run.solved.drawn, run.run.verdict.mismatch
    message = mismatch.message if mismatch else "it is saved as it was drawn"
    # A run that was right comes here only if the audit could not make it run again.
    effect = run.effect or "refusal"
    return audit.Fault(effect, Subject.of(drawn.graphs), drawn.steps, message, options=run.options)
