"""No operator's bound can be made 30 times wider, in any form, without a test failing."""

import math
import random
from collections import defaultdict

import numpy as np
import pytest

from conformance.numerics.evaluator import Context, evaluate_graph
from conformance.numerics.evaluator.call import is_quantized
from conformance.numerics.evaluator.precision import FLOAT32
from conformance.numerics.evaluator.truth import is_float
from conformance.numerics.recipes import RECIPES, TAPE_BYTES

WIDER = 30
UNITS = {"float16": 2.0**-11, "bfloat16": 2.0**-8, "dynamic range": 2.0**-10}
USUAL = 1
WIDTHS = {
    "floats": {
        0.01: "EXP",
        0.3: "PRELU SQUARE STABLEHLO_MULTIPLY",
        4: "AVERAGE_POOL_2D BATCH_MATMUL CUMSUM FULLY_CONNECTED LOG_SOFTMAX "
        "NON_MAX_SUPPRESSION_V5 RSQRT UNSORTED_SEGMENT_SUM aeq.hadamard_rotation",
        12: "ADD_N ATAN2 DEPTHWISE_CONV_2D FAKE_QUANT GELU L2_NORMALIZATION L2_POOL_2D LOG "
        "LOGISTIC MEAN POW RANGE REDUCE_PROD RESIZE_BILINEAR SOFTMAX SQRT TANH",
        25: "BIDIRECTIONAL_SEQUENCE_RNN CONV_2D CONV_3D_TRANSPOSE COS Convolution2DTransposeBias "
        "LOCAL_RESPONSE_NORMALIZATION RFFT2D RNN SIN SUM SVDF TRANSPOSE_CONV "
        "UNIDIRECTIONAL_SEQUENCE_RNN",
        80: "AudioSpectrogram BIDIRECTIONAL_SEQUENCE_LSTM CONV_3D LSTM Mfcc "
        "UNIDIRECTIONAL_SEQUENCE_LSTM",
    },
    "float16": {
        0.02: "ABS CEIL CONV_2D ELU FLOOR MAXIMUM MINIMUM NEG REDUCE_MAX REDUCE_MIN RELU RELU6 "
        "ROUND",
        0.2: "MUL PRELU SUB",
        6: "ATAN2 AVERAGE_POOL_2D GELU HARD_SWISH MEAN",
        25: "COS EXP LOG LOGISTIC SIN SOFTMAX SQRT SUM TANH",
        100: "BATCH_MATMUL",
    },
    "int16": {5: "EXP GELU LOG LOGISTIC RSQRT SOFTMAX TANH", 20: "RESIZE_BILINEAR"},
}
"""The operators whose bounds are not about `USUAL` wide. docs/appendix/bounds.md derives each."""

FORMS = defaultdict(list)
for name, form in RECIPES:
    FORMS[name].append(form)


def kind_of(graph, tensor):
    given = [each for each in graph.operators[-1].inputs if each]
    if not is_float(tensor.dtype):
        return tensor.dtype
    has_floats = any(is_float(each.dtype) for each in given[:3])
    has_weights = any(is_quantized(each) or each.details for each in given)
    if has_floats and has_weights:
        return "dynamic range"
    return tensor.dtype if tensor.dtype in UNITS else "floats"


def width(truth, kind):
    """The middle bound, in steps or in roundings of the largest element. 0 if it is exact."""
    bounds = truth.bound[np.isfinite(truth.bound) & (truth.bound > 0)]
    if not bounds.size or not is_float(truth.dtype):
        return np.median(bounds) if bounds.size else 0
    if bounds.max() < 1e-30:
        return np.median(bounds) / FLOAT32.tiny
    size = np.abs(truth.value).max(initial=0, where=np.isfinite(truth.value))
    unit = UNITS.get(kind, FLOAT32.unit)
    return np.median(bounds[bounds >= 1e-30]) / (size * unit) if size else 0


def widths(operator):
    """For each kind of result, the middle one of some ordinary examples."""
    found, choices = defaultdict(list), random.Random(operator)
    for form in FORMS[operator]:
        for _ in range(12 if form == "float32" else 3):
            tape = bytearray(choices.randbytes(TAPE_BYTES))
            tape[2:5] = bytes(3)
            drawn = RECIPES[operator, form](bytes(tape))
            graph = drawn.graphs[0]
            truths = evaluate_graph(graph, drawn.inputs, Context(drawn.graphs))
            for tensor in graph.outputs:
                kind = kind_of(graph, tensor)
                if truths[tensor].value.size and (measured := width(truths[tensor], kind)):
                    found[kind].append(measured)
    return {kind: float(np.median(each)) for kind, each in found.items()}


@pytest.mark.parametrize("operator", FORMS)
def test_a_bound_is_as_wide_as_it_was_derived_to_be(operator):
    """The widths that pass span a factor of `WIDER`, so one that much wider cannot."""
    for kind, measured in widths(operator).items():
        listed = (each for each, names in WIDTHS.get(kind, {}).items() if operator in names.split())
        expected = next(listed, USUAL)
        assert abs(math.log(measured / expected)) < math.log(WIDER) / 2, (
            f"its bound in {kind} is {measured:.3g} wide, and WIDTHS has {expected}"
        )
