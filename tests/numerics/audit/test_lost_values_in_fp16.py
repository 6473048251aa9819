"""Naming the operator at which a model stops fitting in fp16."""

import numpy as np
import pytest

from conformance.core.models import Graph, Options
from conformance.numerics.audit.lost_values import first_loss
from conformance.numerics.evaluator import evaluate

X = np.float32([[0.3, -1.7, 2.1, 0.9]])


def loss_in(*layers):
    """A layer is an operator's name, and its second operand if it has one."""
    graph = Graph()
    last = graph.input("x", "float32", X.shape)
    for name, *constants in layers:
        inputs = [last, *(graph.constant(None, np.float32(each)) for each in constants)]
        last = graph.tensor(None, "float32", X.shape)
        graph.add(
            name, inputs, [last], Options.of(name, **{"beta": 1.0} if name == "SOFTMAX" else {})
        )
    graph.outputs.append(last)
    loss = first_loss([graph], [X], run_in_halves(graph))
    return loss and (graph.operators.index(loss.operator), loss.cause)


@np.errstate(over="ignore")
def run_in_halves(graph):
    values = {graph.inputs[0]: X}
    for operator in graph.operators:
        inputs = [values.get(t, t.data).astype("f2").astype("f4") for t in operator.inputs]
        [truth] = evaluate(operator, inputs)
        values[operator.outputs[0]] = truth.value.astype("f2").astype("f4")
    return values


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        ([("MUL", 300), ("SQUARE",), ("SQRT",)], (1, "overflow")),
        ([("NEG",), ("MUL", 1e-9), ("MUL", 1e4)], (1, "underflow")),
        ([("ADD", 5000), ("SUB", 5000), ("NEG",)], (1, "digits")),
        ([("MUL", 3), ("TANH",)], None),
    ],
)
def test_the_first_operator_that_loses_its_values_is_named(layers, expected):
    assert loss_in(*layers) == expected


def test_an_overflow_that_does_no_harm_hides_no_later_one():
    masked = [("ADD", [0, 0, 0, -1e9]), ("SOFTMAX",)]
    assert loss_in(*masked) is None
    assert loss_in(*masked, ("MUL", 1000), ("SQUARE",)) == (3, "overflow")
