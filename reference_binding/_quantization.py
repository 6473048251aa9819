"""Affine quantization: real = scale * (quantized - zero_point)."""

from ctypes import c_float
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._capi import AFFINE_QUANTIZATION, CTensor, read_array
from ._errors import ArgumentTypeError, ArgumentValueError, UnsupportedError
from ._types import TensorType, integer_range, numpy_dtype
from ._values import Array, Shape


@dataclass(frozen=True)
class Quantization:
    """No scales, one for the whole tensor, or one for each channel along `axis`."""

    scales: tuple[float, ...] = ()
    zero_points: tuple[int, ...] = ()
    axis: int = 0

    @property
    def scale(self) -> float:
        """The whole tensor's scale; 0.0 when there is none, or one for each channel."""
        return self.scales[0] if len(self.scales) == 1 else 0.0

    @property
    def zero_point(self) -> int:
        return self.zero_points[0] if len(self.scales) == 1 else 0


def read_quantization(tensor: CTensor) -> Quantization:
    if tensor.quantization.type != AFFINE_QUANTIZATION or not tensor.quantization.params:
        return Quantization()
    affine = tensor.quantization.params.contents
    scales = read_array(affine.scale, c_float)
    zero_points = read_array(affine.zero_point)
    # The runtime stores a zero point that all channels share only once.
    if len(zero_points) == 1:
        zero_points *= len(scales)
    return Quantization(scales, zero_points, affine.quantized_dimension)


def quantize(real: ArrayLike, quantization: Quantization, kind: TensorType, name: str) -> Array:
    _check_quantized(quantization, kind, name)
    try:
        values = np.asarray(real).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError) as error:
        raise ArgumentTypeError(f"only real numbers quantize: {error}", tensor=name) from error
    if np.isnan(values).any():
        raise ArgumentValueError("NaN has no quantized value", tensor=name)
    scales, zero_points = _broadcast(quantization, values.shape, name)
    lowest, highest = integer_range(kind)
    with np.errstate(over="ignore"):
        fraction, whole = np.modf(values / scales)
    rounded = whole + np.trunc(2 * fraction)
    # The largest int64 is not a float64: stay just under the next integer, and truncate.
    saturated = np.clip(rounded + zero_points, lowest, np.nextafter(float(highest + 1), 0))
    return np.asarray(saturated).astype(numpy_dtype(kind))


def dequantize(values: Array, quantization: Quantization, kind: TensorType, name: str) -> Array:
    _check_quantized(quantization, kind, name)
    scales, zero_points = _broadcast(quantization, values.shape, name)
    return np.asarray(scales * (values.astype(np.float64) - zero_points), np.float32)


def _check_quantized(quantization: Quantization, kind: TensorType, name: str) -> None:
    if not any(quantization.scales) or numpy_dtype(kind).kind not in "iu":
        raise UnsupportedError("it is not quantized with a scale and a zero point", tensor=name)


def _broadcast(quantization: Quantization, shape: Shape, name: str) -> tuple[Array, Array]:
    """The scales and zero points, shaped to line up with values of `shape`."""
    channels, axis = len(quantization.scales), quantization.axis
    if channels == 1:
        layout = []
    elif axis < len(shape) and shape[axis] == channels:
        layout = [channels if dimension == axis else 1 for dimension in range(len(shape))]
    else:
        raise ArgumentValueError(
            "wrong shape",
            tensor=name,
            expected=f"{channels} channels along axis {axis}",
            actual=list(shape),
        )
    return np.reshape(quantization.scales, layout), np.reshape(quantization.zero_points, layout)
