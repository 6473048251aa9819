"""Small models for the audit's tests."""

import math
from dataclasses import replace

import numpy as np

from conformance.core.models import Graph, Options


def apply(graph, name, *inputs, shape=None, dtype=None, **options):
    """Adds an operator whose result is like its first input. Arrays become constants."""
    tensors = [graph.constant(None, x) if isinstance(x, np.ndarray) else x for x in inputs]
    like = tensors[0]
    result = graph.tensor(
        f"t{len(graph.tensors)}",
        dtype or like.dtype,
        like.shape if shape is None else shape,
        quantization=None if dtype else like.quantization,
    )
    graph.add(name, tensors, [result], Options.of(name, **options))
    return result


def chain(*names, shape=(2, 5)):
    graph = Graph()
    x = graph.input("x", "float32", shape)
    for name in names:
        if name.isupper():
            x = apply(graph, name, x)
        else:
            graph.add(name, [x], [x := graph.tensor(name, "float32", shape)], custom=True)
    graph.outputs.append(x)
    return graph


def buried(original, total=100):
    """The graph between operators that keep its inputs' values, and others that blur its results.

    Their outputs are flat and, if floats, all but zero, so that no output shows a small fault.
    """
    graph = Graph([replace(tensor) for tensor in original.tensors])
    own = dict(zip(original.tensors, graph.tensors, strict=True))
    rounds = (total - len(original.operators)) // 2 // 3 // max(1, len(original.inputs))
    for number, tensor in enumerate(original.inputs):
        x = graph.input(f"in{number}", tensor.dtype, tensor.shape, quantization=tensor.quantization)
        for _ in range(rounds):
            x = apply(graph, "RESHAPE", _moved(graph, x), _ints(tensor.shape), shape=tensor.shape)
        own[tensor] = x
    for operator in original.operators:
        inputs = [tensor and own[tensor] for tensor in operator.inputs]
        outputs = [own[tensor] for tensor in operator.outputs]
        graph.operators.append(replace(operator, inputs=inputs, outputs=outputs))
    graph.outputs = [_moved(graph, own[tensor]) for tensor in original.outputs]
    while len(graph.operators) < total:
        y = graph.outputs.pop()
        if y.dtype != "float32":
            y = apply(graph, "RESHAPE", y, _ints([-1]))
        elif len(graph.operators) % 2:
            y = apply(graph, "MUL", y, np.float32([0.01]))
        else:
            y = apply(graph, "ADD", y, np.float32([1]))
        graph.outputs.append(y)
    return graph


def _moved(graph, x):
    """Two operators that flatten a tensor."""
    size = [math.prod(x.shape)]
    flat = apply(graph, "RESHAPE", x, _ints(size), shape=size)
    return apply(graph, "SLICE", flat, _ints([0]), _ints(size))


def _ints(numbers):
    return np.array(numbers, np.int32)


def loop(body_names, rounds=5):
    """WHILE applies a chain of operators to its input, round after round."""
    main, condition, body = Graph(), Graph(), Graph()
    x = main.input("x", "float32", [2, 5])
    results = [main.tensor("count", "int32", [1]), main.output("y", "float32", [2, 5])]
    options = Options.of("WHILE", cond_subgraph_index=1, body_subgraph_index=2)
    main.add("WHILE", [main.constant("start", _ints([0])), x], results, options)

    count, _ = condition.input("count", "int32", [1]), condition.input("x", "float32", [2, 5])
    condition.outputs.append(apply(condition, "LESS", count, _ints([rounds]), dtype="bool"))

    count, x = body.input("count", "int32", [1]), body.input("x", "float32", [2, 5])
    for name in body_names:
        x = apply(body, "MUL", x, np.float32([7])) if name == "MUL" else apply(body, name, x)
    body.outputs += [apply(body, "ADD", count, _ints([1])), x]
    return main, condition, body


def branches(taken, untaken):
    main = Graph()
    x = main.input("x", "float32", taken.inputs[0].shape)
    y = main.output("y", "float32", taken.outputs[0].shape)
    options = Options.of("IF", then_subgraph_index=1, else_subgraph_index=2)
    main.add("IF", [main.constant("yes", np.array([True])), x], [y], options)
    return main, taken, untaken


def running_sum():
    """A resource variable, which a subgraph sets once, sums the inputs."""
    main, start = Graph(), Graph()
    main.add("CALL_ONCE", [], [], Options.of("CALL_ONCE", init_subgraph_index=1))
    handles = [graph.tensor("handle", "resource", []) for graph in (main, start)]
    for graph, handle in zip((main, start), handles, strict=True):
        graph.add("VAR_HANDLE", [], [handle], Options.of("VAR_HANDLE", shared_name="sum"))
    start.add("ASSIGN_VARIABLE", [handles[1], start.constant("ones", np.ones(3, "f4"))], [])
    before = apply(main, "READ_VARIABLE", handles[0], shape=[3], dtype="float32")
    main.outputs.append(apply(main, "ADD", before, main.input("x", "float32", [3])))
    main.add("ASSIGN_VARIABLE", [handles[0], main.outputs[0]], [])
    return main, start
