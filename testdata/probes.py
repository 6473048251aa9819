"""Tiny models, for behaviour that differs between runtime versions."""

import numpy as np

from conformance.core.models import Graph, Options, Quantization, build_model

from .arithmetic import where
from .parts import ADD, DENSE, INPUT, MUL, OUTPUT, binary, constant, unary

UNIT = Quantization.per_tensor(1)
TWO = Quantization.per_tensor(2)
FINE = Quantization.per_tensor(0.05)


def models() -> dict[str, bytes]:
    probes = {
        **{
            f"{operator.lower()}_{dtype}": unary(operator, [64], dtype, dtype)
            for operator in ("SQRT", "EXP", "TANH", "LOGISTIC", "ROUND")
            for dtype in ("float32", "float16")
        },
        "softmax": unary("SOFTMAX", [1, 64], options=Options("SoftmaxOptions", {"beta": 1.0})),
        "sqrt_int8": unary(
            "SQRT", [64], "int8", "int8", source_quantization=UNIT, result_quantization=UNIT
        ),
        "quantize": unary("QUANTIZE", [96], "float32", "int8", result_quantization=UNIT),
        "add_float16": binary("ADD", ADD, [4], "float16"),
        # Halving the result makes a tie of each odd one.
        "add_int8": binary(
            "ADD", ADD, [4], "int8", source_quantization=UNIT, result_quantization=TWO
        ),
        "mul_int8": binary(
            "MUL", MUL, [4], "int8", source_quantization=UNIT, result_quantization=TWO
        ),
        "div_int32": binary("DIV", Options("DivOptions"), [2], "int32"),
        "where_float64": where("float64"),
        "split_int64": split(),
        "mean_int8": mean(),
        "dense_int8": dense(),
        "intermediate_int8": intermediate(),
    }
    return {f"probe_{name}": model for name, model in probes.items()}


def split() -> bytes:
    """The two halves of four int64 values."""
    graph = Graph()
    operands = [constant(graph, "axis", 0, "int32"), graph.input(INPUT, "int64", [4])]
    halves = [graph.output(name, "int64", [2]) for name in ("first", "second")]
    graph.add("SPLIT", operands, halves, Options("SplitOptions", {"num_splits": 2}))
    return build_model(graph)


def mean() -> bytes:
    """The mean of each of 16 channels over a 2 x 2 image."""
    graph = Graph()
    x = graph.input(INPUT, "int8", [1, 2, 2, 16], quantization=FINE)
    y = graph.output(OUTPUT, "int8", [1, 1, 1, 16], quantization=FINE)
    axes = constant(graph, "axes", [1, 2], "int32")
    graph.add("MEAN", [x, axes], [y], Options("ReducerOptions", {"keep_dims": True}))
    return build_model(graph)


def dense() -> bytes:
    """Halves each of 16 values, as a dense layer."""
    graph = Graph()
    x = graph.input(INPUT, "int8", [1, 16], quantization=UNIT)
    y = graph.output(OUTPUT, "int8", [1, 16], quantization=TWO)
    weights = graph.constant("weights", np.eye(16, dtype=np.int8), quantization=UNIT)
    bias = graph.constant("bias", np.zeros(16, np.int32), quantization=UNIT)
    graph.add("FULLY_CONNECTED", [x, weights, bias], [y], DENSE, version=4)
    return build_model(graph)


def intermediate() -> bytes:
    """(x + x) + x, whose inner sum, tensor 0, is quantized too, so that XNNPACK can take it."""
    graph = Graph()
    shape = [1, 8, 8, 3]
    doubled = graph.tensor("doubled", "int8", shape, quantization=UNIT)
    x = graph.input(INPUT, "int8", shape, quantization=UNIT)
    graph.add("ADD", [x, x], [doubled], ADD)
    graph.add("ADD", [doubled, x], [graph.output(OUTPUT, "int8", shape, quantization=UNIT)], ADD)
    return build_model(graph)
