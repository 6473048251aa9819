"""What differs between two results of one case."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from conformance.core.differences.changes import Category, Movement
from conformance.core.differences.fields import differing_fields
from conformance.core.differences.movement import tensor_movement
from conformance.core.results.model import CaseInfo, Observation, ObservedTensor, Result
from conformance.core.wording import one_line, steady, template
from conformance.upgrade.transitions import transition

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
    movement: Movement | None = None
    likeness: str | None = None
    """What findings of one cause share, where the cause itself names only one of them."""
    seen: str | None = None

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for two routes of a case that changed alike."""
        about = self.category, self.likeness or self.cause, self.step, self.subject, self.weight
        return *about, steady(self.old), steady(self.new)


def findings_between(old: Result, new: Result, case: CaseInfo, *, edited: bool) -> list[Finding]:
    """What a case observes says nothing if its steps were `edited` between the runs."""
    verdict = _verdict_finding(old, new, case)
    observed = [] if edited else list(_observed_findings(old, new, case))
    if verdict is None:
        return observed
    if verdict.category == "regression":
        return [verdict]
    return [verdict, *(each for each in observed if each.category == "regression")]


def _verdict_finding(old: Result, new: Result, case: CaseInfo) -> Finding | None:
    category = transition(old, new)
    if category is None:
        return None
    movement = _deciding_movement(old, new, new.step or old.step)
    if category == "changed" and movement and _is_new_nan(movement, case):
        category = "regression"
    odd = old if category in ("fix", "gained") or new.outcome == "pass" else new
    step = case.step(odd.step)
    if category in ("lost", "gained"):
        cause = one_line(odd.message) or "unsupported"
    elif odd.code == "poor-message" and old.failed != new.failed:
        cause = f"messages {'no longer' if odd is new else 'do not'} name their cause"
    elif category == "changed" and old.failed and new.failed:
        cause = f"{_family(new)}: still fails, but in another way"
    else:
        place = f" at {step.verb}" if step else ""
        cause = odd.reason or f"{_family(odd)}: {odd.kind or odd.outcome}{place}"
    return Finding(
        category,
        cause,
        _verdict_text(old),
        _verdict_text(new),
        weight=_GRAVITY.get(odd.kind or odd.outcome, 0),
        step=odd.step,
        subject=step.text if step else None,
        movement=movement,
        likeness=steady(cause),
    )


def _verdict_text(result: Result) -> str:
    if result.outcome == "pass":
        refusal = next((each for each in result.observations if each.refused), None)
        if refusal is None:
            return "pass"
        return f"pass, with step {refusal.step} refused: {one_line(refusal.message)}"
    text = f"{result.kind or result.outcome}: {result.message}"
    if result.observed and not result.difference and result.observed != "accepted":
        text += f" ({result.observed})"
    return one_line(text)


def _family(result: Result) -> str:
    """The rows of a parameter table share the first two parts of their ids."""
    return "/".join(result.id.split("/")[:2])


def _deciding_movement(old: Result, new: Result, step: int | None) -> Movement | None:
    before, after = (
        [tensor for each in result.observations if each.step == step for tensor in each.tensors]
        for result in (old, new)
    )
    movements = (
        tensor_movement(a, b) for a, b in zip(before, after, strict=False) if _form(a) == _form(b)
    )
    return max(filter(None, movements), key=_size, default=None)


def _observed_findings(old: Result, new: Result, case: CaseInfo) -> Iterator[Finding]:
    """What differs at the steps that both runs got past."""
    if "unsupported" in (old.outcome, new.outcome):
        return
    end = min(result.step or math.inf for result in (old, new))
    before, after = ({o.step: o for o in r.observations if o.step < end} for r in (old, new))
    family, parted = _family(new), False
    for step in sorted(before.keys() | after.keys()):
        a, b = before.get(step), after.get(step)
        taken = case.step(step)
        place: dict[str, Any] = {"step": step, "subject": taken and taken.text}
        if bool(a and a.refused) != bool(b and b.refused):
            # After the first such step, one of the runs may have left a block that the other ran.
            if not parted:
                refused = bool(b and b.refused)
                cause = f"{family}: now {'refused' if refused else 'accepted'}"
                texts = _reply_text(before, step), _reply_text(after, step)
                yield Finding("changed", cause, *texts, weight=int(refused), **place)
            parted = True
        elif a and b and a.refused:
            was, now = one_line(a.message), one_line(b.message)
            if steady(was) != steady(now):
                likeness = f"{template(was)}\n{template(now)}"
                yield Finding("wording", family, was, now, likeness=likeness, **place)
        elif a and b:
            if differing := differing_fields(a, b, b.fields):
                names, was, now = differing
                yield Finding("changed", f"{family}: another {names}", was, now, **place)
            yield from _tensor_findings(a, b, case, family, place)


def _reply_text(observations: dict[int, Observation], step: int) -> str:
    refusals = [each for each in observations.values() if each.refused and each.step >= step]
    if not refusals:
        return "accepted"
    where = "" if refusals[0].step == step else f" later, at step {refusals[0].step}"
    return f"refused{where}: {one_line(refusals[0].message)}"


def _tensor_findings(
    old: Observation, new: Observation, case: CaseInfo, family: str, place: dict[str, Any]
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
            worse = _is_new_nan(movement, case)
            category: Category = "regression" if worse else "moved"
            cause = f"{family}: a result became NaN" if worse else family
            yield Finding(category, cause, was, now, _size(movement), movement=movement, **at)


def _is_new_nan(movement: Movement, case: CaseInfo) -> bool:
    """A NaN that went in is meant to come out."""
    return movement.became_nan > 0 and not any(step.passes_nan for step in case.steps)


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
