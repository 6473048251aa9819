"""Weights with a scale for each block."""

from typing import Any

from conformance.core.run_options import Kernels

from .nodes import Node, const, fed, in_blocks, op
from .sketch import Sketch

BLOCK = 32
# Both ways of rounding an input to 8 bits leave this row as it is.
ROW = [[1, 0] * BLOCK]
_SUMS = "A row is one weight, which meets 16 ones at a scale of 1/4, and 16 at 1/2."


def steps(*weights: int) -> list[list[int]]:
    return [[weight] * 2 * BLOCK for weight in weights]


def _weights(*weights: int) -> Node:
    return in_blocks(const(steps(*weights), "int4"), [(0.25, 0.5)] * len(weights))


def dense(weights: Node, gives: list[float], **options: Any) -> Node:
    return op("FULLY_CONNECTED", fed(ROW), weights, None, gives=[gives], **options)


def bias_alone(scales: list[float], bias: list[float]) -> Node:
    weights = const([[1, -1], [0, 0]], "int8", scales, axis=0)
    return op("FULLY_CONNECTED", fed([[1, 1]]), weights, const(bias), gives=[bias])


def _reads_scales(name: str, kernels: Kernels) -> Sketch:
    title = "FULLY_CONNECTED applies the scale of each block"
    product = dense(_weights(1, -2, 3, 7), [12, -24, 36, 84])
    return Sketch(name, kernels, title, _SUMS, product, within=0.01)


_REAL = [[0.75] * BLOCK + [1.5] * BLOCK]

SKETCHES = (
    _reads_scales("blockwise-wrong-values", "reference"),
    _reads_scales("blockwise-delegate", "xnnpack"),
    _reads_scales("blockwise-unread", "builtin"),
    Sketch(
        "blockwise-eight-bits",
        "builtin",
        "FULLY_CONNECTED applies the scale of each block of int8 weights",
        _SUMS,
        dense(in_blocks(const(steps(1, -2, 3, 7), "int8"), [(0.25, 0.5)] * 4), [12, -24, 36, 84]),
        within=0.01,
    ),
    Sketch(
        "blockwise-activation",
        "builtin",
        "FULLY_CONNECTED with blockwise weights applies its activation",
        f"{_SUMS} RELU makes -24 into 0.",
        dense(_weights(1, -2, 3, 7), [12, 0, 36, 84], fused_activation_function="RELU"),
        within=0.01,
    ),
    Sketch(
        "delegate-zero-scale",
        "xnnpack",
        "A channel of weights can have a scale of zero",
        "The quantizer gives that to a channel of zeros. Both sums are 0, which leaves the bias.",
        bias_alone([0.5, 0], [2, 3]),
        optional=False,
    ),
    Sketch(
        "blockwise-lookup",
        "builtin",
        "EMBEDDING_LOOKUP applies the scale of each block",
        "The row is 3 throughout, and the scales are 1/4 and 1/2.",
        op("EMBEDDING_LOOKUP", fed([1], "int32"), _weights(1, 3), gives=fed(_REAL)),
    ),
    Sketch(
        "blockwise-dequantize",
        "builtin",
        "DEQUANTIZE applies the scale of each block",
        "The row is 3 throughout, and the scales are 1/4 and 1/2. Then 0 is added.",
        op("ADD", fed([0]), op("DEQUANTIZE", _weights(3), gives=fed(_REAL)), gives=_REAL),
    ),
)
