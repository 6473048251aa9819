"""Operators that only move elements, or change a shape."""

import math
from collections.abc import Sequence

from conformance.numerics.graphs.draft import FREE, Dims, Draft, Node, replaced
from conformance.numerics.graphs.moves import BYTES, FLOAT, move


def transposed(d: Draft, x: Node, order: Sequence[int]) -> Node:
    return d.add("TRANSPOSE", x, d.ints(order), dims=tuple(x.dims[axis] for axis in order))


@move(8)
def transpose(d: Draft, x: Node) -> None:
    if x.rank < 2:
        return
    order = d.random.sample(range(x.rank), x.rank)
    if d.chance(0.3):
        order = [*range(x.rank - 2), x.rank - 1, x.rank - 2]
    transposed(d, x, order)


def reshaped(d: Draft, x: Node, dims: Dims) -> Node:
    """At most one axis is free."""
    written = list(dims)
    if dims and FREE not in dims and d.chance(0.25):
        written[d.number(0, len(dims) - 1)] = -1
    return d.add("RESHAPE", x, d.ints(written), dims=dims)


@move(7)
def reshape(d: Draft, x: Node) -> None:
    free = x.dims.count(FREE)
    if free > 1:
        return
    left, lengths = math.prod(x.dims[axis] for axis in x.fixed_axes), []
    for _ in range(d.number(0, 3)):
        lengths.append(d.one_of([n for n in (1, 2, 2, 3, 4, 5) if left % n == 0]))
        left //= lengths[-1]
    if left > 1 or d.chance(0.5):
        lengths.append(left)
    if free:
        lengths.insert(d.one_of((0, 0, len(lengths))), FREE)
    reshaped(d, x, x.dims if d.chance(0.1) else tuple(lengths))


@move(4)
def add_or_drop_axis(d: Draft, x: Node) -> None:
    ones = [axis for axis, length in enumerate(x.dims) if length == 1]
    if ones and d.chance(0.5):
        axis = d.one_of(ones)
        d.add("SQUEEZE", x, dims=replaced(x.dims, axis), squeeze_dims=[d.axis(axis, x.rank)])
    elif x.rank < 6:
        axis = d.number(0, x.rank)
        dims = (*x.dims[:axis], 1, *x.dims[axis:])
        d.add("EXPAND_DIMS", x, d.ints(d.axis(axis, x.rank + 1)), dims=dims)


@move(1)
def reshape_like(d: Draft, x: Node) -> None:
    """The shape is computed, so the result's memory is found only during the invoke."""
    if x.rank and x.dims.count(FREE) <= 1:
        shape = d.add("SHAPE", x, dims=(x.rank,), dtype="int32", hide=True, out_type="INT32")
        flat = d.add("RESHAPE", x, d.ints([-1]), dims=(math.prod(d.shape(x.dims)),), hide=True)
        if FREE in x.dims:
            flat.tensor.signature = (FREE,)
        d.add("RESHAPE", flat, shape, dims=x.dims)


def _joinable(d: Draft, x: Node, axis: int) -> Node:
    def suits(y: Node) -> bool:
        same_rest = y.rank == x.rank and replaced(y.dims, axis) == replaced(x.dims, axis)
        return same_rest and y.dims[axis] != FREE and y.tensor.quantization == x.tensor.quantization

    if FREE not in x.dims and d.chance(0.2):
        return d.constant(replaced(x.dims, axis, d.number(1, 2)), x, x.size, shared=True)
    return d.partner(x, suits) or x


@move(5)
def concatenate(d: Draft, x: Node) -> None:
    if not x.fixed_axes:
        return
    axis = d.one_of(x.fixed_axes)
    parts = [x, *(_joinable(d, x, axis) for _ in range(d.one_of((0, 1, 1, 1, 1, 2, 2, 3, 5))))]
    d.random.shuffle(parts)
    dims = replaced(x.dims, axis, sum(part.dims[axis] for part in parts))
    if d.fits(dims):
        size = None if x.quantized else max(part.size for part in parts)
        d.add("CONCATENATION", *parts, dims=dims, size=size, axis=d.axis(axis, x.rank))


