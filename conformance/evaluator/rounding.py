"""From a real result and its error to the truth of a tensor."""

import math

import numpy as np

from conformance.elements import Array
from conformance.evaluator.call import is_quantized, spread
from conformance.evaluator.truth import Truth, Uncovered, is_float, limits
from conformance.models.graph import Tensor

UNIT = 2.0**-24
"""The largest relative error of one rounding to float32."""

TINY = 2.0**-126
"""The smallest normal float32. A processor may flush anything smaller to zero."""

LARGEST = limits("float32")[1]

APPROXIMATION = 16
"""The roundings' worth of error (8 units in the last place) in a function such as exp."""

ACTIVATION_RANGES = {
    "NONE": (-math.inf, math.inf),
    "RELU": (0.0, math.inf),
    "RELU6": (0.0, 6.0),
    "RELU_N1_TO_1": (-1.0, 1.0),
}

# The relative and the absolute error of rounding a float32 to a narrower type.
_NARROWING = {"float16": (2.0**-11, 2.0**-14), "bfloat16": (2.0**-8, TINY)}
_RESCALED = (
    " Rescaling to the output's steps may round twice, in fixed point or float32, which makes up "
    "to one step."
)


def roundings(count: float) -> float:
    """The relative error of so many roundings in a row: at least (1 + UNIT) ** count - 1."""
    return math.expm1(count * UNIT)


def stored(
    output: Tensor,
    real: Array,
    error: Array | float,
    why: str,
    within: tuple[float, float] = ACTIVATION_RANGES["NONE"],
) -> Truth:
    """The truth of `output`, if a kernel comes within `error` of `real` and then clamps it."""
    real, error = np.asarray(real), np.asarray(error, np.float64)
    if is_quantized(output):
        return _in_steps(output, real, error, why, within)
    if not is_float(output.dtype):
        raise Uncovered(f"its output is {output.dtype} with no scale")
    relative, floor = _NARROWING.get(output.dtype, (0, TINY))
    bound = error + floor + relative * np.abs(real) if relative else error + floor
    if not (np.isfinite(real).all() and np.isfinite(bound).all()):
        bound = _beside_infinities(real, bound, clamped=within != ACTIVATION_RANGES["NONE"])
    if within != ACTIVATION_RANGES["NONE"]:
        real, bound = _clamped(real, bound, *within, least=floor)
    return Truth(real, np.asarray(bound), output.dtype, why)


def activation_range(name: str) -> tuple[float, float]:
    if name not in ACTIVATION_RANGES:
        raise Uncovered(f"kernels do not agree on the fused activation {name}")
    return ACTIVATION_RANGES[name]


def _beside_infinities(real: Array, bound: Array, *, clamped: bool) -> Array:
    """An infinity or NaN is exact. But clamping NaN gives either limit on some processors."""
    bound = np.where(np.isfinite(real), np.nan_to_num(bound, nan=np.inf, posinf=np.inf), 0)
    return np.where(np.isnan(real), np.inf, bound) if clamped else bound


def _in_steps(
    output: Tensor, real: Array, error: Array, why: str, within: tuple[float, float]
) -> Truth:
    scale, zero_point = spread(output, real.ndim)
    steps = real / scale
    # The multiplier may be a float32 product of three scales, and the sum is made a float32 too.
    bound = np.abs(steps) * roundings(5) + (1 + error / scale)
    low, high = (np.clip(end / scale + zero_point, *limits(output.dtype)) for end in within)
    if not np.isfinite(bound).all():
        bound = _beside_infinities(steps, bound, clamped=True)
    # A limit is rounded to a step, after a division in float32.
    value, bound = _clamped(steps + zero_point, bound, low, high, least=0.51)
    return Truth(value, bound, output.dtype, why + _RESCALED)


def _clamped(
    value: Array, bound: Array, low: Array | float, high: Array | float, *, least: float
) -> tuple[Array, Array]:
    """The further a value lies past a limit, the less of its error is left."""
    inside = np.asarray(np.clip(value, low, high))
    beyond = np.abs(value - inside)
    left = np.asarray(np.fmax(bound - beyond, least))
    return inside, np.where(np.isinf(bound), np.inf, left) if np.isinf(bound).any() else left
