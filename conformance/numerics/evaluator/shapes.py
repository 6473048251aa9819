"""Operators that change or report a shape, and those that fill one."""

import math

import numpy as np

from conformance.core import limits
from conformance.core.elements import Array, buffer_type, numpy_type
from conformance.numerics.evaluator.call import Call, Value
from conformance.numerics.evaluator.movement import elements, integers, zero_of
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Uncovered, Undefined, is_float


def output_array(call: Call, values: object) -> Array:
    return np.array(values, numpy_type(buffer_type(call.output.dtype)))


def checked_shape(sizes: list[int]) -> list[int]:
    """For a shape that an operand's values give, which may be any size."""
    if math.prod(sizes) > limits.TENSOR_BYTES:
        raise Uncovered(f"its output is past the limit of {limits.TENSOR_BYTES:,} bytes")
    return sizes


@meaning("RESHAPE", carry=Carry.MOVED)
def reshape(call: Call) -> Array:
    x, given = elements(call), call.optional(1)
    if given and given.data.ndim == 1 and given.dtype == "int32":
        return x.reshape(integers(given))
    shape = list(call.option("new_shape") or ())
    # Old converters could not write an empty list.
    return x.reshape([] if shape == [0] and x.size else shape)


@meaning("SQUEEZE", carry=Carry.MOVED)
def squeeze(call: Call) -> Array:
    x = elements(call)
    axes = {axis % x.ndim for axis in call.option("squeeze_dims") or ()}
    return x.squeeze(tuple(axes)) if axes else x.squeeze()


@meaning("EXPAND_DIMS", carry=Carry.MOVED)
def expand_dims(call: Call) -> Array:
    return np.expand_dims(elements(call), call[1].data.item())


@meaning("BROADCAST_TO", carry=Carry.MOVED)
def broadcast_to(call: Call) -> Array:
    return np.broadcast_to(elements(call), checked_shape(integers(call[1])))


@meaning("DENSIFY", carry=Carry.MOVED)
def densify(call: Call) -> Array:
    """The model's reader has already put in the zeros."""
    return elements(call)


@meaning("BITCAST", carry=Carry.NEVER)
def bitcast(call: Call) -> Array:
    """A wider type takes the last axis for its bytes, and a narrower one adds an axis."""
    x, target = call[0].data, numpy_type(call.output.dtype)
    shape = list(x.shape)
    if target.itemsize < x.itemsize:
        shape.append(x.itemsize // target.itemsize)
    elif target.itemsize > x.itemsize:
        shape.pop()
    return np.frombuffer(x.tobytes(), target).reshape(shape)


@meaning("SHAPE", carry=Carry.OWN)
def shape_of(call: Call) -> Array:
    return output_array(call, call[0].shape)


@meaning("RANK", carry=Carry.OWN)
def rank(call: Call) -> Array:
    return output_array(call, len(call[0].shape))


@meaning("BROADCAST_ARGS", carry=Carry.NEVER)
def broadcast_args(call: Call) -> Array:
    return output_array(call, np.broadcast_shapes(integers(call[0]), integers(call[1])))


@meaning("ZEROS_LIKE", carry=Carry.OWN)
def zeros_like(call: Call) -> Array:
    return np.full_like(call[0].data, zero_of(call.output))


@meaning("FILL", carry=Carry.MOVED)
def fill(call: Call) -> Array:
    return np.broadcast_to(elements(call, 1).reshape(()), checked_shape(integers(call[0])))


@meaning("ONE_HOT", carry=Carry.MOVED)
def one_hot(call: Call) -> Array:
    """An index that is out of range turns nothing on."""
    indices, depth = call[0].data, call[1].data.item()
    checked_shape([indices.size, depth])
    on, off = (elements(call, position).reshape(()) for position in (2, 3))
    rows = np.where(indices[..., np.newaxis] == np.arange(depth), on, off)
    return np.moveaxis(rows, -1, call.option("axis"))


@meaning("RANGE", carry=Carry.NEVER)
def range_of(call: Call) -> Value:
    start, limit, delta = (call[position].data.item() for position in range(3))
    span = (limit - start) / delta
    if not 0 <= span <= limits.TENSOR_BYTES:
        raise Undefined("its step does not lead to its limit")
    if not is_float(call.output.dtype):
        return np.arange(start, limit, delta, call[0].data.dtype)
    # TensorFlow counts in the type of the operands, so that 0 to 0.3 by 0.1 has three steps.
    count = math.ceil(np.float32(np.float32(limit - start) / np.float32(delta)))
    values = start + np.arange(count) * delta
    largest = np.maximum(abs(start), np.abs(values))
    why = "A kernel may add the step again and again, and round each sum."
    return stored(call, values, largest * call.roundings(count + 1), why)
