"""MediaPipe's custom operators, which XNNPACK and the GPU's kernels take too.

Their options are the C API's structs. The place of a pool's largest pixel has two encodings:
MediaPipe and the GPU count the window row by row, as a float, and XNNPACK counts it column by
column, as an integer in the float's bits.
"""

from dataclasses import replace

import numpy as np

from conformance.core.elements import Array
from conformance.core.models.graph import Tensor
from conformance.core.models.options import Options
from conformance.numerics.evaluator.call import Call, Operand
from conformance.numerics.evaluator.registry import MEANINGS, Carry, meaning
from conformance.numerics.evaluator.rounding import stored
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined
from conformance.numerics.evaluator.unsettled import Unsettled
from conformance.numerics.evaluator.windows import Window, patches

PADDINGS = {1: "SAME", 2: "VALID"}


def _struct(call: Call, count: int) -> tuple[str, list[int]]:
    """The padding, and the numbers after it."""
    padding, *numbers = np.frombuffer(call.operator.custom_options, "<i4", count).tolist()
    if any(tensor and tensor.dtype != "float32" for tensor in call.operator.inputs):
        raise Uncovered("only its form in float32 has a meaning")
    return PADDINGS[padding], numbers


def _windows(call: Call) -> list[Window]:
    if call.operator.on_gpu:
        raise Uncovered("the GPU stores the places of maxima in a form of its own")
    padding, (stride_w, stride_h, width, height, activation) = _struct(call, 6)
    if activation:
        raise Uncovered("kernels refuse or ignore its fused activation")
    if min(stride_w, stride_h, width, height) < 1:
        raise Undefined("its filter or stride is less than 1")
    return [Window(height, stride_h, 1, padding), Window(width, stride_w, 1, padding)]


@meaning("Convolution2DTransposeBias", carry=Carry.OWN, custom=True)
def _transposed_convolution(call: Call) -> Truth:
    """Several sizes of output may suit an input. The declared one counts, if it is among them."""
    padding, (stride_w, stride_h) = _struct(call, 3)
    (x, weights, bias), declared = call.inputs, (*call.output.shape, 0, 0, 0)
    shape = [x.shape[0], 0, 0, weights.shape[0]]
    for axis, stride in ((1, stride_h), (2, stride_w)):
        window, length = Window(weights.shape[axis], stride, 1, padding), x.shape[axis]
        cut = max(0, window.size - (length - 1) % stride - 1) if padding == "SAME" else 0
        suits = declared[axis] and window.count(declared[axis]) == length
        shape[axis] = declared[axis] if suits else stride * (length - 1) + window.size - cut
    options = Options.of("TRANSPOSE_CONV", padding=padding, stride_w=stride_w, stride_h=stride_h)
    builtin = replace(call.operator, name="TRANSPOSE_CONV", options=options, custom=False)
    sizes = Operand(Tensor(0, None, "int32", [4]), np.array(shape, np.int32))
    plain = replace(call, operator=builtin, operands=[sizes, weights, x, bias])
    truth = MEANINGS["TRANSPOSE_CONV"].function(plain)
    assert isinstance(truth, Truth)
    return truth


def _taps(places: Array, height: int, width: int) -> Array:
    """Counted column by column, from either encoding. -1 stands for no place in the window."""
    bits = np.ascontiguousarray(places).view(np.uint32)
    if (bits < height * width).all():
        return bits.astype(int)
    inside = (places >= 0) & (places < height * width)
    row, column = np.divmod(np.where(inside, places, 0).astype(int), width)
    return np.where(inside, column * height + row, -1)


@meaning("MaxPoolingWithArgmax2D", carry=Carry.OWN, custom=True)
def _pool_with_places(call: Call) -> list[Truth]:
    """Of equal pixels, any may be named."""
    windows, x = _windows(call), call[0]
    if np.isnan(x.real).any() or call.operator.outputs[1].dtype != "float32":
        raise Uncovered("the data holds NaN, or its places are not declared as floats")

    def by_tap(image: Array) -> Array:
        """A kernel may repeat the border where another pads, which changes no maximum."""
        margins = map(Window.margins, windows, image.shape[1:3])
        padded = np.pad(image, [(0, 0), *margins, (0, 0)], "edge")
        seen = patches(padded, [replace(each, padding="VALID") for each in windows])
        seen = seen.transpose(0, 1, 2, 5, 4, 3)
        return seen.reshape(*seen.shape[:4], windows[0].size * windows[1].size)

    real, error = by_tap(x.real), by_tap(x.error_or_zero)
    why = "The result is one of the inputs."
    largest = stored(call, real.max(-1), error.max(-1), why, "NONE")
    rivals = ~(real + error < (real - error).max(-1, keepdims=True))
    places = real.argmax(-1).astype(np.uint32).view(np.float32)
    shown = call.shown[1] if len(call.shown) > 1 else None
    if shown is None or shown.shape != places.shape:
        is_open = rivals.sum(-1) > 1
        return [largest, Truth.exact(places).unsettled_at(is_open, Unsettled.ROUNDING_DECIDES)]
    taps = _taps(shown, windows[0].size, windows[1].size)[..., np.newaxis]
    is_right = (rivals & (taps == np.arange(rivals.shape[-1]))).any(-1)
    return [largest, Truth.exact(np.where(is_right, shown, places))]


@meaning("MaxUnpooling2D", carry=Carry.OWN, custom=True)
def _unpool(call: Call) -> Truth:
    """Each pixel goes to its place in a window of zeros."""
    windows, x, places = _windows(call), call[0], call[1]
    (height, width), (batch, rows, columns, depth) = (each.size for each in windows), x.shape
    if any(each.stride != each.size for each in windows):
        raise Uncovered("kernels do not agree on windows that overlap or leave gaps")
    if ((taps := _taps(places.data, height, width)) < 0).any():
        raise Undefined("a place lies outside its window")
    is_chosen = taps[..., np.newaxis] == np.arange(height * width)

    def spread_out(pixels: Array, where: Array) -> Array:
        tiles = np.where(where, pixels[..., np.newaxis], 0).reshape(*x.shape, width, height)
        return tiles.transpose(0, 1, 5, 2, 4, 3).reshape(
            batch, rows * height, columns * width, depth
        )

    real, error = spread_out(x.real, is_chosen), spread_out(x.error_or_zero, is_chosen)
    # Zero is the same wherever it goes, and most ties are of zeros.
    moves = (places.error_or_zero >= 0.5) & ((x.real != 0) | (x.error_or_zero > call.floats.tiny))
    is_open = spread_out(moves, np.ones_like(is_chosen)) != 0
    truth = stored(call, real, error, "Pixels are copied.")
    return truth.unsettled_at(is_open, Unsettled.ROUNDING_DECIDES)
