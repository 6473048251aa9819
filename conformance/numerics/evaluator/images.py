"""Pooling and resizing."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call
from conformance.numerics.evaluator.long_sums import LongSum
from conformance.numerics.evaluator.precision import APPROXIMATION
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import require_same_quantization, selected, stored
from conformance.numerics.evaluator.truth import Truth, Undefined
from conformance.numerics.evaluator.unsettled import Unsettled
from conformance.numerics.evaluator.windows import Window, channels_at, patches, windows_of

_TAPS = (3, 4)


def _windows(call: Call) -> list[Window]:
    sizes = call.option("filter_height"), call.option("filter_width")
    return windows_of(call, sizes, dilated=False)


def _average(call: Call, image: Array, windows: list[Window]) -> tuple[Array, Array, LongSum]:
    """The mean of each window, in which padding does not count, its error, and its sum."""
    counts = patches(np.ones((1, *image.shape[1:3], 1)), windows).sum(_TAPS)
    magnitudes = patches(np.abs(image), windows).sum(_TAPS)
    taps, terms = math.prod(each.size for each in windows), partial(channels_at, image, windows)
    error = call.precision.sum_error(taps + 1, magnitudes) / counts + call.floats.tiny
    long_sum = LongSum(call.precision, taps, terms, 1 / counts, factor=1 / counts)
    return patches(image, windows).sum(_TAPS) / counts, error, long_sum


@meaning("MAX_POOL_2D")
def _max_pool(call: Call) -> Truth:
    """TensorFlow's passes over NaN. To pass it on is right too."""
    seen = patches(call[0].real, _windows(call), -np.inf)
    passed_on = selected(call, seen.max(_TAPS), call.activation)
    if not np.isnan(passed_on.value).any():
        return passed_on
    truth = selected(call, np.fmax.reduce(seen, _TAPS, initial=-np.inf), call.activation)
    return replace(truth, alternative=passed_on.value)


@meaning("AVERAGE_POOL_2D")
def _average_pool(call: Call) -> Truth:
    require_same_quantization(call.output, call[0])
    windows = _windows(call)
    real, error, long_sum = _average(call, call[0].real, windows)
    why = call.precision.why_summed(math.prod(window.size for window in windows))
    truth = stored(call, real, error, why, call.activation, long_sum=long_sum)
    return truth.unsettled_at(np.isinf(error), Unsettled.OVERFLOW)


@meaning("L2_POOL_2D", carry=Carry.OWN)
def _l2_pool(call: Call) -> Truth:
    windows = _windows(call)
    squares, slack, long_sum = _average(call, call[0].real ** 2, windows)
    real = np.sqrt(squares)
    error = np.minimum(np.sqrt(slack), slack / real) + call.roundings(APPROXIMATION) * real
    if call[0].error is not None:
        error += patches(call[0].error, windows).max(_TAPS)
    why = "The error of a mean of squares passes through an approximate root."
    long_sum = replace(long_sum, weight=np.where(slack < squares, long_sum.weight / real, 0))
    truth = stored(call, real, error, why, call.activation, long_sum=long_sum)
    return truth.unsettled_at(np.isinf(slack), Unsettled.OVERFLOW)


def _steps(call: Call) -> list[tuple[int, int, Fraction]]:
    """For height and width: the axis, its new size, and the input's pixels for each of those."""
    require_same_quantization(call.output, call[0])
    corners, steps = call.option("align_corners"), []
    for axis, count in enumerate(call[1].data.reshape(2).tolist(), start=1):
        length = call[0].shape[axis]
        if count < 1:
            raise Undefined("it resizes to less than one pixel")
        aligned = corners and count > 1
        steps.append((axis, count, Fraction(length - aligned, count - aligned)))
    return steps


@meaning("RESIZE_BILINEAR")
def _resize_bilinear(call: Call) -> Truth:
    offset = 0.5 if call.option("half_pixel_centers") else 0
    real = call[0].real
    # Each of the four products may be flushed to zero.
    error = call.roundings(8) * np.abs(real) + 4 * call.floats.tiny
    for axis, count, step in _steps(call):
        centres = np.arange(count) + offset
        drift = call.roundings(3) * (centres * float(step) + 1)
        if call[0].quantized:
            drift += float(abs(Fraction(round(step * 1024), 1024) - step)) * centres + 2.0**-10
        real, error = _interpolate(real, error, axis, centres * float(step) - offset, drift)
    why = (
        "A coordinate is rounded three times, or held with 10 bits if the image is quantized, and "
        "moves the result along the steepest slope nearby. Interpolating rounds eight times."
    )
    may_overflow = ~(error < call.floats.overflow * call.floats.unit)
    reason = Unsettled.OVERFLOW if np.isfinite(call[0].real).all() else Unsettled.TIMES_ZERO
    return stored(call, real, error, why).unsettled_at(may_overflow, reason)


def _interpolate(
    image: Array, error: Array, axis: int, sources: Array, drift: Array
) -> tuple[Array, Array]:
    """The image at these coordinates of an axis, each of which may be off by `drift`."""
    along = [-1 if each == axis else 1 for each in range(image.ndim)]
    sources = np.clip(sources, 0, image.shape[axis] - 1)

    def take(array: Array, pixels: Array) -> Array:
        return np.take(array, pixels.astype(np.intp), axis, mode="clip")

    below, first, last = np.floor(sources), np.floor(sources - drift), np.floor(sources + drift)
    share = (sources - below).reshape(along)
    real = take(image, below) * (1 - share) + take(image, below + 1) * share
    slope, worst = np.zeros(()), take(error, first)
    for further in range(int((last - first).max()) + 1):
        left = np.minimum(first + further, last)
        slope = np.maximum(slope, np.abs(take(image, left + 1) - take(image, left)))
        worst = np.maximum(worst, take(error, left + 1))
    return real, worst + slope * drift.reshape(along)


@meaning("RESIZE_NEAREST_NEIGHBOR", carry=Carry.MOVED)
def _resize_nearest(call: Call) -> Truth:
    offset = 0.5 if call.option("half_pixel_centers") else 0
    nudge = 0.5 if call.option("align_corners") else 0
    image, disputed = call[0].data, np.zeros((), bool)
    for axis, count, step in _steps(call):
        centres = np.arange(count) + offset
        exact = np.floor(centres * step.numerator / step.denominator + nudge)
        rounded = np.floor(centres.astype(np.float32) * np.float32(float(step)) + np.float64(nudge))
        image = np.take(image, exact.astype(np.intp), axis, mode="clip")
        disputed = disputed | (exact != rounded).reshape(-1, *[1] * (3 - axis))
    why = "Pixels are copied. One whose source depends on float32's rounding is not settled."
    return Truth.exact(image, why).unsettled_at(disputed, Unsettled.ROUNDING_DECIDES)
