"""Weights with a scale for each block are judged, and can be copied and cut out."""

import numpy as np
import pytest

from conformance.core.models import Graph, build_model, read_model, reader
from conformance.core.models.graph import Details
from conformance.numerics.audit.subject import Subject
from conformance.numerics.evaluator import evaluate
from reference_binding import Interpreter, Model
from tests.numerics.audit.examining import reasons
from tests.numerics.audit.graphs import apply

BLOCKS = {"block_size": 32, "zero_points": -1}


def dense(scale=0.5, table="BlockwiseQuantization", fields=BLOCKS):
    graph = Graph()
    x = apply(graph, "ABS", graph.input("x", "float32", [1, 64]))
    scales = graph.constant("scales", np.float16([[scale, 1], [2, 4]] * 2))
    details = Details(table, fields, {"scales": scales})
    weights = graph.constant("weights", np.ones((4, 64), np.int8), "int4", details=details)
    y = apply(graph, "FULLY_CONNECTED", x, weights, shape=[1, 4])
    graph.outputs.append(apply(graph, "NEG", y))
    return graph


def cut_out(graph):
    subject = Subject.of_model(read_model(build_model(graph)))
    operator = subject.graph.operators[1]
    return subject.cut([operator], [], [{operator.inputs[0]: np.ones((1, 64), np.float32)}])


@pytest.mark.parametrize(
    ("table", "fields"),
    [
        ("BlockwiseQuantization", {**BLOCKS, "block_shape": (1, 32)}),
        ("MultiAxisQuantization", {**BLOCKS, "quantized_dimensions": (0, 1)}),
    ],
)
def test_a_cut_takes_the_scales_along(table, fields):
    (graph,) = read_model(cut_out(dense(0.5, table, fields)).subject.content).graphs

    details = graph.operators[0].inputs[1].details
    assert (details.table, details.fields) == (table, fields)
    assert details.tensors["scales"].data.tolist() == [[0.5, 1], [2, 4]] * 2


def test_the_runtime_uses_the_scales_of_a_cut():
    cut = cut_out(dense())

    with Interpreter(Model(cut.subject.content)) as interpreter:
        (result,) = interpreter.run(*cut.steps[0])

    assert result == pytest.approx(np.float32([[48, 192] * 2]), rel=0.01)


def test_scales_that_are_no_constant_cannot_be_taken_along():
    graph = dense()
    graph.operators[1].inputs[1].details.tensors["scales"].data = None

    assert cut_out(graph) is None


def test_the_operator_is_checked(audit):
    assert audit(dense()).verdict == "right"


def test_scales_along_several_axes_stay_unchecked(audit, monkeypatch):
    content = build_model(dense())
    monkeypatch.setattr(reader, "Details", lambda _, *rest: Details("MultiAxisQuantization", *rest))

    result = audit(dense(), content=content)

    assert "multi-axis" in reasons(result)["FULLY_CONNECTED"]
    assert (result.checked, result.findings, result.passes) == (2, [], False)


def test_a_refusal_is_traced_to_the_operator(audit, session_of):
    (finding,) = audit(dense(scale=0), on=session_of("litert")).findings

    assert finding.operators == ["FULLY_CONNECTED"]


def test_weights_too_large_for_one_part_are_judged_in_each():
    random, graph = np.random.default_rng(0), Graph()
    steps, scales = random.integers(-8, 8, (700, 1024), np.int8), random.integers(1, 9, (700, 32))
    named = {"scales": graph.constant("scales", np.float16(scales))}
    details = Details("BlockwiseQuantization", BLOCKS, named)
    x, weights = np.float32([[1, 0] * 512]), graph.constant("w", steps, "int4", details=details)
    apply(graph, "FULLY_CONNECTED", graph.constant("x", x), weights, shape=[1, 700])
    right = np.float32(x @ (steps * scales.repeat(32, 1)).T)
    wrong = right + np.float32([0] * 699 + [1])

    worst = [evaluate(graph.operators[0], [], shown=[y])[0].worst(y) for y in (right, wrong)]

    assert worst[0] == 0
    assert worst[1] > 1
