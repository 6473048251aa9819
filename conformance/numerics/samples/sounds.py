"""Samples from WAV files, cut into consecutive clips of the input's length."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

import numpy as np
from soundfile import LibsndfileError, SoundFile

from conformance.core.elements import Array
from conformance.core.errors import ConformanceError
from conformance.numerics.samples.request import Input, SampleRequest, Shape, Source, Warn
from conformance.numerics.samples.values import spread

# The resampling filter reaches this many frames of the lower rate to each side.
_FILTER_REACH = 10
_KAISER_BETA = 5
_BLOCK = 1 << 18
# A program that writes to a pipe cannot know the size, and declares this or more.
_UNKNOWN_SIZE = 0x7FFF0000


@dataclass(frozen=True)
class _Clip:
    shape: Shape
    frames: int
    channels: int
    channels_first: bool


def sound_source(file: Path, target: Input, request: SampleRequest, warn: Warn) -> Source:
    with _opened(file) as sound:
        rate, holds_floats = sound.samplerate, sound.subtype in ("FLOAT", "DOUBLE")
        if holds_floats and target.dtype.kind in "iu" and not target.is_quantized:
            _check_full_scale(sound, target, file)
        ratio = Fraction(request.sample_rate or rate, rate)
        length = math.ceil(sound.frames * ratio)
    clip = _clip(target, file, length, warn)
    count = math.ceil(length / clip.frames)
    if request.sample_rate is None:
        warn(
            f"the model does not say its sample rate, so sound at {rate} Hz is used as it is; "
            "--sample-rate HZ converts it"
        )
    reals = request.input_range or _usual_range(target, warn)

    def read() -> Iterator[tuple[str, Array]]:
        with _opened(file) as sound:
            for index in range(count):
                frames = _cut(sound, index * clip.frames, clip, ratio)
                shaped = np.ascontiguousarray(frames.T if clip.channels_first else frames)
                values = spread(shaped.reshape(clip.shape), (-1, 1), reals, target, file, warn)
                yield f"{file.name}, clip {index + 1}", values

    return Source(count, read)


def _check_full_scale(sound: SoundFile, target: Input, file: Path) -> None:
    ends = np.array([(block.min(), block.max()) for block in sound.blocks(_BLOCK)])
    low, high = ends.min(), ends.max()
    if not -1 <= low <= high <= 1:
        raise target.unsuited(
            file, f"its floats span {low:g} to {high:g}, and integers hold only sound of -1 to 1"
        )


def _check_whole(file: Path) -> None:
    """libsndfile gives what is left of a file that was cut short."""
    with file.open("rb") as opened:
        mark, size = opened.read(4), opened.read(4)
    if mark in (b"RIFF", b"RIFX"):
        # This rightly leaves out the 8 bytes just read, but some programs count them.
        declared = int.from_bytes(size, "little" if mark == b"RIFF" else "big")
        if (actual := file.stat().st_size) < declared < _UNKNOWN_SIZE:
            raise _unreadable(file, f"it is cut short, at {actual:,} of {declared + 8:,} bytes")


@contextmanager
def _opened(file: Path) -> Iterator[SoundFile]:
    try:
        _check_whole(file)
        with file.open("rb") as stream, SoundFile(stream) as sound:
            if sound.format not in ("WAV", "WAVEX", "RF64"):
                raise _unreadable(file, f"it is {sound.format}")
            if not sound.frames:
                raise ConformanceError(f"{file} holds no sound")
            yield sound
    except LibsndfileError as error:
        raise _unreadable(file, error.error_string) from None
    except OSError as error:
        raise _unreadable(file, error) from None


def _unreadable(file: Path, cause: object) -> ConformanceError:
    return ConformanceError(f"cannot read {file} as a WAV file: {cause}")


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


def _cut(sound: SoundFile, start: int, clip: _Clip, ratio: Fraction) -> Array:
    """Frames by channels, from -1 to 1, with silence after the end. `start` is in the new rate."""
    stop = min(start + clip.frames, math.ceil(sound.frames * ratio))

    def read(first: int, last: int) -> Array:
        sound.seek(max(first, 0))
        frames: Array = sound.read(last - max(first, 0), always_2d=True, fill_value=0)
        if frames.shape[1] != clip.channels:
            frames = frames.mean(axis=1, keepdims=True).repeat(clip.channels, axis=1)
        return np.pad(frames, ((max(-first, 0), 0), (0, 0)))

    frames = read(start, stop) if ratio == 1 else _resampled(read, start, stop, ratio)
    return np.pad(frames, ((0, clip.frames - len(frames)), (0, 0)))


def _resampled(read: Callable[[int, int], Array], start: int, stop: int, ratio: Fraction) -> Array:
    """The new frames from `start` to `stop`. `read` gives a range of the old ones."""
    up, down = ratio.numerator, ratio.denominator
    taps = _low_pass(up, down)
    # The latest old frame that each new one depends on, and the tap that it meets.
    latest, phases = np.divmod(np.arange(start, stop) * down + _FILTER_REACH * max(up, down), up)
    first = int(latest[0]) - len(taps) + 1
    old = read(first, int(latest[-1]) + 1)
    terms = (row[phases, None] * old[latest - first - back] for back, row in enumerate(taps))
    return np.asarray(sum(terms))


@lru_cache(maxsize=1)
def _low_pass(up: int, down: int) -> Array:
    """A sinc in a Kaiser window, in rows of `up` taps: one row for each old frame that it spans."""
    period = max(up, down)
    times = np.arange(-_FILTER_REACH * period, _FILTER_REACH * period + 1) / period
    taps = np.sinc(times) * np.kaiser(len(times), _KAISER_BETA)
    return np.pad(taps * up / taps.sum(), (0, -len(taps) % up)).reshape(-1, up)
