"""What the kernels of TFLite for Microcontrollers get wrong."""

import numpy as np
from flatbuffers import flexbuffers
from numpy.typing import ArrayLike

from .blockwise import BLOCK, ROW, steps
from .nodes import Node, const, fed, in_blocks, ints, op, several, state
from .recurrent import halving_lstm
from .sketch import Sketch


def one_cell(given: float, gives: float, activation: str, weights: str = "float32") -> Node:
    """Both gates between its input and its output stay at a half."""
    operands = halving_lstm()
    if weights == "int8":
        operands[:8] = [const([[127 * (at == 2)]], "int8", 1 / 127) for at in range(8)]
    return op(
        "UNIDIRECTIONAL_SEQUENCE_LSTM",
        *(fed([[[given]]]), *operands, state([[0]]), state([[0]]), *[None] * 4),
        gives=[[[gives]]],
        fused_activation_function=activation,
    )


def passing_svdf(given: float, bias: Node | None, **options: str) -> Node:
    return op(
        "SVDF",
        fed([[given]]),
        *[const([[1]])] * 2,
        bias,
        state([[0]]),
        gives=[[given]],
        rank=1,
        **options,
    )


def last_of_two(rank: int, pair: ArrayLike) -> Node:
    ones, given = [1] * (rank - 1), np.reshape(pair, [1] * (rank - 1) + [2])
    begin = ints([0] * (rank - 1) + [1])
    return op("SLICE", fed(given), begin, ints([*ones, 1]), gives=given[..., 1:])


def length_of_slice(whole: Node, length: int) -> Node:
    part = op("SLICE", whole, ints([0]), ints([length]), gives=whole.data[:length])
    return op("SHAPE", part, gives=fed([length], "int32"), out_type="INT32")


def padded_with(zero: int, element: int) -> Node:
    return op(
        "SPACE_TO_BATCH_ND",
        fed([[[[element]]]], "int8", 1, zero),
        ints([1, 1]),
        ints([[0, 0], [1, 0]]),
        gives=[[[[zero], [element]]]],
    )


def boxes_found(scores: list[float], classes_each: int, gives: int) -> Node:
    """There is one box, with a score for each of two classes."""
    options = {
        "max_detections": 2,
        "max_classes_per_detection": classes_each,
        "num_classes": 2,
        "nms_score_threshold": 0.25,
        "nms_iou_threshold": 0.5,
        "use_regular_nms": False,
        **{f"{axis}_scale": 1.0 for axis in "yxhw"},
    }
    rows = np.zeros((1, 2 * classes_each))
    return several(
        "TFLite_Detection_PostProcess",
        *(const([[[0, 0, 0, 0]]]), fed([[scores]]), const([[0, 0, 1, 1]])),
        gives=[fed(np.zeros((*rows.shape, 4))), fed(rows), fed(rows), fed([gives])],
        custom_options=bytes(flexbuffers.Dumps(options)),
    )[3]


def shape_of_means(rows: int, length: int) -> Node:
    means = op("MEAN", fed(np.ones((rows, length))), ints([1]), gives=np.ones(rows))
    return op("SHAPE", means, gives=fed([rows], "int32"), out_type="INT32")


def logistic_of_zero(scale: float) -> Node:
    return op("LOGISTIC", fed([0], "int8", scale), gives=fed([0], "int8", 2**-8, -128))


def int8_dense(weights: Node, gives: int) -> Node:
    return op("FULLY_CONNECTED", fed(ROW, "int8", 1), weights, None, gives=[[gives]])


_THREES = in_blocks(const(steps(3), "int8"), [(0.25, 0.5)])
_REAL = [[0.75] * BLOCK + [1.5] * BLOCK]
_EIGHT_AXES = np.arange(1, 25).reshape(1, 1, 1, 1, 1, 2, 3, 4)

