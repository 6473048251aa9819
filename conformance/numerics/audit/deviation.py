"""How an observed tensor departs from its truth."""

import math
from dataclasses import dataclass, field

import numpy as np

from conformance.core.closeness import distance
from conformance.core.elements import Array
from conformance.core.models import Operator, Tensor
from conformance.core.vocabulary import Effect
from conformance.numerics.audit.worth import NEGLIGIBLE, TELLING_SHARE, Worth, extent
from conformance.numerics.evaluator import Truth


@dataclass(frozen=True)
class Deviation:
    effect: Effect
    excess: float
    """The largest error over its bound."""
    message: str
    error: float | None = None
    bound: float | None = None
    """Both are of the worst element, in steps if the tensor is quantized."""
    estimated: bool = False
    """The bound was found by experiment."""
    truth: Truth | None = field(default=None, compare=False, repr=False)
    """With the closer bounds that the wrong array called for."""


@dataclass(frozen=True)
class Check:
    """One tensor that was seen, against its truth."""

    operator: Operator
    tensor: Tensor
    through: frozenset[Operator]
    """The operator, and those before it whose results were not seen."""
    excess: float
    telling: bool
    worth: Worth
    deviation: Deviation | None
    fed_nan: bool = False
    """Of a wrong one: whether an input of the operator held NaN."""


def describe(truth: Truth, observed: Array) -> Deviation:
    """For an array that is known to be wrong."""
    if observed.shape != truth.shape:
        message = f"the shape is {list(observed.shape)}, and should be {list(truth.shape)}"
        return Deviation("wrong shape", math.inf, message)
    truth = truth.closer_to(observed)
    excess = truth.excess(observed)
    worst = np.unravel_index(int(np.argmax(excess)), truth.shape)
    got, right = observed[worst], truth.value[worst]
    # Seven digits do not tell all float32 numbers apart.
    digits = 9 if _number(got, 7) == _number(right, 7) else 7
    message = (
        f"{np.count_nonzero(excess > 1):,} of {excess.size:,} elements are wrong; "
        f"at {[int(index) for index in worst]} it gives "
        f"{_number(got, digits)} for {_number(right, digits)}"
    )
    if observed.dtype.hasobject:
        return Deviation("wrong values", math.inf, message)
    bound = float(np.broadcast_to(truth.bound, truth.shape)[worst])
    error = float(distance(np.asarray(right), np.asarray(got)))
    if math.isfinite(excess[worst]):
        message += f", an error of {error:.3g} against a bound of {bound:.3g}"
    message += f"; {truth.pattern}" if truth.pattern else ""
    return Deviation("wrong values", float(excess[worst]), message, error, bound, truth=truth)


def is_telling(truth: Truth, carried: bool) -> bool:
    """Whether staying within this bound says that the operators are right."""
    if not truth.value.size or not truth.bound.any():
        return True
    if not carried:
        return truth.is_open_only_where_unused or bool(np.isfinite(truth.bound).any())
    return bool(np.mean(truth.held_to <= TELLING_SHARE * extent(truth) + NEGLIGIBLE) >= 0.5)


def _number(element: object, digits: int) -> str:
    return f"{element:.{digits}g}" if isinstance(element, np.floating) else str(element)[:80]
