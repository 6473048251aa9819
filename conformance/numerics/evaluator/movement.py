"""Operators that rearrange elements by position, and so must be exact."""

from collections.abc import Sequence

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Tensor
from conformance.numerics.evaluator.call import Call, Operand, Value, is_quantized, spread
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import refuse_subnormals, stored
from conformance.numerics.evaluator.truth import Uncovered, Undefined


def elements(call: Call, position: int = 0) -> Array:
    """An operand whose elements are copied to the output as they are stored."""
    operand = call[position]
    if not _means_the_same(operand.tensor, call.output):
        raise Uncovered("it only copies, but its input and output are quantized differently")
    return operand.data


def integers(operand: Operand) -> list[int]:
    return [int(number) for number in operand.data.flat]


def zero_of(tensor: Tensor) -> int | bytes:
    """The element that stands for nothing."""
    if tensor.dtype == "string":
        return b""
    return int(spread(tensor, 1)[1][0])


def _means_the_same(one: Tensor, other: Tensor) -> bool:
    if not (is_quantized(one) and is_quantized(other)):
        return True
    # A tensor quantized per channel keeps its scales, but perhaps along another axis.
    return all(map(np.array_equal, spread(one, 1), spread(other, 1)))


@meaning("CONCATENATION", carry=Carry.MOVED)
def concatenation(call: Call) -> Value:
    axis = call.option("axis")
    if call.activation != "NONE":
        raise Uncovered("kernels refuse or ignore its fused activation")
    parts = call.inputs
    if all(_means_the_same(part.tensor, call.output) for part in parts):
        return np.asarray(np.concatenate([np.atleast_1d(part.data) for part in parts], axis))
    real = np.concatenate([np.atleast_1d(part.real) for part in parts], axis)
    return stored(call, real, 0, "The parts are quantized differently.")


@meaning("PACK", carry=Carry.MOVED)
def pack(call: Call) -> Array:
    return np.stack([elements(call, at) for at in range(len(call.operands))], call.option("axis"))


@meaning("UNPACK", carry=Carry.MOVED)
def unpack(call: Call) -> list[Array]:
    rows = np.moveaxis(elements(call), call.option("axis"), 0)
    return [rows[number, ...] for number in range(len(rows))]


@meaning("SPLIT", carry=Carry.MOVED)
def split(call: Call) -> list[Array]:
    return np.split(elements(call, 1), len(call.operator.outputs), call[0].data.item())


@meaning("SPLIT_V", carry=Carry.MOVED)
def split_v(call: Call) -> list[Array]:
    x, sizes, axis = elements(call), integers(call[1]), call[2].data.item()
    rest = x.shape[axis] - sum(size for size in sizes if size != -1)
    sizes = [rest if size == -1 else size for size in sizes]
    if sum(sizes) != x.shape[axis] or min(sizes) < 0:
        raise Undefined("its sizes do not add up to the axis")
    return np.split(x, np.cumsum(sizes[:-1]), axis)


@meaning("PAD", "PADV2", carry=Carry.MOVED)
def pad(call: Call) -> Array:
    if call.optional(2):
        # The kernel compares it with zero, to choose how to fill.
        refuse_subnormals(call, call[2].data)
    fill = elements(call, 2).item() if call.optional(2) else zero_of(call.output)
    return _padded(elements(call), call[1].data.reshape(-1, 2).tolist(), fill)


def _padded(x: Array, paddings: Sequence[Sequence[int]], fill: object) -> Array:
    if any(amount < 0 for pair in paddings for amount in pair):
        raise Undefined("its padding is negative")
    spans = list(zip(x.shape, paddings, strict=True))
    result = np.full([before + size + after for size, (before, after) in spans], fill, x.dtype)
    result[tuple(slice(before, before + size) for size, (before, _) in spans)] = x
    return result


@meaning("MIRROR_PAD", carry=Carry.MOVED)
def mirror_pad(call: Call) -> Array:
    x, paddings = elements(call), call[1].data
    skips_edge = call.option("mode") == "REFLECT"
    if (paddings.max(axis=1) > np.maximum(np.array(x.shape) - skips_edge, 0)).any():
        raise Undefined("its padding is wider than what it mirrors")
    return np.pad(x, paddings, "reflect" if skips_edge else "symmetric") if x.ndim else x


@meaning("DILATE", carry=Carry.MOVED)
def dilate(call: Call) -> Array:
    return _dilated(elements(call), integers(call[1]), elements(call, 2).item())


def _dilated(x: Array, steps: Sequence[int], fill: object) -> Array:
    shape = [max(0, (size - 1) * step + 1) for size, step in zip(x.shape, steps, strict=True)]
    result = np.full(shape, fill, x.dtype)
    result[tuple(slice(None, None, step) for step in steps)] = x
    return result


