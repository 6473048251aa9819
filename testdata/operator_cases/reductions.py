"""Reductions and pools."""

import numpy as np

from .nodes import Node, fed, ints, op
from .sketch import Sketch


def likeliest(logit: Node, classes: int, gives: int) -> Node:
    """The probability of a class with this logit, among others whose logits are 0."""
    scale, zero = (2**-15, 0) if logit.dtype == "int16" else (2**-8, -128)
    row = np.zeros((1, classes))
    logits = op("PAD", logit, ints([[0, 0], [0, classes - 1]]), gives=row)
    shares = op("SOFTMAX", logits, gives=fed(row, logit.dtype, scale, zero), beta=1.0)
    return op("SLICE", shares, ints([0, 0]), ints([1, 1]), gives=[[gives]])


SKETCHES = (
    Sketch(
        "mean-no-axes",
        "xnnpack",
        "MEAN over no axes gives its input",
        "The builtin kernel does so, and a delegate must not change which models run.",
        op("MEAN", fed([[1, 2], [3, 4]]), ints([]), gives=[[1, 2], [3, 4]]),
        optional=False,
    ),
    Sketch(
        "sum-reference-kernel",
        "reference",
        "SUM in int8 stops at the ends of its range",
        "The sums are 360 and -360, or 180 steps of 2 either way, and int8 ends at 127 and -128.",
        op(
            "SUM",
            fed([[90] * 4, [-90] * 4], "int8", 1),
            ints([1]),
            gives=fed([127, -128], "int8", 2),
        ),
    ),
    Sketch(
        "lrn-reference-window",
        "reference",
        "LOCAL_RESPONSE_NORMALIZATION reaches as far up as down",
        "With a radius of 1 each channel sees both, so each is divided by the root of 9 + 16.",
        op(
            "LOCAL_RESPONSE_NORMALIZATION",
            fed([[[[3, 4]]]]),
            gives=[[[[0.6, 0.8]]]],
            radius=1,
            bias=0.0,
            alpha=1.0,
            beta=0.5,
        ),
        within=1e-5,
    ),
    Sketch(
        "softmax-reference-long",
        "reference",
        "SOFTMAX in uint8 takes a long row of equal values",
        "Each result is 1/1000, a quarter of a step of 1/256.",
        op(
            "SOFTMAX",
            fed([[7] * 1000], "uint8", 0.1),
            gives=fed([[0] * 1000], "uint8", 2**-8),
            beta=1.0,
        ),
        within=1,
    ),
    Sketch(
        "softmax-int16-wide",
        "builtin",
        "SOFTMAX in int16 keeps a large probability among 8,000 classes",
        "1 / (1 + 7999 e^-13.5) is 0.98915, or 32,412 steps of 2^-15. The tolerance is 1%.",
        likeliest(fed([[13824]], "int16", 2**-10), 8000, gives=32412),
        within=324,
    ),
    Sketch(
        "softmax-arm-wide",
        "builtin",
        "SOFTMAX in int8 counts many classes that are each e^-12 as likely as the first",
        "1 / (1 + 31999 e^-12) is 0.8357, which is 214 steps of 1/256 above -128.",
        likeliest(fed([[96]], "int8", 1 / 8), 32000, gives=86),
        within=3,
    ),
    Sketch(
        "softmax-reference-wide",
        "reference",
        "SOFTMAX in int8 counts many classes that are each e^-14 as likely as the first",
        "1 / (1 + 127999 e^-14) is 0.9038, which is 231 steps of 1/256 above -128.",
        likeliest(fed([[112]], "int8", 1 / 8), 128000, gives=103),
        within=4,
    ),
    Sketch(
        "sum-empty-quantized",
        "builtin",
        "SUM in int8 over an empty axis is zero",
        "A sum of nothing is 0, which is stored as the zero point, 77.",
        op(
            "SUM", fed(np.zeros((3, 0)), "int8", 1), ints([1]), gives=fed([77] * 3, "int8", 0.5, 77)
        ),
    ),
    Sketch(
        "resize-integer-overrun",
        "builtin",
        "RESIZE_BILINEAR in int16 stretches a pixel to a long row",
        "Each image is one pixel, so each row of the output repeats it.",
        op(
            "RESIZE_BILINEAR",
            fed([[[[0]]], [[[1000]]]], "int16", 1),
            ints([1, 130]),
            gives=np.repeat([[[[0]]], [[[1000]]]], 130, 2),
        ),
        within=1,
    ),
    Sketch(
        "softmax-empty",
        "builtin",
        "LOG_SOFTMAX takes empty rows",
        "There is nothing to compute.",
        op("LOG_SOFTMAX", fed(np.zeros((2, 0))), gives=np.zeros((2, 0))),
    ),
    Sketch(
        "log-softmax-reference-long",
        "reference",
        "LOG_SOFTMAX in int8 takes a long row of equal values",
        "Each result is the logarithm of 1/9000, -9.1, which is 146 steps of 1/16 below 127.",
        op(
            "LOG_SOFTMAX",
            fed([[7] * 9000], "int8", 0.1),
            gives=fed([[-19] * 9000], "int8", 1 / 16, 127),
        ),
        within=1,
    ),
    Sketch(
        "log-softmax-reference-cutoff",
        "reference",
        "LOG_SOFTMAX in uint8 is right near its lowest value",
        "The second element is 15.625 below the first, which is 250 steps of 1/16 below 255.",
        op(
            "LOG_SOFTMAX",
            fed([[250, 0]], "uint8", 1 / 16),
            gives=fed([[255, 5]], "uint8", 1 / 16, 255),
        ),
        within=1,
    ),
    Sketch(
        "sum-long",
        "xnnpack",
        "SUM in int8 adds 70,000 terms",
        "Each term is 127 + 128, and 70,000 * 255 is 100 steps of 178,500.",
        op("SUM", fed([127] * 70000, "int8", 1, -128), ints([0]), gives=fed(100, "int8", 178500)),
        within=1,
    ),
    Sketch(
        "sum-int16-saturates",
        "builtin",
        "SUM in int16 stops at the end of its range",
        "The sum is 60,000, and int16 ends at 32767.",
        op("SUM", fed([30000, 30000], "int16", 1), ints([0]), gives=32767),
    ),
    Sketch(
        "mean-six-axes",
        "builtin",
        "MEAN in int8 takes six axes",
        "The mean of 2 and 4 is 3, which is 12 steps of 0.25.",
        op(
            "MEAN",
            fed([[[[[[2, 4]]]]]], "int8", 1),
            ints(range(6)),
            gives=fed(12, "int8", 0.25),
        ),
        within=1,
    ),
    Sketch(
        "sum-nan",
        "xnnpack",
        "SUM over an image keeps NaN",
        "IEEE 754 has every sum with NaN give NaN.",
        op("SUM", fed([[[[1.0, 2.0], [3.0, np.nan]]]]), ints([2]), gives=[[[4, np.nan]]]),
    ),
    Sketch(
        "mean-int16-long",
        "builtin",
        "MEAN in int16 takes 70,000 large terms",
        "All the terms are 32,000, and so is their mean.",
        op("MEAN", fed([32000] * 70000, "int16", 1), ints([0]), gives=32000),
        within=1,
    ),
)
