"""A closer look at a long sum, whose error grows with the root of its length.

The bound for any order of adding grows with the length itself. The closer one needs an element's
own terms, so it is worked out only for the elements that are furthest from their truth.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from conformance.core.closeness import distance
from conformance.core.elements import Array
from conformance.core.models.graph import Tensor
from conformance.numerics.evaluator.call import is_quantized, scale_of
from conformance.numerics.evaluator.precision import FloatFormat, Precision
from conformance.numerics.evaluator.truth import Narrowing, Truth

CHANCE = 1e-12
"""That a right element is past the closer bound, if its roundings are independent."""

# Hoeffding's inequality, for errors that are spread evenly between their limits.
_SPREADS = math.sqrt(2 * math.log(2 / CHANCE) / 3)
_FEWEST_TERMS, _MOST_ELEMENTS, _MOST_TERMS = 16, 16, 1 << 18
_LANES = (4, 16)
_WHY = (
    " The elements that are furthest off are held to the root of the sum of their squared partial "
    f"sums, and the drift of like terms. A right one fails that with a chance of {CHANCE:g}."
)

Index = tuple[Array, ...]
"""Some elements of a result, with an array for each axis."""


@dataclass(frozen=True)
class LongSum:
    """Of a result whose bound holds `weight` times `precision.sum_error` of `count` terms."""

    precision: Precision
    count: int
    terms: Callable[[Index], Array]
    """Gives [elements, ...], in the order in which they are stored."""
    weight: Array | float = 1
    """How far the result moves with the sum."""
    bias: Array | None = None
    """One more term. Like `weight` and `factor`, it broadcasts to the result."""
    factor: Array | float | None = None
    """A kernel may add up the terms times this."""
    at_edge: bool = False
    """The bound also holds an error that a right kernel makes in full, which leaves it no room."""
    step: float = 0
    """Of a quantized result."""

    def added_to(self, truth: Truth, output: Tensor) -> Truth:
        if self.count < _FEWEST_TERMS:
            return truth
        look = replace(self, step=scale_of(output)) if is_quantized(output) else self
        return replace(truth, looks=(look, *truth.looks))

    def __call__(self, truth: Truth, observed: Array) -> Narrowing:
        many = min(max(_MOST_TERMS // self.count, 2), _MOST_ELEMENTS)
        places = _furthest(truth, observed, many)
        at = np.unravel_index(places, truth.shape) if truth.shape else ()

        def of(array: Array | float) -> Array:
            return np.broadcast_to(array, truth.shape).flat[places]

        terms = self.terms(at)
        depth, terms = terms.shape[-1], terms.reshape(len(places), -1)
        if self.bias is not None:
            terms = np.column_stack([terms, of(self.bias)])
        factors = [] if self.factor is None else [of(self.factor)]
        likely = likely_error(self.precision, terms, depth, factors)
        gain = self.precision.sum_error(self.count, np.abs(terms).sum(-1)) - likely
        weight, bound = np.abs(of(self.weight)) / (self.step or 1), of(truth.bound)
        # A clamp may have taken the error away already.
        least = likely * weight + (1 if self.step else 2 * self.precision.storage.tiny)
        closer = np.fmin(bound, np.maximum(bound - gain * weight, least))
        closer = np.where(np.isfinite(gain), closer, bound)
        taken = distance(of(truth.value), of(observed)) if self.at_edge else 0
        room = np.fmax(closer - taken, 0)
        return Narrowing(places, closer, _WHY, np.where(np.isinf(closer), np.inf, room))


def _furthest(truth: Truth, observed: Array, many: int) -> Array:
    """The flat index of the worst element in each of so many parts of the tensor."""
    ratio = (distance(truth.value, observed) / truth.bound).reshape(-1)
    ratio[np.isnan(ratio)] = 0
    length = math.ceil(ratio.size / many)
    starts = range(0, ratio.size, length)
    return np.array([start + ratio[start : start + length].argmax() for start in starts])


def likely_error(precision: Precision, terms: Array, depth: int, factors: list[Array]) -> Array:
    """Of each row's sum, in any order that takes no heed of the values."""
    sizes, total, products = np.abs(terms), terms.sum(-1, keepdims=True), precision.products
    squares, counts = (terms**2).sum(-1), np.count_nonzero(terms, axis=-1)
    partials = peak = np.zeros(len(terms))
    for order in _orders(terms, depth):
        sums = np.cumsum(order, -1)
        for running in (sums, total - sums + order):
            # Adding zero rounds nothing.
            partials = np.maximum(partials, (running**2).sum(-1, where=order != 0))
            peak = np.maximum(peak, np.abs(running).max(-1))
    # In yet another order, the partial sums wander by chance.
    partials = partials + counts * squares / 4
    chance = _SPREADS * np.sqrt(precision.sums.unit**2 * partials + 4 * products.unit**2 * squares)
    drift = _drift(precision.sums, terms, peak, counts)
    for factor in map(np.abs, factors):
        scaled = _drift(precision.sums, terms * factor[:, None], peak * factor, counts)
        drift = np.fmax(drift, scaled / factor)
    formed = products.unit * (sizes.sum(-1) + 2 * np.abs(total[:, 0]))
    flushed = sizes.sum(-1, where=sizes < products.tiny) + np.sqrt(counts) * precision.sums.tiny
    return np.asarray(chance + drift + formed + flushed)


def _orders(terms: Array, depth: int) -> Iterator[Array]:
    """As they are stored, a vector's lane at a time, and a channel at a time."""
    yield terms
    for stride in {*_LANES, depth}:
        if 1 < stride < terms.shape[-1] - 1:
            padded = np.zeros((len(terms), math.ceil(terms.shape[-1] / stride) * stride))
            padded[:, : terms.shape[-1]] = terms
            yield padded.reshape(len(terms), -1, stride).swapaxes(1, 2).reshape(len(terms), -1)


def _drift(floats: FloatFormat, terms: Array, peak: Array, counts: Array) -> Array:
    """How far like terms, or those too small to count, round one way beyond what chance gives.

    A running sum is a multiple of its last place, so adding a term rounds the term to that place.
    """
    place, drift = np.ldexp(floats.unit, np.frexp(peak)[1]), np.zeros(len(terms))
    for _ in range(3):
        steps = terms / place[:, None]
        moved = np.cumsum(np.rint(steps) - steps, -1)
        span = moved.max(-1, initial=0) - moved.min(-1, initial=0)
        drift = np.maximum(drift, (span - 2 * np.sqrt(counts / 12)) * place)
        place = place / 2
    # The sum's last place changes as it grows, and the drift at each may add up.
    return 2 * drift