@meaning("STABLEHLO_PAD", carry=Carry.MOVED)
def stablehlo_pad(call: Call) -> Array:
    """It pads between elements too, and a negative edge cuts elements off."""
    steps = [gap + 1 for gap in call.option("interior_padding")]
    edges = np.transpose([call.option("edge_padding_low"), call.option("edge_padding_high")])
    return padded_between(elements(call), steps, edges, elements(call, 1).item())


def padded_between(x: Array, steps: Sequence[int], edges: Array, fill: object) -> Array:
    """`edges` has a row for each axis."""
    x = _dilated(x, steps, fill)
    padded, cuts = _padded(x, np.maximum(edges, 0).tolist(), fill), np.maximum(-edges, 0)
    kept = (slice(low, size - high) for size, (low, high) in zip(padded.shape, cuts, strict=True))
    return padded[tuple(kept)]


@meaning("TRANSPOSE", carry=Carry.MOVED)
def transpose(call: Call) -> Array:
    return elements(call).transpose(integers(call[1]))


@meaning("TILE", carry=Carry.MOVED)
def tile(call: Call) -> Array:
    return np.tile(elements(call), integers(call[1]))


@meaning("REVERSE_V2", carry=Carry.MOVED)
def reverse(call: Call) -> Array:
    return np.asarray(np.flip(elements(call), tuple(integers(call[1]))))


@meaning("REVERSE_SEQUENCE", carry=Carry.MOVED)
def reverse_sequence(call: Call) -> Array:
    result = elements(call).copy()
    sequences = np.moveaxis(result, (call.option("batch_dim"), call.option("seq_dim")), (0, 1))
    for sequence, length in zip(sequences, integers(call[1]), strict=True):
        if length not in range(len(sequence) + 1):
            raise Undefined("a length does not fit its sequence")
        sequence[:length] = sequence[:length][::-1]
    return result


@meaning("DEPTH_TO_SPACE", carry=Carry.MOVED)
def depth_to_space(call: Call) -> Array:
    image, block = elements(call), call.option("block_size")
    batch, height, width, depth = image.shape
    blocks = image.reshape(batch, height, width, block, block, depth // block**2)
    return blocks.swapaxes(2, 3).reshape(batch, height * block, width * block, depth // block**2)


@meaning("SPACE_TO_DEPTH", carry=Carry.MOVED)
def space_to_depth(call: Call) -> Array:
    image, block = elements(call), call.option("block_size")
    batch, height, width, depth = image.shape
    blocks = image.reshape(batch, height // block, block, width // block, block, depth)
    return blocks.swapaxes(2, 3).reshape(batch, height // block, width // block, depth * block**2)


@meaning("SPACE_TO_BATCH_ND", carry=Carry.MOVED)
def space_to_batch(call: Call) -> Array:
    """Each place within a block becomes a batch of its own."""
    x, blocks = elements(call), integers(call[1])
    unpadded = [[0, 0]] * (x.ndim - 1 - len(blocks))
    padded = _padded(x, [[0, 0], *call[2].data.tolist(), *unpadded], zero_of(call.output))
    return np.concatenate([padded[_lattice(place, blocks)] for place in np.ndindex(*blocks)])


@meaning("BATCH_TO_SPACE_ND", carry=Carry.MOVED)
def batch_to_space(call: Call) -> Array:
    x, blocks = elements(call), integers(call[1])
    places = list(np.ndindex(*blocks))
    space = [size * block for size, block in zip(x.shape[1:], blocks, strict=False)]
    whole = np.empty((len(x) // len(places), *space, *x.shape[1 + len(blocks) :]), x.dtype)
    for place, part in zip(places, np.split(x, len(places)), strict=True):
        whole[_lattice(place, blocks)] = part
    crops = zip(space, call[2].data.tolist(), strict=True)
    return whole[(slice(None), *(slice(before, size - after) for size, (before, after) in crops))]


def _lattice(place: Sequence[int], blocks: Sequence[int]) -> tuple[slice, ...]:
    """The same place in every block, over all batches."""
    steps = (slice(start, None, block) for start, block in zip(place, blocks, strict=True))
    return slice(None), *steps


@meaning("MATRIX_DIAG", carry=Carry.MOVED)
def matrix_diag(call: Call) -> Array:
    diagonal = elements(call)
    if zero_of(call.output):
        raise Uncovered("its kernel takes no account of a zero point")
    return _with_diagonal(np.zeros((*diagonal.shape, diagonal.shape[-1]), diagonal.dtype), diagonal)


@meaning("MATRIX_SET_DIAG", carry=Carry.MOVED)
def matrix_set_diag(call: Call) -> Array:
    return _with_diagonal(elements(call).copy(), elements(call, 1))


def _with_diagonal(matrices: Array, diagonal: Array) -> Array:
    positions = np.arange(min(matrices.shape[-2:]))
    matrices[..., positions, positions] = diagonal
    return matrices
