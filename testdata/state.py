"""Models that remember earlier runs."""

import numpy as np

from conformance.core.models import Graph, Options, Signature, Tensor, build_model

from .parts import ADD, INPUT, OUTPUT, constant


def models() -> dict[str, bytes]:
    return {"rnn": rnn(), "counter": counter()}


def rnn() -> bytes:
    """The sum of the inputs so far, each [1, 2]. It is kept in variable tensor 2."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 2])
    y = graph.output(OUTPUT, "float32", [1, 2])
    state = graph.tensor("state", "float32", [1, 2], variable=True)
    weights = constant(graph, "weights", np.eye(2))
    bias = constant(graph, "bias", [0, 0])
    graph.add("RNN", [x, weights, weights, bias, state], [y], Options("RNNOptions"))
    return build_model(graph)


def counter() -> bytes:
    """100 plus the inputs so far, kept in a resource variable.

    The main graph is the signature `add`. The signature `peek` gives the total plus its own input,
    and stores nothing.
    """
    add, peek, start = Graph(), Graph(), Graph()
    start.add("ASSIGN_VARIABLE", [_variable(start), constant(start, "start", [100])], [])
    for key, graph in (("add", add), ("peek", peek)):
        if graph is add:
            graph.add("CALL_ONCE", [], [], Options("CallOnceOptions", {"init_subgraph_index": 2}))
        x = graph.input(INPUT, "float32", [1])
        y = graph.output(OUTPUT, "float32", [1])
        variable = _variable(graph)
        before = graph.tensor("before", "float32", [1])
        graph.add("READ_VARIABLE", [variable], [before])
        graph.add("ADD", [before, x], [y], ADD)
        if graph is add:
            graph.add("ASSIGN_VARIABLE", [variable, y], [])
        graph.signature = Signature(key, {"amount": x}, {"total": y})
    return build_model(add, peek, start)


def _variable(graph: Graph) -> Tensor:
    variable = graph.tensor("variable", "resource", [])
    options = Options("VarHandleOptions", {"container": "", "shared_name": "total"})
    graph.add("VAR_HANDLE", [], [variable], options)
    return variable
