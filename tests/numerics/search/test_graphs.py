"""The drawn graphs, and `fuzz --graphs`."""

from collections import Counter
from itertools import count, islice

import pytest

from conformance.backends.scratch import scratch_folder
from conformance.core.engine.suite import Suite
from conformance.core.models import build_model
from conformance.core.run_options import RunOptions
from conformance.core.settings import Settings, choose_backends
from conformance.numerics.graphs import network, small_graph
from conformance.numerics.search.hunt import Hunt
from conformance.numerics.search.screening import Solved
from conformance.numerics.search.sources import SOURCES, Source


@pytest.fixture(scope="module")
def drawn():
    return [*map(small_graph, range(120)), *map(network, range(30))]


def test_a_seed_fixes_a_graph():
    assert build_model(*network(3).graphs) == build_model(*network(3).graphs)


def test_every_tensor_has_the_shape_that_it_declares(drawn):
    for each in drawn:
        assert 2 <= len(each.graphs[0].operators) <= 30
        for tensor, truth in Solved(each).truths[0].items():
            assert tuple(tensor.shape) == truth.shape


def features_of(drawn):
    graph = drawn.graphs[0]
    uses = Counter(t for each in graph.operators for t in set(each.inputs) if t and t.data is None)
    names = {each.name for each in graph.operators}
    operands = [[t for t in each.inputs if t] for each in graph.operators]
    shapes = {tuple(array.shape for array in inputs) for inputs in drawn.steps}
    return {
        "fan-out": max(uses.values()) > 1,
        "one tensor twice": any(len(set(each)) < len(each) for each in operands),
        "shape-only operator": bool(names & {"RESHAPE", "SQUEEZE", "EXPAND_DIMS"}),
        "intermediate output": any(tensor in uses for tensor in graph.outputs),
        "constant part": any(all(t.data is not None for t in each) for each in operands),
        "quantized island": {"QUANTIZE", "DEQUANTIZE"} <= names,
        "undelegated part": bool(names & {"CUMSUM", "ADD_N", "GATHER", "REVERSE_V2"}),
        "resize": len(shapes) > 1,
    }


def test_the_graphs_have_each_kind_of_meeting(drawn):
    features = [features_of(each) for each in drawn]
    assert [name for name in features[0] if not any(each[name] for each in features)] == []


def search(examples, **settings):
    settings = Settings(backends=choose_backends(["litert"]), **settings)
    with Suite(settings) as suite, scratch_folder() as folder:
        return Hunt(suite.sessions[0], 1, folder).search(examples)


def test_the_runtime_takes_the_graphs_and_computes_them_rightly():
    batch = search([(SOURCES["small"], number) for number in range(60)])
    assert batch.findings == []
    assert batch.counts["small", "right"] >= 0.9 * batch.counts.total()


def has_constant_output(drawn):
    graph = drawn.graphs[0]
    return len(graph.operators) > 8 and any(
        each.name == "DEQUANTIZE" and each.inputs[0].data is not None
        for each in graph.operators
        if each.outputs[0] in graph.outputs
    )


def test_a_fault_in_a_network_is_reduced_and_named_or_else_avoided():
    suspects = list(islice(filter(has_constant_output, map(network, count())), 4))
    examples = [(Source("faulty", lambda _, each=each: each, False), 0) for each in suspects]
    findings = search(examples, known_failures=(), options=RunOptions("xnnpack")).findings
    assert {finding.cause.known for finding in findings} == {"dequantized-constant-output"}
    assert min(len(finding.fault.operators) for finding in findings if finding.fault) <= 3
    assert search(examples, options=RunOptions("xnnpack")).findings == []


def test_a_fault_that_spoils_other_tensors_in_the_audits_copies_is_still_avoided():
    batch = search([(SOURCES["networks"], 51)], options=RunOptions("xnnpack"))
    assert batch.findings == []
    assert batch.counts.total() == 1
