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
            fed([[[[1.0]], [[inf]], [[3.0]]]]),
            const([[[[2]]]]),
            const([0]),
            gives=[[[[2.0]], [[inf]], [[6.0]]]],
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
    Sketch(
        "matmul-broadcast-empty",
        "xnnpack",
        "BATCH_MATMUL broadcasts one matrix over an empty batch",
        "The builtin kernel does, and a delegate must not change which models run.",
        op("BATCH_MATMUL", fed([[[1]]]), fed(np.zeros((0, 1, 1))), gives=np.zeros((0, 1, 1))),
        optional=False,
    ),
    Sketch(
        "dense-dynamic-range-long",
        "builtin",
        "FULLY_CONNECTED of float32 and int8 takes a long row of large weights",
        "The sum has 2,400 terms of 1 * 125 / 1000.",
        op(
            "FULLY_CONNECTED",
            fed(np.ones((1, 2400))),
            const(np.full((1, 2400), 125), "int8", 0.001),
            None,
            gives=[[300]],
            asymmetric_quantize_inputs=True,
        ),
        within=1,
    ),
    Sketch(
        "dense-per-channel-rank",
        "builtin",
        "FULLY_CONNECTED in int16 with a scale for each output keeps three axes",
        "The weights stand for 4 * 1 and 4 * 2, and each is multiplied by 3.",
        op(
            "FULLY_CONNECTED",
            fed([[[3]]], "int16", 1),
            const([[4], [4]], "int8", [1, 2], axis=0),
            const([0, 0], "int64", [1, 2]),
            gives=[[[12, 24]]],
            keep_num_dims=True,
        ),
    ),
    Sketch(
        "dynamic-range-int4",
        "builtin",
        "FULLY_CONNECTED of float32 takes int4 weights",
        "The input is all ones, so each result is the sum of a row times its scale.",
        op(
            "FULLY_CONNECTED",
            fed([[1, 1]]),
            const([[1, 2], [3, -7]], "int4", [1, 2], axis=0),
            None,
            gives=[[3, -8]],
        ),
        within=0.1,
    ),
    Sketch(
        "matmul-dynamic-range-per-channel",
        "builtin",
        "BATCH_MATMUL of float32 and int8 applies a scale to each column",
        "The columns stand for 4 * 1 and 4 * 2, and each is multiplied by 3.",
        op("BATCH_MATMUL", fed([[3]]), const([[4, 4]], "int8", [1, 2]), gives=[[12, 24]]),
        within=0.1,
    ),
    Sketch(
        "conv-3d-dilated-pixel",
        "builtin",
        "CONV_3D with a dilated filter of one pixel adds up all channels",
        "Dilation cannot spread one pixel, so the result is 1 * 10 + 2 * 100.",
        op(
            "CONV_3D",
            fed([[[[[1, 2]]]]]),
            const([[[[[10], [100]]]]]),
            gives=[[[[[210]]]]],
            padding="VALID",
            stride_d=1,
            stride_h=1,
            stride_w=1,
            dilation_w_factor=2,
        ),
    ),
)
