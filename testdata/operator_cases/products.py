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
)
