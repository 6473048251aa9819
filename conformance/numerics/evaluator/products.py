"""The bounds of sums of products, in every form, for matrix products and convolutions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, Operand, spread
from conformance.numerics.evaluator.dynamic_range import dynamic_error
from conformance.numerics.evaluator.long_sums import Index, LongSum
from conformance.numerics.evaluator.precision import FLOAT32
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Truth, Uncovered
from conformance.numerics.evaluator.unsettled import Unsettled

_ACCUMULATOR = 2.0**31
_DYNAMIC = (
    " A kernel may first round the input to 8 bits, either symmetrically or over its range, and "
    "the bound holds the effect of both."
)


@dataclass(frozen=True)
class Products:
    """Sums of `terms` products of an input and weights, with the output's channels last."""

    apply: Callable[[Array, Array], Array]
    """Takes the input in float64, and the weights in any type."""
    terms: int
    groupings: Sequence[tuple[int, ...]]
    """The input's axes along which dynamic quantization may keep one scale, the widest first."""
    channel_axis: int = 0
    """The weights' axis of output channels, which may each have a scale."""
    each: Callable[[Array, Array, Index], Array] | None = None
    """Like `apply`, but gives the products of some elements, not added up."""


def summed(
    call: Call,
    products: Products,
    operands: tuple[Operand, Operand, Operand | None],
    activation: str = "NONE",
) -> Truth:
    """The truth of the products of an input and weights, plus a bias."""
    x, weights, bias = operands
    if x.whole or weights.whole:
        raise Uncovered("an operand of integers has no scale for each tensor or channel")
    apply = _Scaled(products, weights)
    real = apply(x.real)
    # In half precision, a GPU works on the numbers that the integers stand for.
    in_floats = not x.quantized or call.floats != FLOAT32
    if x.quantized:
        error, unsettled, why = _integer_error(x, apply.scales, bias, real)
        if in_floats:
            magnitudes = apply(np.abs(x.real), absolute=True) + (np.abs(bias.real) if bias else 0)
            error = error + call.precision.sum_error(products.terms + 1, magnitudes)
            error += call.roundings(2) * magnitudes
    else:
        error, unsettled, why = _float_error(call, products, x, apply, bias, real)
    reason = _why_unsettled(x, weights) if unsettled.any() else Unsettled.CARRIED
    if x.doubt is not None or weights.doubt is not None:
        error = error + _carried(products, x, weights, apply)
        unsettled = unsettled | ~np.isfinite(error)
    if bias and bias.error is not None:
        error = error + bias.error
    long_sum = _long_sum(call, products, x, apply, bias) if in_floats else None
    truth = stored(call, real, error, why, activation, long_sum=long_sum)
    return truth.unsettled_at(unsettled, reason)


def _why_unsettled(x: Operand, weights: Operand) -> Unsettled:
    if x.quantized:
        return Unsettled.INTEGER_OVERFLOW
    if weights.quantized:
        return Unsettled.OVERFLOW if np.isfinite(x.real).all() else Unsettled.NAN_AS_INTEGER
    pads = weights.data.ndim > 2 and not np.isfinite(weights.data).all()
    return Unsettled.TIMES_ZERO if pads else Unsettled.OVERFLOW


class _Scaled:
    """Applies the weights as they are stored, and then their scales, to spare a float64 copy."""

    def __init__(self, products: Products, weights: Operand) -> None:
        self._apply, self.quantized = products.apply, weights.quantized
        scales, zero_points = spread(weights.tensor, weights.data.ndim)
        if scales.size > 1 and scales.shape[products.channel_axis] != scales.size:
            raise Uncovered("its weights have scales along another axis than its output's channels")
        self.scales, self.weights = scales.reshape(-1), weights.data
        # Blockwise weights come as floats, with their blocks' scales applied.
        if weights.quantized and weights.data.dtype.kind != "f":
            wide = np.int16 if weights.data.itemsize == 1 else np.int32
            self.weights = np.subtract(weights.data, zero_points.astype(wide), dtype=wide)

    def __call__(self, x: Array, *, absolute: bool = False) -> Array:
        sums = self._apply(x, np.abs(self.weights) if absolute else self.weights)
        if self.quantized:
            sums *= self.scales
        return sums


def _long_sum(
    call: Call, products: Products, x: Operand, apply: _Scaled, bias: Operand | None
) -> LongSum | None:
    if not (each := products.each):
        return None

    def terms(at: Index) -> Array:
        unscaled = each(x.real, apply.weights, at)
        scales = apply.scales[at[-1]] if apply.scales.size > 1 else apply.scales
        return np.asarray(unscaled * scales.reshape(-1, *[1] * (unscaled.ndim - 1)))

    factor = 1 / apply.scales if apply.quantized else None
    offset = bias.real if bias else None
    dynamic, count = apply.quantized and not x.quantized, products.terms + 1
    return LongSum(call.precision, count, terms, bias=offset, factor=factor, at_edge=dynamic)


def _integer_error(
    x: Operand, scales: Array, bias: Operand | None, real: Array
) -> tuple[Array, Array, str]:
    """Adds the bias to `real`. The sum is exact, so long as it fits the accumulator."""
    error, unit = np.zeros(()), x.scale * scales
    if bias:
        if bias.data.dtype.kind != "i":
            raise Uncovered("it has a quantized input and a float bias")
        offset = bias.data * unit
        real += offset
        # The specification demands this scale for the bias, and a model holds it rounded.
        error = np.abs(offset - bias.real) if bias.quantized else error
    why = "The sum is exact in integers."
    if x.dtype == "int16":
        error = error + 2.0**-15 * np.abs(real)
        why += " A 64-bit sum is scaled by a multiplier of 15 bits."
    wide = x.dtype == "int16" and (bias is None or bias.dtype == "int64")
    return error, np.asarray(not wide and np.abs(real) >= _ACCUMULATOR * unit), why


def _float_error(
    call: Call, products: Products, x: Operand, apply: _Scaled, bias: Operand | None, real: Array
) -> tuple[Array, Array, str]:
    """Adds the bias to `real`."""
    sizes, terms = np.abs(x.real), products.terms + 1
    magnitudes = apply(sizes, absolute=True)
    if bias:
        real += bias.real
        magnitudes += np.abs(bias.real)
    if not apply.quantized:
        error = call.precision.sum_error(terms, magnitudes)
        unsettled = np.isinf(error)
        # A kernel may multiply any weight by the zeros that it pads with.
        largest = call.precision.storage.largest
        spoilt = unsettled.any() and not (np.abs(apply.weights) <= largest).all()
        return error, unsettled | spoilt, call.precision.why_summed(terms)
    # Rounding to a step at most doubles a term. Two scales are rounded, and multiplied in.
    error = call.precision.sum_error(terms, magnitudes) + terms * 2**15 * FLOAT32.tiny
    error += (FLOAT32.roundings(12) + call.roundings(2)) * magnitudes
    error += dynamic_error(call.floats, x.real, x.error, products.groupings, apply)
    # The input's scale may be applied before that of the weights.
    unsettled = ~np.isfinite(error) | (magnitudes / apply.scales > FLOAT32.largest / 4)
    return error, unsettled, call.precision.why_summed(terms) + _DYNAMIC


def _carried(products: Products, x: Operand, weights: Operand, apply: _Scaled) -> Array:
    error = np.zeros(())
    if x.error is not None:
        error = error + apply(x.error, absolute=True)
    if weights.error is not None:
        error = error + products.apply(np.abs(x.real) + x.error_or_zero, weights.error)
    return error
