"""The schema's compressed form of a constant that is mostly zeros.

The tensor is cut into blocks, which adds an axis for each blocked one, and its axes are put in an
order. Each is then a level of a tree. A dense level has every child; a compressed one lists those
that hold anything but zeros.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conformance.core.elements import Array


class Sparsity(NamedTuple):
    """The default is a matrix in compressed rows."""

    traversal_order: Sequence[int] = (0, 1)
    compressed: Sequence[bool] = (False, True)
    """For each level."""
    block_map: Sequence[int] = ()
    """The axes that are cut into blocks."""
    block_sizes: Sequence[int] = ()


class Level(NamedTuple):
    size: int
    segments: Array | None = None
    """Where each parent's children start in `indices`. None for a dense level."""
    indices: Array | None = None


def compress(dense: Array, sparsity: Sparsity) -> tuple[list[Level], Array]:
    """The levels, and the elements that are stored."""
    split_shape, order = _layout(dense.shape, sparsity)
    nodes = dense.reshape(split_shape).transpose(order)[np.newaxis]
    levels = []
    for compressed in sparsity.compressed:
        parents, size, *rest = nodes.shape
        if compressed:
            kept = (nodes != 0).any(axis=tuple(range(2, nodes.ndim)))
            segments = np.concatenate([[0], np.cumsum(kept.sum(axis=1))])
            levels.append(Level(size, segments, np.nonzero(kept)[1]))
            nodes = nodes[kept]
        else:
            levels.append(Level(size))
            nodes = nodes.reshape(parents * size, *rest)
    return levels, nodes


def expand(
    stored: Array, levels: Sequence[Level], shape: Sequence[int], sparsity: Sparsity
) -> Array:
    split_shape, order = _layout(shape, sparsity)
    sizes = [split_shape[axis] for axis in order]
    positions = np.zeros(1, np.int64)
    for level, size in zip(levels, sizes, strict=True):
        if level.segments is None or level.indices is None:
            positions = (positions[:, np.newaxis] * size + np.arange(size)).reshape(-1)
        else:
            positions = np.repeat(positions, np.diff(level.segments)) * size + level.indices
    dense = np.zeros(math.prod(shape), stored.dtype)
    dense[positions] = stored[: len(positions)]
    return dense.reshape(sizes).transpose(np.argsort(order)).reshape(shape)


def _layout(shape: Sequence[int], sparsity: Sparsity) -> tuple[list[int], list[int]]:
    """The shape with each blocked axis split in two, and its axes in the order of the levels."""
    blocks = dict(zip(sparsity.block_map, sparsity.block_sizes, strict=True))
    split_shape: list[int] = []
    places = []
    for axis, size in enumerate(shape):
        places.append(len(split_shape))
        split_shape += [size // blocks[axis], blocks[axis]] if axis in blocks else [size]
    places += [places[axis] + 1 for axis in sparsity.block_map]
    return split_shape, [places[axis] for axis in sparsity.traversal_order]
