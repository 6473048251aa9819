"""Convolutions and matrix products."""

from math import inf

import numpy as np

from .nodes import const, fed, op
from .sketch import Sketch

SKETCHES = (
    Sketch(
        "dense-int16-no-bias",
        "builtin",
        "FULLY_CONNECTED in int16 sums in 64 bits, with or without a bias",
        "The sum is 768 * 32000 * 125, which is past 2^31, and is 3000 steps of 1,024,000.",
        op(
            "FULLY_CONNECTED",
            fed(np.full((1, 768), 32000), "int16", 1),
            const(np.full((1, 768), 125), "int8", 1),
            None,
            gives=fed([[3000]], "int16", 1_024_000),
        ),
        within=1,
    ),
    Sketch(
        "depthwise-spreads-infinity",
        "xnnpack",
        "DEPTHWISE_CONV_2D keeps an infinity to the outputs that see it",
        "The filter is a single pixel of 2, so it doubles each pixel alone.",
        op(
            "DEPTHWISE_CONV_2D",
            fed([[[[1]], [[inf]], [[3]]]]),
            const([[[[2]]]]),
            const([0]),
            gives=[[[[2]], [[inf]], [[6]]]],
            stride_h=1,
            stride_w=1,
            depth_multiplier=1,
        ),
    ),
    Sketch(
        "matmul-dynamic-range-empty",
        "xnnpack",
        "BATCH_MATMUL of float32 and int8 takes an empty batch",
        "A batch of no matrices has no products.",
        op(
            "BATCH_MATMUL",
            fed(np.zeros((0, 1, 2))),
            fed(np.zeros((0, 2, 1)), "int8", 0.5),
            gives=np.zeros((0, 1, 1)),
        ),
    ),
    Sketch(
        "matmul-per-channel",
        "builtin",
        "BATCH_MATMUL in int8 applies a scale to each column",
        "The columns stand for 4 * 1 and 4 * 2, and each is multiplied by 3.",
        op(
            "BATCH_MATMUL", fed([[3]], "int8", 1), const([[4, 4]], "int8", [1, 2]), gives=[[12, 24]]
        ),
    ),
    Sketch(
        "matmul-dynamic-range-batches",
        "builtin",
        "BATCH_MATMUL of float32 and int8 takes two batch axes",
        "The right matrix stands for 2, so it doubles each of the four on the left.",
        op(
            "BATCH_MATMUL",
            fed(np.reshape([1, 2, 4, 8], (2, 2, 1, 1))),
            const([[4]], "int8", 0.5),
            gives=np.reshape([2, 4, 8, 16], (2, 2, 1, 1)),
        ),
        within=0.1,
    ),
)
