"""Operators that change the element type."""

import numpy as np

from conformance.core.models import Quantization
from conformance.numerics.evaluator.call import scale_of
from conformance.numerics.evaluator.truth import limits
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER, QUANTIZED
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import Shape

_RANKS = (1, 0, 2, 3, 4, 5)
_CAST_TYPES = ("int32", "float32", "int64", "int16", "int8", "uint8", "bool", "uint32", "complex64")
_REQUANTIZED = {"int8": ("int8", "uint8"), "uint8": ("uint8", "int8"), "int16": ("int16", "int8")}


@recipe("CAST", FLOAT, QUANTIZED, INTEGER, "uint16", "uint32", "bool", "complex64")
def _cast(draw: Draw) -> None:
    data, target = draw.elements(draw.shape(_RANKS), draw.dtype), draw.one_of(_CAST_TYPES)
    if target.startswith("uint") and data.dtype.kind in "if":
        data = np.asarray(np.abs(data))
    draw.apply([draw.given("input", data)], [draw.result(target)])


def _per_channel(draw: Draw, shape: Shape, dtype: str) -> Quantization:
    """For a tensor that has an axis of several elements, in one example of three."""
    axes = [axis for axis, size in enumerate(shape) if 1 < size < 100]
    if not axes or not draw.flag(one_in=3):
        return draw.quantization(dtype)
    axis = draw.one_of(axes)
    reach = 20 if dtype != "int16" and draw.flag() else 0
    middle = 128 if dtype == "uint8" else 0
    zero_points = draw.integers((shape[axis],), middle - reach, middle + reach)
    return Quantization(draw.channel_scales(shape[axis]), zero_points.tolist(), axis)


@recipe("QUANTIZE", FLOAT, QUANTIZED)
def _quantize(draw: Draw) -> None:
    """From float32, or to another scale."""
    x = draw.operand("input", draw.shape(_RANKS))
    if not draw.quantized:
        target = draw.one_of(("int8", "int8", "uint8", "int16"))
        draw.apply([x], [draw.result(target, _per_channel(draw, tuple(x.shape), target))])
        return
    target = draw.one_of(_REQUANTIZED[draw.dtype])
    ratios = (1 / 300, 300, 2.0**-24, 2.0**24) if draw.extreme_scales else (1, 2, 0.5, 0.3, 1.7, 11)
    narrowing = limits(draw.dtype)[1] // limits(target)[1] if draw.dtype == "int16" else 1
    scale = float(np.float32(scale_of(x) * draw.one_of(ratios) * narrowing))
    draw.apply([x], [draw.result(target, Quantization.per_tensor(scale, draw.zero_point(target)))])


@recipe("DEQUANTIZE", QUANTIZED, "float16")
def _dequantize(draw: Draw) -> None:
    shape, quantization = draw.shape(_RANKS), None
    data = draw.elements(shape)
    if not draw.quantized:
        with np.errstate(over="ignore"):
            data = data.astype(np.float16)
    elif draw.dtype == "int16":
        quantization = draw.quantization()
    else:
        quantization = _per_channel(draw, shape, draw.dtype)
    x = draw.given("input", data, quantization, constant=draw.flag(one_in=5))
    draw.apply([x], [draw.result("float32")])


@recipe("FAKE_QUANT", FLOAT)
def _fake_quant(draw: Draw) -> None:
    low, high = draw.one_of(((0.0, 6.0), (-1.0, 1.0), (-6.3, 9.1), (-0.4, 0.0)))
    x = draw.operand("input", draw.shape(_RANKS))
    draw.apply([x], [draw.like(x)], min=low, max=high, num_bits=draw.one_of((8, 8, 4, 16)))


@recipe("REAL IMAG COMPLEX_ABS", "complex64")
def _of_complex(draw: Draw) -> None:
    draw.apply([draw.operand("input", draw.shape(_RANKS))], [draw.result("float32")])
