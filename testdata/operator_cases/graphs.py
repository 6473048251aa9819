"""Operators that are wrong only together."""

from .nodes import const, fed, ints, op
from .sketch import Sketch

_TRANSPOSED = op(
    "TRANSPOSE", fed([[[1], [0]], [[5], [2]]]), ints([2, 0, 1]), gives=[[[1, 0], [5, 2]]]
)

_WIDENED = op("DEQUANTIZE", const([1.5, -24], "float16"), gives=fed([1.5, -24]))

SKETCHES = (
    Sketch(
        "transpose-then-square",
        "xnnpack",
        "BATCH_MATMUL takes one transposed tensor as both its operands",
        "The matrix [[1, 0], [5, 2]] times itself is [[1, 0], [5 + 10, 4]].",
        op("BATCH_MATMUL", _TRANSPOSED, _TRANSPOSED, gives=[[[1, 0], [15, 4]]]),
    ),
    Sketch(
        "dequantized-constant-output",
        "xnnpack",
        "A dequantized constant can be an output as well as an operand",
        "Both numbers are exact in float16, and the sum adds 1 to each.",
        _WIDENED,
        op("ADD", fed([1, 1]), _WIDENED, gives=[2.5, -23]),
    ),
)
