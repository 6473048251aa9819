"""Operators that are wrong only together."""

from .sketch import Sketch, fed, ints, op

_TRANSPOSED = op(
    "TRANSPOSE", fed([[[1], [0]], [[5], [2]]]), ints([2, 0, 1]), gives=[[[1, 0], [5, 2]]]
)

SKETCHES = (
    Sketch(
        "transpose-then-square",
        "xnnpack",
        "BATCH_MATMUL takes one transposed tensor as both its operands",
        "The matrix [[1, 0], [5, 2]] times itself is [[1, 0], [5 + 10, 4]].",
        op("BATCH_MATMUL", _TRANSPOSED, _TRANSPOSED, gives=[[[1, 0], [15, 4]]]),
    ),
)
