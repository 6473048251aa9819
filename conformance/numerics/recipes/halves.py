"""Tensors of 16-bit floats. An example is one of float32, with every such tensor narrowed."""

from collections.abc import Callable
from functools import partial

import numpy as np

from conformance.core.elements import Array, numpy_type

# Their recipes must be there before they are narrowed.
from conformance.numerics.recipes import (  # noqa: F401
    binary,
    conversions,
    images,
    indexing,
    linear,
    reductions,
    unary,
)
from conformance.numerics.recipes.drawing import Drawn
from conformance.numerics.recipes.forms import FORMS
from conformance.numerics.recipes.registry import RECIPES
from conformance.numerics.recipes.versions import versioned

# Those that some kernel computes in the type. Moving elements is the same in any of two bytes.
_IN_BOTH = "ATAN2 CAST FLOOR GREATER LESS LOGISTIC MAXIMUM MINIMUM NEG ROUND TANH"
_OPERATORS = {
    "bfloat16": _IN_BOTH,
    "half": f"""{_IN_BOTH} ABS ADD AVERAGE_POOL_2D BATCH_MATMUL CEIL CONV_2D COS DEPTHWISE_CONV_2D
        DIV DYNAMIC_UPDATE_SLICE ELU EQUAL EXP FULLY_CONNECTED GELU HARD_SWISH LEAKY_RELU LOG MEAN
        MUL PRELU REDUCE_MAX REDUCE_MIN RELU RELU6 RSQRT SIN SOFTMAX SQRT SQUARE
        SQUARED_DIFFERENCE SUB SUM""",
}


def _narrowed(recipe: Callable[[bytes], Drawn], dtype: str, tape: bytes) -> Drawn:
    def narrow(array: Array) -> Array:
        with np.errstate(over="ignore"):
            return array.astype(numpy_type(dtype)) if array.dtype == np.float32 else array

    drawn = recipe(tape)
    (graph,) = drawn.graphs
    # The target of a cast stays as it was drawn.
    kept = graph.outputs if graph.operators[0].name == "CAST" else []
    for tensor in graph.tensors:
        if tensor.dtype == "float32" and tensor not in kept:
            tensor.dtype, tensor.data = dtype, None if tensor.data is None else narrow(tensor.data)
    graph.operators[:] = versioned(graph.operators)
    return Drawn([graph], [[narrow(array) for array in inputs] for inputs in drawn.steps])


RECIPES.update(
    ((operator, form), partial(_narrowed, RECIPES[operator, "float32"], FORMS[form].dtype))
    for form, operators in _OPERATORS.items()
    for operator in operators.split()
)
