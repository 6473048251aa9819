"""Controls of what the kernels of TFLite for Microcontrollers get wrong."""

import numpy as np

from ..blockwise import BLOCK, steps
from ..micro import (
    boxes_found,
    int8_dense,
    last_of_two,
    length_of_slice,
    logistic_of_zero,
    one_cell,
    padded_with,
    passing_svdf,
    shape_of_means,
)
from ..nodes import const, fed, ints, op
from ..sketch import Control

_FIVES, _REAL = const(steps(5), "int8", 0.5), [[2.5] * 2 * BLOCK]
_SIX_AXES = np.arange(1, 25).reshape(1, 1, 1, 2, 3, 4)

CONTROLS = (
    Control(
        "micro-add-int32-activation",
        op("ADD", fed([-8, 4], "int32"), fed([2, 2], "int32"), gives=[-6, 6]),
    ),
    Control("micro-relu6-output-scale", op("RELU6", fed([5, 16], "int8", 0.5), gives=[5, 12])),
    Control(
        "micro-dequantize-per-channel",
        op("DEQUANTIZE", fed([[6, 8]], "int8", 0.5), gives=fed([[3, 4]])),
    ),
    Control("micro-space-to-batch-padding", padded_with(0, 6)),
    Control("micro-lstm-activation", one_cell(1, 0.1817, "TANH"), within=1e-5),
    Control("micro-lstm-dynamic-range", one_cell(2, 0.2239275, "TANH"), within=1e-4),
    Control("micro-svdf-no-bias", passing_svdf(4, const([0]))),
    Control(
        "micro-prelu-rank-5",
        op(
            "PRELU",
            fed(np.full((2, 1, 2, 3), -6)),
            const(np.full((2, 1, 2, 3), 0.5)),
            gives=np.full((2, 1, 2, 3), -3),
        ),
    ),
    Control("micro-logistic-coarse", logistic_of_zero(1), within=1),
    Control("micro-slice-rank-6", last_of_two(4, [5, 6])),
    Control("micro-rank-7", op("DIV", fed(3 * _SIX_AXES), fed(_SIX_AXES), gives=_SIX_AXES * 0 + 3)),
    Control("micro-slice-strings", length_of_slice(const([1, 2, 3]), 1)),
    Control(
        "l2-normalization-long",
        op(
            "L2_NORMALIZATION",
            fed([[127] * 16], "int8", 1, -128),
            gives=fed([[32] * 16], "int8", 2**-7),
        ),
        within=1,
    ),
    Control(
        "div-small-quotient/int8",
        op(
            "DIV",
            fed([-20, 40], "int8", 1),
            fed([2, 2], "int8", 1),
            gives=fed([-20, 40], "int8", 0.5),
        ),
        within=1,
    ),
    Control(
        "softmax-reference-long/int8",
        op(
            "SOFTMAX",
            fed([[7] * 16], "int8", 0.1),
            gives=fed([[-112] * 16], "int8", 2**-8, -128),
            beta=1.0,
        ),
        within=1,
    ),
    Control(
        "resize-integer-overrun/int8",
        op(
            "RESIZE_BILINEAR",
            fed([[[[-50]]], [[[50]]]], "int8", 1),
            ints([1, 128]),
            gives=np.repeat([[[[-50]]], [[[50]]]], 128, 2),
        ),
        within=1,
    ),
    Control("micro-detection-classes", boxes_found([0.125, 0.125], 1, gives=0)),
    Control(
        "blockwise-lookup/int8", op("EMBEDDING_LOOKUP", fed([0], "int32"), _FIVES, gives=fed(_REAL))
    ),
    Control(
        "blockwise-dequantize/int8",
        op("ADD", fed([0]), op("DEQUANTIZE", _FIVES, gives=fed(_REAL)), gives=_REAL),
    ),
    Control("blockwise-wrong-values/int8", int8_dense(_FIVES, 80), within=1),
    Control("micro-mean-empty", shape_of_means(3, 1)),
    Control("recurrent-nan/svdf", passing_svdf(5, const([0]), fused_activation_function="RELU")),
)
