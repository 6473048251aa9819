"""Operators that pick or place elements where an operand says, and those that find places."""

import math

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Quantization, Tensor
from conformance.numerics.evaluator.precision import FLOAT32
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER
from conformance.numerics.recipes.movement import INDEX_TYPES, NUMBERS
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import Shape

_GATHER_INDEX_TYPES = (*INDEX_TYPES, "int32", "int16")


@recipe("SLICE", NUMBERS, "uint32", "bool", "string")
def _slice(draw: Draw) -> None:
    x = draw.operand("input", draw.shape(empty=False))
    least = 0 if draw.shapes == "empty" else 1
    begins = [draw.number(0, length - least) for length in x.shape]
    sizes = [
        -1 if draw.flag(one_in=4) else draw.number(least, length - begin)
        for begin, length in zip(begins, x.shape, strict=True)
    ]
    dtype = [draw.one_of(INDEX_TYPES)]
    inputs = [x, draw.parameter("begin", begins, dtype), draw.parameter("size", sizes, dtype)]
    draw.apply(inputs, [draw.like(x)])


@recipe("STRIDED_SLICE", NUMBERS, "uint32", "bool", "string")
def _strided_slice(draw: Draw) -> None:
    x = draw.operand("input", draw.shape(empty=False))
    # XNNPACK takes only the slices that have no stride, and neither drop nor add an axis.
    plain = not draw.flag()
    parts = [_index_part(draw, length, plain) for length in x.shape]
    if not plain and draw.flag(one_in=4):
        start = draw.number(0, len(parts))
        parts[start : draw.number(start, len(parts))] = [((0, 0, 1), {"ellipsis"})]
    if not plain and draw.flag(one_in=4):
        parts.insert(draw.number(0, len(parts)), ((0, 0, 1), {"new_axis"}))
    masks = {
        f"{mask}_mask": sum(1 << at for at, (_, marks) in enumerate(parts) if mask in marks)
        for mask in ("begin", "end", "shrink_axis", "ellipsis", "new_axis")
    }
    constant, columns = not draw.flag(one_in=5), np.array([part[0] for part in parts], np.int32).T
    named = zip(("begin", "end", "strides"), columns, strict=True)
    bounds = [draw.given(name, column, constant=constant) for name, column in named]
    draw.apply([x, *bounds], [draw.like(x)], **masks)


def _index_part(draw: Draw, length: int, plain: bool) -> tuple[tuple[int, int, int], set[str]]:
    """The begin, end and stride along one axis, and the masks that mark it."""
    stride = 1 if plain else draw.one_of((1, 1, 2, 3, -1, -2))
    begin = draw.number(0, length - 1)
    end = draw.number(begin + 1, length) if stride > 0 else draw.number(-1, begin - 1)
    if draw.shapes == "empty" and draw.flag():
        end = begin
    # Before the first element there is only the place that counts from the end.
    if end < 0 or (end < length and draw.flag(one_in=4)):
        end -= length
    elif end == length and draw.flag(one_in=4):
        end = draw.one_of((length + 3, 2**31 - 1))
    begin -= length if draw.flag(one_in=4) else 0
    if not plain and stride == 1 and draw.flag(one_in=4):
        return (begin, begin + 1, 1), {"shrink_axis"}
    return (begin, end, stride), {mask for mask in ("begin", "end") if draw.flag(one_in=4)}


def _picked(draw: Draw) -> Shape:
    return tuple(draw.batch() for _ in range(draw.one_of((1, 0, 2))))


def _table_and_indices(draw: Draw, shape: Shape, indices: Array) -> list[Tensor]:
    constant = draw.one_of(("", "indices", "input"))
    typed = indices.astype(draw.one_of(_GATHER_INDEX_TYPES))
    x = draw.operand("input", shape, constant=constant == "input")
    return [x, draw.given("indices", typed, constant=constant == "indices")]


def _places(draw: Draw, picked: Shape, sizes: Shape) -> Array:
    """Rows that each give a place along axes of these sizes."""
    places = draw.integers((*picked, len(sizes)), 0, math.lcm(*sizes) - 1)
    return np.asarray(places % np.array(sizes))


@recipe("GATHER", NUMBERS, "bool", "string")
def _gather(draw: Draw) -> None:
    shape = draw.shape((1,) if draw.dtype == "string" else (1, 2, 3, 4, 5), 100, empty=False)
    axis, picked = draw.axis(len(shape)), _picked(draw)
    batch_dims = draw.number(0, axis % len(shape))
    indices = draw.integers(shape[:batch_dims] + picked, 0, shape[axis] - 1)
    inputs = _table_and_indices(draw, shape, indices)
    if picked and draw.flag(one_in=4):
        batch_dims = -len(picked)
    draw.apply(inputs, [draw.like(inputs[0])], axis=axis, batch_dims=batch_dims)


