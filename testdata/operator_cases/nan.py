"""Operators that turn NaN into a number, or let it spoil a choice."""

from math import nan

from .nodes import Node, const, fed, ints, op, state
from .sketch import Sketch

_PASSES = "NaN passes through, as it does in TensorFlow."


def pooled(name: str, pixels: list[float], gives: list[float]) -> Node:
    """Each half of a row of pixels."""
    image, result = ([[[[each] for each in row]]] for row in (pixels, gives))
    width = len(pixels) // 2
    window = {"filter_height": 1, "filter_width": width, "stride_h": 1, "stride_w": width}
    return op(name, fed(image), gives=result, padding="VALID", **window)


def under_nine(x: Node, gives: list[int]) -> Node:
    marks = [[[[each] for each in gives]]]
    return op("CAST", op("LESS", x, const([9]), gives=fed(marks, "bool")), gives=fed(marks))


def rectified_cell(x: float, gives: float) -> Node:
    operands = fed([[x]]), const([[2]]), const([[0]]), const([1]), state([[0]])
    return op("RNN", *operands, gives=[[gives]], fused_activation_function="RELU")


def rectified_half_sum(values: list[float], gives: list[float]) -> Node:
    """With float32 at both ends, which every binding can pass."""
    x = op("CAST", fed(values), gives=fed(values, "float16"))
    total = op("ADD", x, x, gives=gives, fused_activation_function="RELU6")
    return op("CAST", total, gives=fed(gives))


def doubled_voxels(values: list[float]) -> Node:
    x, gives = ([[[[[each * times] for each in values]]]] for times in (1, 2))
    strides = {f"stride_{axis}": 1 for axis in "dhw"}
    return op("CONV_3D", fed(x), const([[[[[2]]]]]), gives=gives, **strides)


def bias_after_zeros(bias: list[float]) -> Node:
    weights = const([[[[1]]], [[[1]]]], "int8", [0.5, 0.25], axis=0)
    operands = ints([1, 1, 1, 2]), weights, fed([[[[0]]]]), const(bias)
    return op("TRANSPOSE_CONV", *operands, gives=fed([[[bias]]]), stride_h=1, stride_w=1)


SKETCHES = (
    Sketch(
        "maximum-nan",
        "builtin",
        "MAXIMUM of NaN and a number is NaN, in either order",
        _PASSES,
        op("MAXIMUM", fed([nan, 1, 3]), fed([2, nan, 4]), gives=[nan, nan, 4]),
    ),
    Sketch(
        "reduce-max-nan",
        "builtin",
        "REDUCE_MAX of a row with NaN is NaN, wherever that stands",
        _PASSES,
        op(
            "REDUCE_MAX",
            fed([[nan, 1, 2], [1, nan, 2], [1, 2, nan], [1.0, 3, 2]]),
            ints([1]),
            gives=[nan, nan, nan, 3],
        ),
    ),
    Sketch(
        "arg-min-nan",
        "builtin",
        "ARG_MIN finds the least number after a NaN",
        "Passing over NaN, as TensorFlow does, the least is at 3. The NaN itself is at 2.",
        op("ARG_MIN", fed([[7, 5, nan, 1, 8]]), ints([1]), gives=fed([3], "int32"), output_type=2),
    ),
    Sketch(
        "average-pool-nan",
        "xnnpack",
        "AVERAGE_POOL_2D of a window with NaN is NaN",
        f"{_PASSES} The other window's mean is 4.",
        pooled("AVERAGE_POOL_2D", [3, 5, nan, 1], [4, nan]),
    ),
    Sketch(
        "max-pool-nan",
        "xnnpack",
        "MAX_POOL_2D of NaN and 9 is not less than 9",
        "It may pass over NaN, as TensorFlow does, or pass it on. The other window gives 2.",
        under_nine(pooled("MAX_POOL_2D", [nan, 9, 1, 2], [9, 2]), [0, 1]),
    ),
    Sketch(
        "fake-quant-nan",
        "builtin",
        "FAKE_QUANT of NaN is NaN",
        f"{_PASSES} The steps are whole numbers.",
        op("FAKE_QUANT", fed([nan, 7.25]), gives=[nan, 7], min=0.0, max=255.0, num_bits=8),
    ),
    Sketch(
        "recurrent-nan",
        "builtin",
        "RNN with the activation RELU gives NaN for NaN",
        _PASSES,
        rectified_cell(nan, nan),
    ),
    Sketch(
        "convolution-nan",
        "builtin",
        "CONV_3D gives NaN for NaN",
        f"{_PASSES} The filter is a single 2.",
        doubled_voxels([nan, 1, 2, 3]),
    ),
    Sketch(
        "dynamic-range-nan-bias",
        "xnnpack",
        "TRANSPOSE_CONV of float32 and int8 passes on a bias of NaN",
        "The input is zero, which leaves the bias.",
        bias_after_zeros([nan, 3]),
    ),
    Sketch(
        "half-clamp-nan",
        "xnnpack",
        "ADD in float16 with an activation gives NaN for NaN",
        f"{_PASSES} The other sum is 3.",
        rectified_half_sum([nan, 1.5], [nan, 3]),
    ),
)
