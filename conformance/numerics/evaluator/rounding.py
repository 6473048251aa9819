"""From a real result and its error to the truth of a tensor."""

import math
import sys
from dataclasses import replace

import numpy as np

from conformance.core.elements import Array
from conformance.core.models.graph import Tensor
from conformance.numerics.evaluator.call import Call, Operand, is_quantized, scale_of, spread
from conformance.numerics.evaluator.leaning import Leaning
from conformance.numerics.evaluator.long_sums import LongSum
from conformance.numerics.evaluator.precision import BFLOAT16, FLOAT32, FloatFormat
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined, limits
from conformance.numerics.evaluator.unsettled import Unsettled

ACTIVATION_RANGES = {
    "NONE": (-math.inf, math.inf),
    "RELU": (0.0, math.inf),
    "RELU6": (0.0, 6.0),
    "RELU_N1_TO_1": (-1.0, 1.0),
    "RELU_0_TO_1": (0.0, 1.0),
}

# A limit is rounded to a step, after a division in float32.
_HALF_STEP = 0.51
_RESCALED = " Rescaling may round twice, in fixed point or float32, which makes up to one step."
_OVERFLOW = "Integers are exact. What a result past the type's range gives is not settled."


def stored(
    call: Call,
    real: Array,
    error: Array | float,
    why: str,
    activation: str | None = None,
    *,
    rescaled: bool = True,
    output: Tensor | None = None,
    long_sum: LongSum | None = None,
    in_step: Array | float = 0,
) -> Truth:
    """The truth of `output`, or of the call's first, if a kernel comes within `error` of `real`.

    `activation` is for the operators that clamp their result, which they do even for "NONE".
    A quantized result that is not `rescaled` is rounded once, to the nearest step.
    `long_sum` is a sum whose error is part of `error`. `in_step` is a further error that the one
    step of rescaling has room for.
    """
    output = output or call.output
    real, error = np.asarray(real), np.asarray(error, np.float64)
    if is_quantized(output):
        value, bound = _in_steps(output, real, error, activation or "NONE", rescaled)
        truth = Truth(value, bound, output.dtype, why + _RESCALED if rescaled else why)
        truth = truth.unsettled_at(np.isnan(value), Unsettled.NAN_AS_INTEGER)
        if rescaled:
            scale, zero_point = spread(output, real.ndim)
            truth = replace(truth, looks=(Leaning(zero_point, in_step / scale),))
    elif output.dtype in ("float32", "float16", "bfloat16", "complex64"):
        truth = Truth(*_in_floats(call.floats, real, error, activation), output.dtype, why)
    else:
        raise Uncovered(f"no bound is derived for its arithmetic in plain {output.dtype}")
    if output.dtype == "bfloat16":
        return _in_bfloat16(truth, error)
    return long_sum.added_to(truth, output) if long_sum else truth


def short_multiplier_error(call: Call) -> Array | float:
    """XNNPACK rescales one operand of 8 bits by a multiplier with 8 bits below the point."""
    x = call[0]
    if not x.quantized or x.data.itemsize > 1:
        return 0
    return np.asarray(np.abs(x.real) / x.scale * scale_of(call.output) / 512)


def activation_range(name: str) -> tuple[float, float]:
    if name not in ACTIVATION_RANGES:
        raise Uncovered(f"kernels do not agree on the fused activation {name}")
    return ACTIVATION_RANGES[name]


def selected(call: Call, real: Array, activation: str | None = None) -> Truth:
    """For a result that is one of the operator's inputs."""
    require_same_quantization(call.output, call[0])
    why = "The result is one of the inputs, or a limit of the activation."
    return stored(call, real, 0, why, activation, rescaled=False)


def counted(output: Tensor, exact: Array, estimate: Array, activation: str = "NONE") -> Truth:
    """For integers: `exact` may have wrapped around, and `estimate` is the same in float64."""
    low, high = limits(output.dtype)
    # Near the ends of int64, a float64 cannot tell whether a result fits.
    margin = 1 - 2.0**-40 if high > 2**53 else 1
    fits = (estimate >= low * margin) & (estimate <= high * margin)
    floor, ceiling = activation_range(activation)
    exact = np.asarray(exact).astype(output.dtype)
    clamped = np.clip(exact, int(max(floor, low)), int(min(ceiling, high)))
    truth = Truth.exact(np.asarray(clamped, output.dtype), _OVERFLOW)
    return truth.unsettled_at(~fits, Unsettled.INTEGER_OVERFLOW)


