"""Windows that slide over images of [batch, spatial axes..., channel]."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import as_strided

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call
from conformance.numerics.evaluator.truth import Undefined


@dataclass(frozen=True)
class Window:
    """How a filter moves along one axis of an image."""

    size: int
    stride: int = 1
    dilation: int = 1
    padding: str = "VALID"

    @property
    def span(self) -> int:
        return (self.size - 1) * self.dilation + 1

    def count(self, length: int) -> int:
        """How many positions it takes."""
        starts = length if self.padding == "SAME" else length - self.span + 1
        return math.ceil(starts / self.stride)

    def margins(self, length: int) -> tuple[int, int]:
        """The padding before and after the image."""
        total = max(0, (self.count(length) - 1) * self.stride + self.span - length)
        return total // 2, total - total // 2


def windows_of(call: Call, sizes: Sequence[int], *, dilated: bool = True) -> list[Window]:
    """The operator's windows along depth (if there are three sizes), height and width."""
    windows = [
        Window(
            size,
            call.option(f"stride_{axis}"),
            call.option(f"dilation_{axis}_factor") if dilated else 1,
            call.option("padding"),
        )
        for axis, size in zip("dhw"[-len(sizes) :], sizes, strict=True)
    ]
    if min(min(each.size, each.stride, each.dilation) for each in windows) < 1:
        raise Undefined("its filter, stride or dilation is less than 1")
    return windows


def patches(image: Array, windows: Sequence[Window], fill: float = 0) -> Array:
    """A view of what each window sees: [batch, positions..., taps..., channel]."""
    axes = list(zip(windows, image.shape[1:-1], strict=True))
    counts = [window.count(length) for window, length in axes]
    if min(counts) < 0:
        raise Undefined("its filter is larger than its image")
    margins = [window.margins(length) for window, length in axes]
    if any(map(any, margins)):
        image = np.pad(image, [(0, 0), *margins, (0, 0)], constant_values=fill)
    batch, *spatial, channel = image.strides
    strides = [window.stride * step for window, step in zip(windows, spatial, strict=True)]
    taps = [window.dilation * step for window, step in zip(windows, spatial, strict=True)]
    shape = (len(image), *counts, *(window.size for window in windows), image.shape[-1])
    return as_strided(image, shape, (batch, *strides, *taps, channel), writeable=False)


def patches_at(
    image: Array, windows: Sequence[Window], at: Sequence[Array], sizes: Sequence[int] = ()
) -> Array:
    """What `patches` has at some batches and positions: [elements, taps..., channel].

    Given the `sizes` of its output, it is the pixels that a transposed convolution adds up there.
    """
    batches, inside = at[0].reshape(-1, *[1] * len(windows)), np.ones((), bool)
    pixels = []
    for axis, window in enumerate(windows, start=1):
        along = [-1 if each == axis else 1 for each in range(len(windows) + 1)]
        taps = np.arange(window.size).reshape(along) * window.dilation
        position, length = at[axis].reshape(batches.shape), image.shape[axis]
        if sizes:
            before = window.margins(sizes[axis - 1])[0]
            pixel, between = np.divmod(position + before - taps, window.stride)
            inside = inside & (between == 0)
        else:
            pixel = position * window.stride - window.margins(length)[0] + taps
        inside = inside & (pixel >= 0) & (pixel < length)
        pixels.append(np.clip(pixel, 0, length - 1))
    return np.where(inside[..., None], image[(batches, *pixels)], 0)


def channels_at(image: Array, windows: Sequence[Window], at: Sequence[Array]) -> Array:
    """The same for one channel each, which `at` ends with: [elements, taps...]."""
    seen = patches_at(image, windows, at)
    return np.asarray(seen[np.arange(len(seen)), ..., at[-1]])


def blocks(shape: Sequence[int], cost: int, limit: int = 2**19) -> Iterator[tuple[slice, ...]]:
    """Cuts `shape` into blocks that cost at most `limit`, if one element's `cost` allows."""
    if not shape:
        yield ()
        return
    row_cost = max(1, math.prod(shape[1:]) * cost)
    rows = max(1, limit // row_cost)
    for start in range(0, shape[0], rows):
        inner = blocks(shape[1:], cost, limit) if row_cost > limit else [()]
        yield from ((slice(start, start + rows), *rest) for rest in inner)
