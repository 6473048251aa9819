"""Operators that run other graphs. Those graphs only move elements, so the results are exact."""

import numpy as np

from conformance.core.models import Graph, Options, Tensor
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER
from conformance.numerics.recipes.registry import recipe

_BODIES = ("reverse", "pass on", "double")


def subgraph(draw: Draw) -> tuple[int, Graph]:
    draw.graphs.append(Graph())
    return len(draw.graphs) - 1, draw.graphs[-1]


def _input_like(graph: Graph, x: Tensor, *, grows: bool = False) -> Tensor:
    signature = [-1, *x.shape[1:]] if grows else None
    return graph.input(x.name, x.dtype, x.shape, signature=signature, quantization=x.quantization)


def _changed(graph: Graph, x: Tensor, body: str) -> Tensor:
    if body == "pass on":
        return x
    shape = [x.shape[0] * (2 if body == "double" else 1), *x.shape[1:]]
    y = graph.tensor(body, x.dtype, shape, signature=x.signature, quantization=x.quantization)
    if body == "double":
        graph.add("CONCATENATION", [x, x], [y], Options.of("CONCATENATION"))
    else:
        graph.add("REVERSE_V2", [x, graph.constant("axis", np.zeros(1, np.int32))], [y])
    return y


def _data(draw: Draw) -> list[Tensor]:
    shape = draw.shape((1, 2, 3), limit=40, empty=False)
    first = draw.operand("first", shape)
    return [first, draw.operand("second", shape, like=first, constant=draw.flag(one_in=4))]


def _branch(draw: Draw, data: list[Tensor]) -> int:
    """A graph that changes each of two tensors, and may swap them."""
    index, graph = subgraph(draw)
    results = [_changed(graph, _input_like(graph, x), draw.one_of(_BODIES)) for x in data]
    graph.outputs += results[:: draw.one_of((1, -1))]
    return index


def _outputs_like(draw: Draw, data: list[Tensor]) -> list[Tensor]:
    return [draw.like(x, f"{x.name} after") for x in data]


@recipe("IF", FLOAT, INTEGER, "int8", "bool")
def _if(draw: Draw) -> None:
    condition = draw.given("condition", np.full(draw.one_of(((), (1,))), not draw.flag()))
    data = _data(draw)
    branches = {f"{side}_subgraph_index": _branch(draw, data) for side in ("then", "else")}
    draw.apply([condition, *data], _outputs_like(draw, data), **branches)


@recipe("STABLEHLO_CASE", FLOAT, INTEGER)
def _case(draw: Draw) -> None:
    index, data = draw.given("index", np.array(draw.one_of((0, 1, 2, -1)), np.int32)), _data(draw)
    branches = [_branch(draw, data) for _ in range(draw.one_of((2, 1, 3)))]
    draw.apply([index, *data], _outputs_like(draw, data), branch_subgraph_indices=branches)


@recipe("STABLEHLO_COMPOSITE", FLOAT, INTEGER)
def _composite(draw: Draw) -> None:
    data = _data(draw)
    draw.apply(
        data,
        _outputs_like(draw, data),
        name="fuzz.composite",
        decomposition_subgraph_index=_branch(draw, data),
        composite_attributes=b"",
    )


@recipe("WHILE", FLOAT, INTEGER, "int8", "bool")
def _while(draw: Draw) -> None:
    """It counts down to zero."""
    count, data = draw.given("count", np.array(draw.one_of((2, 0, 1, 3)), np.int32)), _data(draw)
    bodies = [draw.one_of(_BODIES) for _ in data]
    grows = "double" in bodies

    condition_index, condition = subgraph(draw)
    left = _input_like(condition, count)
    for x in data:
        _input_like(condition, x, grows=grows)
    zero = condition.constant("zero", np.zeros((), np.int32))
    condition.add("GREATER", [left, zero], [condition.output("goes on", "bool", ())])

    body_index, body = subgraph(draw)
    operands = [_input_like(body, count), body.constant("one", np.ones((), np.int32))]
    body.add("SUB", operands, [body.output("less", "int32", ())], Options.of("SUB"))
    carried = [_input_like(body, x, grows=grows) for x in data]
    results = [_changed(body, x, change) for x, change in zip(carried, bodies, strict=True)]
    body.outputs += results[:: draw.one_of((1, -1))]

    draw.apply(
        [count, *data],
        _outputs_like(draw, [count, *data]),
        cond_subgraph_index=condition_index,
        body_subgraph_index=body_index,
    )
