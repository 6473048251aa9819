"""Operators that change the element type."""

import numpy as np

from conformance.core.closeness import widened
from conformance.core.elements import Array, buffer_type, numpy_type
from conformance.numerics.evaluator.call import Call, is_quantized, spread
from conformance.numerics.evaluator.registry import meaning
from conformance.numerics.evaluator.rounding import (
    refuse_subnormals,
    short_multiplier_error,
    stored,
)
from conformance.numerics.evaluator.truth import Truth, Uncovered, is_float, limits
from conformance.numerics.evaluator.unsettled import Unsettled


@meaning("CAST")
def _cast(call: Call) -> Truth:
    x, target = call[0].data, call.output.dtype
    if x.dtype.kind == "c" and not target.startswith("complex"):
        x = x.real
        if target == "bool":
            refuse_subnormals(call, x)
    cast = np.asarray(x.astype(numpy_type(buffer_type(target))))
    if target == "bool" or is_float(target):
        return Truth.exact(cast, "A cast rounds to the nearest, and ties to even.")
    truth = Truth.exact(cast, "A cast drops the fraction. What does not fit is not settled.")
    low, high = limits(target)
    whole = np.trunc(widened(x))
    return truth.unsettled_at(~((whole >= low) & (whole < high + 1)), Unsettled.INTEGER_OVERFLOW)


@meaning("QUANTIZE")
def _quantize(call: Call) -> Truth:
    x = call[0]
    if not is_quantized(call.output) or x.whole:
        raise Uncovered("it has a tensor of integers with no scale")
    why = "The input is divided by the scale, and rounded to a step."
    return stored(call, x.real, 0, why, rescaled=x.quantized, in_step=short_multiplier_error(call))


@meaning("DEQUANTIZE")
def _dequantize(call: Call) -> Truth | Array:
    x = call[0]
    if is_float(x.dtype):
        return x.data.astype(np.float32)
    if not x.quantized:
        raise Uncovered("its input has no scale for each tensor or channel")
    scale, zero_point = spread(x.tensor, x.data.ndim)
    error = call.roundings(2) * (np.abs(x.real) + 2 * scale * np.abs(zero_point))
    why = "A kernel may scale the element and the zero point apart, and then subtract."
    return stored(call, x.real, error, why)


@meaning("FAKE_QUANT")
def _fake_quant(call: Call) -> Truth:
    low, high = (np.float32(call.option(end)) for end in ("min", "max"))
    first, last = int(call.option("narrow_range")), 2 ** call.option("num_bits") - 1
    # TensorFlow defines the steps in float32, which decides the tie of a symmetric range.
    step = (high - low) / np.float32(last - first)
    scale, zero = float(step), float(np.float32(first) - low / step)
    zero_point = np.floor(np.clip(zero, first, last) + 0.5)
    steps = np.clip(call[0].real / scale + zero_point, first, last)
    slack = call.roundings(8) * last
    near_tie = np.abs(steps % 1 - 0.5) < slack
    real = (np.floor(steps + 0.5) - zero_point) * scale
    why = "The steps are laid out in float32, and a number near a tie may go to either."
    return stored(call, real, (slack + near_tie) * scale, why, "NONE")


@meaning("REAL", "IMAG")
def _part(call: Call) -> Array:
    x = call[0].data
    return np.array(x.real if call.operator.name == "REAL" else x.imag)


@meaning("COMPLEX_ABS")
def _complex_abs(call: Call) -> Truth:
    real = np.abs(call[0].real)
    why = "Two squares, their sum and its root are rounded."
    return stored(call, real, call.roundings(4) * real, why)
