"""Recurrent operators."""

from .nodes import const, fed, op, state
from .sketch import Sketch

SKETCHES = (
    Sketch(
        "svdf-int8-relu",
        "builtin",
        "SVDF in int8 applies its RELU",
        "Both weights are 1, so the result is the input, -8, until RELU makes it 0.",
        op(
            "SVDF",
            fed([[-8]], "int8", 1),
            const([[1]], "int8", 1),
            const([[1]], "int16", 1),
            None,
            state([1, 1], "int16", 1),
            gives=[[0]],
            rank=1,
            fused_activation_function="RELU",
        ),
        within=1,
    ),
)
