"""Functions of each element."""

import math
from collections.abc import Callable

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, scale_of
from conformance.numerics.evaluator.precision import APPROXIMATION, FLUSHED_CORRECTION
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import counted, short_multiplier_error, stored
from conformance.numerics.evaluator.truth import Truth, Undefined, limits
from conformance.numerics.evaluator.unsettled import Unsettled

Function = Callable[[Array], Array]

_APPROXIMATED = f"A fast approximation is allowed {APPROXIMATION} roundings' worth of error."
_UNROUNDED: dict[str, Function] = {
    "ABS": np.abs,
    "NEG": np.negative,
    "SIGN": np.sign,
    "FLOOR": np.floor,
    "CEIL": np.ceil,
    "ROUND": np.rint,
}
_ROOTS_AND_LOG: dict[str, Function] = {
    "SQRT": np.sqrt,
    "RSQRT": lambda x: 1 / np.sqrt(x),
    "LOG": np.log,
}
# The largest slope of HARD_SWISH and GELU, which fall before they rise.
_STEEPEST = 1.5
_TABLE_SEGMENTS = 512
# In steps of 2^-15: from interpolating a table of step 1/24, and from rescaling its argument.
_SIGMOID_TABLE_ERRORS = {"LOGISTIC": 2, "TANH": 5}
FIXED_POINT_ERRORS = {"LOGISTIC": 7 * 2.0**-15, "TANH": 12 * 2.0**-15}
"""The worst, over all 65,536 inputs, of the 16-bit fixed-point functions that the kernels use."""


