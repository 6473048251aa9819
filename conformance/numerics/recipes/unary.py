"""Functions of each element, and of each row."""

import numpy as np

from conformance.core.models import Quantization, Tensor
from conformance.numerics.evaluator.truth import limits
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER, QUANTIZED
from conformance.numerics.recipes.registry import recipe

_RANKS = (1, 0, 2, 3, 4, 5)
_ROW_RANKS = (1, 2, 2, 3, 4, 5)
# The quantization specification fixes these: the scale and zero point in int8, and in int16.
_FIXED = {
    "LOGISTIC": (1 / 256, -128),
    "SOFTMAX": (1 / 256, -128),
    "TANH": (1 / 128, 0),
    "L2_NORMALIZATION": (1 / 128, 0),
    "LOG_SOFTMAX": (16 / 256, 127),
}


def _fixed_output(draw: Draw) -> Tensor:
    if not draw.quantized:
        return draw.result(draw.dtype)
    scale, zero_point = (2.0**-15, 0) if draw.dtype == "int16" else _FIXED[draw.operator]
    zero_point += 128 if draw.dtype == "uint8" else 0
    return draw.result(draw.dtype, Quantization.per_tensor(scale, zero_point))


@recipe("CEIL COS FLOOR ROUND SIN SQUARE", FLOAT)
@recipe("ABS", FLOAT, "int8", "int16", "int32")
@recipe("NEG", FLOAT, INTEGER)
@recipe("SIGN", FLOAT, "int32")
@recipe("RELU RELU6", FLOAT, QUANTIZED)
@recipe("RELU_N1_TO_1 RELU_0_TO_1 HARD_SWISH", FLOAT, "int8", "uint8")
@recipe("ELU", FLOAT, "int8")
@recipe("EXP", FLOAT, "int8", "int16")
@recipe("LOGICAL_NOT", "bool")
def _function(draw: Draw) -> None:
    draw.apply_calibrated([draw.operand("input", draw.shape(_RANKS))])


@recipe("SQRT RSQRT LOG", FLOAT, "int8", "int16")
def _of_positive(draw: Draw) -> None:
    shape = draw.shape(_RANKS)
    if not draw.quantized:
        low = -10 if draw.flag(one_in=10) else 0.001
        draw.apply_calibrated([draw.given("input", draw.floats(shape, low, 100))])
        return
    zero_point = 0 if draw.dtype == "int16" else draw.one_of((-128, -128, 0, -7, 30))
    steps = np.maximum(draw.steps(shape, zero_point, int(limits(draw.dtype)[1])), zero_point)
    quantization = Quantization.per_tensor(draw.scale(), zero_point)
    draw.apply_calibrated([draw.given("input", steps.astype(draw.dtype), quantization)], 2.0**-20)


@recipe("LEAKY_RELU", FLOAT, QUANTIZED)
def _leaky_relu(draw: Draw) -> None:
    alpha = draw.one_of((0.5, 0.2, 0.01, 1.0, 1.5, 0.0, -0.5))
    draw.apply_calibrated([draw.operand("input", draw.shape(_RANKS))], alpha=alpha)


@recipe("GELU", FLOAT, QUANTIZED)
def _gelu(draw: Draw) -> None:
    draw.apply_calibrated([draw.operand("input", draw.shape(_RANKS))], approximate=draw.flag())


@recipe("LOGISTIC TANH", FLOAT, QUANTIZED)
def _sigmoid(draw: Draw) -> None:
    draw.apply([draw.operand("input", draw.shape(_RANKS))], [_fixed_output(draw)])


@recipe("SOFTMAX", FLOAT, QUANTIZED)
def _softmax(draw: Draw) -> None:
    x, beta = draw.operand("input", draw.shape(_ROW_RANKS)), draw.one_of((1, 1, 1, 0.5, 2, 0.125))
    draw.apply([x], [_fixed_output(draw)], beta=float(beta))


@recipe("LOG_SOFTMAX L2_NORMALIZATION", FLOAT, "int8", "uint8")
def _of_rows(draw: Draw) -> None:
    draw.apply([draw.operand("input", draw.shape(_ROW_RANKS))], [_fixed_output(draw)])


@recipe("LOCAL_RESPONSE_NORMALIZATION", FLOAT)
def _local_response_normalization(draw: Draw) -> None:
    draw.apply_calibrated(
        [draw.operand("input", draw.shape((4,), limit=200))],
        radius=draw.one_of((1, 0, 2, 5, 20)),
        bias=draw.one_of((1.0, 2.0, 9.0, 0.125)),
        alpha=draw.one_of((1.0, 4.0, 0.0001)),
        beta=draw.one_of((0.5, 1.0, 0.75)),
    )


@recipe("BUCKETIZE", FLOAT, INTEGER)
def _bucketize(draw: Draw) -> None:
    x = draw.operand("input", draw.shape(_RANKS))
    boundaries = np.sort(np.rint(draw.ordinary_floats((draw.number(1, 6),)) * 2) / 2)
    draw.apply([x], [draw.result("int32")], boundaries=boundaries.astype(np.float32))
