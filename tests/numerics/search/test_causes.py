"""Telling a graph's faults apart by experiment, and ending on time with many of them."""

import time

import numpy as np
import pytest

from conformance.backends.scratch import scratch_folder
from conformance.core.engine.suite import Suite
from conformance.core.models import Graph
from conformance.core.run_options import RunOptions
from conformance.core.settings import Settings, choose_backends
from conformance.numerics.recipes import Drawn
from conformance.numerics.search.allowance import Allowance
from conformance.numerics.search.cures import Cure, first_cure
from conformance.numerics.search.hunt import Hunt
from conformance.numerics.search.screening import Solved
from conformance.numerics.search.sources import Source

X = np.array([-2, 3], np.float32)


def overwritten(first="ABS", kept="MUL", view="RESHAPE", spoiler="MUL", reader="ADD"):
    """The planner lets the spoiler work in the memory of a result that is still needed."""
    graph = Graph()
    x, y = graph.input("x", "float32", [2]), graph.output("y", "float32", [1, 2])
    a, b = (graph.tensor(name, "float32", [2]) for name in "ab")
    c, d = (graph.tensor(name, "float32", [1, 2]) for name in "cd")
    how = graph.constant("how", np.array([1, 2] if view == "RESHAPE" else 0, np.int32))
    graph.add(first, [x], [a])
    graph.add(kept, [a, x], [b])
    graph.add(view, [b, how], [c])
    graph.add(spoiler, [c, x], [d])
    graph.add(reader, [b, d], [y])
    return graph


FORMS = [
    overwritten(),
    overwritten("SQUARE", "ADD", "EXPAND_DIMS", "SUB", "MUL"),
    overwritten("NEG", "DIV", "RESHAPE", "ADD", "SQUARED_DIFFERENCE"),
]


def search(graphs, allowance=None):
    pytest.importorskip("ai_edge_litert")
    settings = Settings(
        backends=choose_backends(["litert"]), options=RunOptions("builtin"), known_failures=()
    )
    sources = [Source("forms", lambda _, each=each: Drawn([each], [[X]]), False) for each in graphs]
    with Suite(settings) as suite, scratch_folder() as folder:
        hunt = Hunt(suite.sessions[0], 1, folder, allowance=allowance)
        return hunt.search([(source, 0) for source in sources])


def test_each_form_of_a_catalogued_fault_of_the_planner_is_named():
    assert [each.cause.known for each in search(FORMS).findings] == ["reshape-shared-buffer"] * 3


def test_without_the_catalogue_its_forms_have_one_cause(monkeypatch):
    monkeypatch.setattr(Solved, "known_fault", lambda *_, **__: None)
    findings = search(FORMS).findings
    assert len(findings) == 3
    [cause] = {finding.cause for finding in findings}
    assert cause.cure.in_words == "cured if one result is computed anew for each reader"
    assert cause.name == "graph-wrong-values"


def test_no_change_alters_what_the_graph_computes():
    tried = []
    assert first_cure(FORMS[0], tried.append, delegated=False) is None
    assert len(tried) == 5
    for graph in tried:
        assert Solved(Drawn([graph], [[X]])).expected[0].nearest().tolist() == [[4, 36]]


def test_under_a_delegate_the_cure_names_its_operator():
    def is_right(graph):
        return "c" in [tensor.name for tensor in graph.outputs]

    assert first_cure(FORMS[0], is_right, delegated=True) == Cure("an output", "RESHAPE")


def test_a_failure_that_there_is_no_time_to_trace_is_kept_as_it_was_drawn():
    allowance = Allowance(time.time() + 1000)
    allowance.end = 1
    [finding] = search(FORMS[:1], allowance).findings
    assert finding.fault.message == "it is saved as it was drawn"


def test_drawing_stops_in_time_to_replay_the_causes(monkeypatch):
    now = [0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    allowance = Allowance(200)
    for cause in range(3):
        assert not allowance.is_over
        with allowance.timing_replay(cause):
            now[0] += 30
    assert allowance.is_over
    monkeypatch.undo()
    assert search(FORMS, allowance).examples == 0
