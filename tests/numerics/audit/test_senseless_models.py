"""Files that fit the schema but make no sense, as a changed bit can leave them."""

from dataclasses import replace

import numpy as np
import pytest

from conformance.core.errors import ConformanceError
from conformance.core.models import Graph, Options
from tests.numerics.audit.examining import reasons
from tests.numerics.audit.graphs import apply, chain, loop

HUGE = (2**31 - 1, 2**31 - 1, 2**31 - 1)


def test_an_empty_input_whose_other_axes_are_huge_is_past_the_limit(audit):
    with pytest.raises(ConformanceError, match="past the limit"):
        audit(chain("ABS", shape=(0, *HUGE)))


@pytest.mark.parametrize("shape", [HUGE, (1,) * 70], ids=["size", "rank"])
def test_no_result_is_made_up_for_a_shape_that_no_array_can_have(audit, shape):
    graph = chain("Mine", "ABS")
    graph.operators[0].outputs[0].shape = shape

    result = audit(graph)

    assert (result.verdict, result.findings) == ("unchecked", [])


def test_a_loop_whose_body_gives_nothing_is_not_right(audit):
    main, condition, body = loop(["NEG"])
    body.outputs.clear()

    (finding,) = audit(main, condition, body).findings

    assert (finding.kind, finding.operators) == ("refusal", ["WHILE"])


def test_logic_on_strings_is_rightly_refused(audit):
    graph = Graph()
    strings = graph.input("x", "string", [2])
    graph.outputs.append(apply(graph, "LOGICAL_AND", strings, np.ones(1, np.int32)))

    with pytest.raises(ConformanceError, match="LOGICAL_AND #0 is refused"):
        audit(graph)


def test_strings_that_are_declared_as_numbers_are_not_judged(audit):
    graph = Graph()
    strings = graph.input("x", "string", [4])
    graph.outputs.append(apply(graph, "RESHAPE", strings, np.int32([4]), dtype="float32"))

    assert reasons(audit(graph)) == {
        "RESHAPE": "its result cannot be of the declared type, float32"
    }


def test_the_options_of_another_operator_are_ignored_as_the_runtime_ignores_them(audit):
    graph = Graph()
    table = graph.constant("table", np.arange(6, dtype=np.float32).reshape(3, 2))
    graph.outputs.append(apply(graph, "GATHER", table, graph.input("rows", "int32", [3])))
    graph.operators[0] = replace(graph.operators[0], options=Options.of("SHAPE"))

    assert audit(graph).verdict == "right"
