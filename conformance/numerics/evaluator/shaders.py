"""What a GPU's functions may err by, beyond a processor's. WGSL and Vulkan state it."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, spread
from conformance.numerics.evaluator.precision import FLOAT32
from conformance.numerics.evaluator.truth import Truth, is_float, limits
from conformance.numerics.evaluator.windows import Window, patches, windows_of

_WHY = " A shader's functions may also err as WGSL allows."
# LiteRT's GPU path takes Winograd's method from these sizes on.
_TILE, _FEWEST_TILES, _FEW_CHANNELS = 4, 32, 28
_TILE_ROUNDINGS = 8
# Both ends, their difference, the step, its multiple and the sum.
_GRID_ROUNDINGS = 6


def _last_place(call: Call) -> float:
    return 2 * call.floats.unit


def _either(call: Call, in_fp32: float, in_fp16: float) -> float:
    return in_fp32 if call.floats.holds(FLOAT32) else in_fp16


def _logarithm(call: Call, result: Array) -> Array:
    return np.asarray(_either(call, 2**-21, 2**-7) + 3 * _last_place(call) * np.abs(result))


def _power(call: Call, result: Array) -> Array:
    """It is exp2(y * log2(x))."""
    logarithm, y = np.log2(np.abs(call[0].real)), np.abs(call[1].real)
    relative = y * _logarithm(call, logarithm) + (3 + 3 * np.abs(y * logarithm)) * _last_place(call)
    return np.asarray(np.abs(result) * relative)


def _remainder(call: Call, _: Array) -> Array:
    """It is x - floor(x / y) * y, which jumps by y where the quotient may be whole."""
    x, y = call[0].real, call[1].real
    error = 4 * _last_place(call) * np.abs(x)
    may_jump = np.abs(x - np.rint(x / y) * y) <= error
    return np.where(may_jump, error + np.abs(y), error)


def _winograd(call: Call, result: Array) -> Array | float:
    """A large convolution of 3 by 3 goes by tiles, in which any pixel's error may reach any other.

    Each sum over the channels is of transformed pixels and filters, whose size is that of the tile.
    """
    image, filters = call[0], call[1]
    windows, depth = windows_of(call, filters.shape[1:3]), image.shape[-1]
    is_plain = all((each.size, each.stride, each.dilation) == (3, 1, 1) for each in windows)
    tiles = math.prod(math.ceil(size / _TILE) for size in result.shape[1:3])
    is_large = min(depth, len(filters.data)) > _FEW_CHANNELS and tiles >= _FEWEST_TILES
    if not (is_plain and is_large and filters.shape[-1] == depth):
        return 0

    def around(squares: Array) -> Array:
        """The sum over all that may share a tile with each pixel."""
        reach, pixel = Window(2 * _TILE + 1, padding="SAME"), Window(1)
        rows = patches(squares, [reach, pixel]).sum((3, 4))
        return np.asarray(patches(rows, [pixel, reach]).sum((3, 4)))

    squares = around(image.real**2) @ (filters.real**2).sum((1, 2)).T
    if windows[0].padding == "VALID":
        squares = squares[:, 1:-1, 1:-1]
    sizes = np.sqrt(depth * (squares + around(result**2)))
    return np.asarray(call.roundings(_TILE_ROUNDINGS) * sizes)


def _on_grid(call: Call, _: Array) -> float:
    """A quantized number is held as a float: the type's least, plus so many of a derived step."""
    x = call[0]
    if not x.quantized or x.tensor.data is not None:
        return 0
    low, high = limits(x.dtype)
    return call.roundings(_GRID_ROUNDINGS) * (high - low) * x.scale


def _shifted_row(call: Call, result: Array) -> Array | float:
    """A table is held without signs, so that an element is the difference of two scaled numbers."""
    ids, table = call[0].data, call[1]
    if not (quantization := table.tensor.quantization) or table.dtype == call.output.dtype:
        return 0
    low, high = limits(table.dtype)
    scales = np.broadcast_to(quantization.scales, len(table.data))[ids]
    ranges = (high - low) * scales.reshape(*ids.shape, *[1] * (result.ndim - ids.ndim))
    return np.asarray(call.roundings(2) * ranges)


def _cut_off(call: Call, result: Array) -> Array | float:
    """A number that float16 cannot hold may become its farther neighbour."""
    if call.output.dtype != "float16" or not is_float(call[0].dtype):
        return 0
    nearest, given = result.astype(np.float16), call[0].data.real
    farther = np.nextafter(nearest, np.where(given > result, np.inf, -np.inf).astype(np.float16))
    return np.where(given == result, 0, np.abs(farther - result))


_ERRORS: dict[str, Callable[[Call, Array], Array | float]] = {
    **dict.fromkeys(("SIN", "COS"), lambda call, _: _either(call, 2**-11, 2**-7)),
    "ATAN2": lambda call, result: _either(call, 4096, 5) * _last_place(call) * np.abs(result),
    "EXP": lambda call, result: (3 + 2 * np.abs(call[0].real)) * _last_place(call) * result,
    "TANH": lambda call, _: 1e-5,
    "CONV_2D": _winograd,
    "DEQUANTIZE": _on_grid,
    "LOG": _logarithm,
    "POW": _power,
    "FLOOR_MOD": _remainder,
    "EMBEDDING_LOOKUP": _shifted_row,
    "CAST": _cut_off,
}


def by_shader(call: Call, truth: Truth) -> Truth:
    """Of an operator's only result, which the GPU computes with floats even if it is quantized."""
    tensor, error_of = call.operator.outputs[0], _ERRORS.get(call.operator.name)
    if error_of is None or not (is_float(truth.dtype) or tensor.quantization):
        return truth
    scale, zero_point = spread(tensor, truth.value.ndim) if not is_float(truth.dtype) else (1, 0)
    error = error_of(call, (truth.value - zero_point) * scale) / np.asarray(scale)
    bound = np.asarray(truth.bound + np.nan_to_num(error, posinf=0))
    return replace(truth, bound=bound, why=truth.why + _WHY)
