"""What the models have in common.

Inputs and outputs have names that no error message contains by chance.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from conformance.core.elements import numpy_type
from conformance.core.models import Graph, Options, Quantization, Tensor, build_model

Shape = Sequence[int]

INPUT = "pixels"
OUTPUT = "scores"

ADD = Options("AddOptions")
SUB = Options("SubOptions")
MUL = Options("MulOptions")
GATHER = Options("GatherOptions")
DENSE = Options("FullyConnectedOptions")


def constant(graph: Graph, name: str, values: ArrayLike, dtype: str = "float32") -> Tensor:
    return graph.constant(name, np.array(values, numpy_type(dtype)))


def add_constant(graph: Graph, source: Tensor, addend: ArrayLike, result: Tensor) -> None:
    term = constant(graph, f"{result.name}/addend", addend, source.dtype)
    graph.add("ADD", [source, term], [result], ADD)


def reshape(graph: Graph, source: Tensor, result: Tensor) -> None:
    shape = constant(graph, f"{result.name}/shape", result.shape, "int32")
    graph.add("RESHAPE", [source, shape], [result])


def unary(
    operator: str,
    shape: Shape,
    source: str = "float32",
    result: str = "float32",
    *,
    options: Options | None = None,
    source_quantization: Quantization | None = None,
    result_quantization: Quantization | None = None,
) -> bytes:
    """One operator between two tensors of one shape, whose types are `source` and `result`."""
    graph = Graph()
    y = graph.output(OUTPUT, result, shape, quantization=result_quantization)
    x = graph.input(INPUT, source, shape, quantization=source_quantization)
    graph.add(operator, [x], [y], options)
    return build_model(graph)


def binary(
    operator: str,
    options: Options,
    shape: Shape,
    dtype: str = "float32",
    *,
    source_quantization: Quantization | None = None,
    result_quantization: Quantization | None = None,
) -> bytes:
    """One operator on two inputs, whose positions follow neither their indices nor their names."""
    graph = Graph()
    y = graph.output(OUTPUT, dtype, shape, quantization=result_quantization)
    second = graph.tensor("against", dtype, shape, quantization=source_quantization)
    first = graph.tensor(INPUT, dtype, shape, quantization=source_quantization)
    graph.inputs += [first, second]
    graph.add(operator, [first, second], [y], options)
    return build_model(graph)


def identity(dtype: str, shape: Shape, quantization: Quantization | None = None) -> bytes:
    """No operator: the input tensor is the output tensor."""
    graph = Graph()
    graph.outputs.append(graph.input(INPUT, dtype, shape, quantization=quantization))
    return build_model(graph)
