"""Operators that combine the elements along some axes."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, Operand, scale_of, spread
from conformance.numerics.evaluator.long_sums import Index, LongSum
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import counted, selected, stored
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined, limits
from conformance.numerics.evaluator.unsettled import Unsettled


def _axis(number: int, rank: int) -> int:
    if not -rank <= number < rank:
        raise Undefined(f"its axis {number} is out of range")
    return number % rank


def _axes(call: Call) -> tuple[int, ...]:
    """They may be negative, repeated and in any order."""
    rank = call[0].data.ndim
    return tuple({_axis(axis, rank) for axis in call[1].data.reshape(-1).tolist()} if rank else ())


def finite_sizes(x: Operand) -> Array:
    """An infinity or NaN decides a sum by itself, in any order."""
    return np.asarray(np.nan_to_num(np.abs(x.real), posinf=0))


@meaning("SUM", "MEAN")
def _sum(call: Call) -> Truth:
    x, axes, keep = call[0], _axes(call), call.option("keep_dims")
    terms = math.prod(x.shape[axis] for axis in axes)
    divisor = terms if call.operator.name == "MEAN" else 1
    total = np.asarray(x.real.sum(axes, keepdims=keep))
    magnitudes = np.asarray(finite_sizes(x).sum(axes, keepdims=keep))
    if x.whole:
        exact = x.data.sum(axes, np.int64, keepdims=keep)
        truncated = np.sign(exact) * (np.abs(exact) // max(divisor, 1))
        return counted(call.output, truncated, magnitudes).unsettled_at(
            not divisor, Unsettled.NO_TERMS
        )
    if x.quantized:
        # XNNPACK scales the sum of the stored numbers and that of their zero points apart.
        error = np.asarray(call.roundings(6) * terms * np.abs(spread(x.tensor, 0)[1]) * x.scale)
        why = "The sum is exact in integers, and its zero points may be scaled apart."
    else:
        error = call.precision.sum_error(terms + 1, magnitudes)
        why = call.precision.why_summed(terms)
    error = error / divisor
    if x.quantized and call.operator.name == "MEAN" and x.data.ndim == 4:
        error = _zero_point_error(call)
        why += " A kernel for images rescales the zero point apart, and rounds it."

    def added(at: Index) -> Array:
        kept = [axis for axis in range(x.data.ndim) if axis not in axes]
        by_element = x.real.transpose(*kept, *sorted(axes))[np.newaxis]
        places = [at[axis] for axis in kept] if keep else at
        return np.asarray(by_element[([0], *places)])

    share = 1 / max(divisor, 1)
    long_sum = None if x.quantized else LongSum(call.precision, terms, added, share, factor=share)
    truth = stored(call, total / divisor, error, why, long_sum=long_sum)
    return truth.unsettled_at(np.isinf(error), Unsettled.OVERFLOW).unsettled_at(
        not divisor, Unsettled.NO_TERMS
    )


def _zero_point_error(call: Call) -> Array:
    x, step = call[0], scale_of(call.output)
    offset = np.abs(spread(x.tensor, 0)[1]) * x.scale
    return np.asarray(np.abs(offset - np.rint(offset / step) * step) + call.roundings(6) * offset)


def multiplied(call: Call, product: Callable[[Array], Array], terms: int) -> Truth:
    """The truth of the first operand's `product`, of at most so many factors each."""
    x = call[0]
    real, sizes = product(x.real), np.abs(x.real)
    carried = product(sizes + x.error_or_zero) - product(sizes)
    if x.whole:
        return counted(call.output, product(x.data), real).unsettled_at(
            carried > 0, Unsettled.CARRIED
        )
    error = call.roundings(terms) * np.abs(real) + carried
    truth = stored(call, real, error, f"Each of {terms} factors is rounded once.")
    # Some order of multiplying may leave the normal range.
    large = product(np.maximum(sizes, 1))
    small = product(np.where(sizes == 0, 1, np.minimum(sizes, 1)))
    stays = (large < call.floats.largest / 2) & (small > 2 * call.floats.tiny)
    return truth.unsettled_at(~stays, Unsettled.OVERFLOW)


@meaning("REDUCE_PROD", carry=Carry.OWN)
def _product(call: Call) -> Truth:
    x, axes, keep = call[0], _axes(call), call.option("keep_dims")
    if x.quantized:
        raise Uncovered("a quantized product is rounded after each factor, by no stated rule")
    terms = math.prod(x.shape[axis] for axis in axes)
    return multiplied(call, lambda factors: np.asarray(factors.prod(axes, keepdims=keep)), terms)


