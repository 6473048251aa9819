"""Which call a failure follows from."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from conformance.core.results.model import Result, StepInfo
from conformance.core.vocabulary import INVARIANTS

_DOES_THE_WORK = ("allocate", "invoke", "run", "call")


def _misused_call(steps: Sequence[StepInfo], seen_at: int) -> StepInfo:
    """For a step or an attempt that should have been refused: the call that was at fault."""
    seen = steps[seen_at - 1]
    if seen.verb == "attempt":
        calls = _inside(steps, seen)
        suspects = [
            *(call for call in calls if call.misuses),
            *(call for call in calls if _may_be_misuse(call)),
            *(call for call in reversed(calls) if call.verb in _DOES_THE_WORK),
        ]
        return suspects[0] if suspects else calls[-1]
    attempt = _attempt_around(steps, seen)
    calls = [call for call in _inside(steps, attempt) if call.number < seen_at] if attempt else []
    return next((call for call in calls if call.misuses), seen)


def _may_be_misuse(call: StepInfo) -> bool:
    """In a way that only the runtime could tell."""
    writes_no_input = call.verb == "write" and "input" not in call.arguments
    return writes_no_input or "into" in call.arguments or bool(call.arguments.get("strict"))


def _misuse_behind(steps: Sequence[StepInfo], at: int, refused: Collection[int]) -> StepInfo | None:
    """The first misuse of the failing attempt, the failing call's own, or the last one accepted."""
    if at <= len(steps) and (call := _misused_call(steps, at)).misuses:
        return call
    for call in reversed(steps[: at - 1]):
        attempt = _attempt_around(steps, call)
        tried = _inside(steps, attempt) if attempt else [call]
        if call.misuses and not any(each.number in refused for each in tried):
            return call
    return None


def _inside(steps: Sequence[StepInfo], block: StepInfo) -> list[StepInfo]:
    inner = takewhile(lambda step: step.depth > block.depth, steps[block.number :])
    return [step for step in inner if step.verb not in ("attempt", "repeat")]


def _attempt_around(steps: Sequence[StepInfo], step: StepInfo) -> StepInfo | None:
    depth = step.depth
    for position in reversed(range(step.number - 1)):
        if depth == 0:
            break
        if (earlier := steps[position]).depth < depth:
            if earlier.verb == "attempt":
                return earlier
            depth = earlier.depth
    return None


def laid_on_misuse(result: Result, steps: Sequence[StepInfo]) -> Result:
    """A failed result with its misuse named, and at the misused call if that was accepted."""
    if result.outcome == "error" or result.code in ("element-type", *INVARIANTS):
        # No misuse changes the type of a result, or excuses a breach of an invariant.
        return result
    at = result.step or len(steps) + 1
    refused = {each.step for each in result.observations if each.refused}
    behind = _misuse_behind(steps, at, refused)
    update: dict[str, object] = {"misuse": behind.misuses[0] if behind else None}
    if result.kind == "wrongly accepted" and (call := _misused_call(steps, at)).number != at:
        update |= {"step": call.number, "seen_at": at}
        if result.code == "accepted":
            update["message"] = f"{call.verb} was accepted, and no later step was refused"
        else:
            update["message"] = f"{call.verb} was accepted, and at step {at}, {result.message}"
    return result.model_copy(update=update)
