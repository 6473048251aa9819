"""Float32 arithmetic that keeps track of its own error, for operators of many stages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Operand
from conformance.numerics.evaluator.dynamic_range import dynamic_error
from conformance.numerics.evaluator.rounding import (
    APPROXIMATION,
    LARGEST,
    TINY,
    activation_range,
    roundings,
    sum_error,
)
from conformance.numerics.evaluator.unary import logistic

_SIGMOIDS: dict[str, Callable[[Array], Array]] = {"LOGISTIC": logistic, "TANH": np.tanh}


@dataclass(frozen=True)
class Estimate:
    """Real numbers, and how far from them a kernel's may be: NaN or infinite if that is open."""

    value: Array
    error: Array

    @classmethod
    def of(cls, operand: Operand) -> "Estimate":
        return cls(operand.real, operand.error_or_zero)

    @property
    def reach(self) -> Array:
        return np.asarray(np.abs(self.value) + self.error)

    def __mul__(self, other: "Estimate") -> "Estimate":
        reach = self.reach * other.reach
        carried = self.error * other.reach + np.abs(self.value) * other.error
        error = np.where(reach < LARGEST, carried + roundings(1) * reach + TINY, np.inf)
        return Estimate(self.value * other.value, error)

    def arranged(self, move: Callable[[Array], Array]) -> "Estimate":
        return Estimate(move(self.value), move(self.error))

    def widened(self, error: Array | float) -> "Estimate":
        return Estimate(self.value, self.error + error)

    def through(self, rising: Callable[[Array], Array]) -> "Estimate":
        """After an exact function that never falls."""
        value = rising(self.value)
        above, below = (
            rising(self.value + self.error) - value,
            value - rising(self.value - self.error),
        )
        return Estimate(value, np.where(np.isfinite(self.error), np.maximum(above, below), np.inf))

    def clipped(self, low: float, high: float) -> "Estimate":
        return self.through(lambda x: np.clip(x, low, high))

    def activated(self, name: str, error: float = roundings(APPROXIMATION)) -> "Estimate":
        """`error` is that of an approximate function."""
        if name in _SIGMOIDS:
            return self.through(_SIGMOIDS[name]).widened(error)
        return self.clipped(*activation_range(name))


def total(terms: Sequence[Estimate], count: int) -> Estimate:
    """The sum of these, which a kernel may split into `count` terms and add in any order."""
    magnitudes = np.asarray(sum(term.reach for term in terms))
    error = sum(term.error for term in terms) + sum_error(count, magnitudes)
    return Estimate(np.asarray(sum(term.value for term in terms)), error)


class Matrix:
    """Weights of [outputs, inputs], made ready for many steps."""

    def __init__(self, operand: Operand, *, dynamic: bool) -> None:
        """If `dynamic`, a kernel may round the inputs to 8 bits."""
        self._weights = Estimate.of(operand).arranged(np.transpose)
        self._sizes, self._dynamic = self._weights.reach, dynamic
        self._doubtful, self.depth = operand.doubt is not None, operand.shape[1]

    def __call__(self, x: Array, *, absolute: bool = False) -> Array:
        return np.asarray(x @ (self._sizes if absolute else self._weights.value))

    def times(self, x: Estimate, others: int = 0) -> Estimate:
        """For rows of inputs. The products are added up with so many `others`, in any order."""
        magnitudes = self(x.reach, absolute=True)
        error: Array = self(x.error, absolute=True) + sum_error(self.depth + others, magnitudes)
        if self._doubtful:
            error += x.reach @ self._weights.error
        if self._dynamic:
            error += sum_error(self.depth + 8, magnitudes) + self.depth * 2**15 * TINY
            error += dynamic_error(x.value, x.error if x.error.any() else None, [(-1,)], self)
        return Estimate(self(x.value), error)
