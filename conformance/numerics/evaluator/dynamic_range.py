"""The error of rounding a float input to 8 bits, as kernels with integer weights may."""

import itertools
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.precision import FloatFormat


class Weights(Protocol):
    def __call__(self, x: Array, *, absolute: bool = False) -> Array:
        """The sums of products with the weights, or with their magnitudes."""


def dynamic_error(
    floats: FloatFormat,
    x: Array,
    doubt: Array | None,
    groupings: Sequence[tuple[int, ...]],
    weights: Weights,
) -> Array:
    """How far the products move. Each grouping is a set of axes that may share one scale."""
    if not np.abs(x).max(initial=0) < floats.largest / 2:
        # The range overflows, and the scale that it gives spoils every result.
        return np.array(np.inf)
    # A quotient of up to 255 is rounded several times before it is made a whole number.
    near_tie = 256 * floats.roundings(8)
    if doubt is not None:
        largest = (np.abs(x) + doubt).max(groupings[0], keepdims=True, initial=0)
        half_step = largest * (0.5 + near_tie) / 127
        return weights(np.broadcast_to(half_step, x.shape), absolute=True)
    worst, ties = np.zeros(()), np.zeros(x.shape)
    for step in itertools.chain.from_iterable(_steps(x, axes) for axes in groupings):
        quotients = x / np.where(step == 0, 1, step)
        moves = np.rint(quotients) - quotients
        worst = np.maximum(worst, np.abs(weights(moves * step)))
        ties = np.maximum(ties, (np.abs(moves) > 0.5 - near_tie) * step)
    return worst + weights(ties, absolute=True) if ties.any() else worst


def _steps(x: Array, axes: tuple[int, ...]) -> tuple[Array, Array]:
    """Of symmetric quantization, and of quantization over the range."""
    low, high = x.min(axes, keepdims=True, initial=0), x.max(axes, keepdims=True, initial=0)
    return np.maximum(high, -low) / 127, (high - low) / 255
