"""Operators that work element by element."""

from math import inf, nan

from .nodes import const, fed, op
from .sketch import Sketch

SKETCHES = (
    Sketch(
        "add-fine-output",
        "builtin",
        "ADD in int8 works with an output scale two million times finer than its inputs'",
        "Each pair of operands adds up to 0, which every scale can hold.",
        op(
            "ADD",
            fed([40, -2], "int8", 2),
            fed([-40, 2], "int8", 2),
            gives=fed([0, 0], "int8", 2**-20),
        ),
    ),
    Sketch(
        "logistic-large",
        "xnnpack",
        "LOGISTIC of a huge finite number is 0 or 1",
        "The function lies between 0 and 1, and is within 1e-6 of them beyond 14 either way.",
        op("LOGISTIC", fed([-3e33, -(2.0**100), 2.0**100, 3e33]), gives=[0, 0, 1, 1]),
        within=1e-6,
    ),
    Sketch(
        "sqrt-infinity",
        "xnnpack",
        "SQRT keeps infinity",
        "IEEE 754 defines the square root of positive infinity as itself.",
        op("SQRT", fed([inf, 9]), gives=[inf, 3]),
        within=1e-5,
    ),
    Sketch(
        "sqrt-truncates",
        "builtin",
        "SQRT in int8 rounds to the nearest step",
        "The roots are 3.87, 4.90, 5.92 and 6.93.",
        op("SQRT", fed([15, 24, 35, 48], "int8", 1), gives=[4, 5, 6, 7]),
    ),
    Sketch(
        "hard-swish-coarse-output",
        "builtin",
        "HARD_SWISH in int8 gives zero for what is far below a step",
        "No result is above 5, and a step is 1,024.",
        op("HARD_SWISH", fed([0, 3, 4, 5], "int8", 1), gives=fed([0, 0, 0, 0], "int8", 1024)),
    ),
    Sketch(
        "cos-huge",
        "xnnpack",
        "COS of a huge finite number lies between -1 and 1",
        "No more is asked, since reducing such an angle exactly is costly.",
        op("COS", fed([1e32, -1e37]), gives=[0, 0]),
        within=1.001,
    ),
    Sketch(
        "sqrt-near-largest",
        "xnnpack",
        "SQRT is right for a number near the largest float32",
        "The square of 1e19 is 1e38.",
        op("SQRT", fed([1e38]), gives=[1e19]),
        within=1e13,
    ),
    Sketch(
        "rsqrt-zero",
        "xnnpack",
        "RSQRT of zero is infinity",
        "IEEE 754 defines the reciprocal square root of zero so.",
        op("RSQRT", fed([0, 4]), gives=[inf, 0.5]),
        within=1e-5,
    ),
    Sketch(
        "log-infinity",
        "xnnpack",
        "LOG keeps infinity",
        "IEEE 754 defines the logarithm of infinity as itself. The largest float's is 128 ln 2.",
        op("LOG", fed([inf, 1, 3.4028235e38]), gives=[inf, 0, 88.72284]),
        within=1e-4,
    ),
    Sketch(
        "exp-nan",
        "xnnpack",
        "EXP keeps NaN",
        "IEEE 754 has every function of NaN give NaN.",
        op("EXP", fed([nan, 0]), gives=[nan, 1]),
        within=1e-5,
    ),
    Sketch(
        "tanh-nan",
        "xnnpack",
        "TANH keeps NaN",
        "IEEE 754 has every function of NaN give NaN.",
        op("TANH", fed([0, nan]), gives=[0, nan]),
        within=1e-5,
    ),
    Sketch(
        "floor-div-rank-5",
        "builtin",
        "FLOOR_DIV broadcasts over five axes",
        "7 / 2 and 9 / 2 round down to 3 and 4.",
        op("FLOOR_DIV", fed([[[[[7, 9]]]]]), fed([2]), gives=[[[[[3, 4]]]]]),
    ),
    Sketch(
        "compare-rank-5",
        "builtin",
        "LESS broadcasts over five axes",
        "Only 1 is less than 2.",
        op("LESS", fed([[[[[1, 3]]]]]), fed([2]), gives=fed([[[[[True, False]]]]], "bool")),
    ),
    Sketch(
        "maximum-rank-6",
        "builtin",
        "MAXIMUM broadcasts over six axes",
        "Each element is raised to at least 2.",
        op("MAXIMUM", fed([[[[[[1, 3]]]]]]), fed([2]), gives=[[[[[[2, 3]]]]]]),
    ),
    Sketch(
        "broadcast-rank-9",
        "builtin",
        "MAXIMUM broadcasts over nine axes",
        "Each element is raised to at least 2.",
        op("MAXIMUM", fed([[[[[[[[[1, 3]]]]]]]]]), fed([2]), gives=[[[[[[[[[2, 3]]]]]]]]]),
    ),
    Sketch(
        "abs-smallest-int32",
        "builtin",
        "ABS in int32 survives the smallest number",
        "That number has no opposite in int32, so only the result's shape is looked at.",
        op("SHAPE", op("ABS", fed([-(2**31)], "int32"), gives=[0]), gives=[1], out_type="INT32"),
    ),
    Sketch(
        "prelu-rank-5",
        "builtin",
        "PRELU in int8 broadcasts its slope over five axes",
        "The slope stands for 0.5, which halves the negative element.",
        op(
            "PRELU", fed([[[[[-8, 6]]]]], "int8", 1), const([1], "int8", 0.5), gives=[[[[[-4, 6]]]]]
        ),
        within=1,
    ),
    Sketch(
        "exp-near-largest",
        "xnnpack",
        "EXP gives a result near the largest float32",
        "e^88.5 is 2.72309e38, and float32 ends at 3.40282e38.",
        op("EXP", fed([88.5]), gives=[2.72309e38]),
        within=1e34,
    ),
)
