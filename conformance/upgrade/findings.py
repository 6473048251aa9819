"""What differs between two results of one case."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from conformance.results.model import CaseInfo, Observation, ObservedTensor, Result
from conformance.spec.text import flow_text
from conformance.upgrade.changes import Category, Movement
from conformance.upgrade.movement import tensor_movement
from conformance.upgrade.wording import steady, template
from conformance.vocabulary import POOR_MESSAGE, RULED_OUT_BY_FEATURE

_GRAVITY = {
    "crash": 8,
    "corruption": 7,
    "timeout": 6,
    "wrong value": 5,
    "wrongly accepted": 4,
    "leak": 3,
    "wrongly refused": 2,
    "error": 1,
}
_FATAL = ("crash", "timeout", "corruption")


@dataclass(frozen=True)
class Finding:
    category: Category
    cause: str
    old: str
    new: str
    weight: float = 0
    """Within a category, the larger the worse."""
    step: int | None = None
    subject: str | None = None
    movement: Movement | None = field(default=None, hash=False)
    likeness: str | None = None
    """What findings of one cause share, where the cause itself names only one of them."""


def verdict_finding(old: Result, new: Result, case: CaseInfo, *, values: bool) -> Finding | None:
    """With `values`, a wrong value that is wrong in another way counts too."""
    category = _category(old, new, values)
    if category is None:
        return None
    odd = old if category in ("fix", "gained") or new.outcome == "pass" else new
    if category in ("lost", "gained"):
        cause = steady(odd.message or "unsupported")
    elif category == "wording":
        cause = "messages " + ("no longer name" if odd is new else "now name") + " their cause"
    elif category == "changed" and old.failed and new.failed:
        cause = f"{_family(new)}: still fails, but in another way"
    else:
        cause = odd.reason or f"{_family(odd)}: {odd.kind or odd.outcome}{_place(odd, case)}"
    return Finding(
        category,
        cause,
        _verdict_text(old),
        _verdict_text(new),
        weight=_GRAVITY.get(odd.kind or odd.outcome, 0),
        step=odd.step,
        subject=_step_text(case, odd.step),
        movement=_deciding_movement(old, new, odd.step),
    )


def _category(old: Result, new: Result, values: bool) -> Category | None:
    before, after = _standing(old), _standing(new)
    if before == after == "failed":
        if _is_fatal(new) and not _is_fatal(old):
            return "regression"
        same = (old.outcome, old.kind, old.step) == (new.outcome, new.kind, new.step)
        if same and values and new.kind == "wrong value":
            same = (old.message, old.observed) == (new.message, new.observed)
        return None if same else "changed"
    if before == after:
        return "wording" if old.failed != new.failed else None
    if "unsupported" not in (before, after):
        return "regression" if after == "failed" else "fix"
    if any((each.message or "").startswith(RULED_OUT_BY_FEATURE) for each in (old, new)):
        return "changed" if after == "failed" else None
    if "failed" in (before, after):
        return "changed"
    return "lost" if after == "unsupported" else "gained"


def _standing(result: Result) -> str:
    if not result.failed:
        return result.outcome
    return "pass" if (result.message or "").startswith(POOR_MESSAGE) else "failed"


def _is_fatal(result: Result) -> bool:
    return (result.kind or result.outcome) in _FATAL


def _verdict_text(result: Result) -> str:
    if result.outcome == "pass":
        refusal = next((each for each in result.observations if each.refused), None)
        if refusal is None:
            return "pass"
        return f"pass, with step {refusal.step} refused: {steady(refusal.message or '')}"
    text = f"{result.kind or result.outcome}: {result.message}"
    if result.observed and not result.difference and result.observed != "accepted":
        text += f" ({result.observed})"
    return steady(text)


def _place(result: Result, case: CaseInfo) -> str:
    return next((f" at {step.verb}" for step in case.steps if step.number == result.step), "")


def _family(result: Result) -> str:
    """The rows of a parameter table share the first two parts of their ids."""
    return "/".join(result.id.split("/")[:2])


def _step_text(case: CaseInfo, number: int | None) -> str | None:
    return next((step.text for step in case.steps if step.number == number), None)


def _deciding_movement(old: Result, new: Result, step: int | None) -> Movement | None:
    before, after = (
        [tensor for each in result.observations if each.step == step for tensor in each.tensors]
        for result in (old, new)
    )
    movements = (
        tensor_movement(a, b) for a, b in zip(before, after, strict=False) if _form(a) == _form(b)
    )
    return max(filter(None, movements), key=_size, default=None)


def observed_findings(old: Result, new: Result, case: CaseInfo) -> Iterator[Finding]:
    """What differs at the steps that both runs got past."""
    if "unsupported" in (old.outcome, new.outcome):
        return
    end = min(result.step or math.inf for result in (old, new))
    before, after = ({o.step: o for o in r.observations if o.step < end} for r in (old, new))
    family, parted = _family(new), False
    for step in sorted(before.keys() | after.keys()):
        a, b = before.get(step), after.get(step)
        place: dict[str, Any] = {"step": step, "subject": _step_text(case, step)}
        if bool(a and a.refused) != bool(b and b.refused):
            # After the first such step, one of the runs may have left a block that the other ran.
            if not parted:
                refused = bool(b and b.refused)
                cause = f"{family}: now {'refused' if refused else 'accepted'}"
                texts = _reply_text(before, step), _reply_text(after, step)
                yield Finding("changed", cause, *texts, weight=int(refused), **place)
            parted = True
        elif a and b and a.refused:
            was, now = steady(a.message or ""), steady(b.message or "")
            if was != now:
                likeness = f"{template(was)}\n{template(now)}"
                yield Finding("wording", family, was, now, likeness=likeness, **place)
        elif a and b:
            yield from _field_findings(a, b, family, place)
            yield from _tensor_findings(a, b, family, place)


def _reply_text(observations: dict[int, Observation], step: int) -> str:
    refusals = [each for each in observations.values() if each.refused and each.step >= step]
    if not refusals:
        return "accepted"
    where = "" if refusals[0].step == step else f" later, at step {refusals[0].step}"
    return f"refused{where}: {steady(refusals[0].message or '')}"


def _field_findings(
    old: Observation, new: Observation, family: str, place: dict[str, Any]
) -> Iterator[Finding]:
    """A field that one side lacks is a call that its binding lacks, not a change of value."""
    keys = [key for key, value in new.fields.items() if old.fields.get(key, value) != value]
    if keys:
        was, now = (flow_text({k: o.fields[k] for k in keys}, brief=True) for o in (old, new))
        yield Finding("changed", f"{family}: another {', '.join(keys)}", was, now, **place)


def _tensor_findings(
    old: Observation, new: Observation, family: str, place: dict[str, Any]
) -> Iterator[Finding]:
    earlier = {tensor.name: tensor for tensor in old.tensors}
    for b in new.tensors:
        a = earlier.get(b.name, b)
        at = {**place, "subject": f"output {b.name} of {place['subject']}"} if b.name else place
        if _form(a) != _form(b):
            yield Finding("changed", f"{family}: another type or shape", _form(a), _form(b), **at)
        elif movement := tensor_movement(a, b):
            was = ", ".join(element.old for element in movement.first) or f"sha256 {a.sha256[:12]}"
            now = ", ".join(element.new for element in movement.first) or f"sha256 {b.sha256[:12]}"
            yield Finding("moved", family, was, now, _size(movement), movement=movement, **at)


def _form(tensor: ObservedTensor) -> str:
    return f"{tensor.dtype} {tensor.shape}"


def _size(movement: Movement) -> float:
    """Roughly the share of the type's precision that was lost, so that types can be ranked."""
    if movement.max_ulps is not None and not movement.non_finite:
        bits = {"float64": 52, "complex128": 52, "float32": 23, "complex64": 23, "float16": 10}
        return math.ldexp(movement.max_ulps, -bits.get(movement.dtype, 7))
    if movement.max_steps is not None:
        return math.ldexp(movement.max_steps, -15 if movement.dtype == "int16" else -7)
    return math.inf if movement.non_finite else movement.max_abs_error or 1
