"""One model on two backends: its outputs, its metadata, which side is right, and what it costs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from conformance.backends.scratch import scratch_folder
from conformance.engine.session import Session
from conformance.errors import ConformanceError, SetupError
from conformance.results.model import BackendInfo
from conformance.samples import SampleRequest, Samples
from conformance.upgrade.changes import (
    HEADINGS,
    Category,
    Change,
    Comparison,
    Group,
    Measure,
    ModelComparison,
    Pair,
    SideAudit,
)
from conformance.upgrade.costs import CostRequest, measure_costs
from conformance.upgrade.criteria import Criteria
from conformance.upgrade.drafts import Drafter, observe, slug
from conformance.upgrade.findings import differing_fields
from conformance.upgrade.model_runs import Outputs, Stopped, compare_outputs
from conformance.upgrade.recording import RunError
from conformance.upgrade.side_audits import NOT_ASKED, audit_side
from conformance.upgrade.sides import at_once
from conformance.upgrade.tensor_files import TensorFiles
from conformance.upgrade.verdicts import judge_model

_Changes = list[tuple[Category, Change]]

_OUTPUT_CATEGORIES: dict[str, Category] = {"regression": "regression", "fix": "fix"}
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
        self.compared = 0

    def compare(self, audits: Sequence[SideAudit]) -> ModelResult:
        outputs = self._outputs()
        old, new = audits or self._audits()
        error = self._error(outputs)
        if error and not (old.findings and new.findings):
            raise error
        changes = [change for stopped in outputs.stopped for change in self._stop_changes(stopped)]
        if outputs.runs or not outputs.stopped:
            changes += self._metadata_changes()
        judgement = judge_model(old, new, outputs.compared, changes)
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
            changes=[change for _, change in changes],
            notes=[*self.samples.warnings, *outputs.warnings, *self.notes],
            **costs,
        )
        groups = self._groups(comparison, changes)
        return ModelResult(comparison, groups, self.compared + outputs.runs)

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
        refused = any(each.by_refusal for each in outputs.stopped)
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

        return at_once(audit, list(zip(("old", "new"), self.sessions, strict=True)))

    def _error(self, outputs: Outputs) -> RunError | None:
        for stopped in outputs.stopped:
            if stopped.old and stopped.new and not outputs.runs:
                return RunError("neither side can run", self.path, self.samples, stopped.old)
        return None

    def _change(self, case_id: str, **details: object) -> Change:
        old, new = (session.choice.label for session in self.sessions)
        return Change.model_validate(
            {"old_backend": old, "new_backend": new, "id": case_id, **details}
        )

    def _stop_changes(self, stopped: Stopped) -> Iterator[tuple[Category, Change]]:
        old, new = stopped.old, stopped.new
        stop = new or old
        assert stop is not None
        if old and new:
            self.notes.append(f"{stopped.case_id} is left out, as neither side runs it: {stop}")
            return
        category: Category = "regression" if new else "fix"
        if stop.outcome == "unsupported":
            category = "lost" if new else "gained"
        texts = {"old": old.cause if old else "runs", "new": new.cause if new else "runs"}
        yield category, self._change(stopped.case_id, subject=stop.verb, **texts)

    def _metadata_changes(self) -> Iterator[tuple[Category, Change]]:
        with scratch_folder() as folder:
            drafter = Drafter(
                self.path.absolute(), self.samples.model, TensorFiles(folder), self.path.stem
            )
            for draft in drafter.descriptions(next(iter(self.samples))):
                if not self.request.is_wanted(draft.id):
                    continue
                case = draft.case()
                (old, old_stop), (new, new_stop) = (observe(s, case, folder) for s in self.sessions)
                if old_stop or new_stop:
                    yield from self._stop_changes(Stopped(draft.id, old_stop, new_stop))
                    continue
                self.compared += 1
                for before, after in zip(old.observations, new.observations, strict=True):
                    if differing := differing_fields(before, after, draft.fields[before.step]):
                        _, was, now = differing
                        subject = case.steps[before.step - 1].text
                        yield (
                            "regression",
                            self._change(draft.id, subject=subject, old=was, new=now),
                        )

    def _costs(self) -> dict[str, Measure]:
        request = self.request.costs
        if not request.rounds:
            return {}
        self._announce("measuring time and memory")
        if measures := measure_costs(self.sessions, self.path, self.samples, request):
            return dict(zip(_PAST_LIMIT, measures, strict=True))
        cause = "time and memory could not be measured, as a side did not get through a round"
        if request.time_limit is not None or request.memory_limit is not None:
            raise ConformanceError(f"{self.path}: {cause}")
        self.notes.append(cause)
        return {}

    def _groups(self, comparison: ModelComparison, changes: _Changes) -> list[Group]:
        """The same facts, for programs that read a comparison by its groups."""
        changes = list(changes)
        category = _OUTPUT_CATEGORIES.get(comparison.verdict, "moved")
        for output in filter(lambda each: each.moved, comparison.outputs):
            first = output.movement.first if output.movement else []
            was, now = (", ".join(getattr(each, side) for each in first) for side in ("old", "new"))
            details = {"old": was, "new": output.other_form or now, "movement": output.movement}
            changes.append(
                (category, self._change(output.id, subject=f"output {output.name}", **details))
            )
        if category != "moved" and not any(each == category for each, _ in changes):
            audits = {"old": comparison.old, "new": comparison.new}
            titles = {
                side: "; ".join(f.title for f in audit.findings) or "no finding"
                for side, audit in audits.items()
                if audit
            }
            changes.append(
                (
                    category,
                    self._change(f"{slug(self.path.stem)}/outputs", subject="audit", **titles),
                )
            )
        return [
            Group(
                category=each,
                cause=comparison.summary,
                changes=[change for its_own, change in changes if its_own == each],
                model=comparison.model,
            )
            for each in dict.fromkeys(category for category, _ in changes)
        ]
