"""Operators with weights or a window: products, convolutions, pools and resizing."""

import math
from typing import Any

import numpy as np

from conformance.core.models import Quantization
from conformance.numerics.evaluator.call import scale_of
from conformance.numerics.evaluator.windows import Window
from conformance.numerics.graphs.draft import FREE, LENGTHS, WIDTHS, Dims, Draft, Node, broadcast
from conformance.numerics.graphs.moves import BYTES, SIGNED, move


def _weights(d: Draft, x: Node, dims: Dims, axis: int) -> Node:
    """`axis` runs over the output's channels. Their size keeps the output near the input's."""
    size = 1.5 / math.sqrt(math.prod(dims) / dims[axis])
    if not x.quantized:
        same_shape = [t for t in d.graph.tensors if t.data is not None and t.shape == dims]
        earlier = [tensor for tensor in same_shape if tensor.dtype == "float32"]
        if earlier and d.chance(0.5):
            return Node(d.one_of(earlier), dims, size)
    if x.dtype in ("float32", "uint8"):
        return d.constant(dims, x, size)
    count = dims[axis] if d.chance(0.5) else 1
    scales = (size / 127 * d.numbers.uniform(0.5, 1, count)).astype(np.float32).tolist()
    quantization = Quantization(scales, [0] * count, axis if count > 1 else 0)
    return d.literal(d.numbers.integers(-127, 128, dims, np.int8), quantization, size)


def _bias(d: Draft, x: Node, weights: Node, channels: int) -> Node:
    if weights.tensor.quantization is None:
        return d.constant((channels,), x)
    scales = [
        float(np.float32(scale_of(x.tensor) * each)) for each in weights.tensor.quantization.scales
    ]
    steps = d.numbers.integers(-2000, 2000, channels, np.int64 if x.dtype == "int16" else np.int32)
    return d.literal(steps, Quantization(scales, [0] * len(scales)))


@move(6)
def dense(d: Draft, x: Node, units: int | None = None) -> Node | None:
    if x.rank == 0 or x.dims[-1] == FREE:
        return None
    depth = x.dims[-1]
    weights = None
    if units is None and not x.quantized and d.chance(0.25):
        weights = d.partner(x, lambda y: y.rank == 2 and y.dims[0] != FREE and y.dims[1] == depth)
    units = weights.dims[0] if weights else units or d.one_of((depth, *WIDTHS))
    if not d.fits((*x.dims[:-1], units)) or not d.fits((units, depth)):
        return None
    weights = weights or _weights(d, x, (units, depth), 0)
    bias = _bias(d, x, weights, units) if d.chance(0.6) else None
    keep = x.rank != 2 if FREE in x.dims else d.chance(0.7)
    return d.add(
        "FULLY_CONNECTED",
        *(x, weights, bias),
        dims=(*x.dims[:-1], units) if keep or x.rank == 2 else (math.prod(x.dims[:-1]), units),
        size=x.size * max(1, weights.size) + 1,
        keep_num_dims=keep,
        fused_activation_function=d.activation(),
    )


def _product_dims(left: Dims, right: Dims, adj_x: bool, adj_y: bool) -> Dims | None:
    if min(len(left), len(right)) < 2 or max(len(left), len(right)) > 5:
        return None
    rows, inner = left[:-3:-1] if adj_x else left[-2:]
    other_inner, columns = right[:-3:-1] if adj_y else right[-2:]
    batches = broadcast(left[:-2], right[:-2])
    return None if inner != other_inner or batches is None else (*batches, rows, columns)


def product(d: Draft, x: Node, y: Node, adj_x: bool = False, adj_y: bool = False) -> Node | None:
    dims = _product_dims(x.dims, y.dims, adj_x, adj_y)
    if dims is None or not d.fits(dims) or x.size * y.size > 1e4:
        return None
    size = x.size * y.size * 1.5
    return d.add("BATCH_MATMUL", x, y, dims=dims, size=size, adj_x=adj_x, adj_y=adj_y)


