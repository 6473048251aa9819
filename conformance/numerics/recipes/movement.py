"""Operators that rearrange elements by position."""

import math

import numpy as np

from conformance.core.models import Tensor
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER, QUANTIZED
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import SIZES, Shape

NUMBERS = (*FLOAT, *QUANTIZED, *INTEGER)
INDEX_TYPES = ("int32", "int32", "int64")

_EIGHT_BITS = ("int8", "uint8")


def with_size(shape: Shape, axis: int, size: int) -> Shape:
    sizes = list(shape)
    sizes[axis] = size
    return tuple(sizes)


def _parts_of(draw: Draw, x: Tensor, count: int) -> list[Tensor]:
    return [draw.like(x, f"output{number}") for number in range(count)]


@recipe("CONCATENATION", NUMBERS, "uint32", "bool")
def _concatenation(draw: Draw) -> None:
    shape = draw.shape(limit=100)
    first, axis = draw.operand("input0", shape), draw.axis(len(shape))
    # Only in uint8 may the parts be quantized differently.
    like = None if draw.dtype == "uint8" and draw.flag() else first
    parts = [first]
    for number in range(1, draw.one_of((2, 2, 1, 3, 4, 5, 6))):
        size = 0 if draw.shapes == "empty" and draw.flag() else draw.one_of(SIZES[:-3])
        part = with_size(shape, axis, size)
        parts.append(draw.operand(f"input{number}", part, like=like, constant=draw.flag(4)))
    draw.apply(parts, [draw.like(first)], axis=axis)


@recipe("PACK", NUMBERS, "uint32")
def _pack(draw: Draw) -> None:
    shape, count = draw.shape((0, 1, 2, 3, 5), limit=100), draw.one_of((2, 1, 3, 5))
    parts = [draw.operand("input0", shape)]
    for number in range(1, count):
        parts.append(draw.operand(f"input{number}", shape, like=parts[0], constant=draw.flag(4)))
    draw.apply(parts, [draw.like(parts[0])], axis=draw.axis(len(shape) + 1), values_count=count)


@recipe("UNPACK", FLOAT, QUANTIZED, "int32", "bool")
def _unpack(draw: Draw) -> None:
    shape, count = draw.shape(limit=100), draw.one_of((2, 1, 3, 5))
    axis = draw.axis(len(shape))
    x = draw.operand("input", with_size(shape, axis, count))
    draw.apply([x], _parts_of(draw, x, count), axis=axis, num=count)


@recipe("SPLIT", NUMBERS)
def _split(draw: Draw) -> None:
    shape, count = draw.shape(limit=100), draw.one_of((2, 1, 3, 4, 5))
    axis = draw.axis(len(shape))
    x = draw.operand("input", with_size(shape, axis, shape[axis] * count))
    draw.apply([draw.parameter("axis", axis), x], _parts_of(draw, x, count), num_splits=count)


@recipe("SPLIT_V", NUMBERS)
def _split_v(draw: Draw) -> None:
    shape, count = draw.shape(limit=100), draw.one_of((2, 1, 3, 4, 5))
    axis = draw.axis(len(shape))
    sizes = [draw.number(0 if draw.shapes == "empty" else 1, 4) for _ in range(count)]
    x = draw.operand("input", with_size(shape, axis, sum(sizes)))
    if draw.flag(one_in=3):
        sizes[draw.number(0, count - 1)] = -1
    inputs = [x, draw.parameter("sizes", sizes, INDEX_TYPES), draw.parameter("axis", axis)]
    draw.apply(inputs, _parts_of(draw, x, count), num_splits=count)


@recipe("PAD PADV2", NUMBERS, "bool")
def _pad(draw: Draw) -> None:
    x = draw.operand("input", draw.shape(limit=40))
    amounts = (0, 0, 0, 1, 1, 2) if len(x.shape) <= 5 else (0, 0, 0, 0, 1)
    paddings = [(draw.one_of(amounts), draw.one_of(amounts)) for _ in x.shape]
    inputs = [x, draw.parameter("paddings", paddings, INDEX_TYPES)]
    if draw.operator == "PADV2":
        inputs.append(draw.operand("value", (), like=x, constant=not draw.flag()))
    draw.apply(inputs, [draw.like(x)])


@recipe("MIRROR_PAD", NUMBERS)
def _mirror_pad(draw: Draw) -> None:
    x = draw.operand("input", draw.shape(limit=40, empty=False))
    reflect = draw.flag()
    limits = [min(2 if len(x.shape) <= 4 else 1, size - reflect) for size in x.shape]
    paddings = [(draw.number(0, limit), draw.number(0, limit)) for limit in limits]
    inputs = [x, draw.parameter("paddings", paddings, INDEX_TYPES)]
    draw.apply(inputs, [draw.like(x)], mode="REFLECT" if reflect else "SYMMETRIC")


@recipe("DILATE", FLOAT, INTEGER)
def _dilate(draw: Draw) -> None:
    x = draw.operand("input", draw.shape((1, 2, 3, 4), limit=40, empty=False))
    steps = draw.parameter("dilations", [draw.one_of((1, 2, 1, 3)) for _ in x.shape])
    draw.apply([x, steps, draw.operand("value", (), constant=not draw.flag())], [draw.like(x)])


