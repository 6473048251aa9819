"""Controls of the operators that work element by element."""

import numpy as np

from ..nodes import Node, const, fed, op
from ..sketch import Control


def _less(first: Node, second: Node) -> Node:
    return op("LESS", first, second, gives=fed([False, True], "bool"))


def _pixel(value: int, dtype: str, bias: str) -> Node:
    """A convolution that triples its one pixel and adds 1."""
    operands = fed([[[[value]]]], dtype, 1), const([[[[3]]]], "int8", 1), const([1], bias, 1)
    return op("CONV_2D", *operands, gives=[[[[3 * value + 1]]]], stride_h=1, stride_w=1)


CONTROLS = (
    Control(
        "logistic-large", op("LOGISTIC", fed([20, 0, 0, -20]), gives=[1, 0.5, 0.5, 0]), within=1e-6
    ),
    Control("sqrt-infinity", op("SQRT", fed([4, 16]), gives=[2, 4]), within=1e-5),
    Control("sqrt-truncates", op("SQRT", fed([17, 26, 37, 50], "int8", 1), gives=[4, 5, 6, 7])),
    Control(
        "hard-swish-coarse-output",
        op("HARD_SWISH", fed([0, 4, 8, 12], "int8", 1), gives=fed([0, 1, 2, 3], "int8", 4)),
    ),
    Control("cos-huge", op("COS", fed([0, np.pi]), gives=[1, -1]), within=1e-5),
    Control("sqrt-near-largest", op("SQRT", fed([100]), gives=[10]), within=1e-5),
    Control("rsqrt-zero", op("RSQRT", fed([1, 16]), gives=[1, 0.25]), within=1e-5),
    Control("log-infinity", op("LOG", fed([np.e, np.e**2]), gives=[1, 2]), within=1e-5),
    Control("exp-nan", op("EXP", fed([0, 1]), gives=[1, np.e]), within=1e-5),
    Control("exp-near-largest", op("EXP", fed([1]), gives=[np.e]), within=1e-5),
    Control("tanh-nan", op("TANH", fed([20, -20]), gives=[1, -1]), within=1e-5),
    Control("floor-div-rank-5", op("FLOOR_DIV", fed([[[[11, 5]]]]), fed([2]), gives=[[[[5, 2]]]])),
    Control(
        "compare-rank-5",
        op("LESS", fed([[[[3, 1]]]]), fed([2]), gives=fed([[[[False, True]]]], "bool")),
    ),
    *(
        Control(name, op("MAXIMUM", fed([[[[5, 1]]]]), fed([4]), gives=[[[[5, 4]]]]))
        for name in ("maximum-rank-6", "broadcast-rank-9")
    ),
    Control(
        "abs-smallest-int32",
        op("SHAPE", op("ABS", fed([-7], "int32"), gives=[0]), gives=[1], out_type="INT32"),
    ),
    Control(
        "prelu-rank-5",
        op(
            "PRELU", fed([[[[10, -20]]]], "int8", 1), const([1], "int8", 0.5), gives=[[[[10, -10]]]]
        ),
        within=1,
    ),
    Control(
        "prelu-shared-slope",
        op("PRELU", fed([-8, -10, -12]), const([0.5] * 3), gives=[-4, -5, -6]),
    ),
    Control(
        "mul-rank-5",
        op(
            "MUL",
            fed(np.reshape([1, 2, 3, 4], (1, 2, 1, 2))),
            fed([[[3]], [[5]]]),
            gives=np.reshape([3, 6, 15, 20], (1, 2, 1, 2)),
        ),
    ),
    Control(
        "squared-difference-rank-5",
        op("SQUARED_DIFFERENCE", fed([[[[4, 6]]]]), fed([1]), gives=[[[[9, 25]]]]),
    ),
    Control("maximum-constant-rank", op("MAXIMUM", fed([[5, 1]]), const([[2]]), gives=[[5, 2]])),
    Control(
        "add-constant-rank",
        op(
            "ADD",
            fed([[2, 4]], "int8", 1),
            const([[2]], "int8", 1),
            gives=[[4, 6]],
            fused_activation_function="RELU6",
        ),
    ),
    Control(
        "mul-saturates",
        op(
            "MUL",
            _factor := fed([-120] * 16, "int8", 1, -128),
            _factor,
            gives=fed([65] * 16, "int8", 1, 1),
        ),
    ),
    Control(
        "add-fine-output",
        op("ADD", fed([40, -2], "int8", 2), fed([-30, 6], "int8", 2), gives=[10, 4]),
    ),
    Control("compare-scale-one", _less(fed([7, 1], "int8", 0.5), fed([4, 4], "int8", 0.5))),
    Control("compare-coarse-scale", _less(fed([100, 1], "int8", 0.5), fed([1, 8], "int8", 0.75))),
    Control(
        "compare-fine-scale",
        _less(fed([100, -100], "int8", 2**-12), fed([-100, 100], "int8", 2**-12)),
    ),
    Control(
        "div-small-quotient",
        op(
            "DIV",
            fed([108, 168], "uint8", 1, 128),
            fed([130, 130], "uint8", 1, 128),
            gives=fed([108, 168], "uint8", 0.5, 128),
        ),
        within=1,
    ),
    Control(
        "rescale-past-32-bits",
        op(
            "MUL",
            fed([30, 30], "int16", 1),
            fed([20, -20], "int16", 1),
            gives=fed([2400, -2400], "int16", 0.25),
        ),
    ),
    Control("int16-large-factor", _pixel(5, "int16", "int64")),
    Control("delegate-large-factor", _pixel(5, "int8", "int32")),
    Control(
        "sub-fine-output",
        op(
            "SUB", fed([30], "int16", 1), fed([20], "int16", 0.5), gives=[20], pot_scale_int16=False
        ),
        within=1,
    ),
    Control(
        "squared-difference-fine-output",
        op("SQUARED_DIFFERENCE", fed([9], "int8", 1), fed([4], "int8", 1), gives=[25]),
        within=1,
    ),
    Control(
        "add-saturates",
        op("ADD", fed([100] * 16, "uint8", 1), fed([50] * 16, "uint8", 1), gives=[150] * 16),
    ),
    Control("quantize-huge", op("QUANTIZE", fed([-1000, 1000]), gives=fed([-128, 127], "int8", 1))),
    Control(
        "tanh-int16-large",
        op("TANH", fed([-2, 2], "int16", 10), gives=fed([-32768, 32767], "int16", 2**-15)),
        within=2,
    ),
    Control(
        "exp-int16-overflow",
        op("EXP", fed([8192], "int16", 2**-13), gives=fed([1359], "int16", 0.002)),
        within=8,
    ),
    Control(
        "log-int16-steep",
        op("LOG", fed([6400], "int16", 0.15625), gives=fed([6908], "int16", 1e-3)),
        within=4,
    ),
    Control(
        "per-channel-empty", op("DEQUANTIZE", fed([[3, 4]], "int8", [1, 2]), gives=fed([[3, 8]]))
    ),
    Control(
        "relu6-fine-output", op("RELU6", fed([3], "int16", 1), gives=fed([768], "int16", 2**-8))
    ),
    Control("exp-int8-overflow", op("EXP", fed([3], "int8", 1), gives=[20]), within=1),
    Control("gelu-uint8-overflow", op("GELU", fed([100], "uint8", 1), gives=[100]), within=1),
)
