"""Models of string tensors."""

from conformance.core.elements import string_array
from conformance.core.models import Graph, Tensor, build_model

from .parts import GATHER, INPUT, OUTPUT, Shape, constant, reshape

WORDS = ("cat", "", "แมว🐈", "a\0b\0")


def models() -> dict[str, bytes]:
    return {
        "string_reverse": reverse(),
        "string_equal": equal(),
        "string_lookup": lookup(),
        "string_copy": copy([4], [4]),
        "string_matrix": copy([2, 3], [3, 2]),
        "string_scalar": copy([], [1]),
        "string_many": copy([70000], [70000]),
        "string_pair": pair(),
    }


def _words(graph: Graph) -> Tensor:
    return graph.constant("words", string_array([word.encode() for word in WORDS], [4]))


def reverse() -> bytes:
    """Four strings, last first."""
    graph = Graph()
    x = graph.input(INPUT, "string", [4])
    order = constant(graph, "order", [3, 2, 1, 0], "int32")
    graph.add("GATHER", [x, order], [graph.output(OUTPUT, "string", [4])], GATHER)
    return build_model(graph)


def equal() -> bytes:
    """Whether each of four strings is that of WORDS, which tests writing alone."""
    graph = Graph()
    x = graph.input(INPUT, "string", [4])
    graph.add("EQUAL", [x, _words(graph)], [graph.output(OUTPUT, "bool", [4])], version=3)
    return build_model(graph)


def lookup() -> bytes:
    """The WORDS at two int32 indices, which tests reading alone."""
    graph = Graph()
    x = graph.input(INPUT, "int32", [2])
    graph.add("GATHER", [_words(graph), x], [graph.output(OUTPUT, "string", [2])], GATHER)
    return build_model(graph)


def copy(source: Shape, result: Shape) -> bytes:
    """The same strings in another shape."""
    graph = Graph()
    reshape(graph, graph.input(INPUT, "string", source), graph.output(OUTPUT, "string", result))
    return build_model(graph)


def pair() -> bytes:
    """The strings of the first input, at the two int32 indices of the second."""
    graph = Graph()
    x = graph.input(INPUT, "string", [3])
    indices = graph.input("indices", "int32", [2])
    graph.add("GATHER", [x, indices], [graph.output(OUTPUT, "string", [2])], GATHER)
    return build_model(graph)
