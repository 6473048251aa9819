"""Weights with a scale for each block, and inputs that a `quant_spec` rounds block by block."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from conformance.core.closeness import widened
from conformance.core.elements import Array
from conformance.core.models.graph import Operator, Quantization, Tensor
from conformance.numerics.evaluator.call import Call, Operand, spread
from conformance.numerics.evaluator.custom_options import flex_options
from conformance.numerics.evaluator.precision import BFLOAT16, FLOAT32
from conformance.numerics.evaluator.registry import MEANINGS, Carry, meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined, is_float
from conformance.numerics.evaluator.unsettled import Unsettled
from conformance.numerics.evaluator.windows import blocks

A4W2 = "cint2_fp32_int4_e8m0_drq"
A4W2_BLOCK = 32

_SHORT_SCALES = " A kernel may hold the scales in bfloat16, and the bound has that effect too."


def _has_blocks(operator: Operator) -> bool:
    return any(tensor and tensor.details for tensor in (*operator.inputs, *operator.outputs))


def _has_quant_spec(operator: Operator) -> bool:
    spec = operator.option("quant_spec")
    return spec is not None and len(spec) > 0


class _Blocks:
    """The one operand of a call that is quantized by blocks."""

    def __init__(self, call: Call, position: int) -> None:
        self.operand = call[position]
        details, shape = self.operand.tensor.details, self.operand.shape
        others = {*call.operator.inputs, *call.operator.outputs} - {self.operand.tensor}
        if not details or any(tensor and tensor.details for tensor in others):
            raise Uncovered("it has blockwise or custom quantization elsewhere than in its weights")
        if details.table != "BlockwiseQuantization":
            raise Uncovered("its quantization is multi-axis or custom")
        if not self.operand.tensor.writable or self.operand.doubt is not None:
            raise Uncovered("its blockwise weights or their scales are not constant")
        along_rows = (*[1] * (len(shape) - 1), details.fields.get("block_size", 0))
        self._block = tuple(details.fields.get("block_shape") or along_rows)
        if min(self._block) < 1:
            raise Undefined("its blocks have no size")
        # The last block of an axis may be cut short.
        counts = [math.ceil(size / block) for size, block in zip(shape, self._block, strict=True)]
        self._tables = {name: _grid(each, counts) for name, each in details.tensors.items()}

    def __getitem__(self, rows: Array) -> tuple[Array, Array]:
        """The elements of these rows less their zero points, and the scale of each."""
        axes = rows, *map(np.arange, self.operand.shape[1:])
        at = np.ix_(*(axis // block for axis, block in zip(axes, self._block, strict=True)))
        steps = widened(self.operand.data[rows])
        if "zero_points" in self._tables:
            steps -= widened(self._tables["zero_points"][at])
        return steps, widened(self._tables["scales"][at])


def _grid(tensor: Tensor, counts: list[int]) -> Array:
    table = np.asarray(tensor.data)
    is_full = table.size == math.prod(counts)
    return table.reshape(counts) if is_full else np.broadcast_to(table, counts)


def _scaled(call: Call, steps: Array, scales: Array) -> Truth:
    real = steps * scales
    why = "Taking away the zero point and scaling each round once."
    return stored(call, real, call.roundings(2) * np.abs(real), why)


@meaning("EMBEDDING_LOOKUP", carry=Carry.MOVED, when=_has_blocks)
def _lookup(call: Call) -> Truth:
    ids, table = call[0].data, _Blocks(call, 1)
    if (ids < 0).any():
        raise Undefined("an id is negative")
    shape = (*ids.shape, *table.operand.shape[1:])
    return _scaled(call, *(part.reshape(shape) for part in table[ids.reshape(-1)]))


@meaning("DEQUANTIZE", carry=Carry.OWN, when=_has_blocks)
def _dequantize(call: Call) -> Truth:
    return _scaled(call, *_Blocks(call, 0)[np.arange(len(call[0].data))])


def _as_floats(operand: Operand, real: Array, error: Array | None = None) -> Operand:
    plain = replace(operand.tensor, dtype="float32", quantization=None, details=None)
    return Operand(plain, real, error)


def _product(call: Call, x: Operand, weights: Operand, units: Array) -> Truth:
    """The plain operator, for some of the output's channels."""
    if bias := call.optional(2):
        if bias.whole:
            raise Uncovered("its bias has no scale")
        error = None if bias.error is None else bias.error.reshape(-1)[units]
        bias = _as_floats(bias, bias.real.reshape(-1)[units], error)
    truth = MEANINGS["FULLY_CONNECTED"].function(replace(call, operands=[x, weights, bias]))
    assert isinstance(truth, Truth)
    return truth


def _in_parts(call: Call, part: Callable[[Array], Truth]) -> Truth:
    """As floats, all the weights would take up to 32 times their memory."""
    count, depth = call[1].shape
    parts = [np.arange(count)[units] for (units,) in blocks([max(count, 1)], depth)]
    if len(parts) == 1:
        return part(parts[0])
    shown = call.shown[0] if call.shown else None

    def finished(units: Array) -> Truth:
        """A closer look needs the part's weights, so it is taken now or never."""
        truth = part(units)
        if shown is not None and shown.shape[-1:] == (count,):
            truth = truth.closer_to(shown[..., units])
        return replace(truth, looks=())

    truths = list(map(finished, parts))
    typical = [each.typical for each in truths if each.typical is not None]
    return replace(
        truths[0],
        value=np.concatenate([each.value for each in truths], -1),
        bound=np.concatenate([np.broadcast_to(each.bound, each.shape) for each in truths], -1),
        typical=np.concatenate(typical) if typical else None,
        open_for=frozenset[Unsettled]().union(*(each.open_for for each in truths)),
    )


