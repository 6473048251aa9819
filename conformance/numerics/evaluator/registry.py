"""The table of meanings, which each family of operators fills as it is imported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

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


MEANINGS: dict[str, Meaning] = {}


def meaning(*names: str, carry: Carry = Carry.ENDS) -> Callable[[AnyFunction], AnyFunction]:
    """Registers a function as the meaning of these operators, named as in the schema."""

    def register(function: AnyFunction) -> AnyFunction:
        for name in names:
            assert name not in MEANINGS, f"{name} has two meanings"
            MEANINGS[name] = Meaning(function, carry)
        return function

    return register
