"""Samples from pictures: upright, and in the input's size, colours and layout."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from conformance.elements import Array
from conformance.errors import ConformanceError
from conformance.samples.request import Input, SampleRequest, Shape, Source, Warn
from conformance.samples.values import spread

_MODES = {1: "L", 3: "RGB", 4: "RGBA"}


def image_source(file: Path, target: Input, request: SampleRequest, warn: Warn) -> Source:
    """Each shape that the user named makes a sample of the picture."""
    shapes = target.shapes or [target.tensor.signature]
    layouts = [_layout(shape, target, file) for shape in shapes]
    with _opened(file):
        pass
    reals = request.input_range or _usual_range(target, warn)

    def read() -> Iterator[tuple[str, Array]]:
        for shape, layout in zip(shapes, layouts, strict=True):
            sizes = dict(zip(layout, shape, strict=True))
            pixels = _pixels(file, sizes["H"], sizes["W"], sizes.get("C", 1), target, warn)
            if layout.endswith("CHW"):
                pixels = pixels.transpose(2, 0, 1)
            if "C" not in layout:
                pixels = pixels[..., 0]
            batch = np.ascontiguousarray(pixels[np.newaxis] if "N" in layout else pixels)
            yield file.name, spread(batch, reals, target, file, warn)

    return Source(len(shapes), read)


def _layout(shape: Shape, target: Input, file: Path) -> str:
    """A letter for each axis: batch, height, width and channels."""
    for layout in ("NHWC", "NCHW", "HWC", "NHW", "CHW", "HW"):
        if len(layout) != len(shape) or target.dtype.kind not in "fiu":
            continue
        sizes = dict(zip(layout, shape, strict=True))
        has_area = {sizes["H"], sizes["W"]}.isdisjoint((0, 1))
        if has_area and sizes.get("N", 1) in (1, -1) and sizes.get("C", 1) in _MODES:
            target.check_size(tuple(map(abs, shape)))
            return layout
    described = f"{target.tensor.dtype} {list(shape)}"
    raise target.unsuited(file, f"it is a picture, and {described} does not hold one")


def _usual_range(target: Input, warn: Warn) -> tuple[float, float] | None:
    """A quantized input was calibrated on black to white, so those span its whole range."""
    if target.is_quantized or target.dtype.itemsize == 1:
        return None
    if target.dtype.kind in "iu":
        return 0, 255
    warn(
        f"the model does not say how pixels are scaled for {target}, so they span 0 to 1; "
        "choose with --input-range 0,1 or -1,1 or 0,255"
    )
    return 0, 1


def _pixels(file: Path, height: int, width: int, channels: int, target: Input, warn: Warn) -> Array:
    """Height by width by channels, from 0 to 1. A size of -1 keeps the picture's own."""
    with _opened(file) as stored:
        image = ImageOps.exif_transpose(stored) or stored
        if image.mode.startswith("I"):
            # Pillow would clip 16-bit grey at 255 instead of scaling it.
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        image = image.convert(_MODES[channels])
    size = (width if width > 0 else image.width, height if height > 0 else image.height)
    if size != image.size:
        warn(f"pictures are stretched to the {size[0]} by {size[1]} pixels of {target}")
        image = image.resize(size, Image.Resampling.BILINEAR)
    return np.asarray(image, np.float64).reshape(size[1], size[0], channels) / np.float64(255)


@contextmanager
def _opened(file: Path) -> Iterator[Image.Image]:
    try:
        with Image.open(file) as image:
            yield image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ConformanceError(f"cannot read {file} as a picture: {error}") from None
