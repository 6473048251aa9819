"""Comparisons, logic and bitwise operators."""

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.truth import Truth
from conformance.numerics.evaluator.unsettled import Unsettled

_COMPARISONS: dict[str, np.ufunc] = {
    "EQUAL": np.equal,
    "NOT_EQUAL": np.not_equal,
    "LESS": np.less,
    "LESS_EQUAL": np.less_equal,
    "GREATER": np.greater,
    "GREATER_EQUAL": np.greater_equal,
}
_BITWISE: dict[str, np.ufunc] = {
    "LOGICAL_AND": np.logical_and,
    "LOGICAL_OR": np.logical_or,
    "LOGICAL_NOT": np.logical_not,
    "BITWISE_XOR": np.bitwise_xor,
    "STABLEHLO_AND": np.bitwise_and,
}


@meaning(*_COMPARISONS, carry=Carry.OWN)
def _compare(call: Call) -> Truth:
    x, y = call[0], call[1]
    function = _COMPARISONS[call.operator.name]
    operands = (x.real, y.real) if x.quantized else (x.data, y.data)
    truth = Truth.exact(np.asarray(function(*operands), bool), "A comparison rounds nothing.")
    rescaled = x.quantized and x.scale != y.scale
    if not rescaled and x.doubt is None and y.doubt is None:
        return truth
    # Operands of different scales are brought to a common one, with 8 bits below the step.
    slack = x.error_or_zero + y.error_or_zero + (max(x.scale, y.scale) / 128 if rescaled else 0)
    is_close = (slack > 0) & ~(np.abs(x.real - y.real) > slack)
    return truth.unsettled_at(is_close, Unsettled.ROUNDING_DECIDES)


@meaning(*_BITWISE, carry=Carry.NEVER)
def _bitwise(call: Call) -> Array:
    function = _BITWISE[call.operator.name]
    return np.asarray(function(*(call[at].data for at in range(function.nin))))


@meaning("RIGHT_SHIFT", "STABLEHLO_SHIFT_LEFT", carry=Carry.NEVER)
def _shift(call: Call) -> Truth:
    x, count = call[0].data, call[1].data
    function = np.right_shift if call.operator.name == "RIGHT_SHIFT" else np.left_shift
    why = "Bits are exact. A shift that is negative or past the type's width is not settled."
    truth = Truth.exact(np.asarray(function(x, count)), why)
    return truth.unsettled_at((count < 0) | (count >= 8 * x.itemsize), Unsettled.INTEGER_OVERFLOW)


@meaning("BUCKETIZE")
def _bucketize(call: Call) -> Truth:
    boundaries = np.array(call.option("boundaries"), np.float32)
    buckets = np.searchsorted(boundaries.astype(np.float64), call[0].real, side="right")
    truth = Truth.exact(np.asarray(buckets, np.int32), "A comparison rounds nothing.")
    # An integer is made a float32 to be compared.
    rounded = np.searchsorted(boundaries, call[0].data.astype(np.float32), side="right")
    return truth.unsettled_at(rounded != buckets, Unsettled.ROUNDING_DECIDES)
