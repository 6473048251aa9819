"""The user's values in an input's own element type."""

from pathlib import Path

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.samples.request import Input, Warn

Range = tuple[float, float]

_TAKES = {"b": "b", "i": "iub", "u": "iub", "c": "fciu"}
_MOST_CLIPPED = 0.01


def converted(array: Array, target: Input, file: Path, warn: Warn) -> Array:
    """Floats may be rounded or quantized; anything else must keep its value."""
    if target.is_quantized and array.dtype.kind == "f":
        return _quantized(array, target, file, warn)
    if array.dtype.kind in "iu" and target.dtype.kind in "iu" and array.size:
        least, most = target.integer_range
        low, high = int(array.min()), int(array.max())
        if low < least or high > most:
            raise target.unsuited(
                file,
                f"its {array.dtype} values are not {target.tensor.dtype}: "
                f"they span {low} to {high}, not {least} to {most}",
            )
    result = _cast(array, target)
    if result is None:
        raise target.unsuited(file, f"its {array.dtype} values are not {target.tensor.dtype}")
    if array.dtype.kind in "iu" and target.dtype.kind == "f":
        warn(f"integers are given to the float {target} as they are, with no scaling")
    return result


def spread(
    levels: Array, span: Range, reals: Range | None, target: Input, file: Path, warn: Warn
) -> Array:
    """Maps `span` onto `reals`, or else onto all that an integer input can hold."""
    low, high = reals or target.integer_range
    gain = (high - low) / (span[1] - span[0])
    values = levels.astype(np.float64) * gain + (low - span[0] * gain)
    if target.dtype.kind not in "iu" or (reals and target.is_quantized):
        return converted(values, target, file, warn)
    least, most = target.integer_range
    # One over is the top of the range, as 32768 is for sound in int16.
    if low < least or high > most + 1:
        raise target.unsuited(
            file, f"--input-range {low:g},{high:g} is past the input's {least} to {most}"
        )
    return np.asarray(np.clip(np.rint(values), least, most), target.dtype)


def _cast(array: Array, target: Input) -> Array | None:
    dtype = target.dtype
    if array.dtype == dtype:
        return array
    if dtype.hasobject:
        if array.dtype.kind not in "SU":
            return None
        return (np.char.encode(array) if array.dtype.kind == "U" else array).astype(object)
    if array.dtype.kind not in _TAKES.get(dtype.kind, "fiu"):
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        result = array.astype(dtype)
        if array.dtype.kind in "iu":
            # numpy compares a float with an int64 as float64, which hides a rounding.
            back = result.real.astype(array.dtype)
            return result if np.array_equal(result, array) and np.array_equal(back, array) else None
    return result if np.array_equal(np.isfinite(result), np.isfinite(array)) else None


def _quantized(reals: Array, target: Input, file: Path, warn: Warn) -> Array:
    quantization = target.tensor.quantization
    assert quantization is not None
    if np.isnan(reals).any():
        raise target.unsuited(file, "it holds NaN, which cannot be quantized")
    if min(quantization.scales) <= 0:
        raise target.unsuited(file, "the input's scale is not positive, so give it integers")
    along_axis = [-1 if axis == quantization.axis else 1 for axis in range(reals.ndim)]
    scales = np.reshape(quantization.scales, along_axis)
    zero_points = np.reshape(quantization.zero_points or [0], along_axis)
    scaled = reals / scales
    # TFLite's own QUANTIZE rounds halves away from zero.
    stored = np.trunc(scaled + np.copysign(0.5, scaled)) + zero_points
    low, high = target.integer_range
    # One step over is the top of the range, as 1.0 is for a scale of 1/256.
    clipped = (stored < low - 1) | (stored > high + 1)
    if clipped.sum() > _MOST_CLIPPED * clipped.size:
        least, most = ((low - zero_points) * scales).min(), ((high - zero_points) * scales).max()
        warn(
            f"floats were clipped to fit {target}, which holds {least:.4g} to {most:.4g}; "
            f"values that are quantized already must be saved as {target.dtype}"
        )
    return np.asarray(np.clip(stored, low, high), target.dtype)
