"""Operators that pick or place elements where an operand says, and those that find places."""

import numpy as np

from conformance.core.elements import Array, numpy_type
from conformance.numerics.evaluator.call import Call, Value
from conformance.numerics.evaluator.movement import elements, integers, zero_of
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import refuse_subnormals, stored
from conformance.numerics.evaluator.shapes import checked_shape, output_array
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined, is_float
from conformance.numerics.evaluator.unsettled import Unsettled


def _require_within(indices: Array, sizes: object) -> None:
    """numpy would count a negative index from the end."""
    if ((indices < 0) | (indices >= np.asarray(sizes))).any():
        raise Undefined("an index is out of range")


def _places(indices: Array, shape: tuple[int, ...]) -> tuple[Array, ...]:
    """An index for numpy, from rows that each give a place along the first axes."""
    _require_within(indices, shape[: indices.shape[-1]])
    return tuple(np.moveaxis(indices, -1, 0))


@meaning("SLICE", carry=Carry.MOVED)
def plain_slice(call: Call) -> Array:
    x, spans = elements(call), []
    for length, begin, size in zip(x.shape, integers(call[1]), integers(call[2]), strict=True):
        end = length if size == -1 else begin + size
        if not 0 <= begin <= end <= length:
            raise Undefined("the slice lies outside its input")
        spans.append(slice(begin, end))
    return x[(*spans, ...)]


@meaning("STRIDED_SLICE", carry=Carry.MOVED)
def strided_slice(call: Call) -> Array:
    """Python's indexing, with a bit in each mask for each part of the index."""
    bounds = zip(*(integers(call[position]) for position in (1, 2, 3)), strict=True)
    index: list[object] = []
    for part, (begin, end, stride) in enumerate(bounds):
        masks = ("ellipsis", "new_axis", "shrink_axis", "begin", "end")
        marked = {mask for mask in masks if call.option(f"{mask}_mask") >> part & 1}
        if call.option("offset"):
            if marked or begin < 0 or stride < 0:
                raise Uncovered("an offset is defined only for a plain slice forwards")
            end += begin
        if "ellipsis" in marked:
            index.append(...)
        elif "new_axis" in marked:
            index.append(np.newaxis)
        elif "shrink_axis" in marked:
            if "begin" in marked and (begin or stride < 0):
                raise Uncovered("TensorFlow and its kernels differ on a masked index")
            index.append(begin)
        else:
            first, last = None if "begin" in marked else begin, None if "end" in marked else end
            index.append(slice(first, last, stride))
    # With an ellipsis, a single element stays an array.
    return np.asarray(elements(call)[tuple(index if ... in index else [*index, ...])])


@meaning("GATHER", carry=Carry.MOVED)
def gather(call: Call) -> Array:
    x, indices = elements(call), call[1].data
    axis, batch_dims = call.option("axis") % x.ndim, call.option("batch_dims")
    batch_dims += indices.ndim if batch_dims < 0 else 0
    _require_within(indices, x.shape[axis])
    result = np.empty((*x.shape[:axis], *indices.shape[batch_dims:], *x.shape[axis + 1 :]), x.dtype)
    for batch in np.ndindex(*x.shape[:batch_dims]):
        result[batch] = np.take(x[batch], indices[batch], axis - batch_dims)
    return result


@meaning("GATHER_ND", carry=Carry.MOVED)
def gather_nd(call: Call) -> Array:
    x, indices = elements(call), call[1].data
    if not indices.shape[-1]:
        return np.broadcast_to(x, indices.shape[:-1] + x.shape)
    return np.asarray(x[(*_places(indices, x.shape), ...)])


