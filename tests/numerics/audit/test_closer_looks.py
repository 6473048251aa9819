"""A fault that only a closer look shows is found, named and saved like any other."""

import numpy as np
import pytest
import yaml

from benchmarks.audit_layers import LAYERS, drawn_layer
from benchmarks.audit_spoiling import Site, SpoiledRunner, coarse_operands, floored
from conformance.core.closeness import Allowance, is_within
from conformance.core.models import Graph, Options, Quantization, read_model
from conformance.numerics.audit import save_fault
from conformance.numerics.audit.runner import Runner
from conformance.numerics.audit.subject import Place
from conformance.numerics.evaluator import evaluate_graph
from tests.numerics.audit.examining import blamed, examined
from tests.numerics.audit.graphs import apply


def long_dense():
    drawn = drawn_layer(LAYERS["a decoder's projection"])
    return drawn.graphs[0], drawn.inputs, coarse_operands


def requantized():
    graph = Graph()
    x = graph.input("x", "int8", [200], quantization=Quantization.per_tensor(0.1))
    y = graph.output("y", "int8", [200], quantization=Quantization.per_tensor(1.13))
    graph.add("MUL", [x, x], [y], Options.of("MUL"))
    return graph, [np.arange(-100, 100, dtype="i1")], floored


@pytest.mark.parametrize("make", [long_dense, requantized])
def test_the_saved_spec_refuses_what_the_audit_did(make, session, tmp_path):
    graph, inputs, spoil = make()
    values = {tensor: each.nearest() for tensor, each in evaluate_graph(graph, inputs).items()}
    site = Site(graph.operators[0], values)
    wrong = spoil(site, np.random.default_rng(0))

    found = examined(SpoiledRunner(session, Place(0, 0), wrong), graph, steps=[inputs])

    assert blamed(found) == [("wrong values", [site.operator.name])]
    spec = save_fault(found.faults[0], tmp_path, "found")
    tolerance = yaml.safe_load(spec.read_text())["cases"][0]["steps"][-1]["expect"]["tolerance"]
    around, each = (np.load(tmp_path / tolerance[key]) for key in ("around", "each"))
    assert is_within(around, site.right, Allowance(each=each.ravel()))
    assert not is_within(around, wrong, Allowance(each=each.ravel()))


def test_the_runtimes_wide_int16_softmax_is_a_known_fault(audit, shared):
    folder = shared / "audit-cases" / "softmax-int16-wide"

    result = audit(
        *read_model(folder / "model.tflite").graphs, inputs=[[np.load(folder / "x.npy")]]
    )

    assert [finding.known.id for finding in result.findings] == ["softmax-int16-wide"]


@pytest.mark.parametrize(("name", "options"), [("EXP", {}), ("SOFTMAX", {"beta": 1.0})])
def test_powers_near_the_smallest_normal_number_are_right(session, name, options):
    x = np.stack([np.zeros(5000), np.linspace(-90, -80, 5000)], 1).astype(np.float32)
    graph = Graph()
    graph.outputs.append(apply(graph, name, graph.input("x", "float32", x.shape), **options))

    found = examined(Runner(session), graph, steps=[[x]])

    assert (found.faults, len(found.tally.checked)) == ([], 1)