SKETCHES = (
    Sketch(
        "micro-add-int32-activation",
        "builtin",
        "ADD in int32 applies its fused activation",
        "The sums are -5 and 5, and RELU makes the first 0.",
        op(
            "ADD",
            fed([-7, 3], "int32"),
            fed([2, 2], "int32"),
            gives=[0, 5],
            fused_activation_function="RELU",
        ),
    ),
    Sketch(
        "micro-logistic-coarse",
        "builtin",
        "LOGISTIC in int8 takes an input in steps of 16",
        "At 0 it is a half, which is 128 steps above -128.",
        logistic_of_zero(16),
        within=1,
    ),
    Sketch(
        "micro-relu6-output-scale",
        "builtin",
        "RELU6 in int8 gives its result in the output's scale",
        "The inputs stand for 2 and 8. So the results are 2 and 6, in steps of a quarter.",
        op("RELU6", fed([4, 16], "int8", 0.5), gives=fed([8, 24], "int8", 0.25)),
    ),
    Sketch(
        "micro-dequantize-per-channel",
        "builtin",
        "DEQUANTIZE takes each channel's own scale",
        "Four steps of 0.5 are 2, and four steps of 2 are 8.",
        op("DEQUANTIZE", fed([[4, 4]], "int8", [0.5, 2]), gives=fed([[2, 8]])),
    ),
    Sketch(
        "micro-space-to-batch-padding",
        "builtin",
        "SPACE_TO_BATCH_ND in int8 pads with the zero point",
        "Padding is the real number 0, which is stored as -128 here.",
        padded_with(-128, 5),
    ),
    Sketch(
        "micro-lstm-activation",
        "builtin",
        "UNIDIRECTIONAL_SEQUENCE_LSTM applies RELU if that is its activation",
        "Two gates of a half make 2 of 8.",
        one_cell(8, 2, "RELU"),
        within=1e-5,
    ),
    Sketch(
        "micro-lstm-dynamic-range",
        "builtin",
        "UNIDIRECTIONAL_SEQUENCE_LSTM of float32 reads int8 weights",
        "The cell is tanh(1) / 2 = 0.3808, and the result is tanh(0.3808) / 2.",
        one_cell(1, 0.1817, "TANH", "int8"),
        within=0.005,
    ),
    Sketch(
        "micro-svdf-no-bias",
        "builtin",
        "SVDF runs without its optional bias",
        "Both weights are 1, so the result is the input.",
        passing_svdf(3, None),
    ),
    Sketch(
        "micro-prelu-rank-5",
        "builtin",
        "PRELU in float32 runs on five axes",
        "Half of each negative number is left.",
        op(
            "PRELU",
            fed(np.full((2, 1, 1, 2, 3), -8)),
            const(np.full((2, 1, 1, 2, 3), 0.5)),
            gives=np.full((2, 1, 1, 2, 3), -4),
        ),
    ),
    Sketch(
        "micro-slice-rank-6",
        "builtin",
        "SLICE runs on six axes",
        "It takes the second of two elements.",
        last_of_two(6, [3, 4]),
    ),
    Sketch(
        "micro-rank-7",
        "builtin",
        "DIV runs on eight axes",
        "Each number goes twice into its double.",
        op("DIV", fed(2 * _EIGHT_AXES), fed(_EIGHT_AXES), gives=_EIGHT_AXES * 0 + 2),
    ),
    Sketch(
        "micro-slice-strings",
        "builtin",
        "SLICE takes strings",
        "The first two of three strings have the shape [2].",
        length_of_slice(const([b"a", b"b", b"c"], "string"), 2),
    ),
    Sketch(
        "l2-normalization-long",
        "builtin",
        "L2_NORMALIZATION in int8 takes a row of 40,000 large elements",
        "Each of 40,000 equal elements becomes 1/200, which is 0.64 steps of 1/128.",
        op(
            "L2_NORMALIZATION",
            fed([[127] * 40_000], "int8", 1, -128),
            gives=fed([[1] * 40_000], "int8", 2**-7),
        ),
        within=1,
    ),
    Sketch(
        "micro-detection-classes",
        "builtin",
        "TFLite_Detection_PostProcess counts a box with two classes once",
        "There is one box, and its scores are above the threshold.",
        boxes_found([0.5, 0.75], 2, gives=1),
    ),
    Sketch(
        "micro-mean-empty",
        "builtin",
        "MEAN takes rows of no elements",
        "Whatever the mean of nothing is, two rows have two of them.",
        shape_of_means(2, 0),
    ),
    # Forms of older cases in int8, since Micro lacks their types.
    Sketch(
        "div-small-quotient/int8",
        "builtin",
        "DIV in int8 gives 0 for a quotient of far less than a step",
        "A hundredth is a fiftieth of a step of 0.5.",
        op(
            "DIV",
            fed([-1, 1], "int8", 1),
            fed([100, 100], "int8", 1),
            gives=fed([0, 0], "int8", 0.5),
        ),
        within=1,
    ),
    Sketch(
        "softmax-reference-long/int8",
        "reference",
        "SOFTMAX in int8 takes a row of 1,000 equal elements",
        "A thousandth is a quarter of a step of 1/256.",
        op(
            "SOFTMAX",
            fed([[7] * 1000], "int8", 0.1),
            gives=fed([[-128] * 1000], "int8", 2**-8, -128),
            beta=1.0,
        ),
        within=1,
    ),
    Sketch(
        "resize-integer-overrun/int8",
        "builtin",
        "RESIZE_BILINEAR in int8 stays within an image that it stretches far",
        "An image of one pixel stays that pixel, however wide it is made.",
        op(
            "RESIZE_BILINEAR",
            fed([[[[-100]]], [[[100]]]], "int8", 1),
            ints([1, 130]),
            gives=np.repeat([[[[-100]]], [[[100]]]], 130, 2),
        ),
        within=1,
    ),
    Sketch(
        "blockwise-lookup/int8",
        "builtin",
        "EMBEDDING_LOOKUP applies the scale of each block of int8",
        "The row is 3 throughout, and the scales are 1/4 and 1/2.",
        op("EMBEDDING_LOOKUP", fed([0], "int32"), _THREES, gives=fed(_REAL)),
    ),
    Sketch(
        "blockwise-dequantize/int8",
        "builtin",
        "DEQUANTIZE applies the scale of each block of int8",
        "The row is 3 throughout, and the scales are 1/4 and 1/2. Then 0 is added.",
        op("ADD", fed([0]), op("DEQUANTIZE", _THREES, gives=fed(_REAL)), gives=_REAL),
    ),
    Sketch(
        "blockwise-wrong-values/int8",
        "reference",
        "FULLY_CONNECTED in int8 applies the scale of each block",
        "A weight of 3 meets 16 ones at a scale of 1/4, and 16 at 1/2.",
        int8_dense(in_blocks(const(steps(3), "int4"), [(0.25, 0.5)]), 36),
        within=1,
    ),
    Sketch(
        "recurrent-nan/svdf",
        "builtin",
        "SVDF passes NaN through its RELU",
        "Both weights are 1, so the result is the input.",
        passing_svdf(np.nan, const([0]), fused_activation_function="RELU"),
    ),
)
