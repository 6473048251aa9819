"""Which side is right about a model, from its two audits and from how its outputs differ.

A fault that only NEW has is a regression. Otherwise, outputs that meet the criteria pass. For
those that do not, the audits decide, and where they have gaps the model is unchecked.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from conformance.core.differences.changes import Category, Change
from conformance.numerics.comparing.results import (
    AuditFinding,
    OutputComparison,
    SideAudit,
    Verdict,
)
from conformance.numerics.comparing.side_audits import NOT_ASKED

_REFUSALS = ("refusal", "delegate refusal")


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    worse: bool
    summary: str
    unchecked: str | None = None
    """Why it may have got worse unseen."""


def judge_model(
    old: SideAudit,
    new: SideAudit,
    outputs: Sequence[OutputComparison],
    changes: Sequence[tuple[Category, Change]] = (),
    *,
    outputs_tell: bool = True,
) -> Judgement:
    """Without `outputs_tell`, the outputs would agree whatever the model computed."""
    judgement = _judge(old, new, outputs, changes, outputs_tell)
    lost = [change.id for category, change in changes if category == "lost"]
    if not lost:
        return judgement
    lack = f"The new binding lacks a call that {lost[0]} needs."
    if not outputs:
        return Judgement("regression", True, lack)
    return replace(judgement, worse=True, summary=f"{judgement.summary} {lack}")


def _judge(
    old: SideAudit,
    new: SideAudit,
    outputs: Sequence[OutputComparison],
    changes: Sequence[tuple[Category, Change]],
    outputs_tell: bool,
) -> Judgement:
    moved = any(output.moved for output in outputs)
    only_new_runs = any(category == "fix" for category, _ in changes)
    cured, movement = cured_faults(old, new), _movement(outputs)

    if arrived := [each for each in new.findings if not has_fault(old, each)]:
        if old.checked or old.findings or moved or changes:
            unknown = "" if old.unchecked is None else " The old side was not fully checked."
            summary = f"Only the new side has this fault: {_titles(arrived)}.{unknown}"
            return Judgement("regression", True, summary)
        summary = f"Both sides are at fault: {_titles(arrived)}. {movement}"
        return Judgement("wrong on both sides", False, summary, "the old side was not audited")
    if losses := [change for category, change in changes if category == "regression"]:
        summary = f"At {losses[0].subject}, the new side gives: {losses[0].new}"
        return Judgement("regression", True, summary)
    if new.lost_values and not (old.lost_values or new.findings) and moved:
        summary = f"The model does not fit the new side's precision: {new.lost_values}."
        return Judgement("regression", True, f"{summary} {movement}")
    if not cured and any(output.other_form or output.new_nans for output in outputs):
        return Judgement("regression", True, movement)

    verdict: Verdict
    if new.findings:
        also = f" The new side cures this, however: {_titles(cured)}." if cured else ""
        summary = f"Both sides are at fault: {_titles(new.findings)}.{also} {movement}"
        verdict = "wrong on both sides"
    elif cured:
        verdict, summary = "fix", f"Only the old side is at fault: {_titles(cured)}. {_caveat(new)}"
    elif only_new_runs:
        verdict, summary = "fix", f"Only the new side runs all of it. {movement} {_caveat(new)}"
    elif old.findings and not moved:
        verdict = "wrong on both sides"
        summary = f"Both sides are at fault: {_titles(old.findings)}. {movement}"
    elif old.is_right and new.is_right:
        verdict = "drift" if moved else "same"
        summary = f"Both sides compute every operator rightly. {movement}"
        summary += _rounding(outputs) if old.in_fp16 != new.in_fp16 else ""
    else:
        verdict, summary = "unjudged" if moved else "same", f"{movement} {_doubt(old, new)}"

    too_far = any(output.moved_too_far for output in outputs)
    # Only an audit can tell whether a NaN that went in came out in the right places.
    passed_on = new != NOT_ASKED and any(output.passed_nan_on for output in outputs)
    gap = _gap(old, new, too_far, bool(cured), outputs_tell and not (only_new_runs or passed_on))
    return Judgement(verdict, too_far and not (cured or gap), summary, gap)


def _gap(old: SideAudit, new: SideAudit, too_far: bool, cured: bool, compared: bool) -> str | None:
    if new.unchecked and not compared:
        return "the outputs cannot show that the new side is right, and it was not fully checked"
    # The user has then asked that the outputs alone decide.
    if new == NOT_ASKED:
        return None
    if too_far and (new.unchecked or (old.unchecked and not cured)):
        return "the outputs moved too far, perhaps in an operator that could not be checked"
    if new.unchecked and (old.unchecked is None or new.checked < old.checked):
        return "less of the model could be checked on the new side than on the old"
    return None


def cured_faults(old: SideAudit, new: SideAudit) -> list[AuditFinding]:
    """Those that the new side's audit did not find, if it had one."""
    gone = [each for each in old.findings if not _overlaps(each, new)]
    return gone if new.checked else []


def _overlaps(finding: AuditFinding, audit: SideAudit) -> bool:
    return any(
        set(finding.places) & set(other.places) or finding.places == other.places
        for other in audit.findings
    )


def has_fault(audit: SideAudit, finding: AuditFinding) -> bool:
    """Whether it fails in each of these places too, and no more gently."""
    alike = [each for each in audit.findings if finding.kind in (each.kind, *_REFUSALS)]
    if not finding.places:
        return any(not each.places for each in alike)
    places = {place for each in alike for place in each.places}
    # Two audits may cut one fault down to a different number of operators.
    own = finding.places[: len(finding.operators)]
    return not places.isdisjoint(own) and places.issuperset(finding.elsewhere)


def _titles(findings: Sequence[AuditFinding]) -> str:
    return "; ".join(finding.title for finding in findings)


def _movement(outputs: Sequence[OutputComparison]) -> str:
    if not outputs:
        return "No output was compared."
    for output in outputs:
        if output.other_form:
            return f"Output {output.name!r} changed: {output.other_form}."
        if output.new_nans:
            return f"Output {output.name!r} holds NaN where it did not."
    if broken := dict.fromkeys(name for output in outputs for name in output.broken):
        return f"The outputs moved, and are not {' nor '.join(broken)}."
    if not any(output.moved for output in outputs):
        return "The outputs are identical."
    kept = dict.fromkeys(name for output in outputs for name in output.criteria)
    passed_on = any(output.passed_nan_on for output in outputs)
    apart = ", apart from a NaN that the input held" if passed_on else ""
    return f"The outputs moved, but are {' and '.join(kept) or 'not judged'}{apart}."


def _rounding(outputs: Sequence[OutputComparison]) -> str:
    errors = [error for each in outputs if each.movement and (error := each.movement.max_abs_error)]
    return f" That is the plain rounding of fp16: at most {max(errors):.3g}." if errors else ""


def _caveat(new: SideAudit) -> str:
    if new.is_right:
        return "The new side computes every operator rightly."
    if not new.checked:
        return "The new side was not audited, so it may be wrong too."
    return f"{new.checked} of the new side's {new.operators} operators were checked."


def _doubt(old: SideAudit, new: SideAudit) -> str:
    if not (old.checked or new.checked):
        return "Neither side was audited, so either or both may be wrong."
    if not (old.checked and new.checked):
        return f"The {'new' if old.checked else 'old'} side was not audited, so it may be wrong."
    checked = min(old.checked, new.checked)
    if checked == new.operators:
        return "Each operator is right alone, but the graph as a whole could not be checked."
    return (
        f"{checked} of {new.operators} operators are right on both sides; the rest are unchecked."
    )
