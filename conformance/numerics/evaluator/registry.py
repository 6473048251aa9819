"""The table of meanings, which each family of operators fills as it is imported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from conformance.core.models.graph import Operator
from conformance.numerics.evaluator.call import Call, Value

Function = Callable[[Call], Value | Sequence[Value]]
"""Gives the output, or a list of them. A plain array is exact."""

AnyFunction = TypeVar("AnyFunction", bound=Function)


class Carry(Enum):
    """How doubt about an operator's inputs reaches its outputs."""

    MOVED = auto()
    """It only moves elements, and their doubt moves with them."""
    ENDS = auto()
    """It rises or falls with each operand, so the ends of their ranges give the output's."""
    OWN = auto()
    """The meaning reads `Operand.error` itself."""
    NEVER = auto()
    """The smallest change may change anything, so doubtful inputs are not covered."""


@dataclass(frozen=True)
class Meaning:
    function: Function
    carry: Carry
    when: Callable[[Operator], object] | None = None


MEANINGS: dict[str, Meaning] = {}
"""Of the builtin operators, named as in the schema."""
VARIANTS: dict[str, list[Meaning]] = {}
"""These take the place of a builtin operator's meaning `when` it has another form."""
CUSTOM: dict[str, Meaning] = {}


def meaning_of(operator: Operator) -> Meaning | None:
    if operator.custom:
        return CUSTOM.get(operator.name)
    variants = (
        each for each in VARIANTS.get(operator.name, ()) if each.when and each.when(operator)
    )
    return next(variants, MEANINGS.get(operator.name))


def meaning(
    *names: str,
    carry: Carry = Carry.ENDS,
    custom: bool = False,
    when: Callable[[Operator], object] | None = None,
) -> Callable[[AnyFunction], AnyFunction]:
    """Registers a function as the meaning of these operators."""

    def register(function: AnyFunction) -> AnyFunction:
        for name in names:
            if when:
                VARIANTS.setdefault(name, []).append(Meaning(function, carry, when))
                continue
            table = CUSTOM if custom else MEANINGS
            assert name not in table, f"{name} has two meanings"
            table[name] = Meaning(function, carry)
        return function

    return register
