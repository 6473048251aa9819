"""Drawing weights and biases in each form."""

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Quantization, Tensor
from conformance.numerics.evaluator.call import scale_of
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.tape import Shape


def float_constant(draw: Draw, name: str, data: Array, *, constant: bool = True) -> Tensor:
    """In the form of float16 weights, it is stored so, and DEQUANTIZE gives the float32."""
    if draw.form.weights != "float16":
        return draw.given(name, data, constant=constant)
    halves = np.clip(data, -60_000, 60_000).astype(np.float16)
    widened = draw.graph.tensor(name, "float32", data.shape)
    draw.apply([draw.given(f"{name}16", halves, constant=True)], [widened], "DEQUANTIZE")
    return widened


def draw_weights(draw: Draw, shape: Shape, channel_axis: int, per_channel: bool) -> Tensor:
    dtype = draw.form.weights
    constant = dtype != draw.dtype or not draw.flag(one_in=5)
    if dtype.startswith("float"):
        return float_constant(draw, "weights", draw.floats(shape, -3, 3), constant=constant)
    if dtype == "uint8":
        return draw.operand("weights", shape, constant=constant)
    # The quantization specification asks for symmetric weights, which leave out the lowest.
    largest = 7 if dtype == "int4" else 127
    data = draw.steps(shape, -largest, largest).astype(np.int8)
    scales = draw.channel_scales(shape[channel_axis] if per_channel else 1)
    quantization = Quantization(scales, [0] * len(scales), channel_axis if per_channel else 0)
    return draw.given("weights", data, quantization, constant=constant, dtype=dtype)


def draw_bias(draw: Draw, x: Tensor, weights: Tensor, channels: int) -> Tensor:
    constant = not draw.flag(one_in=6)
    if not draw.quantized:
        return float_constant(draw, "bias", draw.floats((channels,)), constant=constant)
    assert weights.quantization
    scales = [float(np.float32(scale_of(x) * scale)) for scale in weights.quantization.scales]
    dtype, reach = ("int64", 1_000_000) if draw.dtype == "int16" else ("int32", 5000)
    reach *= 100_000 if draw.values == "huge" else 1
    data = draw.integers((channels,), -reach, reach).astype(dtype)
    return draw.given("bias", data, Quantization(scales, [0] * len(scales)), constant=constant)