def logistic(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def _normal_cdf(x: Array) -> Array:
    # numpy has no erfc. A memoryview hands out one float at a time, so no list is built.
    tails = map(math.erfc, np.ravel(x * -math.sqrt(0.5)).data)
    return np.fromiter(tails, np.float64, x.size).reshape(x.shape) / 2


@meaning(*_UNROUNDED)
def _unrounded(call: Call) -> Truth:
    x, function = call[0], _UNROUNDED[call.operator.name]
    real = function(x.real)
    if x.whole:
        return counted(call.output, function(x.data), real)
    return stored(call, real, 0, "Nothing is rounded.")


@meaning("RELU", "RELU6", "RELU_N1_TO_1", "RELU_0_TO_1")
def _relu(call: Call) -> Truth:
    return stored(call, call[0].real, 0, "Clamping rounds nothing.", call.operator.name)


@meaning("LEAKY_RELU")
def _leaky_relu(call: Call) -> Truth:
    x, alpha = call[0].real, np.array(call.option("alpha"), np.float32).astype(np.float64)
    real = np.where(x < 0, x * alpha, x)
    # In half precision the slope is rounded too.
    roundings = call.roundings(1 if call.floats.rounded(alpha) == alpha else 2)
    error, why = roundings * np.abs(real), "The product is rounded once."
    return stored(call, real, error, why, in_step=short_multiplier_error(call))


@meaning("SQUARE")
def _square(call: Call) -> Truth:
    real = call[0].real ** 2
    return stored(call, real, call.roundings(1) * real, "The product is rounded once.")


@meaning("HARD_SWISH", carry=Carry.OWN)
def _hard_swish(call: Call) -> Truth:
    x = call[0].real
    real, carried = x * np.clip(x + 3, 0, 6) / 6, _STEEPEST * call[0].error_or_zero
    if call[0].quantized:
        why = "The input and a factor of at most 1 are multiplied in 16-bit fixed point."
        return stored(call, real, call[0].scale / 32 + np.abs(x) * 2.0**-13 + carried, why)
    why = "The input is multiplied by a factor of at most 1, which takes three roundings."
    # A sixth of the input may be flushed to zero before it is multiplied by 3.
    error = call.roundings(4) * np.abs(np.maximum(x, -4)) + 2 * call.floats.tiny + carried
    # The product with 6 may come before the division.
    overflows = np.abs(x) >= call.floats.overflow / 8
    return stored(call, real, error, why).unsettled_at(overflows, Unsettled.OVERFLOW)


@meaning("LOGISTIC", "TANH")
def _sigmoid(call: Call) -> Truth:
    name = call.operator.name
    real = logistic(call[0].real) if name == "LOGISTIC" else np.tanh(call[0].real)
    if call[0].dtype == "int16" and round(math.log2(call[0].scale), 3) in (-12, -11):
        why = "With a scale of 2^-12 or 2^-11, a kernel may work in 16-bit fixed point throughout."
        return stored(call, real, FIXED_POINT_ERRORS[name], why)
    if call[0].dtype == "int16":
        why = "A table with a step of 1/24 is interpolated, at an argument rescaled with 15 bits."
        return stored(call, real, _SIGMOID_TABLE_ERRORS[name] * 2.0**-15, why)
    return stored(call, real, call.roundings(APPROXIMATION), _APPROXIMATED)


@meaning(*_ROOTS_AND_LOG)
def _root_or_log(call: Call) -> Truth:
    x, function = call[0], _ROOTS_AND_LOG[call.operator.name]
    if x.quantized and call.operator.name != "LOG" and (x.real < 0).any():
        raise Undefined("it takes the root of a negative quantized number")
    real = function(x.real)
    error = call.roundings(APPROXIMATION) * np.abs(real)
    if call.operator.name == "LOG":
        # Scaling the argument into a range around 1 may round it twice.
        error += call.roundings(2)
    return _approximated(call, function, real, error)


@meaning("EXP")
def _exp(call: Call) -> Truth:
    x = call[0].real
    real = np.exp(x)
    # Changing the base rounds the exponent twice, and each counts |x| times.
    count = APPROXIMATION + 2 * np.minimum(np.abs(x), 1000)
    error = count * call.floats.unit * real + np.minimum(real, FLUSHED_CORRECTION)
    return _approximated(call, np.exp, real, error)


@meaning("ELU")
def _elu(call: Call) -> Truth:
    x = call[0].real
    real = np.where(x < 0, np.expm1(x), x)
    return stored(call, real, call.roundings(APPROXIMATION) * (x < 0), _APPROXIMATED)


@meaning("GELU", carry=Carry.OWN)
def _gelu(call: Call) -> Truth:
    def gelu(x: Array) -> Array:
        if not call.option("approximate"):
            return np.asarray(x * _normal_cdf(x))
        return x * logistic(math.sqrt(8 / math.pi) * (x + 0.044715 * x**3))

    x = call[0].real
    error = call.roundings(APPROXIMATION) * np.abs(x) + _STEEPEST * call[0].error_or_zero
    truth = _approximated(call, gelu, gelu(x), error)
    # The product with 1 + erf may come before the halving.
    return truth.unsettled_at(np.abs(x) >= call.floats.overflow / 2, Unsettled.OVERFLOW)


@meaning("SIN", "COS", carry=Carry.OWN)
def _wave(call: Call) -> Truth:
    x = call[0].real
    real = np.sin(x) if call.operator.name == "SIN" else np.cos(x)
    error = (APPROXIMATION + 2 * np.abs(x)) * call.floats.unit + call[0].error_or_zero
    why = f"{_APPROXIMATED} Taking away whole turns rounds the argument twice."
    truth = stored(call, real, np.minimum(error, 2), why)
    return truth.unsettled_at(np.isinf(call[0].error_or_zero), Unsettled.CARRIED)


def _approximated(call: Call, function: Function, real: Array, error: Array) -> Truth:
    if call[0].dtype != "int16" or not call[0].quantized or call.operator.name == "SQRT":
        return stored(call, real, error, _APPROXIMATED)
    why = f"A kernel may interpolate a rounded table of {_TABLE_SEGMENTS} segments."
    low, high = (end * scale_of(call.output) for end in limits("int16"))
    # Building the table rounds twice, and stretches it by one step in 2^16.
    inside = np.clip(real, low, high)
    tabled = np.abs(_from_table(call, function, low, high) - inside) + 2 * scale_of(call.output)
    truth = stored(call, inside, tabled + np.fmax(error - np.abs(real - inside), 0), why)
    return truth.unsettled_at(np.isnan(real), Unsettled.NAN_AS_INTEGER)


def _from_table(call: Call, function: Function, low: float, high: float) -> Array:
    """What a table gives whose entries each give up half of their segment's error at its middle."""
    first, last = limits("int16")
    samples = function(np.linspace(first, last, 2 * _TABLE_SEGMENTS + 1) * call[0].scale)
    outside = high if call.operator.name == "RSQRT" else low
    samples = np.nan_to_num(samples, nan=outside, posinf=1e300, neginf=low)
    entries, middles = samples[::2].copy(), samples[1::2]
    entries[:-1] -= ((entries[:-1] + entries[1:]) / 2 - middles) / 2
    positions = np.linspace(first, last + 1, _TABLE_SEGMENTS + 1)
    return np.asarray(np.interp(call[0].data, positions, np.clip(entries, low, high)))
