"""Small models, each built for the behaviour that it shows."""

import numpy as np

from conformance.core.models import Graph, Options, Signature, Sparsity, build_model


def floats(*values):
    return np.array(values, np.float32)


def affine_graph(key, factor):
    """y = factor * x + 1. Tensors: 0 x, 1 factor, 2 one, 3 product, 4 y."""
    graph = Graph()
    x = graph.input("x", "float32", [2], signature=[-1])
    scale, one = graph.constant("factor", floats(factor)), graph.constant("one", floats(1))
    product = graph.tensor("product", "float32", [2], signature=[-1])
    y = graph.output("y", "float32", [2], signature=[-1])
    graph.add("MUL", [x, scale], [product])
    graph.add("ADD", [product, one], [y])
    graph.signature = Signature(key, {"value": x}, {"result": y})
    return graph


def affine():
    """y = 2x + 1, with the signature "double". A second subgraph has "triple": 3x + 1."""
    return build_model(affine_graph("double", 2), affine_graph("triple", 3))


def sum_and_difference():
    graph = Graph()
    a, b = graph.input("a", "float32", [2]), graph.input("b", "float32", [2])
    total, difference = graph.output("sum", "float32", [2]), graph.output("diff", "float32", [2])
    graph.add("ADD", [a, b], [total])
    graph.add("SUB", [a, b], [difference])
    graph.signature = Signature("both", {"q": a, "p": b}, {"plus": total, "minus": difference})
    return build_model(graph)


def identity(dtype, shape, **details):
    graph = Graph()
    graph.outputs.append(graph.input("x", dtype, shape, **details))
    return build_model(graph)


def unary(operator, source, result, shape, version=1, custom=False, **details):
    graph = Graph()
    x = graph.input("x", source, shape, **details)
    graph.add(operator, [x], [graph.output("y", result, shape)], version=version, custom=custom)
    return build_model(graph)


def lookup(table):
    """y = table[indices]. An index past the end fails during invoke."""
    graph = Graph()
    indices = graph.input("indices", "int32", [2])
    constant = graph.constant("table", table)
    graph.add("GATHER", [constant, indices], [graph.output("y", constant.dtype, [2])])
    return build_model(graph)


def reverse_strings():
    graph = Graph()
    x = graph.input("x", "string", [2])
    order = graph.constant("order", np.array([1, 0], np.int32))
    graph.add("GATHER", [x, order], [graph.output("y", "string", [2])], version=2)
    return build_model(graph)


def where():
    """The output's size depends on the input's values."""
    graph = Graph()
    mask = graph.input("mask", "bool", [2])
    graph.add("WHERE", [mask], [graph.output("found", "int64", [1, 1])])
    return build_model(graph)


def ones_plus():
    """y = fill(count, 1) + x. The arena is planned, and so moves, during invoke."""
    graph = Graph()
    count, x = graph.input("count", "int32", [1]), graph.input("x", "float32", [1])
    ones = graph.tensor("ones", "float32", [1])
    graph.add("FILL", [count, graph.constant("one", np.array(1, np.float32))], [ones])
    graph.add("ADD", [ones, x], [graph.output("y", "float32", [1])])
    return build_model(graph)


def late_reshape():
    """The output looks static after allocate, and turns dynamic in the first invoke."""
    graph = Graph()
    x, shape = graph.input("x", "float32", [6]), graph.input("shape", "int32", [2])
    graph.add("RESHAPE", [x, shape], [graph.output("y", "float32", [1, 6])])
    return build_model(graph)


def running_total():
    """y = state = state + x. Tensor 1 is the state."""
    return build_model(running_total_graph())


def negated_running_total():
    """Tensor 4 is the total."""
    graph = running_total_graph()
    graph.add("NEG", [graph.outputs.pop()], [graph.output("negated", "float32", [1, 1])])
    return build_model(graph)


def running_total_graph():
    graph = Graph()
    x = graph.input("x", "float32", [1, 1])
    state = graph.tensor("state", "float32", [1, 1], variable=True)
    weight = graph.constant("weight", np.ones((1, 1), np.float32))
    bias = graph.constant("bias", floats(0))
    y = graph.output("y", "float32", [1, 1])
    graph.add("RNN", [x, weight, weight, bias, state], [y], Options("RNNOptions"))
    return graph


def resource(graph, name):
    handle = graph.tensor(f"{name} handle", "resource", [])
    options = Options("VarHandleOptions", {"container": "", "shared_name": name})
    graph.add("VAR_HANDLE", [], [handle], options)
    return handle


