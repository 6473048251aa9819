import numpy as np
import pytest

from conformance.core.models import Graph, Options, Quantization
from conformance.numerics.recipes.versions import versioned


@pytest.mark.parametrize(
    ("activations", "weights", "scales", "version"),
    [("float32", "float32", 0, 1), ("float32", "int8", 1, 3), ("float32", "int8", 2, 12)],
)
def test_converter_versions(activations, weights, scales, version):
    graph = Graph()
    quantization = Quantization([1.0] * scales, [0] * scales) if scales else None
    matrix = graph.constant("weights", np.ones((2, 2), weights), quantization=quantization)
    x, y = graph.input("x", activations, [1, 2]), graph.output("y", activations, [1, 2])
    graph.add("FULLY_CONNECTED", [x, matrix, None], [y], Options.of("FULLY_CONNECTED"))
    (operator,) = versioned(graph.operators)
    assert operator.version == version
