"""Small float models for the tests of the GPU and of fp16."""

import numpy as np

from conformance.core.models import Graph, Options, build_model

SHAPE = [1, 2, 2, 4]


def chain(*steps, allows_fp16=False):
    """Each step is an operator's name, or its name and either its options or a constant operand."""
    graph = Graph(allows_fp16=allows_fp16)
    x = graph.input("x", "float32", SHAPE)
    for step in steps:
        x = extended(graph, x, step)
    graph.outputs.append(x)
    return graph


def extended(graph, x, step):
    name, *numbers = [step] if isinstance(step, str) else step
    options = numbers.pop() if numbers and isinstance(numbers[0], dict) else {}
    constants = [graph.constant(None, np.array([number], "f4")) for number in numbers]
    y = graph.tensor(f"t{len(graph.tensors)}", x.dtype, x.shape)
    graph.add(name, [x, *constants], [y], Options.of(name, **options))
    return y


def written(graph, folder):
    (path := folder / "model.tflite").write_bytes(build_model(graph))
    return path