@move(3)
def split(d: Draft, x: Node) -> None:
    if not x.fixed_axes:
        return
    axis = d.one_of(x.fixed_axes)
    length, written = x.dims[axis], d.axis(axis, x.rank)
    if length <= 4 and d.chance(0.2):
        parts = [replaced(x.dims, axis)] * length
        d.add_parts("UNPACK", x, like=x, parts=parts, num=length, axis=written)
    elif length > 1 and d.chance(0.2):
        first = d.number(1, length - 1)
        lengths = (first, length - first)
        parts = [replaced(x.dims, axis, each) for each in lengths]
        operands = x, d.ints(lengths), d.ints(written)
        d.add_parts("SPLIT_V", *operands, like=x, parts=parts, num_splits=2)
    else:
        count = max(n for n in (1, 2, 3, d.one_of((2, 4))) if length % n == 0)
        parts = [replaced(x.dims, axis, length // count)] * count
        d.add_parts("SPLIT", d.ints(written), x, like=x, parts=parts, num_splits=count)


@move(5)
def cut(d: Draft, x: Node) -> None:
    if not 0 < x.rank <= 5:
        return
    begins, dims = [0] * x.rank, list(x.dims)
    for axis in x.fixed_axes:
        if d.chance(0.5):
            begins[axis] = d.number(0, dims[axis] - 1)
            dims[axis] = d.number(1, dims[axis] - begins[axis])
    if d.chance(0.5):
        # To SLICE, a size of -1 means all that is left, which is right for a free axis.
        d.add("SLICE", x, d.ints(begins), d.ints(dims), dims=tuple(dims))
        return
    ends = [max(begin + length, 0) for begin, length in zip(begins, dims, strict=True)]
    open_ended = sum(1 << axis for axis, length in enumerate(dims) if length == FREE)
    operands = x, d.ints(begins), d.ints(ends), d.ints([1] * x.rank)
    d.add("STRIDED_SLICE", *operands, dims=tuple(dims), end_mask=open_ended)


def padded(d: Draft, x: Node, axes: Sequence[int]) -> Node:
    amounts = [[d.number(0, 2) if at in axes else 0 for _ in range(2)] for at in range(x.rank)]
    dims = tuple(length + sum(pair) for length, pair in zip(x.dims, amounts, strict=True))
    if d.chance(0.2):
        value = d.constant((), x, x.size, shared=True)
        return d.add("PADV2", x, d.ints(amounts), value, dims=dims)
    return d.add("PAD", x, d.ints(amounts), dims=dims)


@move(3)
def pad(d: Draft, x: Node) -> None:
    if 0 < x.rank <= 4 and d.fits((4, *x.dims)):
        padded(d, x, [axis for axis in x.fixed_axes if d.chance(0.5)][:2])


@move(2, FLOAT)
def broadcast_to(d: Draft, x: Node) -> None:
    dims = tuple(d.number(1, 3) if length == 1 else length for length in x.dims)
    dims = (d.number(1, 3), *dims) if d.chance(0.4) or not dims else dims
    if FREE not in dims and d.fits(dims):
        d.add("BROADCAST_TO", x, d.ints(dims), dims=dims)


@move(2, BYTES)
def rearrange(d: Draft, x: Node) -> None:
    """XNNPACK takes none of these, so they cut a graph into parts."""
    if not (x.fixed_axes and d.fits((3, *x.dims))):
        return
    axis, way = d.one_of(x.fixed_axes), d.number(0, 3)
    if way == 0:
        d.add("REVERSE_V2", x, d.ints([axis]))
    elif way == 1:
        picks = [d.number(0, x.dims[axis] - 1) for _ in range(d.number(1, 3))]
        d.add("GATHER", x, d.ints(picks), dims=replaced(x.dims, axis, len(picks)), axis=axis)
    elif way == 2:
        times = d.ints(replaced((1,) * x.rank, axis, 2))
        d.add("TILE", x, times, dims=replaced(x.dims, axis, 2 * x.dims[axis]))
    else:
        quantization = x.tensor.quantization
        y = d.partner(x, lambda y: y.dims == x.dims and y.tensor.quantization == quantization)
        dims = replaced(x.dims, axis, 2, x.dims[axis])
        d.add("PACK", x, y or x, dims=dims, values_count=2, axis=axis)


@move(1, BYTES)
def shuffle_blocks(d: Draft, x: Node) -> None:
    if x.rank != 4 or FREE in x.dims[1:]:
        return
    batch, height, width, depth = x.dims
    if depth % 4 == 0:
        d.add("DEPTH_TO_SPACE", x, dims=(batch, 2 * height, 2 * width, depth // 4), block_size=2)
    elif height % 2 == width % 2 == 0:
        d.add("SPACE_TO_DEPTH", x, dims=(batch, height // 2, width // 2, 4 * depth), block_size=2)
