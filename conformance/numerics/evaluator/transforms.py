"""The runtime's custom operators for sound, and the rotation that its quantizer writes."""

import math

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call
from conformance.numerics.evaluator.custom_options import flex_options
from conformance.numerics.evaluator.precision import APPROXIMATION
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined
from conformance.numerics.evaluator.unsettled import Unsettled

_LEAST_BAND = 1e-12


@meaning("aeq.hadamard_rotation", carry=Carry.OWN, custom=True)
def _rotate(call: Call) -> Truth:
    """Each stretch of a row is multiplied by Sylvester's Hadamard matrix, and keeps its norm."""
    options, x = flex_options(call.operator.custom_options), call[0]
    size = options["hadamard_size"]
    if size < 1 or size & (size - 1) or x.shape[-1] % size:
        raise Undefined("its size is no power of two that divides its rows")
    if any(sign != 1 for sign in options.get("random_binary_vector", ())):
        raise Uncovered("its kernel takes no account of its random signs")
    real, stages = x.real, size.bit_length() - 1
    for stage in range(stages):
        pairs = real.reshape(-1, 2, 1 << stage)
        real = np.stack([pairs[:, 0] + pairs[:, 1], pairs[:, 0] - pairs[:, 1]], 1)
    magnitudes, carried = (
        each.reshape(-1, size).sum(-1).repeat(size).reshape(x.shape)
        for each in (np.abs(x.real), x.error_or_zero)
    )
    error = call.roundings(stages + 3) * magnitudes + carried + size * call.floats.tiny
    why = f"Each term is rounded once in each of {stages} stages, and three times as it is scaled."
    truth = stored(call, real.reshape(x.shape) / math.sqrt(size), error / math.sqrt(size), why)
    return truth.unsettled_at(~(magnitudes < call.floats.largest), Unsettled.OVERFLOW)


@meaning("AudioSpectrogram", carry=Carry.OWN, custom=True)
def _spectrogram(call: Call) -> Truth:
    """From samples by channels to channels by frames by frequencies, under a Hann window."""
    options, x = flex_options(call.operator.custom_options), call[0]
    size, stride = options["window_size"], options["stride"]
    if size < 2 or stride < 1:
        raise Undefined("its window or stride is too short")
    at = np.arange(0, x.shape[0] - size + 1, stride)[:, np.newaxis] + np.arange(size)
    window, stages = np.sin(np.pi * np.arange(size) / size) ** 2, (size - 1).bit_length()
    real = np.abs(np.fft.rfft(x.real.T[:, at] * window, 1 << stages))
    magnitudes = np.abs(x.real).T[:, at].sum(-1, keepdims=True)
    error = call.roundings(5 * stages + 4) * magnitudes
    error += (x.error_or_zero.T[:, at] * window).sum(-1, keepdims=True)
    if options.get("magnitude_squared"):
        real, error = real**2, error * (2 * real + error)
    else:
        # The square may be flushed to zero before its root is taken.
        error += math.sqrt(call.floats.tiny)
    truth = stored(
        call, real, error, f"Each term is rounded five times in each of {stages} stages."
    )
    return truth.unsettled_at(~(magnitudes**2 < call.floats.largest), Unsettled.OVERFLOW)


@meaning("Mfcc", carry=Carry.OWN, custom=True)
def _cepstrum(call: Call) -> Truth:
    """The cosine transform of the logarithms of a squared spectrogram's mel bands."""
    options, x, rate = flex_options(call.operator.custom_options), call[0], call[1].data.item()
    count, kept = options["filterbank_channel_count"], options["dct_coefficient_count"]
    # The kernel reads the limits as whole numbers.
    low, high = (int(options[f"{end}_frequency_limit"]) for end in ("lower", "upper"))
    if not (0 <= low < high <= rate / 2 and 1 <= kept <= count and x.shape[-1] > 1):
        raise Undefined("its frequencies or its counts are out of range")
    bins, weights = _mel_bands(x.shape[-1], rate, low, high, count)
    powers, doubt = x.real[..., bins], x.error_or_zero[..., bins]
    cosines = np.cos(np.pi / count * np.outer(np.arange(count) + 0.5, np.arange(kept)))
    cosines *= math.sqrt(2 / count)

    def logarithms(of: Array) -> Array:
        return np.asarray(np.log(np.maximum(np.sqrt(of) @ weights, _LEAST_BAND)))

    logs = logarithms(powers)
    error = logarithms(powers + doubt) - logarithms(np.maximum(powers - doubt, 0))
    error += call.roundings(len(bins) + APPROXIMATION)
    error += call.roundings(count + APPROXIMATION) * np.abs(logs)
    why = "A band's relative error is that of its logarithm, and passes through a sum of products."
    error = error.sum(-1, keepdims=True) * math.sqrt(2 / count)
    truth = stored(call, logs @ cosines, error, why)
    return truth.unsettled_at(np.isinf(powers).any(-1, keepdims=True), Unsettled.OVERFLOW)


def _mel_bands(length: int, rate: int, low: int, high: int, count: int) -> tuple[Array, Array]:
    """The bins that count, and their weights in triangles that are evenly spaced in mels."""
    hertz = rate / 2 / (length - 1)
    bins = np.arange(int(1.5 + low / hertz), int(high / hertz) + 1)
    first, last = np.log1p(low / 700), np.log1p(high / 700)
    places = (np.log1p(bins * hertz / 700) - first) / (last - first) * (count + 1)
    return bins, np.maximum(1 - np.abs(places[:, np.newaxis] - np.arange(1, count + 1)), 0)
