"""Samples from WAV files, cut into consecutive clips of the input's length."""

import math
import struct
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from conformance.core.elements import Array
from conformance.core.errors import ConformanceError
from conformance.numerics.samples.request import Input, SampleRequest, Shape, Source, Warn
from conformance.numerics.samples.values import spread

# resample_poly's filter reaches this many frames of the lower rate to each side.
_FILTER_REACH = 10
# A program that writes to a pipe cannot know the size, and declares this or more.
_UNKNOWN_SIZE = 0x7FFF0000


@dataclass(frozen=True)
class _Clip:
    shape: Shape
    frames: int
    channels: int
    channels_first: bool


def sound_source(file: Path, target: Input, request: SampleRequest, warn: Warn) -> Source:
    rate, stored = _load(file)
    if stored.dtype.kind == "f" and target.dtype.kind in "iu" and not target.is_quantized:
        _check_full_scale(stored, target, file)
    ratio = Fraction(request.sample_rate or rate, rate)
    length = math.ceil(len(stored) * ratio)
    clip = _clip(target, file, length, warn)
    count = math.ceil(length / clip.frames)
    if request.sample_rate is None:
        warn(
            f"the model does not say its sample rate, so sound at {rate} Hz is used as it is; "
            "--sample-rate HZ converts it"
        )
    reals = request.input_range or _usual_range(target, warn)

    def read() -> Iterator[tuple[str, Array]]:
        _, frames = _load(file)
        for index in range(count):
            if isinstance(frames, np.memmap):
                # Pages stay resident for as long as their map lasts.
                _, frames = _load(file)
            sound = _cut(frames, index * clip.frames, clip, ratio)
            shaped = np.ascontiguousarray(sound.T if clip.channels_first else sound)
            values = spread(shaped.reshape(clip.shape), (-1, 1), reals, target, file, warn)
            yield f"{file.name}, clip {index + 1}", values

    return Source(count, read)


def _check_full_scale(frames: Array, target: Input, file: Path) -> None:
    low, high = frames.min(), frames.max()
    if not -1 <= low <= high <= 1:
        raise target.unsuited(
            file, f"its floats span {low:g} to {high:g}, and integers hold only sound of -1 to 1"
        )


def _check_whole(file: Path) -> None:
    """scipy gives what is left of a file that was cut short."""
    with file.open("rb") as opened:
        mark, size = opened.read(4), opened.read(4)
    if mark in (b"RIFF", b"RIFX"):
        # This rightly leaves out the 8 bytes just read, but some programs count them.
        declared = int.from_bytes(size, "little" if mark == b"RIFF" else "big")
        if (actual := file.stat().st_size) < declared < _UNKNOWN_SIZE:
            raise ValueError(f"it is cut short, at {actual:,} of {declared + 8:,} bytes")


def _load(file: Path) -> tuple[int, Array]:
    try:
        _check_whole(file)
        with warnings.catch_warnings():
            # Editors add chunks of their own, such as tags.
            warnings.simplefilter("ignore", wavfile.WavFileWarning)
            try:
                rate, frames = wavfile.read(file, mmap=True)
            except ValueError:
                # scipy cannot map 24-bit sound.
                rate, frames = wavfile.read(file)
    except (OSError, ValueError, EOFError, ArithmeticError, NameError, struct.error) as error:
        raise ConformanceError(f"cannot read {file} as a WAV file: {error}") from None
    if not (rate and len(frames)):
        raise ConformanceError(f"{file} holds no sound")
    return rate, frames.reshape(len(frames), -1)


def _clip(target: Input, file: Path, length: int, warn: Warn) -> _Clip:
    if len(target.shapes) > 1:
        raise target.unsuited(file, "sound is cut into clips of one length, so give one --shape")
    allowed = target.shapes[0] if target.shapes else target.tensor.signature
    shape = [abs(size) for size in allowed]
    if -1 in allowed and max(shape) <= 2:
        last_dynamic = max(axis for axis, size in enumerate(allowed) if size == -1)
        shape[last_dynamic] = length
        warn(f"{target} takes any length, so each sound is one sample; --shape cuts it in clips")
    frames = max(shape, default=0)
    channels = math.prod(shape) // max(frames, 1)
    if channels not in (1, 2) or target.dtype.kind not in "fiu":
        raise target.unsuited(
            file,
            f"it is sound, and {target.tensor.dtype} {list(allowed)} is no clip of sound. "
            "If the model takes features, such as a spectrogram, save those as .npy",
        )
    target.check_size(tuple(shape))
    channels_first = channels == 2 and shape.index(2) < shape.index(frames)
    return _Clip(tuple(shape), frames, channels, channels_first)


def _usual_range(target: Input, warn: Warn) -> tuple[float, float]:
    if target.dtype.kind in "iu" and not target.is_quantized:
        low, high = target.integer_range if target.dtype.itemsize <= 2 else (-32768, 32767)
        return low, high + 1
    warn(
        f"the model does not say how sound is scaled for {target}, so it spans -1 to 1; "
        "choose with --input-range -1,1 or -32768,32768"
    )
    return -1, 1


def _cut(frames: Array, start: int, clip: _Clip, ratio: Fraction) -> Array:
    """Frames by channels, from -1 to 1, with silence after the end. `start` is in the new rate."""
    up, down = ratio.numerator, ratio.denominator
    # In blocks of `down` old frames, which make `up` new ones, with a margin for the filter.
    margin = math.ceil(_FILTER_REACH / min(up, down))
    first = max(start // up - margin, 0)
    last = math.ceil((start + clip.frames) / up) + margin
    sound = _full_scale(frames[first * down : last * down])
    if sound.shape[1] != clip.channels:
        sound = sound.mean(axis=1, keepdims=True).repeat(clip.channels, axis=1)
    if ratio != 1:
        from scipy.signal import resample_poly

        sound = resample_poly(sound, up, down)
    sound = sound[start - first * up :][: clip.frames]
    return np.pad(sound, ((0, clip.frames - len(sound)), (0, 0)))


def _full_scale(frames: Array) -> Array:
    values = np.array(frames, np.float64)
    if frames.dtype.kind == "f":
        return values
    half = 2.0 ** (8 * frames.dtype.itemsize - 1)
    return (values - half if frames.dtype.kind == "u" else values) / half
