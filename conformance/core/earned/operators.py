"""The excuse "the operator is right", and what an audit may leave unchecked."""

from collections.abc import Collection, Iterable
from enum import Flag, auto


class Evidence(Flag):
    """What the samples showed of an operator. One with no elements, say, shows nothing."""

    NOTHING = 0
    JUDGED = auto()
    """Every field of it was read, and its elements were held to a bound tight enough to tell."""
    UNDEFINED = auto()
    """Some of its elements had no defined result, or one so open that nearly anything passes."""
    MISSED = auto()
    """Some result of it went unjudged for another reason."""


def is_checked(evidence: Evidence, *, users_samples: bool) -> bool:
    """An undefined result on a sample that we made up says nothing of the user's model."""
    against = Evidence.MISSED | Evidence.UNDEFINED if users_samples else Evidence.MISSED
    return Evidence.JUDGED in evidence and not evidence & against


def is_allowed(operators: Collection[str], allowed: Collection[str]) -> bool:
    """Whether a gap that these operators cause is accepted. One that none causes never is."""
    return bool(operators) and set(operators) <= set(allowed)


def leaves_unchecked(gaps: Iterable[Collection[str]], allowed: Collection[str]) -> bool:
    """Each gap is given as the names of the operators that cause it."""
    return not all(is_allowed(operators, allowed) for operators in gaps)
