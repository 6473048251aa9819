"""Judging a large result a slice at a time, since its truth takes many times its memory."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Operator, Tensor
from conformance.numerics.audit.deviation import Check
from conformance.numerics.audit.wiring import operands
from conformance.numerics.audit.worth import JUDGED, worth_of
from conformance.numerics.evaluator import Uncovered, Value, evaluate
from conformance.numerics.evaluator.windows import Window, blocks

SLICE_ELEMENTS = 1 << 17

_ELEMENTWISE = {
    *("ADD", "SUB", "MUL", "DIV", "MAXIMUM", "MINIMUM", "SQUARED_DIFFERENCE", "PRELU"),
    *("ABS", "NEG", "SQUARE", "SQRT", "RSQRT", "EXP", "LOG", "SIN", "COS", "LOGISTIC", "TANH"),
    *("RELU", "RELU6", "LEAKY_RELU", "HARD_SWISH", "ELU", "GELU", "QUANTIZE", "DEQUANTIZE"),
}
_BY_ROWS = {"SOFTMAX", "LOG_SOFTMAX", "L2_NORMALIZATION"}
_WINDOWED = {"CONV_2D", "DEPTHWISE_CONV_2D", "AVERAGE_POOL_2D", "MAX_POOL_2D"}
_REDUCING = {"MEAN", "SUM", "REDUCE_MAX", "REDUCE_MIN"}
# These repeat some work for each slice, such as that on their weights.
_COARSE_ELEMENTS = 4 * SLICE_ELEMENTS


class _Slice(NamedTuple):
    inputs: list[Array | None]
    observed: Array
    rows: slice | None = None
    """Those rows of the inputs' result that are observed, since the others lack neighbours."""


def right_in_slices(
    operator: Operator, values: Mapping[Tensor, Value], seen: Mapping[Tensor, Array]
) -> Check | None:
    """None if the operator must be judged whole, as it also must to describe a fault."""
    slicer = _SLICERS.get(operator.name)
    if slicer is None or operator.custom or len(operator.outputs) != 1:
        return None
    (output,) = operator.outputs
    given = [tensor and values.get(tensor, tensor.data) for tensor in operator.inputs]
    inputs = [value if isinstance(value, np.ndarray) else None for value in given]
    known = [array for array in inputs if array is not None]
    if output not in seen or not known or len(known) < len(operands(operator)):
        return None
    observed = seen[output]
    if not observed.size or max(observed.size, known[0].size) <= SLICE_ELEMENTS:
        return None
    sliced = operands(operator)[: None if slicer is _elementwise else 1]
    if any(
        t.details or (t.quantization and len(t.quantization.scales) > 1) for t in (*sliced, output)
    ):
        return None
    excesses = []
    try:
        for each in slicer(operator, inputs, observed):
            (truth,) = evaluate(operator, each.inputs)
            result = each.observed
            if each.rows:
                result = truth.nearest().copy()
                result[:, each.rows] = each.observed
            truth = truth.closer_to(result)
            excesses.append(truth.worst(result))
            if excesses[-1] > 1 or worth_of(truth) != JUDGED:
                return None
    except (Uncovered, ValueError, LookupError):
        return None
    if not excesses:
        return None
    return Check(operator, output, frozenset([operator]), max(excesses), True, JUDGED, None)


_Inputs = Sequence[Any]


def _elementwise(_: Operator, inputs: _Inputs, observed: Array) -> Iterator[_Slice]:
    if np.broadcast_shapes(*(array.shape for array in inputs)) == observed.shape:
        whole = [np.broadcast_to(array, observed.shape) for array in inputs]
        for block in blocks(observed.shape, 1, SLICE_ELEMENTS):
            yield _Slice([array[block] for array in whole], observed[block])


def _by_rows(_: Operator, inputs: _Inputs, observed: Array) -> Iterator[_Slice]:
    (x,) = inputs
    if x.shape == observed.shape:
        for block in blocks(x.shape[:-1], x.shape[-1], SLICE_ELEMENTS):
            yield _Slice([x[block]], observed[block])


def _dense(operator: Operator, inputs: _Inputs, observed: Array) -> Iterator[_Slice]:
    x, weights, *rest = inputs
    units, depth = weights.shape
    x = x if operator.option("keep_num_dims") else x.reshape(-1, depth)
    if observed.shape == (*x.shape[:-1], units):
        for block in blocks(x.shape[:-1], max(units, depth), _COARSE_ELEMENTS):
            yield _Slice([x[block], weights, *rest], observed[block])


def _matrices(operator: Operator, inputs: _Inputs, observed: Array) -> Iterator[_Slice]:
    x, y = inputs
    adjoint, batches = operator.option("adj_x"), np.broadcast_shapes(x.shape[:-2], y.shape[:-2])
    x = x.swapaxes(-1, -2) if adjoint else x
    # A scale for each column goes by the number of its axis, so one matrix keeps its shape.
    is_shared = math.prod(y.shape[:-2]) == 1
    if observed.shape[:-1] != (*batches, x.shape[-2]):
        return
    x = np.broadcast_to(x, (*batches, *x.shape[-2:]))
    y = y if is_shared else np.broadcast_to(y, (*batches, *y.shape[-2:]))
    for block in blocks(x.shape[:-1], max(x.shape[-1], observed.shape[-1]), _COARSE_ELEMENTS):
        left = x[block].swapaxes(-1, -2) if adjoint else x[block]
        yield _Slice([left, y if is_shared else y[block[: len(batches)]]], observed[block])


def _reduced(_: Operator, inputs: _Inputs, observed: Array) -> Iterator[_Slice]:
    """Along the axes before the first that is reduced."""
    x, axes = inputs
    kept = min(int(axis) % x.ndim for axis in axes.flat)
    if kept and observed.shape[:kept] == x.shape[:kept]:
        for block in blocks(x.shape[:kept], math.prod(x.shape[kept:]), SLICE_ELEMENTS):
            yield _Slice([x[block], axes], observed[block])


def _bands(operator: Operator, inputs: _Inputs, observed: Array) -> Iterator[_Slice]:
    """Of an image. One that is shorter by whole strides is padded just as the image is."""
    x, *rest = inputs
    # Dynamic quantization takes one scale for the whole image.
    if rest and x.dtype.kind == "f" and rest[0].dtype.kind in "iu":
        return
    size = rest[0].shape[1] if rest else operator.option("filter_height")
    dilation = operator.option("dilation_h_factor") if rest else 1
    window = Window(size, operator.option("stride_h"), dilation, operator.option("padding"))
    if window.stride < 1 or observed.shape[:2] != (len(x), height := window.count(x.shape[1])):
        return
    margin = math.ceil(window.span / window.stride)
    rows = max(8 * margin, _COARSE_ELEMENTS * height // max(x.size, observed.size))
    for top in range(0, height, rows):
        bottom = min(height, top + rows)
        first, last = max(0, top - margin), min(height, bottom + margin)
        band = x[:, first * window.stride : x.shape[1] - (height - last) * window.stride]
        yield _Slice([band, *rest], observed[:, top:bottom], slice(top - first, bottom - first))


_SLICERS: dict[str, Callable[[Operator, _Inputs, Array], Iterator[_Slice]]] = {
    **dict.fromkeys(_ELEMENTWISE, _elementwise),
    **dict.fromkeys(_BY_ROWS, _by_rows),
    **dict.fromkeys(_REDUCING, _reduced),
    **dict.fromkeys(_WINDOWED, _bands),
    "FULLY_CONNECTED": _dense,
    "BATCH_MATMUL": _matrices,
}
