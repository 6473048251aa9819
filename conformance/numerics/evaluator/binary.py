"""Arithmetic on operands that broadcast."""

import functools

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, Operand
from conformance.numerics.evaluator.precision import APPROXIMATION
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import (
    counted,
    refuse_subnormals,
    require_same_quantization,
    selected,
    stored,
)
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined
from conformance.numerics.evaluator.unsettled import Unsettled

_ONCE = "The result is rounded once."


def _activation(call: Call) -> str:
    """StableHLO's operators have no options."""
    return "NONE" if call.operator.name.startswith("STABLEHLO") else call.activation


def _integers(call: Call, function: np.ufunc) -> Truth:
    x, y = call[0], call[1]
    exact, estimate = function(x.data, y.data), function(x.real, y.real)
    return counted(call.output, exact, estimate, _activation(call))


def _coarser_scale(call: Call) -> float:
    return max(call[0].scale, call[1].scale)


@meaning("ADD", "SUB", "STABLEHLO_ADD")
def _add(call: Call) -> Truth:
    function = np.subtract if call.operator.name == "SUB" else np.add
    if call[0].whole:
        return _integers(call, function)
    real = function(call[0].real, call[1].real)
    if not call[0].quantized:
        return stored(call, real, call.roundings(1) * np.abs(real), _ONCE, _activation(call))
    why = "The operands are brought to one scale, within 2^-11 of the coarser step."
    error = _coarser_scale(call) * 2.0**-11
    if call[0].dtype == "int16":
        # A float32 cannot hold 2^-11 of a step beside 2^15 steps.
        error += call.roundings(2) * (np.abs(call[0].real) + np.abs(call[1].real))
    return stored(call, real, error, why, _activation(call))


@meaning("MUL", "STABLEHLO_MULTIPLY")
def _mul(call: Call) -> Truth:
    if call[0].whole:
        return _integers(call, np.multiply)
    if call[0].dtype == "complex64":
        refuse_subnormals(
            call, *(part(call[at].data) for at in (0, 1) for part in (np.real, np.imag))
        )
        why = "Each part is a sum of two products."
        error = call.precision.sum_error(2, 2 * np.abs(call[0].real) * np.abs(call[1].real))
        real = call[0].real * call[1].real
        return stored(call, real, error, why).unsettled_at(~np.isfinite(error), Unsettled.OVERFLOW)
    real = call[0].real * call[1].real
    return stored(call, real, call.roundings(1) * np.abs(real), _ONCE, _activation(call))


def _require_divisor(y: Operand) -> None:
    if (y.whole or y.quantized) and not y.real.all():
        raise Undefined("it divides an integer by zero")


@meaning("DIV", carry=Carry.OWN)
def _div(call: Call) -> Truth:
    x, y = call[0], call[1]
    _require_divisor(y)
    real = x.real / y.real
    doubtful = x.doubt is not None or y.doubt is not None
    if x.whole:
        truncated = (x.data - np.fmod(x.data, y.data)) // y.data
        return counted(call.output, truncated, real, call.activation).unsettled_at(
            doubtful, Unsettled.CARRIED
        )
    error = call.roundings(2) * np.abs(real)
    # A reciprocal that is subnormal may be flushed.
    error = np.where(np.abs(y.real) > 1 / call.floats.tiny, np.abs(real), error)
    why = "A kernel may round a reciprocal, and then the product with it."
    if not doubtful:
        return stored(call, real, error, why, call.activation)
    least = np.abs(y.real) - y.error_or_zero
    error = error + (x.error_or_zero + np.abs(real) * y.error_or_zero) / least
    truth = stored(call, real, error, why, call.activation)
    return truth.unsettled_at(~(least > 0) | ~np.isfinite(error), Unsettled.CARRIED)


def _has_subnormal(call: Call) -> Array:
    return call.floats.is_subnormal(call[0].real) | call.floats.is_subnormal(call[1].real)


