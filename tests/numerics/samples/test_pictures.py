import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from conformance.core.errors import ConformanceError

DEEP = np.random.default_rng(0).integers(0, 65536, (2, 5, 4)).astype(np.uint16)
COLOUR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}


def only(samples):
    (sample,) = samples
    return sample.main[0]


def save_png(levels, depth=16, **chunks):
    """Pillow writes neither deep colour nor shallow grey. Each row is filtered by the one above."""
    height, width, channels = levels.shape
    bits = (levels[..., np.newaxis] >> np.arange(depth)[::-1]) & 1
    rows = np.packbits(bits.reshape(height, -1), axis=1)
    filtered = np.diff(rows, axis=0, prepend=np.uint8(0))
    header = struct.pack(">IIBBxxx", width, height, depth, COLOUR_TYPES[channels])
    data = zlib.compress(b"".join(b"\2" + row.tobytes() for row in filtered))
    content = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": header, **chunks, "IDAT": data, "IEND": b""}.items():
        named = name.encode() + body
        content += struct.pack(">I", len(body)) + named + struct.pack(">I", zlib.crc32(named))
    Path("x.png").write_bytes(content)


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize(
    ("stored", "given"),
    [([0], [0]), ([0], [0, 0, 0]), ([0, 3], [0, 0, 0, 3]), ([0, 1, 2],) * 2, ([0, 1, 2, 3],) * 2],
)
def test_a_deep_picture_keeps_every_bit(samples, stored, given):
    save_png(np.rot90(DEEP[..., stored]), eXIf=turned(6).tobytes()[6:])
    expected, shape = DEEP[..., given], [2, 5, len(given)]
    for dtype, right in {
        "float32": (expected / 65535).astype(np.float32),
        "uint16": expected,
        "int32": expected,
        "int16": expected.astype(int) - 32768,
        "uint8": np.rint(expected / 257),
    }.items():
        assert only(samples(dtype, shape, "x.png")).tolist() == right.tolist(), dtype


def test_a_deep_picture_is_stretched_and_made_grey_with_every_bit(samples):
    save_png(np.full((4, 4, 3), [1000, 2000, 3001]))
    assert only(samples("uint16", [2, 2, 3], "x.png")).tolist() == [[[1000, 2000, 3001]] * 2] * 2
    assert only(samples("uint16", [2, 2], "x.png")).tolist() == [[1815] * 2] * 2
    save_png(np.array([[[1001, 2, 3, 65535], [9999, 9999, 9999, 0]]] * 2))
    stretched = only(samples("uint16", [2, 3, 4], "x.png"))
    assert stretched[0, 1].tolist() == [1001, 2, 3, 32768]


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P", "deep", "webp"])
def test_a_drawing_on_a_transparent_background_is_laid_on_white(samples, mode):
    alpha = np.array([[0, 255], [51, 0]], np.uint8)
    black = np.dstack([0 * alpha] * 3 + [alpha])
    file = "x.webp" if mode == "webp" else "x.png"
    if mode == "deep":
        save_png(black.astype(np.uint16) * 257)
    elif mode == "P":
        image = Image.frombytes("P", (2, 2), bytes([0, 1, 2, 0]))
        image.putpalette([0] * 9)
        image.save(file, transparency=bytes([0, 255, 51]))
    else:
        Image.fromarray(black).convert("LA" if mode == "LA" else "RGBA").save(file, lossless=True)
    assert only(samples("uint8", [2, 2], file)).tolist() == [[255, 0], [204, 255]]
    assert only(samples("uint8", [2, 2, 3], file))[1].tolist() == [[204] * 3, [255] * 3]
    assert only(samples("uint8", [2, 2, 4], file)).tolist() == black.tolist()


@pytest.mark.parametrize(("depth", "channels"), [(2, 1), (4, 1), (8, 1), (16, 1), (8, 3), (16, 3)])
def test_the_colour_that_is_named_as_transparent_is_so(samples, depth, channels):
    save_png(np.dstack([[[0, 1], [1, 2]]] * channels), depth, tRNS=struct.pack(">H", 1) * channels)
    assert only(samples("uint8", [2, 2, 4], "x.png"))[..., 3].tolist() == [[255, 0], [0, 255]]
    assert only(samples("uint8", [2, 2], "x.png"))[0].tolist() == [0, 255]


@pytest.mark.parametrize("key", [0, 1])
def test_either_level_of_one_bit_can_be_transparent(samples, key):
    save_png(np.dstack([[[key, 1 - key]] * 2]), 1, tRNS=struct.pack(">H", key))
    assert only(samples("uint8", [2, 2, 4], "x.png"))[0, :, 3].tolist() == [0, 255]


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("file", ["x.jpg", "x.webp"])
def test_a_photo_is_upright_and_stretched_as_pillow_does_it(samples, file, orientation):
    Image.fromarray(DEEP[..., :3].astype(np.uint8)).save(file, exif=turned(orientation))
    with Image.open(file) as image:
        right = ImageOps.exif_transpose(image).resize((4, 2), Image.Resampling.BILINEAR)
    assert only(samples("uint8", [2, 4, 3], file)).tolist() == np.asarray(right).tolist()


def test_inks_become_light_and_a_photos_preview_is_no_frame(samples):
    Image.new("CMYK", (2, 2), (255, 0, 0, 51)).save("inks.jpg", quality=100)
    assert only(samples("uint8", [2, 2, 3], "inks.jpg"))[0, 0].tolist() == [0, 204, 204]
    photo, preview = Image.new("L", (2, 2), 40), Image.new("L", (2, 2), 200)
    photo.save("x.jpg", "MPO", save_all=True, append_images=[preview], quality=100)
    assert only(samples("uint8", [2, 2], "x.jpg")).tolist() == [[40, 40]] * 2


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("film.png", "it has 2 frames"),
        ("film.webp", "it has 2 frames"),
        ("tiff.png", "it is a TIFF file"),
        ("press.jpg", "CMYK inks are defined by a colour profile"),
        ("chalk.png", "shows nothing on white"),
        ("x.png", "truncated"),
    ],
)
def test_a_picture_that_would_lose_its_content_is_refused(samples, file, cause):
    black, white = Image.new("RGB", (2, 2)), Image.new("RGB", (2, 2), "white")
    for film in ("film.png", "film.webp"):
        black.save(film, save_all=True, append_images=[white])
    Image.new("F", (2, 2), 0.5).save("tiff.png", "TIFF")
    Image.new("CMYK", (2, 2)).save("press.jpg", icc_profile=b"a press")
    white.putalpha(Image.frombytes("L", (2, 2), bytes([0, 255, 0, 0])))
    white.save("chalk.png")
    save_png(DEEP)
    Path("x.png").write_bytes(Path("x.png").read_bytes()[:-50])
    with pytest.raises(ConformanceError, match=cause):
        list(samples("uint8", [2, 2, 3], file))


def test_a_range_that_the_input_cannot_hold_is_refused(samples):
    Image.new("L", (2, 2), 200).save("x.png")
    with pytest.raises(ConformanceError, match="0,255 is past the input's -128 to 127"):
        list(samples("int8", [2, 2], "x.png", input_range=(0, 255)))
