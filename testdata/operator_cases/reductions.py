"""Reductions and pools."""

from .sketch import Sketch, fed, ints, op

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
)
