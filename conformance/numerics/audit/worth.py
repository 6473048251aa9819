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
    if not (truth.is_open_only_where_unused or np.isfinite(truth.bound.max(initial=0))):
        tells = np.isfinite(truth.bound).any() and not _is_weak(truth)
        judged = Evidence.JUDGED if tells else Evidence.NOTHING
        causes = ", or ".join(sorted(each.cause for each in truth.open_for))
        count = truth.value.size - int(np.count_nonzero(truth.settled))
        return Worth(judged | Evidence.UNDEFINED, f"its result is open where {causes}", count)
    if _is_weak(truth):
        return WEAK
    if not (carried or is_float(truth.dtype)) and truth.held_to.max(initial=0) > _limit(truth):
        return Worth(Evidence.JUDGED | Evidence.UNDEFINED, _TOO_LOOSE)
    return JUDGED


def _is_weak(truth: Truth) -> bool:
    """Whether most of its settled elements could be far off, and pass."""
    bounds = truth.held_to
    if bounds.max(initial=0) <= NEGLIGIBLE or not (limit := _limit(truth)):
        return False
    settled = np.isfinite(bounds)
    return bool(2 * np.count_nonzero(settled & (bounds > limit)) > np.count_nonzero(settled))


def _limit(truth: Truth) -> float:
    """A result of all zeros has no range against which a bound could be called loose."""
    return max(TELLING_SHARE * extent(truth), 0 if is_float(truth.dtype) else _TELLING_STEPS)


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
