"""Float arithmetic that keeps track of its own error, for operators of many stages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Operand
from conformance.numerics.evaluator.dynamic_range import dynamic_error
from conformance.numerics.evaluator.precision import APPROXIMATION, Precision
from conformance.numerics.evaluator.rounding import activation_range
from conformance.numerics.evaluator.unary import logistic

_SIGMOIDS: dict[str, Callable[[Array], Array]] = {"LOGISTIC": logistic, "TANH": np.tanh}


@dataclass(frozen=True)
class Estimate:
    """Real numbers, and how far from them a kernel's may be: NaN or infinite if that is open."""

    value: Array
    error: Array
    precision: Precision

    @classmethod
    def of(cls, operand: Operand, precision: Precision) -> "Estimate":
        return cls(operand.real, operand.error_or_zero, precision)

    @property
    def reach(self) -> Array:
        return np.asarray(np.abs(self.value) + self.error)

    def __mul__(self, other: "Estimate") -> "Estimate":
        reach, floats = self.reach * other.reach, self.precision.products
        carried = self.error * other.reach + np.abs(self.value) * other.error
        error = np.where(
            reach < floats.largest, carried + floats.roundings(1) * reach + floats.tiny, np.inf
        )
        return Estimate(self.value * other.value, error, self.precision)

    def arranged(self, move: Callable[[Array], Array]) -> "Estimate":
        return Estimate(move(self.value), move(self.error), self.precision)

    def reshaped(self, *shape: int) -> "Estimate":
        return self.arranged(lambda array: array.reshape(shape))

    def widened(self, error: Array | float) -> "Estimate":
        return replace(self, error=self.error + error)

    def through(self, rising: Callable[[Array], Array]) -> "Estimate":
        """After an exact function that never falls."""
        value = rising(self.value)
        above = rising(self.value + self.error) - value
        below = value - rising(self.value - self.error)
        error = np.where(np.isfinite(self.error), np.maximum(above, below), np.inf)
        return Estimate(value, error, self.precision)

    def clipped(self, low: float, high: float) -> "Estimate":
        return self.through(lambda x: np.clip(x, low, high))

    def activated(self, name: str, error: float | None = None) -> "Estimate":
        """`error` is that of an approximate function."""
        if name in _SIGMOIDS:
            error = error or self.precision.products.roundings(APPROXIMATION)
            return self.through(_SIGMOIDS[name]).widened(error)
        return self.clipped(*activation_range(name))


def joined(parts: Sequence[Estimate]) -> Estimate:
    """Along the last axis."""
    value = np.concatenate([part.value for part in parts], -1)
    return Estimate(value, np.concatenate([part.error for part in parts], -1), parts[0].precision)


def total(terms: Sequence[Estimate], count: int) -> Estimate:
    """The sum of these, which a kernel may split into `count` terms and add in any order."""
    magnitudes, precision = np.asarray(sum(term.reach for term in terms)), terms[0].precision
    error = sum(term.error for term in terms) + precision.sum_error(count, magnitudes)
    return Estimate(np.asarray(sum(term.value for term in terms)), error, precision)


class Matrix:
    """Weights of [outputs, inputs], made ready for many steps."""

    def __init__(self, operand: Operand, precision: Precision, *, dynamic: bool) -> None:
        """If `dynamic`, a kernel may round the inputs to 8 bits."""
        self._weights = Estimate.of(operand, precision).arranged(np.transpose)
        self._sizes, self._dynamic = self._weights.reach, dynamic
        self._doubtful, self.depth = operand.doubt is not None, operand.shape[1]

    def __call__(self, x: Array, *, absolute: bool = False) -> Array:
        return np.asarray(x @ (self._sizes if absolute else self._weights.value))

    def times(self, x: Estimate, others: int = 0) -> Estimate:
        """For rows of inputs. The products are added up with so many `others`, in any order."""
        magnitudes = self(x.reach, absolute=True)
        sum_error, floats = x.precision.sum_error, x.precision.products
        error: Array = self(x.error, absolute=True) + sum_error(self.depth + others, magnitudes)
        if self._doubtful:
            error += x.reach @ self._weights.error
        if self._dynamic:
            error += sum_error(self.depth + 8, magnitudes) + self.depth * 2**15 * floats.tiny
            doubt = x.error if x.error.any() else None
            error += dynamic_error(floats, x.value, doubt, [(-1,)], self)
        return Estimate(self(x.value), error, x.precision)
