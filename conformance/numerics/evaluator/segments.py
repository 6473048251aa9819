"""Operators that look rows up, or combine them, by their ids."""

from functools import partial

import numpy as np

from conformance.core.closeness import widened
from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, Value, is_quantized
from conformance.numerics.evaluator.long_sums import Index, LongSum
from conformance.numerics.evaluator.reductions import finite_sizes, multiplied
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import (
    counted,
    require_same_quantization,
    selected,
    stored,
)
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined, limits
from conformance.numerics.evaluator.unsettled import Unsettled


class _Segments:
    """Which rows of the data go to which row of the output. A negative id drops its row."""

    def __init__(self, call: Call) -> None:
        self._ids = call[1].data
        if call[0].quantized:
            raise Uncovered("no kernel combines quantized segments")
        if call.operator.name != "SEGMENT_SUM":
            self._count = call[2].data.item()
        elif (np.diff(self._ids, prepend=0) < 0).any():
            raise Undefined("its ids are negative or not sorted")
        else:
            self._count = self._ids.max(initial=-1) + 1
        self.longest = int(np.bincount(self._ids[self._ids >= 0]).max(initial=0))

    def combine(self, function: np.ufunc, data: Array, start: float) -> Array:
        combined = np.full((self._count, *data.shape[self._ids.ndim :]), start, data.dtype)
        kept = self._ids >= 0
        function.at(combined, self._ids[kept], data[kept])
        return combined

    def terms(self, data: Array, at: Index) -> Array:
        rows = np.moveaxis(data.reshape(self._ids.size, *data.shape[self._ids.ndim :]), 0, -1)
        return np.where(self._ids.reshape(-1) == at[0][:, None], rows[at[1:]], 0)


@meaning("SEGMENT_SUM", "UNSORTED_SEGMENT_SUM")
def _segment_sum(call: Call) -> Truth:
    x, segments = call[0], _Segments(call)
    magnitudes = segments.combine(np.add, finite_sizes(x), 0)
    if x.whole:
        return counted(call.output, segments.combine(np.add, x.data, 0), magnitudes)
    error = call.precision.sum_error(segments.longest, magnitudes)
    real = segments.combine(np.add, x.real, 0)
    long_sum = LongSum(call.precision, segments.longest, partial(segments.terms, x.real))
    why = call.precision.why_summed(segments.longest)
    truth = stored(call, real, error, why, long_sum=long_sum)
    return truth.unsettled_at(np.isinf(error), Unsettled.OVERFLOW)


@meaning("UNSORTED_SEGMENT_PROD", carry=Carry.OWN)
def _segment_product(call: Call) -> Truth:
    segments = _Segments(call)
    return multiplied(call, partial(segments.combine, np.multiply, start=1), segments.longest)


@meaning("UNSORTED_SEGMENT_MAX", "UNSORTED_SEGMENT_MIN")
def _segment_extreme(call: Call) -> Value:
    """An empty segment holds the type's lowest or highest finite number."""
    x, largest = call[0], call.operator.name.endswith("MAX")
    function, start = np.maximum if largest else np.minimum, limits(x.dtype)[0 if largest else 1]
    if x.whole:
        return _Segments(call).combine(function, x.data, start)
    return selected(call, _Segments(call).combine(function, x.real, start), "NONE")


@meaning("EMBEDDING_LOOKUP", carry=Carry.MOVED)
def _embedding_lookup(call: Call) -> Value:
    ids, table = call[0].data, call[1]
    if (ids < 0).any():
        raise Undefined("an id is negative")
    rows = table.data[ids]
    if table.dtype == call.output.dtype:
        if is_quantized(call.output):
            require_same_quantization(call.output, table)
        return np.asarray(rows)
    quantization = table.tensor.quantization
    if not quantization or quantization.axis != 0 or any(quantization.zero_points):
        raise Uncovered("its table is not symmetric with a scale for each row, or one for all")
    scales = np.broadcast_to(widened(np.array(quantization.scales, np.float32)), len(table.data))
    real = rows * scales[ids].reshape(*ids.shape, *[1] * (table.data.ndim - 1))
    return stored(call, real, call.roundings(1) * np.abs(real), "Scaling a row rounds it once.")