@recipe("STABLEHLO_PAD", FLOAT, INTEGER)
def _stablehlo_pad(draw: Draw) -> None:
    x = draw.operand("input", draw.shape((1, 2, 3, 4), limit=40, empty=False))
    # Whatever the edges cut off, an element is left.
    lows = np.array([draw.one_of((0, 1, 2, -1 if size > 2 else 0)) for size in x.shape], np.int64)
    highs = np.array([draw.one_of((0, 1, 2, -1 if size > 1 else 0)) for size in x.shape], np.int64)
    gaps = np.array([draw.one_of((0, 0, 1, 2)) for _ in x.shape], np.int64)
    inputs = [x, draw.operand("value", (), constant=not draw.flag())]
    draw.apply(
        inputs,
        [draw.like(x)],
        edge_padding_low=lows,
        edge_padding_high=highs,
        interior_padding=gaps,
    )


@recipe("TRANSPOSE", NUMBERS, "bool")
def _transpose(draw: Draw) -> None:
    x = draw.operand("input", draw.shape((1, 2, 2, 3, 3, 4, 4, 5, 6)))
    rank = len(x.shape)
    left = list(range(rank))
    order = [left.pop(draw.number(0, len(left) - 1)) for _ in range(rank)]
    if draw.flag(one_in=5):
        order = [axis - rank if draw.flag() else axis for axis in order]
    draw.apply([x, draw.parameter("perm", order)], [draw.like(x)])


@recipe("TILE", FLOAT, _EIGHT_BITS, INTEGER, "bool", "string")
def _tile(draw: Draw) -> None:
    x = draw.operand("input", draw.shape(limit=30))
    counts = (1, 1, 2, 3) if len(x.shape) <= 4 else (1, 1, 1, 2)
    multiples = [draw.one_of((*counts, 0) if draw.shapes == "empty" else counts) for _ in x.shape]
    draw.apply([x, draw.parameter("multiples", multiples, INDEX_TYPES)], [draw.like(x)])


@recipe("REVERSE_V2", NUMBERS, "bool")
def _reverse(draw: Draw) -> None:
    """The kernel takes only axes that follow one another."""
    x = draw.operand("input", draw.shape())
    rank = len(x.shape)
    first = draw.number(0, rank - 1)
    axes = range(first, draw.number(first, rank - 1) + 1)
    listed = [axis - rank if draw.flag(one_in=4) else axis for axis in axes]
    draw.apply([x, draw.parameter("axes", listed[:: draw.one_of((1, -1))])], [draw.like(x)])


@recipe("REVERSE_SEQUENCE", FLOAT, INTEGER, "uint8", "int16")
def _reverse_sequence(draw: Draw) -> None:
    x = draw.operand("input", draw.shape((2, 3, 4, 5), limit=100))
    axes = list(range(len(x.shape)))
    batch, sequence = (axes.pop(draw.number(0, len(axes) - 1)) for _ in range(2))
    lengths = draw.integers((x.shape[batch],), 0, x.shape[sequence])
    inputs = [x, draw.parameter("lengths", lengths, INDEX_TYPES)]
    draw.apply(inputs, [draw.like(x)], batch_dim=batch, seq_dim=sequence)


@recipe("DEPTH_TO_SPACE SPACE_TO_DEPTH", FLOAT, _EIGHT_BITS, INTEGER)
def _blocks_and_depth(draw: Draw) -> None:
    block = draw.one_of((2, 1, 3, 4))
    grown = (1, 1, 1, block**2) if draw.operator == "DEPTH_TO_SPACE" else (1, block, block, 1)
    shape = np.multiply(draw.shape((4,), limit=40), grown).tolist()
    x = draw.operand("input", tuple(shape))
    draw.apply([x], [draw.like(x)], block_size=block)


@recipe("SPACE_TO_BATCH_ND BATCH_TO_SPACE_ND", NUMBERS)
def _blocks_and_batches(draw: Draw) -> None:
    batch, *counts, depth = draw.shape((4, 3), limit=40, empty=False)
    blocks = [draw.one_of((2, 1, 3)) for _ in counts]
    margins, inner = [], []
    for whole in np.multiply(counts, blocks).tolist():
        before = draw.number(0, min(2, whole - 1))
        after = draw.number(0, min(2, whole - 1 - before))
        margins.append((before, after))
        inner.append(whole - before - after)
    if draw.operator == "SPACE_TO_BATCH_ND":
        x = draw.operand("input", (batch, *inner, depth))
    else:
        x = draw.operand("input", (batch * math.prod(blocks), *counts, depth))
    inputs = [x, draw.parameter("block_shape", blocks), draw.parameter("margins", margins)]
    draw.apply(inputs, [draw.like(x)])


@recipe("MATRIX_DIAG", FLOAT, INTEGER)
def _matrix_diag(draw: Draw) -> None:
    x = draw.operand("diagonal", draw.shape(limit=20))
    draw.apply([x], [draw.like(x)])


@recipe("MATRIX_SET_DIAG", NUMBERS)
def _matrix_set_diag(draw: Draw) -> None:
    shape = draw.shape((2, 3, 4, 5), limit=100)
    x = draw.operand("input", shape)
    diagonal = draw.operand("diagonal", (*shape[:-2], min(shape[-2:])), like=x)
    draw.apply([x, diagonal], [draw.like(x)])