@meaning("SCATTER_ND", carry=Carry.ENDS)
def scatter_nd(call: Call) -> Value:
    """Updates of one place are added up."""
    updates, shape = elements(call, 1), checked_shape(integers(call[2]))
    places = _places(call[0].data, tuple(shape))
    if zero_of(call.output):
        raise Uncovered("its kernel takes no account of a zero point")

    def added(terms: Array) -> Array:
        total = np.zeros(shape, terms.dtype)
        np.add.at(total, places, terms)
        return total

    if call.output.dtype == "bool":
        return added(updates)
    if not is_float(call.output.dtype):
        exact, wrapped = added(updates.astype(object)), added(updates)
        return Truth.exact(wrapped).unsettled_at(exact != wrapped, Unsettled.INTEGER_OVERFLOW)
    most = int(added(np.ones(updates.shape, np.int64)).max(initial=0))
    error = added(np.abs(call[1].real)) * call.roundings(max(most - 1, 0)) + most * call.floats.tiny
    return stored(call, added(call[1].real), error, "Each addition to a place is rounded.")


@meaning("SPARSE_TO_DENSE", carry=Carry.MOVED)
def sparse_to_dense(call: Call) -> Array:
    indices, shape = call[0].data, checked_shape(integers(call[1]))
    rows = indices if indices.ndim == 2 else indices.reshape(-1, 1)
    if len(np.unique(rows, axis=0)) < len(rows):
        raise Undefined("an index is repeated")
    dense = np.full(shape, elements(call, 3).item(), call[2].data.dtype)
    dense[_places(rows, dense.shape)] = elements(call, 2)
    return dense


@meaning("DYNAMIC_UPDATE_SLICE", carry=Carry.MOVED)
def dynamic_update_slice(call: Call) -> Array:
    """The start is moved as far as it takes for the update to fit."""
    result, update = elements(call).copy(), elements(call, 1)
    starts = np.clip(call[2].data, 0, np.subtract(result.shape, update.shape, dtype=int))
    spans = zip(starts, update.shape, strict=True)
    result[tuple(slice(start, start + size) for start, size in spans)] = update
    return result


@meaning("SELECT", carry=Carry.MOVED)
def select(call: Call) -> Array:
    """A condition of one axis picks whole rows."""
    condition, chosen = call[0].data, elements(call, 1)
    by_row = condition.reshape(condition.shape + (1,) * (chosen.ndim - condition.ndim))
    return np.where(by_row, chosen, elements(call, 2))


@meaning("SELECT_V2", carry=Carry.MOVED)
def select_v2(call: Call) -> Array:
    return np.where(call[0].data, elements(call, 1), elements(call, 2))


@meaning("WHERE", carry=Carry.NEVER)
def where(call: Call) -> Array:
    refuse_subnormals(call, call[0].data)
    return output_array(call, np.argwhere(call[0].data != zero_of(call[0].tensor)))


@meaning("UNIQUE", carry=Carry.NEVER)
def unique(call: Call) -> list[Array]:
    """The distinct elements in the order in which they first appear, and each input's place."""
    x = _ordered(call)
    _, firsts, sorted_places = np.unique(x, return_index=True, return_inverse=True)
    places = np.argsort(np.argsort(firsts))[sorted_places]
    return [x[np.sort(firsts)], places.astype(numpy_type(call.operator.outputs[1].dtype))]


@meaning("TOPK_V2", carry=Carry.NEVER)
def top_k(call: Call) -> list[Array]:
    """Of equal elements, the first comes first."""
    x, k = _ordered(call), call[1].data.item()
    if k not in range(x.shape[-1] + 1):
        raise Undefined("it asks for more elements than there are")
    rising_from_end = np.argsort(x[..., ::-1], kind="stable")
    places = (x.shape[-1] - 1 - rising_from_end[..., ::-1])[..., :k]
    index_type = numpy_type(call.operator.outputs[1].dtype)
    return [np.take_along_axis(x, places, -1), places.astype(index_type)]


def _ordered(call: Call) -> Array:
    x = call[0].data
    refuse_subnormals(call, x)
    if (x != x).any():
        raise Uncovered("NaN has no place in an order")
    return x
