"""The same operators, with one scale for all their weights."""

from ..blockwise import BLOCK, bias_alone, dense, steps
from ..nodes import const, fed, op
from ..sketch import Control

_WEIGHTS = const(steps(1, -2, 3, 7), "int8", 0.5)
_SUMS = [16.0, -32, 48, 112]
_REAL = [[2.5] * 2 * BLOCK]

CONTROLS = (
    *(
        Control(f"blockwise-{name}", dense(_WEIGHTS, _SUMS), within=0.01)
        for name in ("wrong-values", "delegate", "unread", "eight-bits")
    ),
    Control(
        "blockwise-activation",
        dense(_WEIGHTS, [16, 0, 48, 112], fused_activation_function="RELU"),
        within=0.01,
    ),
    Control("delegate-zero-scale", bias_alone([0.5, 0.25], [4, 5])),
    Control(
        "blockwise-lookup",
        op(
            "EMBEDDING_LOOKUP", fed([1], "int32"), const(steps(1, 5), "int8", 0.5), gives=fed(_REAL)
        ),
    ),
    Control(
        "blockwise-dequantize",
        op(
            "ADD",
            fed([0]),
            op("DEQUANTIZE", const(steps(5), "int8", 0.5), gives=fed(_REAL)),
            gives=_REAL,
        ),
    ),
)
