"""Samples from pictures: upright, and in the input's size, colours and layout."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.samples.pixels import MODES, fitted, on_white, read_rgba, white_level
from conformance.numerics.samples.request import Input, SampleRequest, Shape, Source, Warn
from conformance.numerics.samples.values import spread


def image_source(file: Path, target: Input, request: SampleRequest, warn: Warn) -> Source:
    """Each shape that the user named makes a sample of the picture."""
    shapes = target.shapes or [target.tensor.signature]
    layouts = [_layout(shape, target, file) for shape in shapes]
    white = white_level(file)
    reals = request.input_range or _usual_range(target, white, warn)

    def read() -> Iterator[tuple[str, Array]]:
        for shape, layout in zip(shapes, layouts, strict=True):
            sizes = dict(zip(layout, shape, strict=True))
            pixels = _pixels(file, sizes["H"], sizes["W"], sizes.get("C", 1), target, warn)
            if layout.endswith("CHW"):
                pixels = pixels.transpose(2, 0, 1)
            if "C" not in layout:
                pixels = pixels[..., 0]
            batch = np.ascontiguousarray(pixels[np.newaxis] if "N" in layout else pixels)
            yield file.name, spread(batch, (0, 1), reals, target, file, warn)

    return Source(len(shapes), read)


def _layout(shape: Shape, target: Input, file: Path) -> str:
    """A letter for each axis: batch, height, width and channels."""
    for layout in ("NHWC", "NCHW", "HWC", "NHW", "CHW", "HW"):
        if len(layout) != len(shape) or target.dtype.kind not in "fiu":
            continue
        sizes = dict(zip(layout, shape, strict=True))
        has_area = {sizes["H"], sizes["W"]}.isdisjoint((0, 1))
        if has_area and sizes.get("N", 1) in (1, -1) and sizes.get("C", 1) in MODES:
            target.check_size(tuple(map(abs, shape)))
            return layout
    described = f"{target.tensor.dtype} {list(shape)}"
    raise target.unsuited(file, f"it is a picture, and {described} does not hold one")


def _usual_range(target: Input, white: int, warn: Warn) -> tuple[float, float] | None:
    """A quantized input was calibrated on black to white, so those span its whole range."""
    if target.is_quantized or target.dtype.itemsize == 1:
        return None
    if target.dtype.kind in "iu":
        return (0, white) if white <= target.integer_range[1] else None
    warn(
        f"the model does not say how pixels are scaled for {target}, so they span 0 to 1; "
        "choose with --input-range 0,1 or -1,1 or 0,255"
    )
    return 0, 1


def _pixels(file: Path, height: int, width: int, channels: int, target: Input, warn: Warn) -> Array:
    """Height by width by channels, from 0 to 1. A size of -1 keeps the picture's own."""
    rgba = read_rgba(file)
    white, alpha = np.iinfo(rgba.dtype).max, rgba[..., 3]
    if channels < 4 and alpha.min() < white:
        rgba = on_white(rgba)
        if rgba.min() == white:
            raise target.unsuited(
                file,
                "it is transparent, and shows nothing on white. Give it a background of its own",
            )
        warn(f"{target} has no alpha channel, so transparent pictures are laid on white")
    own = rgba.shape[1], rgba.shape[0]
    size = (width if width > 0 else own[0], height if height > 0 else own[1])
    if size != own:
        warn(f"pictures are stretched to the {size[0]} by {size[1]} pixels of {target}")
    return fitted(rgba, size, channels)
