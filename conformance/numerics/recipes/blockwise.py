"""Weights with a scale for each block, and FULLY_CONNECTED with a `quant_spec`."""

import math

import numpy as np
from flatbuffers import flexbuffers

from conformance.core.elements import integer_range, numpy_type
from conformance.core.models import Quantization, Tensor
from conformance.core.models.graph import Details
from conformance.numerics.evaluator.blockwise import A4W2, A4W2_BLOCK
from conformance.numerics.evaluator.precision import BFLOAT16
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import SIZES, WIDTHS, Shape

_FORMS = ("block2", "block4", "block8")


def _weights(draw: Draw, rows: int, *, shaped: bool) -> Tensor:
    """As the quantizer writes them, or else `shaped`: any block, any scales and zero points."""
    dtype = draw.form.weights
    block = (draw.one_of((1, 1, 2)), draw.one_of((32, 4, 5, 64))) if shaped else (1, 32)
    block = block if shaped else (1, draw.one_of((32, 32, 64, 128, 256)))
    depth = block[1] * draw.one_of((9, 32) if draw.shapes == "long" else (1, 2, 2, 3))
    shape = (rows, depth - (shaped and draw.flag(one_in=4)))
    counts = tuple(math.ceil(size / each) for size, each in zip(shape, block, strict=True))
    scales = np.reshape(draw.channel_scales(math.prod(counts)), counts)
    if not draw.flag(one_in=4):
        scales = BFLOAT16.rounded(scales)
    scale_type = draw.one_of(("float16", "float32", "bfloat16")) if shaped else "float16"
    tensors = {"scales": draw.graph.constant("scales", scales.astype(numpy_type(scale_type)))}
    fields: dict[str, object] = {"block_shape": block} if shaped else {"block_size": block[1]}
    if shaped and draw.flag():
        centred, own = np.full((1, 1), -0.5, np.float32), draw.integers(counts, -2, 1)
        zero_points = own.astype(np.int8) if draw.flag() else centred
        tensors["zero_points"] = draw.graph.constant("zero_points", zero_points)
    else:
        fields["zero_points"] = -1
    data = draw.steps(shape, *integer_range(dtype)).astype(np.int8)
    weights = draw.given("weights", data, constant=True, dtype=dtype)
    weights.details = Details("BlockwiseQuantization", fields, tensors)
    return weights


def _batches(draw: Draw) -> Shape:
    return (draw.batch(), *(draw.one_of(SIZES) for _ in range(draw.one_of((0, 0, 1, 2)))))


def _dense(draw: Draw, weights: Tensor, **options: object) -> None:
    units, depth = weights.shape
    x = draw.operand("input", (*_batches(draw), depth))
    bias = draw.given("bias", draw.floats((units,)), constant=True) if draw.flag() else None
    options |= {"keep_num_dims": draw.flag(), "fused_activation_function": draw.activation()}
    draw.apply_calibrated([x, weights, bias], None, **options)


@recipe("FULLY_CONNECTED", _FORMS)
def _blockwise_dense(draw: Draw) -> None:
    shaped = draw.flag(one_in=4) == (draw.form.weights == "int4")
    weights = _weights(draw, draw.one_of((4, *WIDTHS)), shaped=shaped)
    _dense(draw, weights, asymmetric_quantize_inputs=draw.flag())


@recipe("FULLY_CONNECTED", "int8xblock")
def _static_blockwise_dense(draw: Draw) -> None:
    weights = _weights(draw, draw.one_of(WIDTHS), shaped=True)
    x = draw.operand("input", (*_batches(draw), weights.shape[1]))
    options = {"keep_num_dims": draw.flag(), "fused_activation_function": draw.activation()}
    draw.apply_calibrated([x, weights, None], None, **options)


@recipe("FULLY_CONNECTED", "a4w2")
def _dense_with_spec(draw: Draw) -> None:
    units, depth = draw.one_of(WIDTHS), A4W2_BLOCK * draw.one_of((1, 1, 2, 3, 8))
    quantization = Quantization(draw.channel_scales(units), [0] * units)
    data = draw.steps((units, depth), -2, 1).astype(np.int8)
    weights = draw.given("weights", data, quantization, constant=True, dtype="int2")
    spec = {"spec": A4W2, "act_dilation": draw.one_of((0.0, 0.5, 1.5))}
    _dense(draw, weights, quant_spec=bytes(flexbuffers.Dumps(spec)))


@recipe("EMBEDDING_LOOKUP", _FORMS)
def _blockwise_lookup(draw: Draw) -> None:
    rows = draw.one_of(SIZES)
    ids = draw.given("ids", draw.integers((draw.batch(),), 0, rows - 1).astype(np.int32))
    table = _weights(draw, rows, shaped=draw.flag(one_in=4))
    draw.apply([ids, table], [draw.result(draw.one_of(("float32", "float32", "float16")))])


@recipe("DEQUANTIZE", _FORMS)
def _blockwise_dequantize(draw: Draw) -> None:
    weights = _weights(draw, draw.one_of(SIZES), shaped=draw.flag(one_in=4))
    draw.apply([weights], [draw.result("float32")])