@recipe("GATHER_ND", NUMBERS, "bool", "string")
def _gather_nd(draw: Draw) -> None:
    shape = draw.shape(limit=100, empty=False)
    indices = _places(draw, _picked(draw), shape[: draw.number(1, len(shape))])
    inputs = _table_and_indices(draw, shape, indices)
    draw.apply(inputs, [draw.like(inputs[0])])


@recipe("SCATTER_ND", FLOAT, INTEGER, "bool")
def _scatter_nd(draw: Draw) -> None:
    shape, picked = draw.shape(limit=100, empty=False), _picked(draw) or (1,)
    depth = draw.number(1, len(shape))
    indices = draw.parameter("indices", _places(draw, picked, shape[:depth]))
    updates = draw.operand("updates", picked + shape[depth:])
    draw.apply([indices, updates, draw.parameter("shape", shape)], [draw.like(updates)])


@recipe("SPARSE_TO_DENSE", FLOAT, INTEGER, "int8", "uint8")
def _sparse_to_dense(draw: Draw) -> None:
    shape = draw.shape((1, 2, 3, 4), limit=100, empty=False)
    rows = np.unique(_places(draw, (draw.number(1, 6),), shape), axis=0)
    dtype = [draw.one_of(INDEX_TYPES)]
    listed = rows[:, 0] if len(shape) == 1 and draw.flag() else rows
    places = [draw.parameter("indices", listed, dtype), draw.parameter("shape", shape, dtype)]
    values = draw.operand("values", () if draw.flag(one_in=4) else (len(rows),))
    default = draw.operand("default", (), like=values, constant=not draw.flag())
    draw.apply([*places, values, default], [draw.like(values)])


@recipe("DYNAMIC_UPDATE_SLICE", FLOAT, INTEGER, "int8", "int16", "bool")
def _dynamic_update_slice(draw: Draw) -> None:
    x = draw.operand("input", draw.shape(limit=200, empty=False))
    least = 0 if draw.shapes == "empty" else 1
    update = draw.operand("update", tuple(draw.number(least, size) for size in x.shape), like=x)
    starts = draw.parameter(
        "starts", [draw.number(0, size + 1) - 1 for size in x.shape], INDEX_TYPES
    )
    draw.apply([x, update, starts], [draw.like(x)])


@recipe("SELECT SELECT_V2", NUMBERS, "uint32", "bool")
def _select(draw: Draw) -> None:
    shape = draw.shape((1, 2, 0, 3, 4, 5))
    if draw.operator == "SELECT":
        shapes = [draw.one_of((shape, shape, shape[:1], ())), shape, shape]
    else:
        shapes = [draw.broadcast_from(shape) if draw.flag() else shape for _ in range(3)]
    condition = draw.given("condition", draw.elements(shapes[0], "bool"))
    chosen = draw.operand("then", shapes[1], constant=draw.flag(one_in=4))
    other = draw.operand("else", shapes[2], like=chosen, constant=draw.flag(one_in=4))
    draw.apply([condition, chosen, other], [draw.like(chosen)])


def _comparable(draw: Draw, shape: Shape) -> Tensor:
    """With ties and zeros, and nothing that has no place in an order."""
    elements = draw.elements(shape)
    if draw.dtype == "float32":
        elements = np.where(np.abs(elements) >= FLOAT32.tiny, elements, np.float32(0))
    elements = np.where(draw.integers(shape, 0, 2) == 0, np.zeros((), elements.dtype), elements)
    quantization = Quantization.per_tensor(draw.scale()) if draw.quantized else None
    return draw.given("input", elements, quantization)


@recipe("WHERE", FLOAT, INTEGER, "int8", "uint8", "uint32", "bool")
def _where(draw: Draw) -> None:
    draw.apply([_comparable(draw, draw.shape(limit=100))], [draw.result("int64")])


@recipe("UNIQUE", NUMBERS)
def _unique(draw: Draw) -> None:
    x, dtype = _comparable(draw, draw.shape((1,), limit=100)), draw.one_of(INDEX_TYPES)
    outputs = [draw.like(x), draw.result(dtype, name="places")]
    draw.apply([x], outputs, idx_out_type=dtype.upper())


@recipe("TOPK_V2", NUMBERS)
def _top_k(draw: Draw) -> None:
    x = _comparable(draw, draw.shape(empty=False))
    k = 0 if draw.shapes == "empty" else draw.number(1, min(x.shape[-1], 100))
    outputs = [draw.like(x), draw.result("int32", name="places")]
    draw.apply([x, draw.parameter("k", k)], outputs)
