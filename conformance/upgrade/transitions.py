"""Whether one verdict of a case is worse than another."""

import math

from conformance.core.catalogue import all_faults
from conformance.core.differences.changes import Category
from conformance.core.results.model import Result

_FATAL = ("crash", "timeout", "corruption")
_SILENT = ("wrong value", "wrongly accepted")
# The case is not meant for such a binding, which has lost nothing.
_NOT_MEANT = ("has-feature", "impossible")


def transition(old: Result, new: Result) -> Category | None:
    if new.failed:
        return _between_failures(old, new) if old.failed else "regression"
    if old.outcome == new.outcome:
        return None
    if old.failed:
        return "fix" if new.outcome == "pass" else "changed"
    if old.code in _NOT_MEANT or new.code in _NOT_MEANT:
        return None
    return "gained" if new.outcome == "pass" else "lost"


def symptom(result: Result) -> tuple[object, ...]:
    return result.outcome, result.kind, result.step, result.code, result.subject


def _between_failures(old: Result, new: Result) -> Category | None:
    if _harm(new) > _harm(old):
        return "regression"
    if symptom(old) != symptom(new):
        return "changed" if new.known or _gets_further(old, new) else "regression"
    if old.fault and not new.fault and new.surprise:
        # It looks alike, but the evidence that excused OLD, such as the control, fails on NEW.
        return "regression"
    if new.kind != "wrong value" or new.code == "poor-message" or _values(old) == _values(new):
        return None
    if old.fault == new.fault and _gives_stray_values(new):
        return None
    spread = old.difference and new.difference and new.difference.count > old.difference.count
    return "regression" if spread or (old.known and not new.known) else "changed"


def _harm(result: Result) -> int:
    """A program can handle a refusal, cannot notice a wrong value, and does not survive a crash."""
    if (result.kind or result.outcome) in _FATAL:
        return 2
    return int(result.kind in _SILENT and result.code != "poor-message")


def _gets_further(old: Result, new: Result) -> bool:
    """NEW passes the step that OLD failed, or comes through it with less harm."""
    if new.outcome == "error":
        return False
    before, after = (result.step or math.inf for result in (old, new))
    is_milder = (old.kind or old.outcome) in _FATAL or new.code == "poor-message"
    return after > before or (after == before and is_milder)


def _gives_stray_values(result: Result) -> bool:
    """Its run bore out a fault that leaves whatever the memory held, which no release decides."""
    return any(fault.stray_values for fault in all_faults() if fault.id == result.fault)


def _values(result: Result) -> tuple[object, ...]:
    return result.observed, result.difference