@meaning("FLOOR_DIV", carry=Carry.NEVER)
def _floor_div(call: Call) -> Truth:
    x, y = call[0], call[1]
    if not y.real.all():
        raise Undefined("it divides by zero")
    quotient = x.real / y.real
    if x.whole:
        return counted(call.output, x.data // y.data, np.floor(quotient))
    real, slack = np.floor(quotient), call.roundings(2) * np.abs(quotient) + call.floats.tiny
    is_whole = real == quotient
    reach = np.maximum(np.floor(quotient + slack) - real, real - np.floor(quotient - slack))
    error = np.where(is_whole & (np.abs(real) < 1 / call.floats.unit), 0, reach)
    why = "A quotient that is rounded before the floor may reach the next whole number."
    return stored(call, real, error, why).unsettled_at(_has_subnormal(call), Unsettled.SUBNORMAL)


@meaning("FLOOR_MOD", carry=Carry.NEVER)
def _floor_mod(call: Call) -> Truth:
    x, y = call[0], call[1]
    _require_divisor(y)
    if x.whole:
        # The processor's division overflows for the smallest integer and -1.
        return counted(call.output, x.data % y.data, np.floor(x.real / y.real))
    real = np.mod(x.real, y.real)
    why = "The remainder is exact, and adding the divisor to mend its sign rounds once."
    truth = stored(call, real, call.roundings(1) * np.abs(real), why)
    # A processor may take a subnormal remainder for zero, whose sign needs no mending.
    flushed = call.floats.is_subnormal(np.fmod(x.real, y.real))
    return truth.unsettled_at(_has_subnormal(call) | flushed, Unsettled.SUBNORMAL)


@meaning("MAXIMUM", "MINIMUM", "STABLEHLO_MAXIMUM", "STABLEHLO_MINIMUM")
def _extreme(call: Call) -> Truth | Array:
    function = np.maximum if call.operator.name.endswith("MAXIMUM") else np.minimum
    if call[0].whole:
        return np.asarray(function(call[0].data, call[1].data))
    require_same_quantization(call.output, call[1])
    return selected(call, function(call[0].real, call[1].real))


@meaning("SQUARED_DIFFERENCE")
def _squared_difference(call: Call) -> Truth:
    x, y = call[0], call[1]
    difference = np.abs(x.real - y.real)
    real = difference**2
    if x.whole:
        return counted(call.output, (x.data - y.data) * (x.data - y.data), real)
    if not x.quantized:
        why = "Squaring doubles the difference's rounding, and adds one."
        return stored(call, real, call.roundings(3) * real, why)
    slack = _coarser_scale(call) * 2.0**-6
    why = "The difference is formed within 2^-6 of the coarser step, and then squared."
    return stored(call, real, slack * (2 * difference + slack), why)


@meaning("POW")
def _pow(call: Call) -> Truth:
    x, y = call[0], call[1]
    real = np.power(x.real, y.real)
    if x.whole:
        if (y.data < 0).any():
            raise Undefined("it raises an integer to a negative power")
        return counted(call.output, np.power(x.data, y.data), real)
    exponent = np.nan_to_num(np.abs(np.log(np.abs(real))), posinf=0)
    # Repeated squaring doubles the error so far each time.
    squarings = np.where(y.real == np.rint(y.real), np.minimum(np.abs(y.real), 2**20), 0)
    count = APPROXIMATION * (1 + exponent) + squarings
    why = (
        f"As exp(y log x), each function is allowed {APPROXIMATION} roundings, and those of the "
        "exponent count as many times as it is large. A whole power may take a rounding a factor."
    )
    # A whole power is made of products, which are clamped as those of MUL are.
    truth = stored(call, real, count * call.floats.unit * np.abs(real), why, "NONE")
    return truth.unsettled_at((np.abs(x.real) < x.error_or_zero) & (y.real < 0), Unsettled.CARRIED)


@meaning("ATAN2", carry=Carry.NEVER)
def _atan2(call: Call) -> Truth:
    real = np.arctan2(call[0].real, call[1].real)
    why = f"A fast approximation is allowed {APPROXIMATION} roundings' worth of error."
    truth = stored(call, real, call.roundings(APPROXIMATION) * np.abs(real), why)
    return truth.unsettled_at(_has_subnormal(call), Unsettled.SUBNORMAL)


@meaning("PRELU")
def _prelu(call: Call) -> Truth:
    x, alpha = call[0].real, call[1].real
    real = np.where(x < 0, x * alpha, x)
    truth = stored(call, real, call.roundings(1) * np.abs(real), _ONCE)
    # As max(x, 0) + alpha * min(x, 0), which is TensorFlow's form, these give NaN.
    return truth.unsettled_at(~np.isfinite(alpha) & ~np.isnan(x), Unsettled.TIMES_ZERO)


@meaning("ADD_N", carry=Carry.OWN)
def _add_n(call: Call) -> Truth:
    operands = call.inputs
    if operands[0].quantized:
        raise Uncovered("no kernel adds a list of quantized tensors")
    real = np.asarray(sum(each.real for each in operands))
    magnitudes = np.asarray(sum(np.abs(each.real) for each in operands))
    carried = np.asarray(sum(each.error_or_zero for each in operands))
    if operands[0].whole:
        exact = functools.reduce(np.add, [each.data for each in operands])
        return counted(call.output, exact, magnitudes).unsettled_at(carried > 0, Unsettled.CARRIED)
    error = call.precision.sum_error(len(operands), magnitudes) + carried
    truth = stored(call, real, error, call.precision.why_summed(len(operands)))
    return truth.unsettled_at(~(magnitudes < call.floats.largest), Unsettled.OVERFLOW)
