"""Operators that divide each element by a sum over its row."""

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call
from conformance.numerics.evaluator.long_sums import Index, LongSum
from conformance.numerics.evaluator.precision import APPROXIMATION, FLUSHED_CORRECTION
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Truth, Uncovered
from conformance.numerics.evaluator.unsettled import Unsettled

# The norm below which the kernels stop dividing.
_SMALLEST_NORM = float(np.float32(1e-6))
# The table of int16 softmax ends at exp(-10).
_TABLE_END = -10
TABLE_SHARE = 2.0**-7
"""The most that a table may move a row's sum. A design that loses more in a long row is faulty."""


def _row_sums(array: Array) -> Array:
    return np.asarray(array.sum(-1, keepdims=True))


def _row_sum(call: Call, terms: Array, weight: Array) -> tuple[Array, LongSum]:
    """The error of a result that moves with its row's sum by `weight`, and that sum."""

    def rows(at: Index) -> Array:
        return np.broadcast_to(terms[at[:-1]], (len(at[-1]), terms.shape[-1]))

    error = call.precision.sum_error(terms.shape[-1], _row_sums(terms))
    return error * weight, LongSum(call.precision, terms.shape[-1], rows, weight)


def table_errors(exponents: Array, dtype: str) -> Array:
    """How far a quantized kernel's table may be from each power."""
    if dtype == "int16":
        return np.asarray(2.0**-14 + np.exp(_TABLE_END) * (exponents < _TABLE_END))
    return np.asarray(np.minimum(2.0**-16, 2 * np.exp(exponents)))


def _powers(call: Call, beta: float) -> tuple[Array, Array, Array, Array]:
    """The exponents below each row's largest, their powers, and the errors of each and of all."""
    x = call[0]
    exponents = beta * (x.real - x.real.max(-1, keepdims=True, initial=-np.inf))
    powers = np.exp(exponents)
    # The exponent is rounded four times, and each counts as often as the exponent is large.
    count = APPROXIMATION + 4 * np.minimum(-exponents, 1000)
    error = powers * call.floats.unit * count + np.minimum(powers, FLUSHED_CORRECTION)
    error += np.where(powers < 2 * call.floats.tiny, powers, 0)
    if x.dtype == "int16":
        error += powers * 2.0**-12
    if x.error is not None:
        error += np.exp(exponents + beta * x.error) - powers
    if not x.quantized:
        return exponents, powers, error, _row_sums(error)
    tabled = table_errors(exponents, x.dtype)
    of_all = _row_sums(error) + np.minimum(_row_sums(tabled), TABLE_SHARE * _row_sums(powers))
    return exponents, powers, error + tabled, of_all


@meaning("SOFTMAX", carry=Carry.OWN)
def _softmax(call: Call) -> Truth:
    x, beta = call[0], float(np.float32(call.option("beta")))
    if beta <= 0:
        raise Uncovered("kernels assume that beta is positive")
    _, powers, slack, total_slack = _powers(call, beta)
    total = _row_sums(powers)
    real = powers / total
    dividing = 2.0**-13 if x.dtype == "int16" else call.roundings(3)
    least = np.maximum(total - total_slack, 0)
    adding, long_sum = _row_sum(call, powers, real / total)
    error = (slack + real * total_slack) / least + dividing * real + adding
    why = (
        "Each power has the error of an approximate exp, or of a table of 16 bits if it is "
        f"quantized. These count above and below the line, where {x.shape[-1]} are added."
    )
    truth = stored(call, real, error, why, long_sum=long_sum)
    return truth.unsettled_at(~np.isfinite(error), Unsettled.OVERFLOW)


@meaning("LOG_SOFTMAX", carry=Carry.OWN)
def _log_softmax(call: Call) -> Truth:
    x = call[0]
    exponents, powers, _, total_slack = _powers(call, 1)
    total = _row_sums(powers)
    real = exponents - np.log(total)
    adding, long_sum = _row_sum(call, powers, 1 / total)
    of_total = -np.log1p(-total_slack / total) + adding
    error = (
        of_total + call.roundings(APPROXIMATION) * np.log(total) + call.roundings(2) * np.abs(real)
    )
    if x.quantized:
        # A kernel may scale an element and the row's largest before it subtracts them.
        error += call.roundings(5) * np.abs(x.data.astype(np.float64)).max(initial=0) * x.scale
    why = "The relative error of a sum of approximate powers is the error of its logarithm."
    truth = stored(call, real, error + x.error_or_zero, why, "NONE", long_sum=long_sum)
    return truth.unsettled_at(~np.isfinite(of_total), Unsettled.OVERFLOW)


@meaning("L2_NORMALIZATION", carry=Carry.OWN)
def _l2_normalization(call: Call) -> Truth:
    x = call[0]
    if call.activation != "NONE":
        raise Uncovered("no kernel has a fused activation for it")
    squares = _row_sums(x.real**2)
    norm = np.maximum(np.sqrt(squares), call.floats.tiny if x.quantized else _SMALLEST_NORM)
    real = x.real / norm
    error, long_sum = _row_sum(call, x.real**2, np.abs(real) / (2 * norm**2))
    error += call.roundings(APPROXIMATION + 2) * np.abs(real)
    if x.error is not None:
        moved = np.sqrt(_row_sums(x.error**2))
        error += (x.error + np.abs(real) * moved) / np.maximum(norm - moved, 0)
    why = "The root halves the error of the sum of squares, and is approximate itself."
    truth = stored(call, real, error, why, long_sum=long_sum)
    return truth.unsettled_at(np.isinf(call.precision.sum_error(1, squares)), Unsettled.OVERFLOW)


@meaning("LOCAL_RESPONSE_NORMALIZATION", carry=Carry.OWN)
def _local_response_normalization(call: Call) -> Truth:
    x, radius = call[0], call.option("radius")
    bias, alpha, beta = (float(np.float32(call.option(each))) for each in ("bias", "alpha", "beta"))
    channels = np.arange(x.shape[-1])
    near = np.abs(channels[:, None] - channels) <= radius
    squares = x.real**2
    base = bias + alpha * (squares @ near)
    # A running sum adds and takes away every square, so each may leave its rounding behind.
    slack = call.precision.sum_error(
        2 * len(channels) + 2, abs(bias) + abs(alpha) * _row_sums(squares)
    )
    slack = slack + abs(alpha) * (((np.abs(x.real) + x.error_or_zero) ** 2 - squares) @ near)
    factor = base**-beta
    moved = np.abs(np.maximum(base - slack, 0) ** -beta - factor)
    moved += (
        APPROXIMATION * call.floats.unit * (1 + np.abs(np.log(factor))) * factor + call.floats.tiny
    )
    error = np.abs(x.real) * moved + x.error_or_zero * (factor + moved)
    why = "The error of a running sum of squares passes through an approximate power."
    overflows = np.isinf(call.precision.sum_error(1, _row_sums(squares))) | ~np.isfinite(error)
    reason = Unsettled.OVERFLOW if np.isfinite(x.real).all() else Unsettled.TIMES_ZERO
    return stored(call, x.real * factor, error, why).unsettled_at(overflows, reason)
