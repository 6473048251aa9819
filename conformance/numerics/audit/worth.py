"""What it says of an operator that its result stayed within the bound."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from conformance.core.earned.operators import Evidence
from conformance.core.elements import Array
from conformance.core.models import Operator, Tensor
from conformance.numerics.audit.wiring import operands
from conformance.numerics.evaluator import Truth, Value
from conformance.numerics.evaluator.truth import is_float, limits

NEGLIGIBLE = 1e-30
# A bound past this share of a tensor's range would let a fault through.
TELLING_SHARE = 0.05
_TELLING_STEPS = 2

_TOO_LOOSE = "the bound on its result is too loose to tell"


class Worth(NamedTuple):
    evidence: Evidence
    reason: str = ""
    """Why it falls short."""
    left_open: int = 0
    """The elements that may hold anything."""


JUDGED = Worth(Evidence.JUDGED)
LOOSE = Worth(Evidence.MISSED, _TOO_LOOSE)
WEAK = Worth(Evidence.NOTHING, _TOO_LOOSE)
EMPTY = Worth(Evidence.NOTHING, "the samples give it no elements")


def worth_of(truth: Truth, carried: bool = False) -> Worth:
    """Of a bound on a result with elements."""
    widest = float(truth.bound.max(initial=0))
    if not np.isfinite(widest):
        judged = Evidence.JUDGED if np.isfinite(truth.bound).any() else Evidence.NOTHING
        causes = ", or ".join(sorted(each.cause for each in truth.open_for))
        count = truth.value.size - int(np.count_nonzero(truth.settled))
        return Worth(judged | Evidence.UNDEFINED, f"its result is open where {causes}", count)
    if widest <= NEGLIGIBLE or not (size := extent(truth)):
        return JUDGED
    # A result of all zeros would pass.
    if widest >= size and np.mean(truth.bound >= size) > 0.5:
        return WEAK
    if not (carried or is_float(truth.dtype)) and widest > max(
        TELLING_SHARE * size, _TELLING_STEPS
    ):
        return Worth(Evidence.JUDGED | Evidence.UNDEFINED, _TOO_LOOSE)
    return JUDGED


def extent(truth: Truth) -> float:
    if not is_float(truth.dtype):
        low, high = limits(truth.dtype)
        return high - low
    sizes = np.abs(truth.value)
    return float(sizes.max(initial=0, where=np.isfinite(sizes)))


def is_idle(
    operator: Operator,
    tensor: Tensor,
    observed: Array,
    values: Mapping[Tensor, Value],
    fed_empty: bool,
) -> bool:
    """Whether it had no elements to work on. `fed_empty` is of any input of the graph."""
    if not observed.size:
        is_always_empty = 0 in tensor.shape and not fed_empty
        return not is_always_empty
    given = [values[each] for each in operands(operator) if each in values]
    return fed_empty and bool(given) and all(0 in value.shape for value in given)
