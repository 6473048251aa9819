"""Graphs that run other graphs, and state that lasts between invokes."""

import numpy as np
import pytest

from conformance.core.models import Graph, Options, read_model
from conformance.core.paths import TESTDATA
from conformance.numerics.evaluator import Context, Truth, Uncovered, evaluate, evaluate_graph


def one_operator(name, constant, result="int32"):
    graph = Graph()
    x = graph.input("x", "int32", [])
    other = graph.constant("other", np.array(constant, np.int32))
    graph.add(name, [x, other], [graph.output("y", result, [])], Options.of(name))
    return graph


def calling(name, inputs, **options):
    graph = Graph()
    tensors = [graph.input(None, dtype, []) for dtype in inputs]
    graph.add(name, tensors, [graph.output("y", "int32", [])], Options.of(name, **options))
    return graph


def result_of(graphs, *inputs):
    truths = evaluate_graph(graphs[0], inputs, Context(graphs))
    return truths[graphs[0].outputs[0]].nearest().item()


IF = calling("IF", ["bool", "int32"], then_subgraph_index=1, else_subgraph_index=2)
WHILE = calling("WHILE", ["int32"], cond_subgraph_index=1, body_subgraph_index=2)
BELOW_100, TRIPLED = one_operator("LESS", 100, "bool"), one_operator("MUL", 3)


@pytest.mark.parametrize(("condition", "expected"), [(True, 15), (False, 6)])
def test_if_runs_one_branch(condition, expected):
    graphs = [IF, TRIPLED, one_operator("ADD", 1)]
    assert result_of(graphs, np.array(condition), np.array(5, np.int32)) == expected


@pytest.mark.parametrize(("start", "expected"), [(2, 162), (100, 100)])
def test_while_runs_until_its_condition_fails(start, expected):
    assert result_of([WHILE, BELOW_100, TRIPLED], np.array(start, np.int32)) == expected


def test_an_endless_loop_is_given_up():
    context = Context(run_subgraph=lambda index, values: [np.array(1, np.int32)])
    with pytest.raises(Uncovered, match="more than 10,000 rounds"):
        evaluate(WHILE.operators[0], [np.array(1, np.int32)], context)


def test_a_condition_within_rounding_decides_nothing():
    either = Truth(np.array(1.0), np.array(1.0), "bool", "")
    with pytest.raises(Uncovered, match="depends on rounding"):
        result_of([IF, TRIPLED, TRIPLED], either, np.array(5, np.int32))


def test_a_variable_is_set_up_once_and_then_kept():
    graphs = read_model(TESTDATA / "counter.bin").graphs
    main, context = graphs[0], Context(graphs)
    ones = np.ones(main.inputs[0].shape, np.float32)
    totals = [evaluate_graph(main, [ones], context)[main.outputs[0]] for _ in range(3)]
    assert [total.nearest().flat[0] for total in totals] == [101, 102, 103]


def test_a_table_keeps_its_first_import():
    graph = Graph()
    table = graph.tensor("table", "resource", [1])
    graph.add("HASHTABLE", [], [table], Options.of("HASHTABLE", table_id=1))
    keys = graph.constant("keys", np.array([b"a", b"b"], object))
    for values in ([1, 2], [3, 4]):
        graph.add("HASHTABLE_IMPORT", [table, keys, graph.constant(None, np.array(values))], [])
    wanted, found = graph.input("wanted", "string", [2]), graph.output("found", "int64", [2])
    graph.add("HASHTABLE_FIND", [table, wanted, graph.constant(None, np.array([-1]))], [found])
    truths = evaluate_graph(graph, [np.array([b"b", b"c"], object)])
    assert truths[found].value.tolist() == [2, -1]