def require_same_quantization(output: Tensor, operand: Operand) -> None:
    if operand.quantized:
        same_scale = math.isclose(operand.scale, scale_of(output), rel_tol=4 * FLOAT32.unit)
        if not same_scale or (spread(operand.tensor, 1)[1] != spread(output, 1)[1]).any():
            raise Undefined("the quantization specification demands one scale for its operands")


def _in_floats(
    floats: FloatFormat, real: Array, error: Array, activation: str | None
) -> tuple[Array, Array]:
    bound = np.asarray(error + floats.tiny)
    if not (_is_within(real, floats.largest) and _is_within(bound, floats.largest)):
        bound = _beside_infinities(real, error, bound)
        if activation is not None:
            return _saturated(floats, real, bound, activation)
    if activation in (None, "NONE"):
        return real, bound
    return _clamped(real, bound, *activation_range(str(activation)), least=floats.tiny)


def _in_bfloat16(truth: Truth, error: Array) -> Truth:
    """Kernels work in float32, for want of such arithmetic, and may cut the result short."""
    sizes = np.nan_to_num(np.abs(truth.value), posinf=0)
    # A function of several steps, such as LOGISTIC, may round after each.
    units = np.where(error > FLOAT32.roundings(2) * sizes, 4, 2) * (error > 0)
    bound = truth.bound + BFLOAT16.unit * np.where(units > 0, units * (sizes + truth.bound), 0)
    cut = replace(truth, bound=bound, why=f"{truth.why} The result is cut to 8 bits.")
    return cut.unsettled_at(sizes + bound > BFLOAT16.largest, Unsettled.OVERFLOW)


def refuse_subnormals(call: Call, *arrays: Array) -> None:
    """For where the result would jump if one were flushed."""
    for array in arrays:
        if array.dtype == np.float32 and call.floats.is_subnormal(array).any():
            raise Uncovered("a processor may take a subnormal number for zero")


def _is_within(array: Array, limit: float) -> bool:
    """False if there is a NaN."""
    sizes = np.abs(array) if array.dtype.kind == "c" else array
    return bool(sizes.max(initial=0) <= limit and sizes.min(initial=0) >= -limit)


def _beside_infinities(real: Array, error: Array, bound: Array) -> Array:
    """An infinity or NaN is exact, and NaN passes through any clamp."""
    return np.where(np.isfinite(real), np.where(np.isnan(error), np.inf, bound), 0)


def _saturated(
    floats: FloatFormat, real: Array, bound: Array, activation: str
) -> tuple[Array, Array]:
    """With no limit, some kernels clamp to the largest float, and others to infinity."""
    low, high = np.clip(activation_range(activation), -floats.largest, floats.largest)
    value, bound = _clamped(real, bound, low, high, least=floats.tiny)
    return value, np.where(
        np.abs(value) == floats.largest, np.fmax(bound, 2 * floats.unit * floats.largest), bound
    )


def _in_steps(
    output: Tensor, real: Array, error: Array, activation: str, rescaled: bool
) -> tuple[Array, Array]:
    scale, zero_point = spread(output, real.ndim)
    steps = np.asarray(real / scale)
    # The multiplier may be a float32 made of three scales, and so may the sum that it scales.
    bound = np.asarray(np.abs(steps))
    bound *= FLOAT32.roundings(5)
    bound += error / scale + (1 if rescaled else _HALF_STEP)
    if not _is_within(bound, sys.float_info.max):
        bound = _beside_infinities(steps, error, bound)
    ends = activation_range(activation)
    low, high = (np.clip(end / scale + zero_point, *limits(output.dtype)) for end in ends)
    steps += zero_point
    return _clamped(steps, bound, low, high, least=_HALF_STEP)


def _clamped(
    value: Array, bound: Array, low: Array | float, high: Array | float, *, least: float
) -> tuple[Array, Array]:
    """The further a value lies past a limit, the less of its error is left."""
    inside = np.asarray(np.clip(value, low, high))
    left = np.asarray(value - inside)
    np.abs(left, out=left)
    np.subtract(bound, left, out=left)
    np.fmax(left, least, out=left)
    if bound.max(initial=0) == np.inf:
        left = np.where(np.isinf(bound), np.inf, left)
    return inside, left
