"""Models that remember earlier runs."""

import numpy as np

from conformance.core.models import Graph, Options, Signature, Tensor, build_model

from .parts import ADD, INPUT, OUTPUT, constant


def models() -> dict[str, bytes]:
    return {"rnn": rnn(), "rnn_signatures": rnn_signatures(), "counter": counter()}


def rnn() -> bytes:
    """The sum of the inputs so far, each [1, 2]. It is kept in variable tensor 2."""
    return build_model(_running_sum())


def rnn_signatures() -> bytes:
    """The signatures `first` and `second` each have such a sum. The first is the main graph."""
    graphs = {key: _running_sum() for key in ("first", "second")}
    for key, graph in graphs.items():
        graph.signature = Signature(key, {"x": graph.inputs[0]}, {"y": graph.outputs[0]})
    return build_model(*graphs.values())


def _running_sum() -> Graph:
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 2])
    y = graph.output(OUTPUT, "float32", [1, 2])
    state = graph.tensor("state", "float32", [1, 2], variable=True)
    weights = constant(graph, "weights", np.eye(2))
    bias = constant(graph, "bias", [0, 0])
    graph.add("RNN", [x, weights, weights, bias, state], [y], Options("RNNOptions"))
    return graph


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
