"""Models of one input and one output, in many shapes and sizes."""

import math

import numpy as np

from conformance.core.models import Graph, Options, Quantization, build_model

from .parts import (
    ADD,
    DENSE,
    GATHER,
    INPUT,
    OUTPUT,
    Shape,
    add_constant,
    constant,
    reshape,
    unary,
)


def models() -> dict[str, bytes]:
    return {
        "add": triple("float32"),
        "add_quantized": triple("uint8", Quantization.per_tensor(0.003922)),
        "add_quantized_int8": triple("int8", Quantization.per_tensor(0.003922)),
        "add_one": add_one([4]),
        "add_one_scalar": add_one([]),
        "add_one_single": add_one([1]),
        "add_one_empty": add_one([0, 3]),
        "add_one_dynamic": add_one([1, 3, 1, 1], signature=[1, 3, -1, -1]),
        # Just past 2^16 bytes, 2^16 elements, 1 MiB and 2^20 elements.
        "add_one_16k": add_one([16387]),
        "add_one_64k": add_one([257, 257]),
        "add_one_large": add_one([262147]),
        "add_one_huge": add_one([1025, 1025]),
        # A tenth of `add_one_large`.
        "add_one_26k": add_one([26215]),
        "add_one_int32": add_one([4], "int32"),
        "add_one_int64": add_one([4], "int64"),
        "grid": add_position([4, 3]),
        "square": add_position([3, 3]),
        "cube": add_position([2, 3, 4]),
        "rank5": add_position([2, 1, 3, 2, 2]),
        "rank6": add_position([1, 2, 1, 3, 2, 2]),
        "image": unary("CAST", [1, 160, 160, 3], "uint8", "float32"),
        "transpose": transpose(),
        "fold": fold(),
        "sum": total(),
        "tile": tile(),
        "shape_of": shape_of(),
        "batch": batch(),
        "conv": conv(),
        "conv_chain": conv_chain(),
        "divisible": divisible(),
        "lookup": lookup(8),
        "heavy": lookup(2**18),
        "slow": slow(),
        "where": where("bool"),
        "fill": fill(),
    }


def triple(dtype: str, quantization: Quantization | None = None) -> bytes:
    """(x + x) + x, with the tensors of TensorFlow's own test models.

    As in those, the intermediate is declared float32 whatever the type of the rest.
    """
    graph = Graph()
    shape = [1, 8, 8, 3]
    double = graph.tensor("add", "float32", shape, quantization=quantization)
    x = graph.input("input", dtype, shape, quantization=quantization)
    y = graph.output("output", dtype, shape, quantization=quantization)
    graph.add("ADD", [x, x], [double], ADD)
    graph.add("ADD", [double, x], [y], ADD)
    return build_model(graph)


def add_one(shape: Shape, dtype: str = "float32", signature: Shape | None = None) -> bytes:
    """x + 1. The output is tensor 0, the input tensor 1 and the constant tensor 2."""
    graph = Graph()
    y = graph.output(OUTPUT, dtype, shape, signature=signature)
    add_constant(graph, graph.input(INPUT, dtype, shape, signature=signature), 1, y)
    return build_model(graph)


def add_position(shape: Shape) -> bytes:
    """x + 100 * (the element's row-major position), so that no reordering can cancel out."""
    graph = Graph()
    y = graph.output(OUTPUT, "float32", shape)
    positions = np.arange(math.prod(shape)).reshape(shape)
    add_constant(graph, graph.input(INPUT, "float32", shape), 100 * positions, y)
    return build_model(graph)


def transpose() -> bytes:
    """[2, 3] to [3, 2]."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [2, 3])
    y = graph.output(OUTPUT, "float32", [3, 2])
    graph.add("TRANSPOSE", [x, constant(graph, "order", [1, 0], "int32")], [y])
    return build_model(graph)


def fold() -> bytes:
    """Four int32 values as [2, 2]. With any other number of them, allocation fails."""
    graph = Graph()
    reshape(graph, graph.input(INPUT, "int32", [4]), graph.output(OUTPUT, "int32", [2, 2]))
    return build_model(graph)


def total() -> bytes:
    """The sum of six values, as a scalar."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [6])
    y = graph.output(OUTPUT, "float32", [])
    graph.add("SUM", [x, constant(graph, "axis", [0], "int32")], [y], Options("ReducerOptions"))
    return build_model(graph)


