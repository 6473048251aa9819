"""A picture's pixels: upright, with every bit, and in the size and colours asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageFile, ImageOps

from conformance.core.elements import Array
from conformance.core.errors import ConformanceError

MODES = {1: "L", 3: "RGB", 4: "RGBA"}

# Pillow goes by content, and narrows the deep pixels of other formats. MPO is a camera's JPEG.
_FORMATS = ("PNG", "JPEG", "MPO", "BMP", "WEBP", "GIF")
_DEEP_GREY, _DEEP_GREY_ALPHA = "I;16B", "LA;16B"
# Pillow widens the levels of these, but not the level that is named as transparent.
_LEVEL_STEPS = {"1": 255, "L;2": 85, "L;4": 17}
_LUMA = (0.299, 0.587, 0.114)


def white_level(file: Path) -> int:
    """255, or 65535 for a picture of 16 bits."""
    with _opened(file) as image:
        return 65535 if _png_layout(image).endswith(";16B") else 255


def read_rgba(file: Path) -> Array:
    """Height by width by 4, as uint8 or uint16."""
    with _opened(file) as image:
        layout, key = _png_layout(image), image.info.get("transparency")
        if layout.endswith(";16B"):
            pixels = _deep(file, layout)
        elif key is None or image.mode == "P":
            return np.asarray(_upright(image).convert("RGBA"))
        else:
            del image.info["transparency"]
            pixels = np.asarray(_upright(image).convert("RGB"))
    if pixels.shape[2] == 4:
        return pixels
    alpha = np.full(pixels.shape[:2], np.iinfo(pixels.dtype).max, pixels.dtype)
    if key is not None:
        if layout in _LEVEL_STEPS:
            key = min(key * _LEVEL_STEPS[layout], 255)
        alpha[(pixels == key).all(axis=2)] = 0
    return np.dstack([pixels, alpha])


def on_white(rgba: Array) -> Array:
    """As the picture shows on a white page."""
    white = np.iinfo(rgba.dtype).max
    ink = (white - rgba[..., :3]).astype(np.uint32) * rgba[..., 3:]
    flat = np.full_like(rgba, white)
    flat[..., :3] = white - (ink + white // 2) // white
    return flat


def fitted(rgba: Array, size: tuple[int, int], channels: int) -> Array:
    """Height by width by channels, from 0 to 1. `size` is the width and the height."""
    if rgba.dtype == np.uint8:
        image = Image.fromarray(rgba).convert(MODES[channels])
        return np.atleast_3d(np.asarray(_stretched(image, size), np.float64)) / 255
    # Pillow has no deep colour, so each channel is stretched as a picture of floats.
    levels = (rgba[..., :3] @ _LUMA)[..., np.newaxis] if channels == 1 else rgba[..., :channels]
    if size != (rgba.shape[1], rgba.shape[0]):
        # A colour counts for as much as it is opaque.
        weights = rgba[..., 3:] / 65535
        colours, cover = _stretched_planes(levels * weights, size), _stretched_planes(weights, size)
        levels = np.divide(colours, cover, out=np.zeros_like(colours), where=cover > 0)
        levels[..., 3:] = cover * 65535
    return np.asarray(np.rint(levels) / 65535, np.float64)


def _stretched(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return image.resize(size, Image.Resampling.BILINEAR)


def _stretched_planes(levels: Array, size: tuple[int, int]) -> Array:
    planes = np.moveaxis(levels.astype(np.float32), 2, 0)
    stretched = [np.asarray(_stretched(Image.fromarray(plane), size)) for plane in planes]
    return np.dstack(stretched).astype(np.float64)


def _deep(file: Path, layout: str) -> Array:
    """RGB or RGBA of 16 bits. Pillow's own layouts for deep colour keep only the high bytes."""
    if layout == _DEEP_GREY:
        return np.dstack([_decoded(file, layout).astype(np.uint16)] * 3)
    if layout == _DEEP_GREY_ALPHA:
        return _decoded(file, "RGBA").view(">u2").astype(np.uint16)[..., [0, 0, 0, 1]]
    # Read as little-endian, the high bytes are the low ones.
    high, low = _decoded(file, layout), _decoded(file, layout.removesuffix("B") + "L")
    return np.asarray(high.astype(np.uint16) * 256 + low)


def _decoded(file: Path, layout: str) -> Array:
    with _opened(file) as image:
        tiles: list[Any] = [(*tile[:3], layout) for tile in image.tile]
        image.tile = tiles
        return np.asarray(_upright(image))


def _upright(image: Image.Image) -> Image.Image:
    return ImageOps.exif_transpose(image) or image


def _png_layout(image: ImageFile.ImageFile) -> str:
    """Pillow's name for how the file stores a pixel. Loading the picture forgets it."""
    return str(image.tile[0][3]) if image.format == "PNG" and image.tile else ""


@contextmanager
def _opened(file: Path) -> Iterator[ImageFile.ImageFile]:
    try:
        with Image.open(file) as image:
            _check_kind(image)
            yield image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ConformanceError(f"cannot read {file} as a picture: {error}") from None


def _check_kind(image: Image.Image) -> None:
    if image.format not in _FORMATS:
        raise ValueError(f"it is a {image.format} file, so save it as PNG or .npy")
    # The further frames of a camera's JPEG are previews and depth maps.
    if image.format != "MPO" and (frames := getattr(image, "n_frames", 1)) > 1:
        raise ValueError(f"it has {frames} frames, so save each as a file of its own")
    if image.mode == "CMYK" and image.info.get("icc_profile"):
        raise ValueError("its CMYK inks are defined by a colour profile, so save it as RGB")
