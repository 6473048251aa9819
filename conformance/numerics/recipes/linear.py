"""Sums of products: matrix products and convolutions."""

import math
from collections.abc import Sequence
from typing import Any

from conformance.core.models import Tensor
from conformance.numerics.evaluator.call import scale_of
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, QUANTIZED
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import SIZES, WIDTHS
from conformance.numerics.recipes.weights import draw_bias, draw_weights
from conformance.numerics.recipes.windows import choose_sliding

_WEIGHTED = (*FLOAT, "float16", "dynamic8", *QUANTIZED)


def _apply(
    draw: Draw, inputs: Sequence[Tensor | None], x: Tensor, weights: Tensor, **options: Any
) -> None:
    finest = scale_of(x) * scale_of(weights)
    draw.apply_calibrated(inputs, finest, fused_activation_function=draw.activation(), **options)


def _dynamic_options(draw: Draw) -> dict[str, bool]:
    dynamic = draw.dtype == "float32" and draw.form.weights.startswith("int")
    return {"asymmetric_quantize_inputs": draw.flag()} if dynamic else {}


@recipe("FULLY_CONNECTED", _WEIGHTED, "dynamic4", "int8x4")
def _fully_connected(draw: Draw) -> None:
    depth = draw.width()
    units = draw.one_of(WIDTHS if depth <= max(WIDTHS) else SIZES[:-3])
    # Two int4 weights share a byte, and converters keep rows whole.
    depth += depth % 2 if draw.form.weights == "int4" else 0
    rank = draw.one_of((5, 6, 7) if draw.shapes == "high rank" else (1, 1, 0, 2, 3))
    sizes = SIZES[:-2] if rank < 4 and depth <= max(WIDTHS) else (1, 1, 2)
    batches = (draw.batch(), *(draw.one_of(sizes) for _ in range(rank)))[:rank]
    keep_num_dims = draw.flag()
    # Without keep_num_dims, the input is cut into rows whatever its shape.
    folded = not keep_num_dims and draw.flag(one_in=4)
    x = draw.operand("input", (depth, *batches) if folded else (*batches, depth))
    weights = draw_weights(draw, (units, depth), 0, draw.flag())
    bias = draw_bias(draw, x, weights, units) if draw.flag() else None
    options = {"keep_num_dims": keep_num_dims, **_dynamic_options(draw)}
    _apply(draw, [x, weights, bias], x, weights, **options)


@recipe("BATCH_MATMUL", FLOAT, "float16", "dynamic8", "int8", "int16")
def _batch_matmul(draw: Draw) -> None:
    rank = draw.one_of((4, 5, 6) if draw.shapes == "high rank" else (0, 1, 1, 2, 3))
    largest = 1 if draw.shapes == "long" else 3 if rank < 4 else 2
    batches = (draw.batch(), *(draw.number(1, largest) for _ in range(rank)))[:rank]
    roomy = math.prod(batches) <= 2
    depth = draw.width() if roomy else draw.one_of(SIZES)
    sizes = SIZES if depth <= max(WIDTHS) else (1, 2)
    rows, columns = draw.one_of(sizes), draw.one_of(WIDTHS if roomy and sizes is SIZES else sizes)
    adj_x, adj_y = draw.flag(), draw.flag()
    x_shape = draw.broadcast_from(batches) + ((depth, rows) if adj_x else (rows, depth))
    y_shape = draw.broadcast_from(batches) + ((columns, depth) if adj_y else (depth, columns))
    x = draw.operand("x", x_shape)
    per_channel = draw.dtype != "int16" and draw.flag(one_in=4)
    if draw.form.weights == "float32" or (draw.quantized and not per_channel):
        y = draw.operand("y", y_shape, constant=draw.flag())
    else:
        y = draw_weights(draw, y_shape, len(y_shape) - 1 - adj_y, per_channel)
    options = {"adj_x": adj_x, "adj_y": adj_y, **_dynamic_options(draw)}
    draw.apply_calibrated([x, y], scale_of(x) * scale_of(y), **options)


@recipe("CONV_2D", _WEIGHTED, "dynamic4", "int8x4")
def _conv_2d(draw: Draw) -> None:
    sliding = choose_sliding(draw, dilated=True)
    groups = draw.one_of((1, 1, 1, 2, 3))
    depth = sliding.depth(draw, groups)
    channels = groups * (sliding.channels(draw, groups) if depth <= max(WIDTHS) else 2)
    x = draw.operand("input", (*sliding.image, groups * depth))
    # The dynamic-range kernel for groups takes only a scale for each channel.
    per_channel = draw.flag() or (groups > 1 and not draw.quantized)
    weights = draw_weights(draw, (channels, *sliding.filter, depth), 0, per_channel)
    inputs = [x, weights, draw_bias(draw, x, weights, channels)]
    _apply(draw, inputs, x, weights, **sliding.options, **sliding.dilations)


@recipe("DEPTHWISE_CONV_2D", _WEIGHTED, "int8x4")
def _depthwise_conv_2d(draw: Draw) -> None:
    sliding = choose_sliding(draw, dilated=True)
    multiplier = draw.one_of((1, 1, 1, 2, 3, 4, 8))
    depth = sliding.channels(draw, multiplier)
    x = draw.operand("input", (*sliding.image, depth))
    # The dynamic-range kernel takes only a scale for each channel.
    per_channel = draw.flag() or not draw.quantized
    weights = draw_weights(draw, (1, *sliding.filter, depth * multiplier), 3, per_channel)
    bias = [] if draw.flag(one_in=8) else [draw_bias(draw, x, weights, depth * multiplier)]
    options = {**sliding.options, **sliding.dilations, "depth_multiplier": multiplier}
    _apply(draw, [x, weights, *bias], x, weights, **options)


@recipe("TRANSPOSE_CONV", _WEIGHTED)
def _transpose_conv(draw: Draw) -> None:
    sliding = choose_sliding(draw)
    depth = sliding.depth(draw)
    channels = sliding.channels(draw) if depth <= max(WIDTHS) else 2
    x = draw.operand("input", (*sliding.positions, depth))
    per_channel = draw.flag() or not draw.quantized
    weights = draw_weights(draw, (channels, *sliding.filter, depth), 0, per_channel)
    bias = [draw_bias(draw, x, weights, channels)] if draw.flag() else []
    shape = draw.parameter("output_shape", (*sliding.image, channels))
    _apply(draw, [shape, weights, x, *bias], x, weights, **sliding.options)


@recipe("CONV_3D CONV_3D_TRANSPOSE", FLOAT)
def _conv_3d(draw: Draw) -> None:
    sliding = choose_sliding(draw, axes=3, dilated=True)
    wide, narrow = sliding.channels(draw), sliding.channels(draw)
    transposed = draw.operator == "CONV_3D_TRANSPOSE"
    x = draw.operand(
        "input", (*sliding.positions, narrow) if transposed else (*sliding.image, wide)
    )
    weights = draw_weights(draw, (*sliding.filter, wide, narrow), 0, per_channel=False)
    bias = [draw_bias(draw, x, weights, wide if transposed else narrow)] if draw.flag() else []
    inputs = [x, weights]
    if transposed:
        inputs = [draw.parameter("output_shape", (*sliding.image, wide)), weights, x]
    _apply(draw, [*inputs, *bias], x, weights, **sliding.options, **sliding.dilations)
