"""How much the audit checks in each kind of model: loops, state, signatures and the like."""

import numpy as np
import pytest

from benchmarks.audit_spoiling import SpoiledRunner
from conformance.core.errors import ConformanceError
from conformance.core.models import Graph, Options, Signature, build_model
from conformance.core.run_options import RunOptions
from conformance.numerics.audit import examine
from conformance.numerics.audit.runner import Runner, Seen
from conformance.numerics.audit.subject import Place
from tests.numerics.audit.examining import Altered, X, blamed, examined, reasons
from tests.numerics.audit.graphs import apply, branches, chain, loop, running_sum


def test_results_without_a_shape_take_the_evaluators(session):
    class Flat(Runner):
        def run(self, *arguments, **options):
            for seen in super().run(*arguments, **options):
                yield Seen({t: array.ravel() for t, array in seen.arrays.items()}, shaped=False)

    found = examined(Flat(session), chain("NEG", "LOG_SOFTMAX", "SIN"), steps=[[X], [X[:1]]])

    assert (found.faults, len(found.tally.checked)) == ([], 3)


def test_an_operator_on_constants_is_judged_through_its_consumer(audit, session):
    graph = Graph()
    weights = graph.tensor("weights", "float32", X.shape)
    graph.add("DEQUANTIZE", [graph.constant("half", X.astype("f2"))], [weights], version=3)
    graph.outputs.append(apply(graph, "MUL", graph.input("x", "float32", X.shape), weights))

    assert audit(graph).verdict == "right"
    spoiled = examined(SpoiledRunner(session, Place(0, 0), X + 1), graph)
    assert blamed(spoiled) == [("wrong values", ["DEQUANTIZE"])]


def test_a_custom_operator_is_unchecked_and_the_rest_is_checked(audit):
    result = audit(chain("TANH", "Mine", "ABS"))

    assert (result.verdict, result.checked, result.findings) == ("partly checked", 2, [])
    assert reasons(result) == {"Mine": "it is a custom operator that the backend lacks"}
    assert audit(chain("Mine")).verdict == "unchecked"


def test_an_operator_that_nothing_runs_is_unchecked(audit):
    result = audit(chain("TANH"), chain("ABS"))

    assert (result.verdict, list(reasons(result))) == ("partly checked", ["ABS"])


def test_a_loop_is_checked_even_where_carried_bounds_say_nothing(audit):
    result = audit(*loop(["MUL", "SIN"], rounds=30))

    assert (result.verdict, result.checked) == ("right", 5)


def test_a_fault_inside_a_loop_is_laid_on_the_inner_operator(session):
    def alter(operator, array, *_):
        return array + 1 if operator.name in ("SIN", "WHILE") else array

    found = examined(Altered(session, alter), *loop(["NEG", "SIN"]))

    assert [fault.places for fault in found.faults] == [[(2, 1)]]


def test_a_loop_that_is_wrong_around_a_right_body_is_blamed(session):
    def alter(operator, array, *_):
        return array + 1 if operator.name == "WHILE" else array

    found = examined(Altered(session, alter), *loop(["NEG", "SIN"]))

    assert blamed(found) == [("wrong values", ["WHILE"])]


def test_both_branches_are_checked(audit):
    result = audit(*branches(chain("SIN"), chain("COS", "NEG")))

    assert (result.verdict, result.checked) == ("right", 4)


def test_every_signature_is_checked(audit):
    graphs = chain("SIN"), chain("COS", "NEG", shape=(3,))
    for key, graph in zip(("first", "second"), graphs, strict=True):
        graph.signature = Signature(key, {"x": graph.inputs[0]}, {"y": graph.outputs[0]})

    result = audit(*graphs)

    assert (result.verdict, result.checked) == ("right", 3)


def test_state_is_followed_over_the_steps(audit, session):
    def forget(operator, array, _, __, step):
        return np.ones_like(array) if operator.name == "READ_VARIABLE" and step == 2 else array

    assert audit(*running_sum()).verdict == "right"
    found = examined(Altered(session, forget), *running_sum(), steps=[[X[0, :3]]] * 3)
    assert "READ_VARIABLE" in found.faults[0].operators


def test_a_recurrent_operator_is_judged_from_the_state_that_it_had(audit):
    graph, random = Graph(), np.random.default_rng(0)
    state = graph.tensor("state", "float32", [1, 4], variable=True)
    weights = [random.normal(size=shape).astype("f4") for shape in ([4, 3], [4, 4], [4])]
    x = graph.input("x", "float32", [1, 3])
    y = apply(graph, "RNN", x, *weights, state, shape=[1, 4], fused_activation_function="TANH")
    graph.outputs.append(y)

    assert audit(graph, steps=60).verdict == "right"


def test_inputs_are_resized_between_samples(audit):
    result = audit(chain("SIN", "LOG_SOFTMAX"), shapes=((None, (1, 3)), (None, (4, 7))))

    assert (result.verdict, result.samples) == ("right", 2)


def test_weights_after_the_flatbuffer_and_a_zip_after_them_are_kept(audit):
    graph = chain("SIN")
    graph.outputs.append(apply(graph, "MUL", graph.outputs.pop(), X))

    result = audit(graph, content=build_model(graph, external_weights=True) + b"PK\5\6" + bytes(18))

    assert result.verdict == "right"


def test_inputs_that_the_model_cannot_take_are_an_error_and_no_finding(audit):
    graph = Graph()
    rows, index = graph.constant("rows", X), graph.input("index", "int32", [1])
    graph.add("GATHER", [rows, index], [graph.output("y", "float32", [1, 5])], Options.of("GATHER"))

    assert audit(graph).verdict == "right"
    with pytest.raises(ConformanceError, match="GATHER #0 is refused"):
        audit(graph, inputs=[[np.int32([7])]])


def test_graphs_in_memory_are_examined_too(session):
    found = examine(session, [chain("SIN", "NEG")], [[X], [X[:1]]], RunOptions("builtin"))

    assert (found.faults, len(found.tally.checked)) == ([], 2)


@pytest.mark.parametrize("name", [None, "stripped"])
def test_tensors_of_one_name_are_told_apart_for_a_binding_that_goes_by_names(
    audit, session_of, name
):
    graph = chain("NEG")
    longer = apply(graph, "PAD", graph.outputs.pop(), np.int32([[0, 0], [0, 2]]), shape=(2, 7))
    graph.outputs.append(apply(graph, "SIN", longer))
    for tensor in graph.tensors[1:]:
        tensor.name = name

    assert audit(graph, on=session_of("litert-compiled"), steps=1).verdict == "right"