def tile() -> bytes:
    """Two values, 50 times over."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [2])
    y = graph.output(OUTPUT, "float32", [100])
    graph.add("TILE", [x, constant(graph, "times", [50], "int32")], [y])
    return build_model(graph)


def shape_of() -> bytes:
    """The input's shape as the runtime has it, which is [2, 3] until a resize."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [2, 3])
    y = graph.output(OUTPUT, "int32", [2])
    graph.add("SHAPE", [x], [y], Options("ShapeOptions", {"out_type": "INT32"}))
    return build_model(graph)


def batch() -> bytes:
    """Each row (a, b, c) of a batch of any size gives (a + b + c, a - c)."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 3], signature=[-1, 3])
    y = graph.output(OUTPUT, "float32", [1, 2], signature=[-1, 2])
    weights = constant(graph, "weights", [[1, 1, 1], [1, 0, -1]])
    graph.add("FULLY_CONNECTED", [x, weights, constant(graph, "bias", [0, 0])], [y], DENSE)
    return build_model(graph)


def convolution(padding: str) -> Options:
    return Options("Conv2DOptions", {"padding": padding, "stride_w": 1, "stride_h": 1})


def conv() -> bytes:
    """A 4 x 4 image under the filter [[1, 2], [3, 4]], plus 0.5, with no padding."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 4, 4, 1])
    y = graph.output(OUTPUT, "float32", [1, 3, 3, 1])
    weights = constant(graph, "filter", np.arange(1, 5).reshape(1, 2, 2, 1))
    bias = constant(graph, "bias", [0.5])
    graph.add("CONV_2D", [x, weights, bias], [y], convolution("VALID"))
    return build_model(graph)


def conv_chain() -> bytes:
    """x + 300, by 300 convolutions. The output is tensor 302.

    The kernels add so many scratch tensors that the runtime moves its table of tensors.
    """
    graph = Graph()
    shape = [1, 2, 2, 1]
    weights = constant(graph, "filter", np.pad([[1]], 1).reshape(1, 3, 3, 1))
    bias = constant(graph, "bias", [1])
    x = graph.input(INPUT, "float32", shape)
    steps = [graph.tensor(None, "float32", shape) for _ in range(299)]
    for y in [*steps, graph.output(OUTPUT, "float32", shape)]:
        graph.add("CONV_2D", [x, weights, bias], [y], convolution("SAME"))
        x = y
    return build_model(graph)


def divisible() -> bytes:
    """Adds 1 to each channel of an image: work that every set of kernels divides among threads."""
    graph = Graph()
    shape = [1, 32, 32, 8]
    x = graph.input(INPUT, "float32", shape)
    weights = constant(graph, "filter", np.einsum("hw,oi->ohwi", np.pad([[1]], 1), np.eye(8)))
    y = graph.output(OUTPUT, "float32", shape)
    graph.add("CONV_2D", [x, weights, constant(graph, "bias", [1] * 8)], [y], convolution("SAME"))
    return build_model(graph)


def lookup(entries: int) -> bytes:
    """Four int32 indices i give i % 251 + 0.5, from a table. A negative one fails the invoke.

    No delegate copies the table, so each run reads the model's own memory.
    """
    graph = Graph()
    table = constant(graph, "table", np.arange(entries) % 251 + 0.5)
    x = graph.input(INPUT, "int32", [4])
    graph.add("GATHER", [table, x], [graph.output(OUTPUT, "float32", [4])], GATHER)
    return build_model(graph)


def slow() -> bytes:
    """Squares a 256 x 256 matrix 40 times. One that is all 1/256 stays so."""
    graph = Graph()
    shape = [256, 256]
    x = graph.input(INPUT, "float32", shape)
    steps = [graph.tensor(None, "float32", shape) for _ in range(39)]
    for y in [*steps, graph.output(OUTPUT, "float32", shape)]:
        graph.add("BATCH_MATMUL", [x, x], [y], Options("BatchMatMulOptions"))
        x = y
    return build_model(graph)


def where(dtype: str) -> bytes:
    """The (row, column) of each true cell of a 3 x 4 mask. Only invoking gives the size."""
    graph = Graph()
    x = graph.input(INPUT, dtype, [3, 4])
    graph.add("WHERE", [x], [graph.output(OUTPUT, "int64", [1, 2], signature=[-1, 2])])
    return build_model(graph)


def fill() -> bytes:
    """A matrix of 7s, whose shape is the input's two values. A negative one fails the invoke."""
    graph = Graph()
    x = graph.input(INPUT, "int32", [2])
    y = graph.output(OUTPUT, "float32", [1, 1], signature=[-1, -1])
    graph.add("FILL", [x, constant(graph, "seven", 7)], [y])
    return build_model(graph)
