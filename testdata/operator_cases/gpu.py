"""What LiteRT's GPU kernels get wrong in fp32. The controls are made by the same functions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from conformance.core.elements import Array

from .nodes import Node, const, fed, ints, op, several
from .sketch import Sketch

UNIT_STEPS = {"stride_h": 1, "stride_w": 1, "padding": "VALID"}


def image(*rows: ArrayLike) -> Array:
    """A batch of one, and one row of these pixels."""
    return np.array([[rows]])


def convolved(x: Node, weights: Node, bias: Node, gives: ArrayLike) -> Node:
    return op("CONV_2D", x, weights, bias, gives=image(gives), **UNIT_STEPS)


def every_second(x: Sequence[int], weight: Node) -> Node:
    """Of a row of pixels, times a weight that stands for 1."""
    given, result = (np.reshape(each, (1, 1, -1, 1)) for each in (x, x[::2]))
    options = {**UNIT_STEPS, "stride_w": 2}
    return op("CONV_2D", fed(given), weight, const([0]), gives=result, **options)


def doubled_depth(x: ArrayLike, weights: Node, gives: ArrayLike) -> Node:
    """Each channel of one pixel times two weights of its own."""
    operands = fed(image(x)), weights, const(np.zeros(weights.data.size))
    return op("DEPTHWISE_CONV_2D", *operands, gives=image(gives), depth_multiplier=2, **UNIT_STEPS)


def spread_out(x: ArrayLike, gives: ArrayLike) -> Node:
    """A row of pixels, each of which adds itself times 1, 10 and 100 at every second place."""
    given, result = (np.reshape(each, (1, 1, -1, 1)) for each in (x, gives))
    operands = ints(result.shape), const(np.reshape([1, 10, 100], (1, 1, 3, 1))), fed(given)
    options = {"padding": "SAME", "stride_h": 1, "stride_w": 2}
    return op("TRANSPOSE_CONV", *operands, gives=fed(result), **options)


def padded_and_added(x: list[int]) -> tuple[Node, Node]:
    wide = [*x, 0, 0, 0, 0]
    padded = op("PAD", fed(image(x)), ints([[0, 0]] * 3 + [[0, 4]]), gives=image(wide))
    return padded, op("ADD", padded, fed(image([10] * 8)), gives=image(np.add(wide, 10)))


def negated_in_five_axes(x: list[int]) -> Node:
    negatives = np.negative(x).reshape(-1, 1)
    negated = op("NEG", fed(-negatives), gives=negatives)
    return op("RESHAPE", negated, ints([-1, 1, 1, 1, 1]), gives=negatives.reshape(-1, 1, 1, 1, 1))


def largest(x: Sequence[int], value: int, position: int) -> list[Node]:
    return several("TOPK_V2", fed([x]), ints(1), gives=[fed([[value]]), fed([[position]], "int32")])


def updated(start: int, gives: ArrayLike) -> Node:
    operands = fed(image([1], [2], [3])), fed(image([8], [9])), fed([0, 0, start, 0], "int32")
    return op("DYNAMIC_UPDATE_SLICE", *operands, gives=np.reshape(gives, (1, 1, 3, 1)))


def looked_up(table: Node, gives: Node) -> Node:
    return op("EMBEDDING_LOOKUP", fed([1], "int32"), table, gives=gives)


def one_hot(on: Node, off: Node, gives: Node) -> Node:
    return op("ONE_HOT", fed([1], "int32"), ints(3), on, off, gives=gives, axis=-1)


def gpu_sketch(name: str, title: str, why: str, *outputs: Node, **how: Any) -> Sketch:
    return Sketch(f"gpu-{name}", "gpu", title, why, *outputs, **how)


_SIZES = [[0, 0], [0, 1], [0, 0]]
_SECOND_BATCH = [[0, 1], [0, 0], [0, 0], [0, 0]]
_HALVED = op("DEQUANTIZE", const([[1.5, -24]], "float16"), gives=fed([[1.5, -24]]))

SKETCHES = (
    gpu_sketch(
        "constant-first-axis",
        "MUL takes each element of a constant vector",
        "Twice 1, 2, 3 and 4.",
        op("MUL", fed([2]), const([1, 2, 3, 4]), gives=[2, 4, 6, 8]),
    ),
    gpu_sketch(
        "operand-of-lower-rank",
        "SUB broadcasts a vector against a matrix of one element",
        "10 and 20, each less 1.",
        op("SUB", fed([10, 20]), const([[1]]), gives=[[9, 19]]),
    ),
    gpu_sketch(
        "int32-activation",
        "DIV in int32 applies its fused activation",
        "7 over 1 is 7, which RELU keeps.",
        op(
            "DIV", fed([7], "int32"), fed([1], "int32"), gives=[7], fused_activation_function="RELU"
        ),
    ),
    gpu_sketch(
        "int32-constant-rounded",
        "MAXIMUM keeps all the bits of an int32 constant",
        "The constant is the larger. It is the first integer that float32 lacks.",
        op("MAXIMUM", fed([[1]], "int32"), ints(2**24 + 1), gives=[[2**24 + 1]]),
    ),
    gpu_sketch(
        "int32-constant-vector",
        "FLOOR_DIV divides a constant in int32",
        "70 over 2, and 90 over 4, rounded down.",
        op("FLOOR_DIV", ints(image([70, 90])), fed(image([2, 4]), "int32"), gives=image([35, 22])),
    ),
    gpu_sketch(
        "narrow-integer-constant",
        "FLOOR_DIV takes a constant in int8",
        "7 over 2, and 9 over 4, rounded down.",
        op("FLOOR_DIV", fed([[7, 9]], "int8"), const([[2, 4]], "int8"), gives=[[3, 2]]),
    ),
    gpu_sketch(
        "pow-negative-base",
        "POW raises a negative number to a whole power",
        "Minus 2, cubed, is minus 8.",
        op("POW", fed([[-2]]), fed([[3]]), gives=[[-8]]),
        within=1e-4,
    ),
    gpu_sketch(
        "leaky-relu-slope",
        "LEAKY_RELU takes a slope above 1",
        "A negative number is multiplied by the slope, which is 2.",
        op("LEAKY_RELU", fed([[-3]]), gives=[[-6]], alpha=2.0),
    ),
    gpu_sketch(
        "nan-dropped",
        "MAXIMUM passes a NaN on",
        "The larger of NaN and 1 is NaN, as in TensorFlow.",
        op("MAXIMUM", fed([[np.nan]]), fed([[1]]), gives=[[np.nan]]),
    ),
    gpu_sketch(
        "empty-tensor",
        "An empty tensor does not stop a model",
        "The other output is the negative of 1.",
        op("NEG", fed([[1]]), gives=[[-1]]),
        op("NEG", fed(np.zeros((0, 2))), gives=np.zeros((0, 2))),
    ),
    gpu_sketch(
        "half-refused",
        "A float16 model that XNNPACK runs also runs with the GPU",
        "What the GPU cannot take is left to the CPU.",
        op("ABS", fed([[-2]], "float16"), gives=[[2]]),
        optional=False,
    ),
    gpu_sketch(
        "resize-partly-taken",
        "A model that the GPU takes in part can be resized after a run",
        "The negatives of 1 and 2, in a batch of two. The GPU declines five axes.",
        negated_in_five_axes([1, 2]),
    ).resized(declared=1),
    gpu_sketch(
        "softmax-of-vector",
        "SOFTMAX takes a tensor of one axis",
        "Two equal logits have a half each.",
        op("SOFTMAX", fed([3, 3]), gives=[0.5, 0.5], beta=1.0),
        within=1e-5,
    ),
    gpu_sketch(
        "cumsum-options",
        "CUMSUM can be exclusive and reversed",
        "Each is the sum of those after it in 1, 2, 3, 4.",
        op(
            "CUMSUM",
            *(fed(image([1], [2], [3], [4])), ints(2)),
            gives=image([9], [7], [4], [0]),
            exclusive=True,
            reverse=True,
        ),
    ),
    gpu_sketch(
        "cumsum-negative-axis",
        "CUMSUM counts a negative axis from the end",
        "1, and 1 plus 2.",
        op("CUMSUM", fed([[[1]], [[2]]]), ints(-3), gives=[[[1]], [[3]]]),
    ),
    gpu_sketch(
        "arg-max-bool",
        "ARG_MAX finds the first true element",
        "It is the second.",
        op(
            "ARG_MAX",
            *(fed([[False], [True]], "bool"), ints([0])),
            gives=fed([1], "int32"),
            output_type="INT32",
        ),
    ),
    gpu_sketch(
        "topk-short",
        "TOPK_V2 takes a short row",
        "The larger of 3 and 5 is the second.",
        *largest([3, 5], 5, 1),
    ),
    gpu_sketch(
        "topk-tail",
        "TOPK_V2 looks at the end of a row",
        "The largest of 0 to 6 is the last.",
        *largest(range(7), 6, 6),
    ),
    gpu_sketch(
        "runtime-bias",
        "CONV_2D takes a bias that is no constant",
        "1 times 1, plus 1.",
        convolved(fed(image([1])), const(image([1])), fed([1]), [2]),
    ),
    gpu_sketch(
        "grouped-convolution",
        "CONV_2D in groups takes weights that are no constant",
        "Each of the two channels has a weight of its own: 2 times 10, and 3 times 100.",
        convolved(fed(image([2, 3])), fed([[[[10]]], [[[100]]]]), const([0, 0]), [20, 300]),
    ),
    gpu_sketch(
        "conv-1x1-stride",
        "CONV_2D of one pixel with quantized weights takes a stride",
        "The first and the third of 1, 2, 3.",
        every_second([1, 2, 3], const(image([4]), "int4", 0.25)),
        within=0.05,
    ),
    gpu_sketch(
        "depthwise-1x1-multiplier",
        "DEPTHWISE_CONV_2D of one pixel takes a multiplier",
        "The channels 1 and 2, times 10 and 20, and times 300 and 400.",
        doubled_depth([1, 2], const(image([10, 20, 300, 400])), [10, 20, 600, 800]),
    ),
    gpu_sketch(
        "depthwise-runtime-weights",
        "DEPTHWISE_CONV_2D with a multiplier takes weights that are no constant",
        "2 times 10, and times 100.",
        doubled_depth([2], fed(image([10, 100])), [20, 200]),
    ),
    gpu_sketch(
        "transpose-conv-same",
        "TRANSPOSE_CONV pads for an output that is no multiple of its stride",
        "In full it is 1, 10, 102, 20, 200, of which SAME drops one at each end.",
        spread_out([1, 2], [10, 102, 20]),
    ),
    gpu_sketch(
        "dense-flattened",
        "FULLY_CONNECTED takes a vector",
        "2 times 10, plus 3 times 100.",
        op("FULLY_CONNECTED", fed([2, 3]), const([[10, 100]]), None, gives=[[320]]),
    ),
    gpu_sketch(
        "pad-rank-3",
        "PAD takes a tensor of three axes",
        "Each of the two matrices gains a row of zeros.",
        op(
            "PAD",
            fed([[[1, 2]], [[3, 4]]]),
            ints(_SIZES),
            gives=[[[1, 2], [0, 0]], [[3, 4], [0, 0]]],
        ),
    ),
    gpu_sketch(
        "pad-batch",
        "PAD pads the first of four axes",
        "The second batch is all zeros.",
        op("PAD", fed(image([1, 2])), ints(_SECOND_BATCH), gives=[[[[1, 2]]], [[[0, 0]]]]),
    ),
    gpu_sketch(
        "padv2-int32",
        "PADV2 takes int32",
        "A 9 follows the 1.",
        op(
            "PADV2",
            fed(image([1]), "int32"),
            ints([[0, 0]] * 3 + [[0, 1]]),
            ints(9),
            gives=image([1, 9]),
        ),
    ),
    gpu_sketch(
        "pad-output-then-add",
        "A padded tensor can be an output as well as an operand of ADD",
        "Four zeros follow 1, 2, 3, 4, and the sum adds 10 to each.",
        *padded_and_added([1, 2, 3, 4]),
    ),
    gpu_sketch(
        "concatenation-of-one",
        "CONCATENATION of one tensor copies it",
        "There is nothing to join it to.",
        op("CONCATENATION", fed([[1, 2]]), gives=[[1, 2]], axis=1),
    ),
    gpu_sketch(
        "reverse-last-axis",
        "REVERSE_V2 reverses a row of five",
        "The last comes first.",
        op("REVERSE_V2", fed([[1, 2, 3, 4, 5]]), ints([1]), gives=[[5, 4, 3, 2, 1]]),
    ),
    gpu_sketch(
        "transpose-negative-axis",
        "TRANSPOSE counts a negative axis from the end",
        "The last two axes change places.",
        op("TRANSPOSE", fed([[[1, 2]]]), ints([0, -1, 1]), gives=[[[1], [2]]]),
    ),
    gpu_sketch(
        "gather-batch-dims",
        "GATHER takes an index for each batch",
        "The first element of the first row, and the second of the second.",
        op(
            "GATHER",
            fed([[1, 2], [3, 4]]),
            fed([0, 1], "int32"),
            gives=[1, 4],
            axis=1,
            batch_dims=1,
        ),
    ),
    gpu_sketch(
        "update-slice-unclamped",
        "DYNAMIC_UPDATE_SLICE moves an update that would not fit",
        "A start of -1 becomes 0, so that both elements fit.",
        updated(-1, [8, 9, 3]),
    ),
    gpu_sketch(
        "embedding-quantized",
        "EMBEDDING_LOOKUP takes a quantized table",
        "The second row, at half a unit for each step.",
        looked_up(const([[1, 2], [6, 8]], "int8", 0.5), fed([[3, 4]])),
        within=1e-5,
    ),
    gpu_sketch(
        "embedding-rank-3",
        "EMBEDDING_LOOKUP takes a table of three axes",
        "The second matrix.",
        looked_up(const([[[1, 2]], [[3, 4]]]), fed([[[3, 4]]])),
    ),
    gpu_sketch(
        "one-hot-quantized",
        "ONE_HOT takes quantized values",
        "The second of three is on.",
        one_hot(const(100, "int8", 0.5), const(-7, "int8", 0.5), fed([[-7, 100, -7]], "int8", 0.5)),
    ),
    gpu_sketch(
        "one-hot-runtime-values",
        "ONE_HOT takes a value that is no constant",
        "The second of three is on.",
        one_hot(fed(5), const(1), fed([[1, 5, 1]])),
    ),
    gpu_sketch(
        "dequantized-constant-output",
        "A dequantized constant can be an output",
        "Both numbers are exact in float16.",
        _HALVED,
    ),
)
