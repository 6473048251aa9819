"""Matrix products and convolutions."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.core.closeness import widened
from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, Operand
from conformance.numerics.evaluator.long_sums import Index
from conformance.numerics.evaluator.products import Products, summed
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined
from conformance.numerics.evaluator.windows import (
    Window,
    blocks,
    channels_at,
    patches,
    patches_at,
    windows_of,
)


def _reshaped(operand: Operand, shape: Sequence[int]) -> Operand:
    doubt = None if operand.doubt is None else operand.doubt.reshape(shape)
    return replace(operand, data=operand.data.reshape(shape), doubt=doubt)


def _times_transposed(x: Array, weights: Array) -> Array:
    sums = np.empty((*x.shape[:-1], len(weights)))
    for (units,) in blocks(weights.shape[:1], weights.shape[1]):
        sums[..., units] = x @ widened(weights[units]).T
    return sums


@meaning("FULLY_CONNECTED", carry=Carry.OWN)
def _fully_connected(call: Call) -> Truth:
    if call.option("weights_format") != "DEFAULT":
        raise Uncovered("its weights are shuffled for one processor")
    x, weights = call[0], call[1]
    _, depth = weights.shape
    if not call.option("keep_num_dims"):
        x = _reshaped(x, (x.data.size // depth, depth))

    def each(rows: Array, matrix: Array, at: Index) -> Array:
        return np.asarray(rows[at[:-1]] * matrix[at[-1]])

    products = Products(_times_transposed, depth, [(-1,)], each=each)
    return summed(call, products, (x, weights, call.optional(2)), call.activation)


@meaning("BATCH_MATMUL", carry=Carry.OWN)
def _batch_matmul(call: Call) -> Truth:
    adj_x, adj_y = call.option("adj_x"), call.option("adj_y")

    def multiply(x: Array, y: Array) -> Array:
        x, y = x.swapaxes(-1, -2) if adj_x else x, y.swapaxes(-1, -2) if adj_y else y
        return np.asarray(x @ widened(y))

    def each(x: Array, y: Array, at: Index) -> Array:
        batches = np.broadcast_shapes(x.shape[:-2], y.shape[:-2])
        x, y = x.swapaxes(-1, -2) if adj_x else x, y if adj_y else y.swapaxes(-1, -2)
        rows, columns = (np.broadcast_to(side, batches + side.shape[-2:]) for side in (x, y))
        return np.asarray(rows[at[:-1]] * columns[(*at[:-2], at[-1])])

    axis = -2 if adj_x else -1
    products = Products(multiply, call[0].shape[axis], [(axis,)], -2 if adj_y else -1, each)
    return summed(call, products, (call[0], call[1], None))


def _convolve(image: Array, filters: Array, windows: Sequence[Window]) -> Array:
    """Filters are [output, taps..., input]. With fewer inputs than the image, there are groups."""
    seen, depth = patches(image, windows), filters.shape[-1]
    groups = image.shape[-1] // depth
    if groups * depth != image.shape[-1] or len(filters) % groups:
        raise Undefined("its filters do not divide its channels into groups")
    positions, width = seen.shape[: image.ndim - 1], len(filters) // groups
    terms = math.prod(filters.shape[1:])
    sums = np.empty((*positions, len(filters)))
    for group in range(groups):
        outputs = slice(group * width, (group + 1) * width)
        matrix = widened(filters[outputs]).reshape(width, terms).T
        part = seen[..., group * depth : (group + 1) * depth]
        for block in blocks(positions, terms):
            target = sums[block][..., outputs]
            target[...] = (part[block].reshape(-1, terms) @ matrix).reshape(target.shape)
    return sums


def _each(
    image: Array, filters: Array, at: Index, windows: Sequence[Window], sizes: Sequence[int] = ()
) -> Array:
    """The products of `_convolve` or, given the output's `sizes`, of `_convolve_transposed`."""
    seen, depth = patches_at(image, windows, at, sizes), filters.shape[-1]
    groups = seen.reshape(*seen.shape[:-1], -1, depth)
    group = at[-1] // (len(filters) // groups.shape[-2])
    return np.asarray(groups[np.arange(len(seen)), ..., group, :] * filters[at[-1]])


def _convolve_depthwise(image: Array, filters: Array, windows: Sequence[Window]) -> Array:
    """Filters are [1, height, width, output], with some outputs in a row for each input."""
    multiplier = filters.shape[-1] // image.shape[-1]
    image = np.repeat(image, multiplier, axis=-1) if multiplier > 1 else image
    return np.asarray(np.einsum("byxhwc,hwc->byxc", patches(image, windows), widened(filters[0])))