@meaning("REDUCE_MAX", "REDUCE_MIN")
def _extreme(call: Call) -> Truth:
    x, axes, keep = call[0], _axes(call), call.option("keep_dims")
    largest = call.operator.name == "REDUCE_MAX"
    function = np.maximum if largest else np.minimum
    if x.whole:
        start = limits(x.dtype)[0 if largest else 1]
        return Truth.exact(function.reduce(x.data, axes, keepdims=keep, initial=start))
    real = function.reduce(x.real, axes, keepdims=keep, initial=-np.inf if largest else np.inf)
    # Kernels start from an infinity or from the largest float32.
    return selected(call, real, "NONE")


@meaning("REDUCE_ALL", "REDUCE_ANY")
def _all_or_any(call: Call) -> Array:
    function = np.all if call.operator.name == "REDUCE_ALL" else np.any
    return np.asarray(function(call[0].data, _axes(call), keepdims=call.option("keep_dims")))


@meaning("ARG_MAX", "ARG_MIN", carry=Carry.OWN)
def _arg_extreme(call: Call) -> Truth:
    """TensorFlow's passes over NaN. To give the first NaN, as numpy does, is right too."""
    x = call[0]
    axis = _axis(call[1].data.item(), x.data.ndim)
    largest = call.operator.name == "ARG_MAX"
    found = (np.argmax if largest else np.argmin)(x.data, axis)
    why = "Nothing is rounded, and the first of equal elements counts."
    truth = Truth.exact(np.asarray(found, call.output.dtype), why)
    merit = x.real if largest else -x.real
    if np.isnan(merit).any():
        best = np.argmax(merit == np.fmax.reduce(merit, axis, keepdims=True), axis)
        truth = replace(truth, value=np.asarray(best, call.output.dtype), alternative=truth.value)
    if x.error is None:
        return truth
    rivals = ~(merit + x.error < np.fmax.reduce(merit - x.error, axis, keepdims=True))
    is_open = (rivals & ~np.isnan(merit)).sum(axis) > 1
    return truth.unsettled_at(is_open | np.isinf(x.error).any(axis), Unsettled.CARRIED)


@meaning("CUMSUM")
def _cumsum(call: Call) -> Truth:
    x = call[0]
    axis = _axis(call[1].data.item(), x.data.ndim)

    def accumulate(terms: Array) -> Array:
        terms = np.moveaxis(terms, axis, 0)
        order = slice(None, None, -1 if call.option("reverse") else 1)
        sums = np.cumsum(terms[order], 0)
        if call.option("exclusive"):
            sums = np.concatenate([np.zeros_like(sums[:1]), sums[:-1]])
        return np.moveaxis(sums[order], 0, axis)

    if x.whole:
        return counted(call.output, accumulate(x.data), accumulate(np.abs(x.real)))
    error = call.precision.sum_error(x.shape[axis], accumulate(finite_sizes(x)))

    def added(at: Index) -> Array:
        ahead = np.arange(x.shape[axis]) - at[axis][:, None]
        counts = (-ahead if call.option("reverse") else ahead) <= -call.option("exclusive")
        return np.where(counts, np.moveaxis(x.real, axis, -1)[(*at[:axis], *at[axis + 1 :])], 0)

    long_sum = LongSum(call.precision, x.shape[axis], added)
    why = call.precision.why_summed(x.shape[axis])
    truth = stored(call, accumulate(x.real), error, why, long_sum=long_sum)
    return truth.unsettled_at(np.isinf(error), Unsettled.OVERFLOW)


@meaning("RFFT2D", carry=Carry.OWN)
def _rfft2d(call: Call) -> Truth:
    height, width = call[1].data.tolist()
    x, matrices = call[0].real[..., :height, :width], (-2, -1)
    real = np.fft.rfft2(x, (height, width))
    # A term passes a complex product and a sum at each of log2(n) stages.
    stages = math.ceil(math.log2(height * width))
    error = call.precision.sum_error(5 * stages + 1, np.abs(x).sum(matrices, keepdims=True))
    error = error + call[0].error_or_zero.sum(matrices, keepdims=True)
    why = f"Each term is rounded five times in each of {stages} stages."
    return stored(call, real, error, why).unsettled_at(np.isinf(error), Unsettled.OVERFLOW)
