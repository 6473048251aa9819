"""Controls of reductions and pools."""

import numpy as np

from ..nodes import fed, ints, op
from ..reductions import likeliest
from ..sketch import Control

CONTROLS = (
    *(
        Control(name, op("MEAN", fed([[2, 4], [20, 40]]), ints([1]), gives=[3, 30]))
        for name in ("mean-no-axes", "mean-axis-twice")
    ),
    Control(
        "mean-five-axes",
        op("MEAN", fed([[[4]], [[8]]], "int8", 1), ints(range(3)), gives=[[[6]]], keep_dims=True),
    ),
    Control(
        "mean-six-axes",
        op("MEAN", fed([[[4, 6]]], "int8", 1), ints(range(3)), gives=fed(20, "int8", 0.25)),
        within=1,
    ),
    Control(
        "sum-reference-kernel",
        op("SUM", fed([[10] * 4, [20] * 4], "int8", 1), ints([1]), gives=fed([20, 40], "int8", 2)),
        within=1,
    ),
    Control(
        "lrn-reference-window",
        op(
            "LOCAL_RESPONSE_NORMALIZATION",
            fed([[[[4, 3]]]]),
            gives=[[[[0.8, 0.6]]]],
            # The channel that the fault leaves out lies beyond the last.
            radius=2,
            bias=0.0,
            alpha=1.0,
            beta=0.5,
        ),
        within=1e-5,
    ),
    Control(
        "softmax-reference-long",
        op(
            "SOFTMAX",
            fed([[7] * 16], "uint8", 0.1),
            gives=fed([[16] * 16], "uint8", 2**-8),
            beta=1.0,
        ),
        within=1,
    ),
    Control(
        "softmax-int16-wide", likeliest(fed([[2048]], "int16", 2**-10), 8, gives=16827), within=20
    ),
    Control("softmax-arm-wide", likeliest(fed([[16]], "int8", 1 / 8), 8, gives=3), within=1),
    Control("softmax-reference-wide", likeliest(fed([[16]], "int8", 1 / 8), 8, gives=3), within=1),
    Control(
        "sum-empty-quantized",
        op(
            "SUM",
            fed([[1], [2], [3]], "int8", 1),
            ints([1]),
            gives=fed([79, 81, 83], "int8", 0.5, 77),
        ),
        within=1,
    ),
    Control(
        "resize-integer-overrun",
        op(
            "RESIZE_BILINEAR",
            fed([[[[500]]], [[[2000]]]], "int16", 1),
            ints([1, 128]),
            gives=np.repeat([[[[500]]], [[[2000]]]], 128, 2),
        ),
        within=1,
    ),
    Control(
        "softmax-empty",
        op("LOG_SOFTMAX", fed(np.ones((2, 2))), gives=np.full((2, 2), np.log(0.5))),
        within=1e-5,
    ),
    Control(
        "log-softmax-reference-long",
        op(
            "LOG_SOFTMAX", fed([[7] * 90], "int8", 0.1), gives=fed([[55] * 90], "int8", 1 / 16, 127)
        ),
        within=1,
    ),
    Control(
        "log-softmax-reference-cutoff",
        op(
            "LOG_SOFTMAX",
            fed([[90, 250]], "uint8", 1 / 16),
            gives=fed([[95, 255]], "uint8", 1 / 16, 255),
        ),
        within=1,
    ),
    Control(
        "sum-long",
        op("SUM", fed([127] * 70, "int8", 1, -128), ints([0]), gives=fed(50, "int8", 357)),
        within=1,
    ),
    Control("sum-int16-saturates", op("SUM", fed([3000, 3000], "int16", 1), ints([0]), gives=6000)),
    Control("sum-nan", op("SUM", fed([[[[2, 3], [4, 5]]]]), ints([2]), gives=[[[6, 8]]])),
    Control(
        "mean-int16-long",
        op("MEAN", fed([3200] * 70000, "int16", 1), ints([0]), gives=3200),
        within=1,
    ),
)
