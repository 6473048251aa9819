"""Pooling and resizing."""

import math
from functools import partial

import numpy as np

from conformance.fuzz.ops import oracles, tolerances
from conformance.fuzz.ops.choices import SIZES, WIDTHS, Chooser
from conformance.fuzz.ops.operation import Operation, output
from conformance.fuzz.ops.previous.windows import choose_sliding
from conformance.models import Options


def _pool(choose: Chooser, name: str) -> Operation:
    sliding = choose_sliding(choose)
    x = choose.operand("input", (*sliding.image, sliding.channels(choose)))
    activation = choose.activation()
    if name == "MAX_POOL_2D":
        real = oracles.max_pool_2d(x.real, **sliding.arguments)
        # An activation's limits are rounded to steps.
        rounded = choose.quantized and activation != "NONE"
        tolerance = tolerances.ONE_STEP if rounded else tolerances.EXACT
    else:
        real = oracles.average_pool_2d(x.real, **sliding.arguments)
        magnitudes = oracles.average_pool_2d(np.abs(x.real), **sliding.arguments)
        summed = tolerances.summation(math.prod(sliding.filter), magnitudes)
        tolerance = tolerances.ONE_STEP if choose.quantized else summed
    options = {
        **sliding.options,
        "filter_height": sliding.rows.size,
        "filter_width": sliding.columns.size,
        "fused_activation_function": activation,
    }
    result = output(oracles.activate(real, activation), x.quantization)
    return Operation(name, [x], [result], tolerance, Options("Pool2DOptions", options))


def resize_bilinear(choose: Chooser) -> Operation:
    height, width = choose.one_of(SIZES), choose.one_of(SIZES)
    x = choose.operand("input", (choose.number(1, 2), height, width, choose.one_of(WIDTHS[:-3])))
    doubled = choose.flag(one_in=4)
    size = (2 * height, 2 * width) if doubled else (choose.number(1, 9), choose.number(1, 9))
    corners, centres = choose.one_of(((False, False), (True, False), (False, True)))
    tolerance = tolerances.absolute(
        6 * (height + width) + 8,
        x.real,
        "Each coordinate is rounded three times, and moves the result by up to twice the largest "
        "input for each pixel that it is off. Interpolating along both axes rounds eight times.",
    )
    return Operation(
        "RESIZE_BILINEAR",
        [x, choose.parameter("size", size)],
        [output(oracles.resize_bilinear(x.real, size, corners, centres))],
        tolerance,
        Options("ResizeBilinearOptions", {"align_corners": corners, "half_pixel_centers": centres}),
    )


average_pool_2d = partial(_pool, name="AVERAGE_POOL_2D")
max_pool_2d = partial(_pool, name="MAX_POOL_2D")
