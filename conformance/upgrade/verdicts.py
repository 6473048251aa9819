"""Which side is right about a model, from its two audits and from how its outputs differ."""

from collections.abc import Sequence
from dataclasses import dataclass

from conformance.upgrade.changes import (
    AuditFinding,
    Category,
    Change,
    OutputComparison,
    SideAudit,
    Verdict,
)


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    worse: bool
    summary: str


def judge_model(
    old: SideAudit,
    new: SideAudit,
    outputs: Sequence[OutputComparison],
    changes: Sequence[tuple[Category, Change]] = (),
) -> Judgement:
    judgement = _judge(old, new, outputs, changes)
    lost = [change.id for category, change in changes if category == "lost"]
    if not lost:
        return judgement
    lack = f"The new binding lacks a call that {lost[0]} needs."
    if not outputs:
        return Judgement("regression", True, lack)
    return Judgement(judgement.verdict, True, f"{judgement.summary} {lack}")


def _judge(
    old: SideAudit,
    new: SideAudit,
    outputs: Sequence[OutputComparison],
    changes: Sequence[tuple[Category, Change]],
) -> Judgement:
    moved = any(output.moved for output in outputs)
    lasting = [each for each in new.findings if _is_in(each, old)]
    arrived = [each for each in new.findings if each not in lasting]
    cured = [each for each in old.findings if not _is_in(each, new)]
    # Without the other side's word, a fault that only one audit found may be on both.
    if not old.checked and not (moved or changes):
        lasting, arrived = new.findings, []
    if not new.checked:
        lasting, cured = lasting + ([] if moved or changes else cured), []

    if arrived and any(category == "fix" for category, _ in changes):
        summary = f"The old side does not run it, and the new side is at fault: {_titles(arrived)}."
        return Judgement("wrong on both sides", False, summary)
    if arrived:
        unknown = "" if old.checked else " The old side could not be audited."
        return Judgement(
            "regression", True, f"Only the new side is at fault: {_titles(arrived)}.{unknown}"
        )
    if losses := [change for category, change in changes if category == "regression"]:
        return Judgement(
            "regression", True, f"At {losses[0].subject}, the new side gives: {losses[0].new}"
        )

    harm, movement = _harm(outputs)
    if cured and not lasting:
        summary = f"Only the old side is at fault: {_titles(cured)}. {_caveat(new)}"
        if not new.is_right and any(map(_became_nan, outputs)):
            # An operator that was not checked may have made it.
            return Judgement("fix", True, f"{summary} {movement}")
        return Judgement("fix", False, summary)
    if lasting:
        also = f" The new side cures this, however: {_titles(cured)}." if cured else ""
        summary = f"Both sides are at fault: {_titles(lasting)}.{also} {movement}"
        return Judgement("wrong on both sides", harm and not cured, summary)
    if any(category == "fix" for category, _ in changes):
        return Judgement("fix", harm, f"Only the new side runs all of it. {_caveat(new)}")
    if any(output.other_form or _became_nan(output) for output in outputs):
        return Judgement("regression", True, movement)
    if old.is_right and new.is_right:
        summary = f"Both sides compute every operator rightly. {movement}"
        return Judgement("drift" if moved else "same", harm, summary)
    return Judgement("unjudged" if moved else "same", harm, f"{movement} {_doubt(old, new)}")


def _is_in(finding: AuditFinding, audit: SideAudit) -> bool:
    return any(
        set(finding.places) & set(other.places) or finding.places == other.places
        for other in audit.findings
    )


def _titles(findings: Sequence[AuditFinding]) -> str:
    return "; ".join(finding.title for finding in findings)


def _became_nan(output: OutputComparison) -> bool:
    return bool(output.movement and output.movement.became_nan)


def _harm(outputs: Sequence[OutputComparison]) -> tuple[bool, str]:
    """Whether the outputs moved in a way that matters, and a sentence on how."""
    if not outputs:
        return False, "No output was compared."
    for output in outputs:
        if output.other_form:
            return True, f"Output {output.name!r} changed: {output.other_form}."
        if _became_nan(output):
            return True, f"Output {output.name!r} holds NaN where it did not."
    if broken := dict.fromkeys(name for output in outputs for name in output.broken):
        return True, f"The outputs moved, and are not {' nor '.join(broken)}."
    if not any(output.moved for output in outputs):
        return False, "The outputs are identical."
    kept = dict.fromkeys(name for output in outputs for name in output.criteria)
    return False, f"The outputs moved, but are {' and '.join(kept) or 'not judged'}."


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