def counter_graph(key, start_graph):
    """Adds x to a resource that all such graphs share, and gives minus the total."""
    graph = Graph()
    x = graph.input("x", "float32", [1])
    graph.add("CALL_ONCE", [], [], Options("CallOnceOptions", {"init_subgraph_index": start_graph}))
    handle = resource(graph, "total")
    before, after = graph.tensor("before", "float32", [1]), graph.tensor("after", "float32", [1])
    graph.add("READ_VARIABLE", [handle], [before])
    graph.add("ADD", [before, x], [after])
    graph.add("ASSIGN_VARIABLE", [handle, after], [])
    graph.add("NEG", [after], [graph.output("y", "float32", [1])])
    graph.signature = key and Signature(key, {"x": x}, {"y": graph.outputs[0]})
    return graph


def counter_start_graph():
    graph = Graph()
    graph.add("ASSIGN_VARIABLE", [resource(graph, "total"), graph.constant("s", floats(100))], [])
    return graph


def shared_counter():
    return build_model(counter_graph("a", 2), counter_graph("b", 2), counter_start_graph())


def counter_in_a_branch():
    """The main graph has no state of its own."""
    graph = Graph()
    x, inner = graph.input("x", "float32", [1]), graph.tensor("inner", "float32", [1])
    branches = Options("IfOptions", {"then_subgraph_index": 1, "else_subgraph_index": 1})
    graph.add("IF", [graph.constant("yes", np.array([True])), x], [inner], branches)
    graph.add("NEG", [inner], [graph.output("y", "float32", [1])])
    return build_model(graph, counter_graph(None, 2), counter_start_graph())


def affine_beside_state():
    """The main graph is that of `affine`. The signatures "count" and "total" each have state."""
    total = running_total_graph()
    total.signature = Signature("total", {"x": total.inputs[0]}, {"y": total.outputs[0]})
    graphs = affine_graph("double", 2), counter_graph("count", 3), total, counter_start_graph()
    return build_model(*graphs)


def lanes(*dtypes, state=False):
    """Each input, of any length, goes through two copies. With `state`, a running total too."""
    graph = running_total_graph() if state else Graph()
    if state:
        graph.add("NEG", [graph.outputs.pop()], [graph.output("negated", "float32", [1, 1])])
    flat = graph.constant("flat", np.array([-1], np.int32))
    for at, dtype in enumerate(dtypes):
        x = graph.input(f"x{at}", dtype, [2], signature=[-1])
        between = graph.tensor(f"between{at}", dtype, [2], signature=[-1])
        graph.add("RESHAPE", [x, flat], [between])
        graph.add("RESHAPE", [between, flat], [graph.output(f"y{at}", dtype, [2], signature=[-1])])
    ends = ({tensor.name: tensor for tensor in side} for side in (graph.inputs, graph.outputs))
    graph.signature = Signature("all", *ends)
    return build_model(graph)


def half_weights():
    """y = 2 * (x + [3, -4]), with the weights stored as float16. Tensor 1 has them as float32."""
    graph = Graph()
    x, weights = graph.input("x", "float32", [2]), graph.tensor("weights", "float32", [2])
    total = graph.tensor("total", "float32", [2])
    stored = graph.constant("stored", np.array([3, -4], np.float16))
    graph.add("DEQUANTIZE", [stored], [weights], version=3)
    graph.add("ADD", [x, weights], [total])
    graph.add("ADD", [total, total], [graph.output("y", "float32", [2])])
    return build_model(graph)


def negated_noise():
    """Tensor 1 is the noise, and tensor 2 the output."""
    graph = Graph()
    shape, noise = graph.input("shape", "int32", [1]), graph.tensor("noise", "float32", [1])
    graph.add("RANDOM_UNIFORM", [shape], [noise], Options("RandomOptions"))
    graph.add("NEG", [noise], [graph.output("y", "float32", [1])])
    return build_model(graph)


def slow(size=256, depth=60):
    """y = x, by way of many products with the identity matrix."""
    graph = Graph()
    x = graph.input("x", "float32", [size, size])
    eye = graph.constant("eye", np.eye(size, dtype=np.float32))
    for step in range(depth):
        product = graph.tensor(f"product{step}", "float32", [size, size])
        graph.add("FULLY_CONNECTED", [x, eye, None], [product], Options("FullyConnectedOptions"))
        x = product
    graph.outputs.append(x)
    return build_model(graph)


def sparse():
    graph = Graph()
    matrix = graph.constant("matrix", np.array([[0, 5], [7, 0]], np.float32), sparsity=Sparsity())
    graph.add("DENSIFY", [matrix], [graph.output("y", "float32", [2, 2])])
    return build_model(graph)
