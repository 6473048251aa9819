"""One model on two backends: its outputs, its metadata, which side is right, and what it costs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from conformance.backends.scratch import scratch_folder
from conformance.core.engine.both_sides import at_once
from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError, SetupError
from conformance.core.limits import MIB
from conformance.core.models.bundles import models_in
from conformance.numerics.audit.remedies import Remedies
from conformance.numerics.comparing.changes import ModelChanges
from conformance.numerics.comparing.costs import CostRequest, are_timed_alike, measure_costs
from conformance.numerics.comparing.criteria import Criteria
from conformance.numerics.comparing.repeats import unrepeated
from conformance.numerics.comparing.results import AuditFinding, Measure, ModelComparison, SideAudit
from conformance.numerics.comparing.runs import Outputs, Stopped, compare_outputs
from conformance.numerics.comparing.side_audits import NOT_ASKED, audit_side
from conformance.numerics.comparing.verdicts import cured_faults, has_fault, judge_model
from conformance.numerics.recording.drafts import Stop, slug
from conformance.numerics.recording.record import PLAINER, RunError
from conformance.numerics.samples import SampleRequest, Samples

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
    remedies: Remedies = "none"
    """For the new side's findings."""


@dataclass(frozen=True)
class ModelResult:
    comparison: ModelComparison
    compared: int = 0
    """How many of the cases that a recording would have were run on both sides."""
    failure: ConformanceError | None = None
    """What the verdict `error` stands for."""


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
        return _failed(path, error)


def compare_models_in(
    sessions: Sequence[Session], named: Path, request: ModelRequest, announce: Callable[[str], None]
) -> Iterator[ModelResult]:
    """The model that the user named, or each model of that bundle."""
    with scratch_folder() as folder:
        try:
            files = models_in(named, folder)
        except ConformanceError as error:
            yield _failed(named, error)
            return
        for file in files:
            result = compare_model(sessions, file.path, request, announce)
            texts = result.comparison.model_dump(include={"model", "summary", "error"})
            shown = {key: text and file.shown(text) for key, text in texts.items()}
            yield replace(result, comparison=result.comparison.model_copy(update=shown))


