"""Operators that only move elements, and so must be exact."""

from collections.abc import Sequence

import numpy as np

from conformance.elements import Array
from conformance.fuzz.ops import oracles, tolerances
from conformance.fuzz.ops.choices import SIZES, Chooser, Shape
from conformance.fuzz.ops.operation import Operand, Operation, output
from conformance.models import Options

_INDEX_TYPES = ("int32", "int32", "int64")


def _moved(
    name: str, operands: Sequence[Operand], real: Array, options: Options | None = None
) -> Operation:
    result = output(real, operands[0].quantization)
    return Operation(name, operands, [result], tolerances.EXACT, options)


def _with_size(shape: Shape, axis: int, size: int) -> Shape:
    sizes = list(shape)
    sizes[axis] = size
    return tuple(sizes)


def concatenation(choose: Chooser) -> Operation:
    first = choose.operand("input0", choose.shape(limit=100))
    axis = choose.axis(first.data.ndim)
    parts = [first]
    for number in range(1, choose.one_of((2, 2, 1, 3, 4, 5, 6))):
        shape = _with_size(first.data.shape, axis, choose.one_of(SIZES[:-3]))
        parts.append(choose.operand(f"input{number}", shape, like=first, constant=choose.flag(4)))
    real = np.concatenate([part.real for part in parts], axis)
    return _moved("CONCATENATION", parts, real, Options("ConcatenationOptions", {"axis": axis}))


def split(choose: Chooser) -> Operation:
    shape, count = choose.shape((1, 2, 3, 4), limit=100), choose.one_of((2, 1, 3, 4, 5))
    axis = choose.axis(len(shape))
    x = choose.operand("input", _with_size(shape, axis, shape[axis] * count))
    parts = np.split(x.data, count, axis)
    return Operation(
        "SPLIT",
        [choose.parameter("axis", axis), x],
        [Operand(f"output{number}", part, x.quantization) for number, part in enumerate(parts)],
        tolerances.EXACT,
        Options("SplitOptions", {"num_splits": count}),
    )


def pad(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape(limit=40))
    amounts = (0, 0, 0, 1, 1, 2)
    paddings = [(choose.one_of(amounts), choose.one_of(amounts)) for _ in x.data.shape]
    operands = [x, choose.parameter("paddings", paddings, _INDEX_TYPES)]
    if not choose.flag(one_in=3):
        return _moved("PAD", operands, np.pad(x.real, paddings))
    value = choose.operand("value", (), like=x, constant=not choose.flag())
    return _moved("PADV2", [*operands, value], np.pad(x.real, paddings, constant_values=value.real))


def mirror_pad(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape((1, 2, 3, 4), limit=40))
    reflect = choose.flag()
    limits = [min(2, size - reflect) for size in x.data.shape]
    paddings = [(choose.number(0, limit), choose.number(0, limit)) for limit in limits]
    return _moved(
        "MIRROR_PAD",
        [x, choose.parameter("paddings", paddings, _INDEX_TYPES)],
        np.pad(x.real, paddings, "reflect" if reflect else "symmetric"),
        Options("MirrorPadOptions", {"mode": "REFLECT" if reflect else "SYMMETRIC"}),
    )


def transpose(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape((1, 2, 2, 3, 3, 4, 4, 5, 6)))
    rank = x.data.ndim
    left = list(range(rank))
    order = [left.pop(choose.number(0, len(left) - 1)) for _ in range(rank)]
    if choose.flag(one_in=5):
        order = [axis - rank if choose.flag() else axis for axis in order]
    return _moved("TRANSPOSE", [x, choose.parameter("perm", order)], x.real.transpose(order))


def gather(choose: Chooser) -> Operation:
    shape = choose.shape(limit=100)
    axis = choose.axis(len(shape))
    batch_dims = choose.number(0, axis % len(shape))
    picked = tuple(choose.number(1, 3) for _ in range(choose.one_of((1, 0, 2))))
    indices = choose.integers(shape[:batch_dims] + picked, 0, shape[axis] - 1)
    constant = choose.one_of(("", "indices", "input"))
    x = choose.operand("input", shape, constant=constant == "input")
    typed = indices.astype(choose.one_of(_INDEX_TYPES))
    from_end = bool(picked) and choose.flag(one_in=4)
    options = {"axis": axis, "batch_dims": -len(picked) if from_end else batch_dims}
    return _moved(
        "GATHER",
        [x, Operand("indices", typed, constant=constant == "indices")],
        oracles.gather(x.real, indices, axis % len(shape), batch_dims),
        Options("GatherOptions", options),
    )


def plain_slice(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape())
    begins = [choose.number(0, length - 1) for length in x.data.shape]
    spans = [
        slice(begin, None if choose.flag(one_in=4) else choose.number(begin + 1, length))
        for begin, length in zip(begins, x.data.shape, strict=True)
    ]
    sizes = [-1 if span.stop is None else span.stop - span.start for span in spans]
    dtype = [choose.one_of(_INDEX_TYPES)]
    operands = [x, choose.parameter("begin", begins, dtype), choose.parameter("size", sizes, dtype)]
    return _moved("SLICE", operands, x.real[tuple(spans)])


def strided_slice(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape())
    masks = {"begin_mask": 0, "end_mask": 0, "shrink_axis_mask": 0}
    # XNNPACK takes only the slices that have no stride and drop no axis.
    plain = not choose.flag()
    bounds, index = [], list[int | slice]()
    for axis, length in enumerate(x.data.shape):
        begin, end, stride = _bounds(choose, length, plain)
        bounds.append((begin, end, stride))
        if not plain and stride == 1 and choose.flag(one_in=4):
            masks["shrink_axis_mask"] |= 1 << axis
            bounds[-1] = begin, begin + 1, stride
            index.append(begin)
            continue
        from_start, to_end = choose.flag(one_in=4), choose.flag(one_in=4)
        masks["begin_mask"] |= from_start << axis
        masks["end_mask"] |= to_end << axis
        index.append(slice(None if from_start else begin, None if to_end else end, stride))
    constant = not choose.flag(one_in=5)
    parameters = [
        Operand(name, column, constant=constant)
        for name, column in zip(("begin", "end", "strides"), np.array(bounds, "i4").T, strict=True)
    ]
    options = Options("StridedSliceOptions", masks)
    return _moved("STRIDED_SLICE", [x, *parameters], x.real[tuple(index)], options)


def _bounds(choose: Chooser, length: int, plain: bool) -> tuple[int, int, int]:
    """The begin, end and stride of a slice that is not empty."""
    stride = 1 if plain else choose.one_of((1, 1, 2, 3, -1, -2))
    begin = choose.number(0, length - 1)
    end = choose.number(begin + 1, length) if stride > 0 else choose.number(-1, begin - 1)
    # Before the first element there is only the place that counts from the end.
    if end < 0 or (end < length and choose.flag(one_in=4)):
        end -= length
    return begin - length if choose.flag(one_in=4) else begin, end, stride


def tile(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape((1, 2, 3, 4), limit=30))
    multiples = [choose.one_of((1, 1, 2, 3)) for _ in x.data.shape]
    operands = [x, choose.parameter("multiples", multiples, _INDEX_TYPES)]
    return _moved("TILE", operands, np.tile(x.real, multiples))


def depth_to_space(choose: Chooser) -> Operation:
    block = choose.one_of((2, 1, 3, 4))
    *image, depth = choose.shape((4,), limit=40)
    x = choose.operand("input", (*image, depth * block * block))
    options = Options("DepthToSpaceOptions", {"block_size": block})
    return _moved("DEPTH_TO_SPACE", [x], oracles.depth_to_space(x.real, block), options)