@move(7, ("float32", "int8"))
def matmul(d: Draft, x: Node) -> None:
    if not 2 <= x.rank <= 5:
        return
    adj_x, adj_y = d.chance(0.2), d.chance(0.3)
    if d.chance(0.25):
        left = d.partner(x, lambda y: _product_dims(y.dims, x.dims, adj_x, adj_y) is not None)
        product(d, left or x, x, adj_x, adj_y)
        return
    y = d.partner(x, lambda y: _product_dims(x.dims, y.dims, adj_x, adj_y) is not None)
    inner = x.dims[-2 if adj_x else -1]
    if y is None or d.chance(0.25):
        matrix = (inner, d.one_of(LENGTHS))
        dims = (*x.dims[d.number(0, x.rank - 2) : -2], *(matrix[::-1] if adj_y else matrix))
        y = d.input(dims, x.dtype) if FREE in dims or d.chance(0.4) else _weights(d, x, dims, 0)
    if len(y.tensor.quantization.scales if y.tensor.quantization else ()) <= 1:
        product(d, x, y, adj_x, adj_y)


def is_image(x: Node) -> bool:
    return x.rank == 4 and x.dims[3] != FREE


def _window(d: Draft, x: Node, keep_size: bool) -> tuple[Dims, Dims, dict[str, Any]]:
    """The filter's height and width, the output's first three axes, and the options."""
    keep_size = keep_size or FREE in x.dims[1:]
    padding = "SAME" if keep_size or d.chance(0.5) else "VALID"
    stride = 1 if keep_size else d.one_of((1, 1, 2))
    size = d.one_of((1, 2, 3, 3))
    sizes = tuple(size if padding == "SAME" else min(size, length) for length in x.dims[1:3])
    windows = [Window(each, stride, padding=padding) for each in sizes]
    counts = map(Window.count, windows, x.dims[1:3])
    return sizes, (x.dims[0], *counts), {"padding": padding, "stride_h": stride, "stride_w": stride}


@move(8)
def convolve(
    d: Draft, x: Node, channels: int | None = None, depthwise: bool | None = None
) -> Node | None:
    """Given `channels`, it keeps the image's size."""
    if not is_image(x):
        return None
    sizes, positions, options = _window(d, x, keep_size=channels is not None)
    depth = x.dims[3]
    if d.chance(0.4) if depthwise is None else depthwise:
        options["depth_multiplier"] = 1 if channels else d.one_of((1, 1, 2))
        channels = depth * options["depth_multiplier"]
        name, dims, axis = "DEPTHWISE_CONV_2D", (1, *sizes, channels), 3
    else:
        channels = channels or d.one_of((depth, *WIDTHS))
        name, dims, axis = "CONV_2D", (channels, *sizes, depth), 0
    if not (d.fits((*positions, channels)) and d.fits(dims)):
        return None
    weights = _weights(d, x, dims, axis)
    return d.add(
        name,
        *(x, weights, _bias(d, x, weights, channels)),
        dims=(*positions, channels),
        size=x.size + 1,
        fused_activation_function=d.activation(),
        **options,
    )


@move(1, SIGNED)
def convolve_back(d: Draft, x: Node) -> None:
    if not is_image(x) or FREE in x.dims:
        return
    stride, size, channels = d.number(1, 2), d.number(1, 3), d.one_of(LENGTHS)
    dims = (x.dims[0], x.dims[1] * stride, x.dims[2] * stride, channels)
    if d.fits(dims):
        weights = _weights(d, x, (channels, size, size, x.dims[3]), 0)
        bias = [_bias(d, x, weights, channels)] if d.chance(0.5) else []
        options: dict[str, Any] = {"padding": "SAME", "stride_h": stride, "stride_w": stride}
        operands = d.ints(dims), weights, x, *bias
        d.add("TRANSPOSE_CONV", *operands, dims=dims, dtype=x.dtype, size=x.size + 1, **options)


@move(3)
def pool(d: Draft, x: Node) -> None:
    if is_image(x):
        (height, width), positions, options = _window(d, x, keep_size=False)
        d.add(
            d.one_of(("MAX_POOL_2D", "AVERAGE_POOL_2D")),
            x,
            dims=(*positions, x.dims[3]),
            filter_height=height,
            filter_width=width,
            fused_activation_function=d.activation(),
            **options,
        )


@move(1, BYTES)
def resize_image(d: Draft, x: Node) -> None:
    size = (d.number(1, 6), d.number(1, 6))
    if is_image(x) and d.fits(dims := (x.dims[0], *size, x.dims[3])):
        name = d.one_of(("RESIZE_BILINEAR", "RESIZE_NEAREST_NEIGHBOR"))
        d.add(name, x, d.ints(size), dims=dims, half_pixel_centers=d.chance(0.5))
