"""Pooling and resizing."""

from conformance.numerics.evaluator.windows import Window
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, QUANTIZED
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import SIZES, WIDTHS
from conformance.numerics.recipes.windows import Sliding, choose_sliding


@recipe("AVERAGE_POOL_2D MAX_POOL_2D", FLOAT, QUANTIZED)
@recipe("L2_POOL_2D", FLOAT)
def _pool(draw: Draw) -> None:
    if draw.shapes == "long":
        side = draw.one_of((7, 17, 40, 260))
        sliding = Sliding((1, side, side), [Window(side)] * 2)
    else:
        sliding = choose_sliding(draw)
    x = draw.operand("input", (*sliding.image, sliding.channels(draw)))
    height, width = sliding.filter
    draw.apply(
        [x],
        [draw.like(x)],
        **sliding.options,
        filter_height=height,
        filter_width=width,
        fused_activation_function=draw.activation(),
    )


@recipe("RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR", FLOAT, QUANTIZED)
def _resize(draw: Draw) -> None:
    height, width = draw.one_of(SIZES), draw.one_of(SIZES)
    x = draw.operand("input", (draw.batch(), height, width, draw.one_of(WIDTHS[:-3])))
    # Kernels have code of their own for twice and eight times the size.
    factor = draw.one_of((0, 0, 0, 0, 0, 2, 2, 8))
    size = [factor * height or draw.number(1, 9), factor * width or draw.number(1, 9)]
    if draw.shapes == "long":
        size = [draw.number(1, 2), draw.one_of((130, 600))]
    corners, centres = draw.one_of(((False, False), (True, False), (False, True)))
    options = {"align_corners": corners, "half_pixel_centers": centres}
    draw.apply([x, draw.parameter("size", size)], [draw.like(x)], **options)
