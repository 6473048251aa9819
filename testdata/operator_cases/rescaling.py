"""Quantized operators whose fixed-point arithmetic cannot hold their scales."""

import numpy as np

from .nodes import const, fed, op
from .sketch import Sketch

SKETCHES = (
    Sketch(
        "compare-scale-one",
        "builtin",
        "LESS compares int8 operands whose scale is 1",
        "Each element stands for itself.",
        op(
            "LESS", fed([1, 7], "int8", 1), fed([4, 4], "int8", 1), gives=fed([True, False], "bool")
        ),
    ),
    Sketch(
        "compare-coarse-scale",
        "builtin",
        "LESS compares int8 operands of a fine and a coarse scale",
        "The operands stand for 0.5 and 40, and then for 50 and 0.",
        op(
            "LESS",
            fed([1, 100], "int8", 0.5),
            fed([1, 0], "int8", 40),
            gives=fed([True, False], "bool"),
        ),
    ),
    Sketch(
        "compare-fine-scale",
        "builtin",
        "LESS tells neighbouring int8 values apart",
        "The operands share one scale, so they compare as their stored values do.",
        op(
            "LESS",
            fed([1, 4], "int8", 2**-12),
            fed([2, 3], "int8", 2**-12),
            gives=fed([True, False], "bool"),
        ),
    ),
    Sketch(
        "div-small-quotient",
        "builtin",
        "DIV in uint8 rounds a small quotient to zero",
        "The quotients are -1/100 and 1/100, far below half a step of 0.5.",
        op(
            "DIV",
            fed([127, 129], "uint8", 1, 128),
            fed([228, 228], "uint8", 1, 128),
            gives=fed([128, 128], "uint8", 0.5, 128),
        ),
        within=1,
    ),
    Sketch(
        "rescale-past-32-bits",
        "builtin",
        "MUL in int16 saturates a product of four thousand million steps",
        "The products are 30000 * 30000 * 4 steps either way, and int16 ends at 32767 and -32768.",
        op(
            "MUL",
            fed([30000, 30000], "int16", 1),
            fed([30000, -30000], "int16", 1),
            gives=fed([32767, -32768], "int16", 0.25),
        ),
    ),
    Sketch(
        "int16-large-factor",
        "builtin",
        "CONV_2D in int16 saturates with a very fine output scale",
        "The result is 1 * 1 + 1, which is 131,072 steps of 2^-16.",
        op(
            "CONV_2D",
            fed([[[[1]]]], "int16", 1),
            const([[[[1]]]], "int8", 1),
            const([1], "int64", 1),
            gives=fed([[[[32767]]]], "int16", 2**-16),
            stride_h=1,
            stride_w=1,
        ),
    ),
    Sketch(
        "delegate-large-factor",
        "xnnpack",
        "CONV_2D in int8 runs with a fine output scale",
        "The sum is 1 * 1 - 1, which is 0 at any scale. The builtin kernel gives that.",
        op(
            "CONV_2D",
            fed([[[[1]]]], "int8", 1),
            const([[[[1]]]], "int8", 1),
            const([-1], "int32", 1),
            gives=fed([[[[0]]]], "int8", 2**-9),
            stride_h=1,
            stride_w=1,
        ),
        optional=False,
    ),
    Sketch(
        "sub-fine-output",
        "builtin",
        "SUB in int16 saturates with an output scale far finer than its inputs'",
        "The difference is 0.5, which is 32,768 steps of 2^-16.",
        op(
            "SUB",
            fed([1], "int16", 1),
            fed([1], "int16", 0.5),
            gives=fed([32767], "int16", 2**-16),
            pot_scale_int16=False,
        ),
        within=32,
    ),
    Sketch(
        "squared-difference-fine-output",
        "builtin",
        "SQUARED_DIFFERENCE in int8 works with a fine output scale",
        "The operands are equal, and every scale can hold 0.",
        op(
            "SQUARED_DIFFERENCE",
            fed([9], "int8", 1),
            fed([9], "int8", 1),
            gives=fed([0], "int8", 2**-13),
        ),
    ),
    Sketch(
        "add-saturates",
        "builtin",
        "ADD in uint8 saturates a sum that is far out of range",
        "The sum is 200, which is 51,200 steps of 1/256, and uint8 ends at 255.",
        op(
            "ADD",
            fed([100] * 16, "uint8", 1),
            fed([100] * 16, "uint8", 1),
            gives=fed([255] * 16, "uint8", 2**-8),
        ),
    ),
    Sketch(
        "quantize-huge",
        "builtin",
        "QUANTIZE saturates a huge number",
        "int8 ends at 127 and -128.",
        op("QUANTIZE", fed([1e10, -1e10]), gives=fed([127, -128], "int8", 1)),
    ),
    Sketch(
        "tanh-int16-large",
        "builtin",
        "TANH in int16 of a large number is 1 or -1",
        "The inputs stand for 200,000 and -200,000.",
        op("TANH", fed([20000, -20000], "int16", 10), gives=fed([32767, -32768], "int16", 2**-15)),
        within=2,
    ),
    Sketch(
        "exp-int16-overflow",
        "builtin",
        "EXP in int16 saturates for a large input",
        "The input stands for 200, and int16 ends at 32767.",
        op("EXP", fed([20000], "int16", 0.01), gives=fed([32767], "int16", 1)),
    ),
    Sketch(
        "log-int16-steep",
        "builtin",
        "LOG in int16 rises with its input",
        "The logarithm of 16.25 is 2.788. Interpolating a table may be up to 0.8 off.",
        op("LOG", fed([104], "int16", 0.15625), gives=fed([27881], "int16", 1e-4)),
        within=8000,
    ),
    Sketch(
        "per-channel-empty",
        "builtin",
        "DEQUANTIZE with a scale for each channel takes an empty batch",
        "There is nothing to compute.",
        op("DEQUANTIZE", fed(np.zeros((0, 2)), "int8", [1, 2]), gives=fed(np.zeros((0, 2)))),
    ),
    Sketch(
        "relu6-fine-output",
        "builtin",
        "RELU6 in int16 passes a tiny number at a tiny scale",
        "The input is 2^-20, which is 1024 steps of 2^-30.",
        op("RELU6", fed([1], "int16", 2**-20), gives=fed([1024], "int16", 2**-30)),
    ),
    Sketch(
        "exp-int8-overflow",
        "builtin",
        "EXP in int8 saturates for a large input",
        "The input stands for 100, and int8 ends at 127.",
        op("EXP", fed([100], "int8", 1), gives=[127]),
    ),
    Sketch(
        "gelu-uint8-overflow",
        "builtin",
        "GELU in uint8 saturates at a very fine output scale",
        "The result is 100, which is 10^10 steps, and uint8 ends at 255.",
        op("GELU", fed([100], "uint8", 1), gives=fed([255], "uint8", 1e-8)),
    ),
)
