"""One model on two backends: its outputs, its metadata, which side is right, and what it costs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from conformance.engine.session import Session
from conformance.errors import ConformanceError, SetupError
from conformance.known import KnownFailures
from conformance.limits import MIB
from conformance.results.model import BackendInfo
from conformance.samples import SampleRequest, Samples
from conformance.upgrade.changes import (
    HEADINGS,
    Comparison,
    Group,
    Measure,
    ModelComparison,
    Pair,
    SideAudit,
)
from conformance.upgrade.costs import CostRequest, are_timed_alike, measure_costs
from conformance.upgrade.criteria import Criteria
from conformance.upgrade.model_changes import ModelChanges
from conformance.upgrade.model_runs import Outputs, compare_outputs
from conformance.upgrade.recording import RunError
from conformance.upgrade.side_audits import NOT_ASKED, audit_side
from conformance.upgrade.sides import at_once
from conformance.upgrade.verdicts import judge_model

_UNLIKE_TIMES = (
    "the drivers differ, and one that does not time itself is charged for its round trip"
)
# An audit holds several times its model, so a large one is audited on one side at a time.
_LARGE_BYTES = 16 * MIB
_PAST_LIMIT = {
    "invoke_seconds": "It is slower than --max-slowdown allows.",
    "peak_bytes": "It takes more memory than --max-memory-growth allows.",
}


@dataclass(frozen=True)
class ModelRequest:
    samples: SampleRequest = field(default_factory=SampleRequest)
    criteria: Criteria = field(default_factory=Criteria)
    costs: CostRequest = field(default_factory=CostRequest)
    audit: bool = True
    out: Path | None = None
    """Where the audits save their findings, in a folder for each side."""
    is_wanted: Callable[[str], bool] = lambda case_id: True


@dataclass(frozen=True)
class ModelResult:
    comparison: ModelComparison
    groups: list[Group] = field(default_factory=list)
    compared: int = 0
    """How many of the cases that a recording would have were run on both sides."""


def compare_model(
    sessions: Sequence[Session],
    path: Path,
    request: ModelRequest,
    announce: Callable[[str], None] = lambda activity: None,
    audits: Sequence[SideAudit] = (),
) -> ModelResult:
    """A bad model or sample gives an `error`. `audits` spares making them again."""
    try:
        return _Comparer(sessions, path, request, announce).compare(audits)
    except SetupError:
        raise
    except ConformanceError as error:
        summary = str(error).splitlines()[0]
        return ModelResult(
            ModelComparison(model=str(path), verdict="error", summary=summary, error=str(error))
        )


def with_models(
    comparison: Comparison | None, backends: Sequence[BackendInfo], results: Sequence[ModelResult]
) -> Comparison:
    """Adds models to a comparison of cases on the same two backends, or to none."""
    old, new = backends
    comparison = comparison or Comparison(
        version=1,
        tool_version=version("tflite-conformance"),
        pairs=[Pair(old=old, new=new, compared=0)],
        groups=[],
    )
    (pair,) = comparison.pairs
    compared = pair.compared + sum(result.compared for result in results)
    groups = [*comparison.groups, *(group for result in results for group in result.groups)]
    return comparison.model_copy(
        update={
            "pairs": [pair.model_copy(update={"compared": compared})],
            "groups": sorted(groups, key=lambda group: list(HEADINGS).index(group.category)),
            "models": [result.comparison for result in results],
        }
    )


class _Comparer:
    def __init__(
        self,
        sessions: Sequence[Session],
        path: Path,
        request: ModelRequest,
        announce: Callable[[str], None],
    ) -> None:
        self.sessions, self.path, self.request = sessions, path, request
        self._show = announce
        self.samples = Samples(path, request.samples)
        request.criteria.check_names(self.samples.model)
        self.notes: list[str] = []

    def compare(self, audits: Sequence[SideAudit]) -> ModelResult:
        outputs = self._outputs()
        old, new = audits or self._audits()
        error = self._error(outputs)
        if error and not (old.findings and new.findings):
            raise error
        changes = ModelChanges(self.sessions, self.path)
        for stopped in [] if error else outputs.stopped:
            changes.add_stop(stopped)
        if outputs.runs or not outputs.stopped:
            changes.add_metadata(self.samples, self.request.is_wanted)
        judgement = judge_model(old, new, outputs.compared, changes.found)
        if judgement.verdict not in ("regression", "fix") and any(
            x.broken for x in outputs.compared
        ):
            self._check_that_old_repeats()
            if judgement.worse and self.request.criteria == Criteria():
                self.notes.append("--top-k, --threshold, --atol or --qtol say what matters to you")
        costs = self._costs() if outputs.runs else {}
        too_costly = [name for name, measure in costs.items() if measure.past_limit]
        comparison = ModelComparison(
            model=str(self.path),
            verdict=judgement.verdict,
            summary=" ".join([judgement.summary, *(_PAST_LIMIT[name] for name in too_costly)]),
            worse=judgement.worse or bool(too_costly),
            error=str(error) if error else None,
            samples=len(self.samples),
            old=old,
            new=new,
            outputs=outputs.compared,
            changes=[change for _, change in changes.found],
            notes=[*self.samples.warnings, *outputs.warnings, *changes.notes, *self.notes],
            **costs,
        )
        return ModelResult(comparison, changes.groups(comparison), changes.compared + outputs.runs)

    def _announce(self, activity: str) -> None:
        self._show(f"{self.path.name}: {activity}")

    def _outputs(self) -> Outputs:
        self._announce("comparing outputs")
        request = self.request

        def run(samples: Samples) -> Outputs:
            return compare_outputs(
                self.sessions, self.path, samples, request.criteria, request.is_wanted
            )

        outputs = run(self.samples)
        # One side may check an index that the other takes on trust.
        refused = any(
            each.by_refusal and (self.samples.has_seeded_indices or (each.old and each.new))
            for each in outputs.stopped
        )
        if refused and (safer := self.samples.safer()):
            again = run(safer)
            if len(again.stopped) < len(outputs.stopped):
                self.notes.append("the seeded values were refused, so plainer ones were used")
                self.samples = safer
                return again
        return outputs

    def _audits(self) -> list[SideAudit]:
        if not self.request.audit:
            return [NOT_ASKED, NOT_ASKED]
        self._announce("auditing both sides")
        out = self.request.out

        def audit(side: tuple[str, Session]) -> SideAudit:
            return audit_side(side[1], self.path, self.samples, out and out / side[0])

        sides = list(zip(("old", "new"), self.sessions, strict=True))
        size = self.path.stat().st_size + sum(x.nbytes for x in next(iter(self.samples)).main)
        return at_once(audit, sides) if size < _LARGE_BYTES else list(map(audit, sides))

    def _error(self, outputs: Outputs) -> RunError | None:
        for stopped in outputs.stopped:
            if stopped.old and stopped.new and not outputs.runs:
                return RunError("neither side can run", self.path, self.samples, stopped.old)
        return None

    def _check_that_old_repeats(self) -> None:
        """Random or uninitialised outputs would differ between any two runs."""
        old, request = self.sessions[0], self.request
        with Session(old.choice, old.settings, KnownFailures(())) as again:
            twice = compare_outputs(
                [old, again], self.path, self.samples, request.criteria, request.is_wanted
            )
        for output in twice.compared:
            if output.broken:
                raise ConformanceError(
                    f"{self.path}: a second run on {old.choice.label} does not repeat output "
                    f"{output.name!r}, so it cannot be compared"
                )

    def _costs(self) -> dict[str, Measure]:
        request = self.request.costs
        if not request.rounds:
            return {}
        self._announce("measuring time and memory")
        if measures := measure_costs(self.sessions, self.path, self.samples, request):
            if not are_timed_alike(self.sessions):
                self.notes.append(_UNLIKE_TIMES)
            return dict(zip(_PAST_LIMIT, measures, strict=True))
        cause = "time and memory could not be measured, as a side did not get through a round"
        if request.time_limit is not None or request.memory_limit is not None:
            raise ConformanceError(f"{self.path}: {cause}")
        self.notes.append(cause)
        return {}
