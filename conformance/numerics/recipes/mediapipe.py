"""MediaPipe's custom operators, in the forms that its models have."""

import numpy as np

from conformance.numerics.evaluator.mediapipe import PADDINGS
from conformance.numerics.evaluator.windows import Window
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import SIZES, WIDTHS, Shape

_NUMBERS = {name: number for number, name in PADDINGS.items()}


def _struct(padding: str, *numbers: int) -> bytes:
    return np.array([_NUMBERS[padding], *numbers], "<i4").tobytes()


def _image(draw: Draw, height: int = 1, width: int = 1) -> Shape:
    sizes = draw.one_of(SIZES) * height, draw.one_of(SIZES) * width
    return draw.one_of((1, 1, 2)), *sizes, draw.one_of(WIDTHS[:-3])


@recipe("Convolution2DTransposeBias", FLOAT)
def _transposed_convolution(draw: Draw) -> None:
    padding, strides = draw.one_of(("SAME", "VALID")), [draw.one_of((2, 1, 3)) for _ in "hw"]
    windows = [Window(step + draw.one_of((0, 0, 1, 2)), step, 1, padding) for step in strides]
    x, channels = draw.operand("input", _image(draw)), draw.one_of(WIDTHS[:-3])
    shape = (channels, windows[0].size, windows[1].size, x.shape[-1])
    weights = draw.given("weights", draw.floats(shape, -3, 3), constant=True)
    bias, output = draw.given("bias", draw.floats((channels,)), constant=True), draw.like(x)
    if padding == "SAME":
        output.shape = (x.shape[0], x.shape[1] * strides[0], x.shape[2] * strides[1], channels)
    draw.apply([x, weights, bias], [output], custom_options=_struct(padding, *strides[::-1]))


@recipe("MaxPoolingWithArgmax2D MaxUnpooling2D", FLOAT)
def _pool(draw: Draw) -> None:
    height, width = draw.one_of((2, 2, 3, 4)), draw.one_of((2, 2, 1, 3, 4))
    pools = draw.operator == "MaxPoolingWithArgmax2D"
    padding = draw.one_of(("VALID", "SAME")) if pools else "VALID"
    # The struct ends in room for the padding that a kernel works out.
    options = _struct(padding, width, height, width, height, *[0] * 5)
    pixels = draw.floats(_image(draw, height, width) if pools else _image(draw))
    if pools:
        x = draw.given("input", np.where(np.isnan(pixels), np.float32(0), pixels))
        draw.apply([x], [draw.like(x), draw.like(x, "places")], custom_options=options)
        return
    x, taps = draw.given("input", pixels), draw.integers(pixels.shape, 0, height * width - 1)
    places = draw.given("places", taps.astype(np.uint32).view(np.float32))
    draw.apply([x, places], [draw.like(x)], custom_options=options)
