"""Sums of products: matrix products and convolutions."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from conformance.elements import Array
from conformance.fuzz.ops import oracles, tolerances
from conformance.fuzz.ops.choices import SIZES, WIDTHS, Chooser, Shape
from conformance.fuzz.ops.operation import Operand, Operation
from conformance.fuzz.ops.previous.windows import choose_sliding
from conformance.fuzz.ops.tolerances import Tolerance
from conformance.models import Options, Quantization


def _weights(choose: Chooser, shape: Shape, channel_axis: int) -> Operand:
    constant = not choose.flag(one_in=5)
    if not choose.quantized:
        return Operand("weights", choose.floats(shape, -3, 3), constant=constant)
    # The quantization specification asks for symmetric weights, which leave out -128.
    data = choose.integers(shape, -127, 127).astype(np.int8)
    scales = choose.channel_scales(shape[channel_axis] if choose.flag() else 1)
    axis = channel_axis if len(scales) > 1 else 0
    return Operand("weights", data, Quantization(scales, [0] * len(scales), axis), constant)


def _bias(choose: Chooser, x: Operand, weights: Operand, channels: int) -> Operand:
    constant = not choose.flag(one_in=6)
    if weights.quantization is None:
        return Operand("bias", choose.floats((channels,)), constant=constant)
    scales = [float(np.float32(x.scale * scale)) for scale in weights.quantization.scales]
    data = choose.integers((channels,), -5000, 5000).astype(np.int32)
    return Operand("bias", data, Quantization(scales, [0] * len(scales)), constant)


def _products(
    choose: Chooser,
    oracle: Callable[[Array, Array], Array],
    operands: tuple[Operand, Operand, Operand | None],
    terms: int,
    activation: str = "NONE",
) -> tuple[list[Operand], Tolerance]:
    """The results and tolerance of `oracle(x, weights) + bias`."""
    x, weights, bias = operands
    offset = bias.real if bias else np.zeros(())
    real = oracles.activate(oracle(x.real, weights.real) + offset, activation)
    results = [choose.calibrated(real, finest=x.scale * weights.scale)]
    if choose.quantized:
        return results, tolerances.ONE_STEP
    magnitudes = oracle(np.abs(x.real), np.abs(weights.real)) + np.abs(offset)
    return results, tolerances.summation(terms + 1, magnitudes)


def fully_connected(choose: Chooser) -> Operation:
    depth, units = choose.one_of(WIDTHS), choose.one_of(WIDTHS)
    batches = tuple(choose.one_of(SIZES[:-2]) for _ in range(choose.one_of((1, 1, 0, 2, 3))))
    keep_num_dims = choose.flag()
    # Without keep_num_dims, the input is cut into rows whatever its shape.
    folded = not keep_num_dims and choose.flag(one_in=4)
    x = choose.operand("input", (depth, *batches) if folded else (*batches, depth))
    weights = _weights(choose, (units, depth), channel_axis=0)
    bias = _bias(choose, x, weights, units) if choose.flag() else None
    activation = choose.activation()
    rows = batches if keep_num_dims else (math.prod(batches),)

    def oracle(x: Array, weights: Array) -> Array:
        return np.asarray(x.reshape(*rows, depth) @ weights.T)

    operands = x, weights, bias
    return Operation(
        "FULLY_CONNECTED",
        operands,
        *_products(choose, oracle, operands, depth, activation),
        Options(
            "FullyConnectedOptions",
            {"keep_num_dims": keep_num_dims, "fused_activation_function": activation},
        ),
    )


def batch_matmul(choose: Chooser) -> Operation:
    batches = tuple(choose.number(1, 3) for _ in range(choose.one_of((0, 1, 1, 2, 3))))
    widths = WIDTHS if math.prod(batches) <= 2 else SIZES
    rows, depth, columns = choose.one_of(SIZES), choose.one_of(widths), choose.one_of(widths)
    adj_x, adj_y = choose.flag(), choose.flag()
    x_matrix = (depth, rows) if adj_x else (rows, depth)
    y_matrix = (columns, depth) if adj_y else (depth, columns)
    x = choose.operand("x", choose.broadcast_from(batches) + x_matrix)
    y = choose.operand("y", choose.broadcast_from(batches) + y_matrix, constant=choose.flag())

    def oracle(x: Array, y: Array) -> Array:
        return np.asarray(
            (x.swapaxes(-1, -2) if adj_x else x) @ (y.swapaxes(-1, -2) if adj_y else y)
        )

    return Operation(
        "BATCH_MATMUL",
        [x, y],
        *_products(choose, oracle, (x, y, None), depth),
        Options("BatchMatMulOptions", {"adj_x": adj_x, "adj_y": adj_y}),
    )


def conv_2d(choose: Chooser) -> Operation:
    sliding = choose_sliding(choose, dilated=True)
    groups = choose.one_of((1, 1, 1, 2, 3))
    depth = sliding.channels(choose, groups)
    channels = groups * sliding.channels(choose, groups)
    x = choose.operand("input", (*sliding.image, groups * depth))
    weights = _weights(choose, (channels, *sliding.filter, depth), channel_axis=0)
    operands = x, weights, _bias(choose, x, weights, channels)
    activation = choose.activation()
    oracle = partial(oracles.conv_2d, **sliding.arguments)
    options = {**sliding.options, **sliding.dilations, "fused_activation_function": activation}
    return Operation(
        "CONV_2D",
        operands,
        *_products(choose, oracle, operands, math.prod(sliding.filter) * depth, activation),
        Options("Conv2DOptions", options),
    )


def depthwise_conv_2d(choose: Chooser) -> Operation:
    sliding = choose_sliding(choose, dilated=True)
    multiplier = choose.one_of((1, 1, 1, 2, 3, 4, 8))
    depth = sliding.channels(choose, multiplier)
    x = choose.operand("input", (*sliding.image, depth))
    weights = _weights(choose, (1, *sliding.filter, depth * multiplier), channel_axis=3)
    # An open fault (docs/operators.md): the kernel allows for no bias, and then crashes.
    operands = x, weights, _bias(choose, x, weights, depth * multiplier)
    activation = choose.activation()
    oracle = partial(oracles.depthwise_conv_2d, **sliding.arguments)
    options = {
        **sliding.options,
        **sliding.dilations,
        "depth_multiplier": multiplier,
        "fused_activation_function": activation,
    }
    return Operation(
        "DEPTHWISE_CONV_2D",
        operands,
        *_products(choose, oracle, operands, math.prod(sliding.filter), activation),
        Options("DepthwiseConv2DOptions", options),
    )


def transpose_conv(choose: Chooser) -> Operation:
    sliding = choose_sliding(choose)
    depth, channels = sliding.channels(choose), sliding.channels(choose)
    x = choose.operand("input", (*sliding.positions, depth))
    weights = _weights(choose, (channels, *sliding.filter, depth), channel_axis=0)
    bias = _bias(choose, x, weights, channels) if choose.flag() else None
    shape = choose.parameter("output_shape", (*sliding.image, channels))
    activation = choose.activation()
    oracle = partial(oracles.transpose_conv, **sliding.arguments, size=sliding.image[1:])
    terms = math.prod(sliding.filter) * depth
    return Operation(
        "TRANSPOSE_CONV",
        [shape, weights, x, bias] if bias else [shape, weights, x],
        *_products(choose, oracle, (x, weights, bias), terms, activation),
        Options(
            "TransposeConvOptions", {**sliding.options, "fused_activation_function": activation}
        ),
    )