@meaning("FULLY_CONNECTED", carry=Carry.OWN, when=_has_blocks)
def _dense(call: Call) -> Truth:
    x, table = call[0], _Blocks(call, 1)
    # A scale, although it is 1, lets a kernel round a float input to 8 bits.
    in_steps = replace(call[1].tensor, details=None, quantization=Quantization.per_tensor(1))

    def part(units: Array) -> Truth:
        steps, scales = table[units]
        if x.quantized:
            weights = _as_floats(call[1], steps * scales)
            return _product(call, _as_floats(x, x.real, x.error), weights, units)
        truth = _product(call, x, Operand(in_steps, steps * scales), units)
        if (BFLOAT16.rounded(scales) == scales).all():
            return truth
        moved = _with_short_scales(x, steps, scales).reshape(truth.shape)
        bound = np.where(np.isfinite(moved), truth.bound + moved, truth.bound)
        return replace(truth, bound=bound, why=truth.why + _SHORT_SCALES)

    return _in_parts(call, part)


def _with_short_scales(x: Operand, steps: Array, scales: Array) -> Array:
    """How far the sums move as XNNPACK rounds the scales to bfloat16, or cuts them short."""
    rows = x.real.reshape(-1, steps.shape[1])
    slack = np.abs(rows).max(-1, keepdims=True) / 254 + x.error_or_zero.reshape(rows.shape)
    cut = (scales.astype(np.float32).view(np.uint32) >> 16 << 16).view(np.float32)
    changes = [(steps * (short - scales)).T for short in (BFLOAT16.rounded(scales), cut)]
    return np.asarray(np.maximum(*(np.abs(rows @ each) + slack @ np.abs(each) for each in changes)))


@meaning("FULLY_CONNECTED", carry=Carry.OWN, when=_has_quant_spec)
def _dense_with_spec(call: Call) -> Truth:
    """The one spec that there is: inputs of 4 bits, and weights of 2 that lie around zero."""
    options, x, weights = flex_options(bytes(call.option("quant_spec"))), call[0], call[1]
    if options.get("spec") != A4W2 or options.keys() != {"spec", "act_dilation"}:
        raise Uncovered("its quant_spec is one that this release does not know")
    scales, zero_points = spread(weights.tensor, 2)
    fits = weights.dtype == "int2" and weights.quantized and not zero_points.any()
    if not (fits and is_float(x.dtype)) or weights.shape[1] % A4W2_BLOCK or scales.shape[1] > 1:
        raise Undefined("its operands do not suit its quant_spec")
    rounded = _as_floats(x, *_in_four_bits(x, float(np.float32(options["act_dilation"]))))

    def part(units: Array) -> Truth:
        real = (weights.data[units] + 0.5) * np.broadcast_to(scales, weights.shape)[units]
        return _product(call, rounded, _as_floats(weights, real), units)

    truth = _in_parts(call, part)
    is_lost = ~np.isfinite(x.real).reshape(*truth.shape[:-1], weights.shape[1]).all(-1)
    return truth.unsettled_at(is_lost[..., np.newaxis], Unsettled.NAN_AS_INTEGER)


def _in_four_bits(x: Operand, dilation: float) -> tuple[Array, Array | None]:
    """Each block's step is the least power of two that makes its largest at most 7 + `dilation`."""
    real, doubt = (each.reshape(-1, A4W2_BLOCK) for each in (x.real, x.error_or_zero))
    real = np.nan_to_num(real, posinf=0, neginf=0)

    def step_for(sizes: Array, slack: float = 0) -> Array:
        least = np.maximum(sizes.max(-1, keepdims=True) / (7 + dilation), FLOAT32.tiny)
        exponent = np.log2(least)
        # A kernel rounds the quotient, and then its logarithm.
        return np.asarray(np.exp2(np.ceil(exponent + slack * (4 + 2 * np.abs(exponent)))))

    def in_steps(values: Array, step: Array) -> Array:
        return np.asarray(np.clip(np.rint(values / step), -8, 7) * step)

    rounded, error = in_steps(real, step_for(np.abs(real))), np.zeros(real.shape)
    fine, coarse = (step_for(np.abs(real) + sign * doubt, sign * FLOAT32.unit) for sign in (-1, 1))
    for step in (fine, coarse):
        for end in (real - doubt, real + doubt):
            error = np.maximum(error, np.abs(in_steps(end, step) - rounded))
    # No step gives more than twice an element.
    error = np.where(coarse > 2 * fine, np.abs(rounded) + 2 * (np.abs(real) + doubt), error)
    error = np.where(fine <= FLOAT32.tiny, error + 2 * np.abs(real), error)
    return rounded.reshape(x.shape), error.reshape(x.shape) if error.any() else None