def _convolve_transposed(
    image: Array, filters: Array, windows: Sequence[Window], sizes: Sequence[int]
) -> Array:
    """The gradient of a convolution whose input has these sizes."""
    axes = list(zip(windows, sizes, image.shape[1:-1], strict=True))
    if any(window.count(size) != length for window, size, length in axes):
        raise Undefined("no convolution of its output's shape gives its input's shape")
    margins = [window.margins(size) for window, size, _ in axes]
    padded = [size + sum(margin) for size, margin in zip(sizes, margins, strict=True)]
    sums = np.zeros((len(image), *padded, len(filters)))
    for tap in np.ndindex(*filters.shape[1:-1]):
        reached = [
            slice(at * window.dilation, None, window.stride)
            for at, window in zip(tap, windows, strict=True)
        ]
        target = sums[(slice(None), *reached)][tuple(map(slice, image.shape[:-1]))]
        target += image @ widened(filters[(slice(None), *tap)]).T
    kept = [slice(before, before + size) for size, (before, _) in zip(sizes, margins, strict=True)]
    return sums[(slice(None), *kept)]


@meaning("CONV_2D", carry=Carry.OWN)
def _conv_2d(call: Call) -> Truth:
    shape = call[1].shape
    windows = windows_of(call, shape[1:3])
    apply, each = partial(_convolve, windows=windows), partial(_each, windows=windows)
    # A filter of one pixel makes a matrix product, in which each pixel may have its own scale.
    groupings = [(1, 2, 3), (3,)] if shape[1:3] == (1, 1) else [(1, 2, 3)]
    products = Products(apply, math.prod(shape[1:]), groupings, each=each)
    return summed(call, products, (call[0], call[1], call.optional(2)), call.activation)


@meaning("DEPTHWISE_CONV_2D", carry=Carry.OWN)
def _depthwise_conv_2d(call: Call) -> Truth:
    taps = call[1].shape[1:3]
    windows = windows_of(call, taps)
    apply = partial(_convolve_depthwise, windows=windows)

    def each(image: Array, filters: Array, at: Index) -> Array:
        channels = at[-1] // (filters.shape[-1] // image.shape[-1])
        seen = channels_at(image, windows, (*at[:-1], channels))
        return np.asarray(seen * np.moveaxis(filters[0], -1, 0)[at[-1]])

    products = Products(apply, math.prod(taps), [(1, 2, 3)], channel_axis=3, each=each)
    return summed(call, products, (call[0], call[1], call.optional(2)), call.activation)


@meaning("TRANSPOSE_CONV", carry=Carry.OWN)
def _transpose_conv(call: Call) -> Truth:
    shape, sizes = call[1].shape, call[0].data[1:3].tolist()
    windows = windows_of(call, shape[1:3], dilated=False)
    apply = partial(_convolve_transposed, windows=windows, sizes=sizes)
    each = partial(_each, windows=windows, sizes=sizes)
    products = Products(apply, math.prod(shape[1:]), [(1, 2, 3)], each=each)
    return summed(call, products, (call[2], call[1], call.optional(3)), call.activation)


@meaning("CONV_3D", carry=Carry.OWN)
def _conv_3d(call: Call) -> Truth:
    """Its filters are [taps..., input, output]."""
    windows = windows_of(call, call[1].shape[:3])

    def apply(image: Array, filters: Array) -> Array:
        return _convolve(image, np.moveaxis(filters, 4, 0), windows)

    def each(image: Array, filters: Array, at: Index) -> Array:
        return _each(image, np.moveaxis(filters, 4, 0), at, windows)

    products = Products(apply, math.prod(call[1].shape[:4]), [(1, 2, 3, 4)], each=each)
    return summed(call, products, (call[0], call[1], call.optional(2)), call.activation)


@meaning("CONV_3D_TRANSPOSE", carry=Carry.OWN)
def _conv_3d_transpose(call: Call) -> Truth:
    """Its filters are [taps..., output, input]."""
    shape, sizes = call[1].shape, call[0].data[1:4].tolist()
    windows = windows_of(call, shape[:3])

    def apply(image: Array, filters: Array) -> Array:
        return _convolve_transposed(image, np.moveaxis(filters, 3, 0), windows, sizes)

    def each(image: Array, filters: Array, at: Index) -> Array:
        return _each(image, np.moveaxis(filters, 3, 0), at, windows, sizes)

    products = Products(apply, math.prod(shape[:3]) * shape[4], [(1, 2, 3, 4)], each=each)
    return summed(call, products, (call[2], call[1], call.optional(3)), call.activation)
