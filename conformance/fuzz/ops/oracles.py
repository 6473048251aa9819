"""What the operators compute, on real numbers, where numpy has no one call for it.

Images are [batch, height, width, channel], and filters [output, height, width, input].
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from conformance.elements import Array

_ACTIVATIONS = {
    "NONE": (-np.inf, np.inf),
    "RELU": (0, np.inf),
    "RELU6": (0, 6),
    "RELU_N1_TO_1": (-1, 1),
}


@dataclass(frozen=True)
class Window:
    """How a filter moves along one axis of an image."""

    size: int
    stride: int = 1
    dilation: int = 1

    @property
    def span(self) -> int:
        return (self.size - 1) * self.dilation + 1

    def count(self, length: int, padding: str) -> int:
        return math.ceil((length if padding == "SAME" else length - self.span + 1) / self.stride)

    def taps(self, length: int, padding: str) -> Array:
        """[position, tap] indices into the axis, with `length` for those in the padding."""
        count = self.count(length, padding)
        before = max(0, (count - 1) * self.stride + self.span - length) // 2
        starts = np.arange(count) * self.stride - before
        indices = starts[:, None] + np.arange(self.size) * self.dilation
        return np.where((indices >= 0) & (indices < length), indices, length)


def activate(x: Array, activation: str) -> Array:
    return np.asarray(np.clip(x, *_ACTIVATIONS[activation]))


def patches(image: Array, rows: Window, columns: Window, padding: str, fill: float) -> Array:
    """What each window sees: [batch, y, x, window's y, window's x, channel]."""
    ys, xs = rows.taps(image.shape[1], padding), columns.taps(image.shape[2], padding)
    padded = np.pad(image, [(0, 0), (0, 1), (0, 1), (0, 0)], constant_values=fill)
    return np.asarray(padded[:, ys[:, None, :, None], xs[None, :, None, :]])


def conv_2d(image: Array, filters: Array, rows: Window, columns: Window, padding: str) -> Array:
    """Filters with fewer channels than the image divide it into groups."""
    seen = patches(image, rows, columns, padding, 0)
    groups = image.shape[3] // filters.shape[3]
    sums = np.einsum(
        "byxhwgi,gohwi->byxgo",
        seen.reshape(*seen.shape[:5], groups, -1),
        filters.reshape(groups, -1, *filters.shape[1:]),
    )
    return np.asarray(sums.reshape(*sums.shape[:3], -1))


def depthwise_conv_2d(
    image: Array, filters: Array, rows: Window, columns: Window, padding: str
) -> Array:
    """The filters are [1, height, width, output]: a convolution with a group for each channel."""
    return conv_2d(image, filters.transpose(3, 1, 2, 0), rows, columns, padding)


def transpose_conv(
    image: Array, filters: Array, rows: Window, columns: Window, padding: str, size: Sequence[int]
) -> Array:
    """The gradient of a convolution whose input has this height and width."""
    ys, xs = rows.taps(size[0], padding), columns.taps(size[1], padding)
    sums = np.zeros((len(image), size[0] + 1, size[1] + 1, len(filters)))
    terms = np.einsum("byxi,ohwi->byxhwo", image, filters)
    for total, term in zip(sums, terms, strict=True):
        np.add.at(total, (ys[:, None, :, None], xs[None, :, None, :]), term)
    return sums[:, :-1, :-1]


def average_pool_2d(image: Array, rows: Window, columns: Window, padding: str) -> Array:
    """The padding does not count."""
    return np.asarray(np.nanmean(patches(image, rows, columns, padding, np.nan), axis=(3, 4)))


def max_pool_2d(image: Array, rows: Window, columns: Window, padding: str) -> Array:
    return np.asarray(patches(image, rows, columns, padding, -np.inf).max(axis=(3, 4)))


def softmax(x: Array, beta: float) -> Array:
    powers = np.exp(beta * (x - x.max(axis=-1, keepdims=True)))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def gather(x: Array, indices: Array, axis: int, batch_dims: int) -> Array:
    """`axis` and `batch_dims` are not negative."""
    if batch_dims == 0:
        return np.asarray(np.take(x, indices, axis))
    return np.stack(
        [gather(*pair, axis - 1, batch_dims - 1) for pair in zip(x, indices, strict=True)]
    )


def depth_to_space(image: Array, block: int) -> Array:
    batch, height, width, _ = image.shape
    blocks = image.reshape(batch, height, width, block, block, -1)
    return blocks.swapaxes(2, 3).reshape(batch, height * block, width * block, -1)


def resize_bilinear(image: Array, size: Sequence[int], corners: bool, centres: bool) -> Array:
    for axis, count in enumerate(size, start=1):
        length = image.shape[axis]
        step = (length - 1) / (count - 1) if corners and count > 1 else length / count
        offset = 0.5 if centres else 0
        sources = np.clip((np.arange(count) + offset) * step - offset, 0, length - 1)
        weights = np.maximum(0, 1 - np.abs(sources[:, None] - np.arange(length)))
        image = np.moveaxis(np.tensordot(weights, image, (1, axis)), 0, axis)
    return image