def _failed(path: Path, error: ConformanceError) -> ModelResult:
    summary = str(error).splitlines()[0]
    model = ModelComparison(model=str(path), verdict="error", summary=summary, error=str(error))
    return ModelResult(model, failure=error)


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
        self.changes = ModelChanges(sessions, path)
        self.notes = self.changes.notes
        self._audited = [self.samples, self.samples]

    def compare(self, audits: Sequence[SideAudit]) -> ModelResult:
        outputs, changes = self._outputs(), self.changes
        old, new = audits or self._audits()
        error = self._error(outputs)
        if error and not (old.findings and new.findings):
            raise error
        for stopped in [] if error else outputs.stopped:
            changes.add_stop(stopped)
        if outputs.runs or not outputs.stopped:
            changes.add_metadata(self.samples, self.request.is_wanted)
        only_metadata = not (outputs.compared or outputs.stopped)
        tell = outputs.tell or only_metadata
        judge = partial(judge_model, old, new, outputs.compared, outputs_tell=tell)
        if judge(changes.found).verdict != "regression":
            self._repeat(outputs, cured_faults(old, new))
        costs = self._costs(outputs) if outputs.runs else {}
        changes.add_incidents()
        judgement = judge(changes.found)
        if judgement.verdict == "drift" and judgement.worse and self.request.criteria == Criteria():
            self.notes.append("--top-k, --threshold, --atol or --qtol say what matters to you")
        for name, side in ("old", old), ("new", new):
            self.notes += (f"{name} side: {sentence}" for sentence in side.placement)
        too_costly = [name for name, measure in costs.items() if measure.past_limit]
        comparison = ModelComparison(
            model=str(self.path),
            verdict=judgement.verdict,
            summary=" ".join([judgement.summary, *(_PAST_LIMIT[name] for name in too_costly)]),
            worse=judgement.worse or bool(too_costly),
            unchecked=[*filter(None, [judgement.unchecked]), *changes.gaps],
            error=str(error) if error else None,
            samples=len(self.samples),
            old=old,
            new=new,
            outputs=outputs.compared,
            changes=[change for _, change in changes.found],
            notes=[*self.samples.warnings, *outputs.warnings, *self.notes],
            **costs,
        )
        return ModelResult(comparison, changes.compared + outputs.runs)

    def _announce(self, activity: str) -> None:
        self._show(f"{self.path.name}: {activity}")

    def _run(self, sessions: Sequence[Session], samples: Samples | None = None) -> Outputs:
        criteria, is_wanted = self.request.criteria, self.request.is_wanted
        return compare_outputs(sessions, self.path, samples or self.samples, criteria, is_wanted)

    def _outputs(self) -> Outputs:
        self._announce("comparing outputs")
        outputs = self._run(self.sessions)
        stops = [each for each in outputs.stopped if not each.is_lacked]
        by_one = [each for each in stops if not (each.old and each.new)]
        # One side may check an index that the other takes on trust.
        may_be_the_values = self.samples.has_seeded_indices or len(by_one) < len(stops)
        safer = self.samples.safer()
        if not (safer and stops and may_be_the_values and all(x.by_refusal for x in stops)):
            return outputs
        if by_one and _sides(self._run(self.sessions)) != _sides(outputs):
            return outputs
        plainer = self._run(self.sessions, safer)
        if len(plainer.stopped) >= len(outputs.stopped):
            return outputs
        self.notes.append(PLAINER)
        if _too_far(outputs) and not _too_far(plainer):
            self.changes.gaps.append("the outputs moved too far before the values were refused")
        # Only the evaluator can tell whether the new side was right to refuse what the old took.
        only_new = any(each.new for each in by_one)
        if only_new and not self.request.audit:
            self.changes.gaps.append("only the new side refused the seeded values")
        self._audited = [safer, self.samples if only_new else safer]
        self.samples = safer
        return plainer

    def _audits(self) -> list[SideAudit]:
        if not self.request.audit:
            return [NOT_ASKED, NOT_ASKED]
        self._announce("auditing both sides")
        out = self.request.out

        def audit(side: tuple[str, Session, Samples]) -> SideAudit:
            name, session, samples = side
            remedies = self.request.remedies if name == "new" else None
            return audit_side(session, self.path, samples, out and out / name, remedies)

        sides = list(zip(("old", "new"), self.sessions, self._audited, strict=True))
        size = self.path.stat().st_size + sum(x.nbytes for x in next(iter(self.samples)).main)
        return at_once(audit, sides) if size < _LARGE_BYTES else list(map(audit, sides))

    def _error(self, outputs: Outputs) -> RunError | None:
        for stopped in outputs.stopped:
            if stopped.old and stopped.new and not outputs.runs:
                return RunError("neither side can run", self.path, self.samples, stopped.old)
        return None

    def _repeat(self, outputs: Outputs, cured: Sequence[AuditFinding]) -> None:
        """Runs again whatever would excuse a difference, or be put down to rounding."""
        old, new = self.sessions
        if cured:
            self._announce("auditing the old side again")
            again = audit_side(old, self.path, self._audited[0], None)
            once = (each.title for each in cured if not has_fault(again, each))
            self.changes.gaps += (f"the old side did not repeat its {title}" for title in once)
        only_old_stopped = any(not (each.new or each.is_lacked) for each in outputs.stopped)
        passed_nan_on = any(output.passed_nan_on for output in outputs.compared)
        if not (_too_far(outputs) or only_old_stopped or passed_nan_on):
            return
        self._announce("running both sides again")
        varies = unrepeated(new, 1, outputs, self._run)
        # Random or uninitialised outputs differ between any two runs, as a fault's may.
        if (varies or not cured) and (too := unrepeated(old, 0, outputs, self._run)):
            raise ConformanceError(
                f"{self.path}: a second run on {old.choice.label} does not repeat {too}, "
                "so it cannot be compared"
            )
        if varies:
            stop = Stop("a second run", f"a result that does not repeat {varies}", "fail")
            self.changes.add_stop(Stopped(f"{slug(self.path.stem)}/outputs", None, stop))

    def _costs(self, outputs: Outputs) -> dict[str, Measure]:
        request = self.request.costs
        if not request.rounds:
            return {}
        self._announce("measuring time and memory")
        measures = measure_costs(self.sessions, self.path, self.samples, request)
        if not isinstance(measures, Stopped):
            if not are_timed_alike(self.sessions):
                self.notes.append(_UNLIKE_TIMES)
            return dict(zip(_PAST_LIMIT, measures, strict=True))
        cause = "time and memory could not be measured, as a side did not get through a round"
        self.notes.append(cause)
        ran_before = f"{slug(self.path.stem)}/outputs" in outputs.digests
        if ran_before and not measures.old:
            self.changes.add_stop(measures)
        elif request.time_limit is not None or request.memory_limit is not None:
            raise ConformanceError(f"{self.path}: {cause}")
        elif ran_before and not (measures.new and measures.by_refusal):
            self.changes.gaps.append(f"the old side failed while it was timed: {measures.old}")
        return {}


def _too_far(outputs: Outputs) -> bool:
    return any(output.moved_too_far for output in outputs.compared)


def _sides(outputs: Outputs) -> list[tuple[str, bool, bool]]:
    return [(each.case_id, bool(each.old), bool(each.new)) for each in outputs.stopped]
