"""Operators that change the element type."""

import numpy as np

from conformance.fuzz.ops import tolerances
from conformance.fuzz.ops.choices import Chooser, Shape
from conformance.fuzz.ops.operation import Operand, Operation, output
from conformance.models import Quantization

_RANKS = (1, 0, 2, 3, 4, 5)
_CAST_TYPES = ("int32", "float32", "int64", "int16", "int8", "uint8", "bool")


def cast(choose: Chooser) -> Operation:
    """Every value fits the result's type, since what overflow gives is left open."""
    shape, target = choose.shape(_RANKS), choose.one_of(_CAST_TYPES)
    low, high = {"bool": (-1, 1), "uint8": (0, 127)}.get(target, (-128, 127))
    data = (
        choose.integers(shape, low, high) if choose.quantized else choose.floats(shape, low, high)
    )
    x = Operand("input", data.astype(choose.dtype))
    tolerance = tolerances.Tolerance("A cast drops the fraction, and rounds nothing else here.")
    return Operation("CAST", [x], [Operand("output", x.data.astype(target))], tolerance)


def _per_channel(choose: Chooser, shape: Shape) -> Quantization:
    axis = choose.number(0, len(shape) - 1)
    zero_points = choose.integers((shape[axis],), -20, 20) * choose.flag()
    return Quantization(choose.channel_scales(shape[axis]), zero_points.tolist(), axis)


def quantize(choose: Chooser) -> Operation:
    """From float32, or from int8 with another scale."""
    x = choose.operand("input", choose.shape(_RANKS))
    if choose.quantized:
        scale = float(np.float32(x.scale * choose.one_of((1, 2, 0.5, 0.3, 1.7, 11))))
        quantization = Quantization.per_tensor(scale, choose.zero_point())
    elif x.data.ndim and choose.flag(one_in=3):
        quantization = _per_channel(choose, x.data.shape)
    else:
        quantization = choose.quantization()
    return Operation("QUANTIZE", [x], [output(x.real, quantization)], tolerances.ONE_STEP)


def dequantize(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape(_RANKS))
    if x.data.ndim and choose.flag(one_in=3):
        x = Operand(x.name, x.data, _per_channel(choose, x.data.shape))
    assert x.quantization is not None
    tolerance = tolerances.absolute(
        3,
        x.scale * (128 + max(map(abs, x.quantization.zero_points))),
        "A kernel may scale the element and the zero point apart, and then subtract.",
    )
    return Operation("DEQUANTIZE", [x], [output(x.real)], tolerance)
