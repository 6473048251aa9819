"""Operators that change or report a shape, and those that fill one."""

import math

import numpy as np

from conformance.core.models import Sparsity
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER
from conformance.numerics.recipes.movement import INDEX_TYPES, NUMBERS
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import Shape

_ANY_RANK = (1, 2, 0, 3, 4, 5)


def _any_shape(draw: Draw, limit: int = 200) -> Shape:
    """Google's wheels cannot be given a string of no dimensions."""
    return draw.shape((1, 2, 3, 5) if draw.dtype == "string" else _ANY_RANK, limit)


@recipe("RESHAPE", NUMBERS, "bool", "string")
def _reshape(draw: Draw) -> None:
    x = draw.operand("input", _any_shape(draw))
    sizes = list(x.shape[:: draw.one_of((-1, 1))])
    start = draw.number(0, len(sizes))
    end = draw.number(start, len(sizes))
    sizes[start:end] = [math.prod(sizes[start:end])]
    if all(sizes) and draw.flag():
        sizes[draw.number(0, len(sizes) - 1)] = -1
    if all(sizes) and draw.flag(one_in=5):
        draw.apply([x], [draw.like(x)], new_shape=sizes)
    else:
        draw.apply([x, draw.parameter("shape", sizes)], [draw.like(x)])


@recipe("SQUEEZE", NUMBERS, "bool", "string")
def _squeeze(draw: Draw) -> None:
    shape = draw.shape(limit=200)
    ones = [axis for axis, size in enumerate(shape) if size == 1]
    axes = [axis - len(shape) if draw.flag(one_in=3) else axis for axis in ones if draw.flag()]
    x = draw.operand("input", shape)
    draw.apply([x], [draw.like(x)], squeeze_dims=axes)


@recipe("EXPAND_DIMS", NUMBERS, "bool", "string")
def _expand_dims(draw: Draw) -> None:
    x = draw.operand("input", _any_shape(draw))
    axis = draw.parameter("axis", draw.axis(len(x.shape) + 1), INDEX_TYPES)
    draw.apply([x, axis], [draw.like(x)])


@recipe("SHAPE", FLOAT, "int8", "int32", "bool")
def _shape(draw: Draw) -> None:
    x, dtype = draw.operand("input", draw.shape()), draw.one_of(INTEGER)
    draw.apply([x], [draw.result(dtype)], out_type=dtype.upper())


@recipe("RANK", FLOAT, "int8", "int32", "bool")
def _rank(draw: Draw) -> None:
    draw.apply([draw.operand("input", _any_shape(draw))], [draw.result("int32")])


@recipe("ZEROS_LIKE", FLOAT, INTEGER)
def _zeros_like(draw: Draw) -> None:
    x = draw.operand("input", _any_shape(draw))
    draw.apply([x], [draw.like(x)])


@recipe("FILL", FLOAT, INTEGER, "int8", "int16", "bool", "string")
def _fill(draw: Draw) -> None:
    dims = draw.parameter("dims", draw.shape(), INDEX_TYPES)
    value = draw.operand("value", (), constant=draw.dtype == "string" or draw.flag())
    draw.apply([dims, value], [draw.like(value)])


@recipe("BROADCAST_TO", NUMBERS, "bool")
def _broadcast_to(draw: Draw) -> None:
    shape = draw.shape()
    x = draw.operand("input", draw.broadcast_from(shape))
    draw.apply([x, draw.parameter("shape", shape, INDEX_TYPES)], [draw.like(x)])


@recipe("BROADCAST_ARGS", INTEGER)
def _broadcast_args(draw: Draw) -> None:
    shape = draw.shape()
    first = draw.given("first", np.array(draw.broadcast_from(shape) or (1,), draw.dtype))
    second = draw.parameter("second", draw.broadcast_from(shape) or (1,), [draw.dtype])
    draw.apply([first, second], [draw.like(first)])


@recipe("RANGE", FLOAT, INTEGER)
def _range(draw: Draw) -> None:
    """The limit lies between two steps of floats, so that rounding does not decide their number."""
    count, sign = 0 if draw.shapes == "empty" else draw.width(), draw.one_of((1, -1))
    if draw.dtype == "float32":
        start, delta = draw.one_of((0, 0.3, -7.25, 100)), sign * draw.one_of((1, 0.1, 0.5, 3.7))
        limit = start + max(count - 0.5, 0) * delta
    else:
        far = 2**30 if draw.dtype == "int32" else 2**62
        start, delta = draw.one_of((0, 5, -7, far, -far)), sign * draw.one_of((1, 2, 7))
        limit = start + count * delta - (sign * draw.number(0, abs(delta) - 1) if count else 0)
    named = {"start": start, "limit": limit, "delta": delta}
    inputs = [draw.parameter(name, number, [draw.dtype]) for name, number in named.items()]
    draw.apply(inputs, [draw.result(draw.dtype)])


@recipe("ONE_HOT", FLOAT, INTEGER, "int8", "uint8", "bool")
def _one_hot(draw: Draw) -> None:
    shape, depth = draw.shape(_ANY_RANK, limit=40), draw.one_of((3, 1, 2, 9, 17))
    places = draw.integers(shape, -1, depth).astype(draw.one_of(INDEX_TYPES))
    indices, on = draw.given("indices", places), draw.operand("on", (), constant=not draw.flag())
    off = draw.given("off", np.zeros((), on.dtype), on.quantization, constant=not draw.flag())
    inputs = [indices, draw.parameter("depth", depth), on, off]
    draw.apply(inputs, [draw.like(on)], axis=draw.number(-1, len(shape)))


@recipe("BITCAST", FLOAT, INTEGER)
def _bitcast(draw: Draw) -> None:
    target = np.dtype(draw.one_of(("int32", "uint32", "uint8", "int16", "int64")))
    ratio = target.itemsize // np.dtype(draw.dtype).itemsize
    shape = draw.shape(limit=100)
    x = draw.operand("input", (*shape, ratio) if ratio > 1 else shape)
    draw.apply([x], [draw.result(target.name)])


@recipe("DENSIFY", FLOAT)
def _densify(draw: Draw) -> None:
    """The dense weights are added to the input, as XNNPACK folds them into what uses them."""
    block = draw.one_of(((1, 1), (1, 4), (2, 2), (4, 1)))
    counts = draw.number(1, 4), draw.number(1, 4)
    shape = (counts[0] * block[0], counts[1] * block[1])
    kept = np.kron(draw.integers(counts, 0, 2) == 1, np.ones(block, bool))
    kept[0, 0] = True
    weights = np.where(kept, draw.ordinary_floats(shape, 1, 9), np.float32(0))
    sparse = draw.given("sparse", weights, constant=True)
    blocked = [axis for axis, size in enumerate(block) if size > 1]
    compressed = [draw.flag(one_in=4), True, *(False for _ in blocked)]
    sizes = [block[axis] for axis in blocked]
    sparse.sparsity = Sparsity(tuple(range(len(compressed))), compressed, blocked, sizes)
    dense = draw.graph.tensor("dense", "float32", ())
    draw.apply([sparse], [dense])
    draw.apply([draw.operand("input", shape), dense], [draw.result("float32")], "ADD")
