"""What the audit checks and what it blames, on the real runtime with faults laid over it."""

import numpy as np
import pytest

from benchmarks.audit_spoiling import SpoiledRunner
from conformance.core.models import Graph, Quantization
from conformance.core.spec import load_spec
from conformance.numerics.audit import save_fault
from conformance.numerics.audit.runner import RunFailed, Runner
from conformance.numerics.audit.slices import SLICE_ELEMENTS
from conformance.numerics.audit.subject import Place, Subject
from tests.numerics.audit.examining import Altered, X, blamed, examined
from tests.numerics.audit.graphs import apply, chain


def follows_hidden(operator, subject, shown, *names):
    """Whether these operators, with their results not shown, lead up to this one."""
    for name in reversed(names):
        tensor = operator.inputs[0]
        operator = subject.wiring.producer.get(tensor)
        if not operator or operator.name != name or tensor in (*shown, *subject.graph.outputs):
            return False
    return True


def test_a_right_model_is_right(audit):
    result = audit(chain("TANH", "ABS", "SQRT", "NEG", "EXP"))

    assert (result.verdict, result.operators, result.checked) == ("right", 5, 5)
    assert all(0 <= each.excess <= 1 for each in result.results)


@pytest.mark.parametrize("error", [1e-4, np.nan])
def test_only_the_wrong_operator_is_blamed_though_all_after_it_change(session, error):
    result = np.abs(np.tanh(X))
    result[1, 4] += error

    found = examined(
        SpoiledRunner(session, Place(0, 1), result), chain("TANH", "ABS", "NEG", "EXP")
    )

    assert [fault.places for fault in found.faults] == [[(0, 1)]]


@pytest.mark.parametrize("at", [None, (0, 0, 0), (2, 250, 3), (2, 498, 300)])
def test_every_slice_of_a_large_result_is_judged(session, at):
    x = np.random.default_rng(0).normal(size=(3, 499, 301)).astype("f4")
    assert x.size > 3 * SLICE_ELEMENTS
    graph, result = Graph(), x * x[0, 0]
    graph.outputs.append(apply(graph, "MUL", graph.input("x", "float32", x.shape), x[0, 0]))
    if at:
        result[at] *= 1.001

    found = examined(SpoiledRunner(session, Place(0, 0), result), graph, steps=[[x]])

    assert (len(found.faults), len(found.tally.checked)) == (1 if at else 0, 1)


def test_faults_of_one_cause_are_one_finding(session):
    def alter(operator, array, *_):
        return array + 1 if operator.name == "TANH" and operator.outputs[0].index % 2 else array

    graph = Graph()
    x = graph.input("x", "float32", X.shape)
    graph.outputs = [apply(graph, "TANH", x) for _ in range(12)]

    (fault,) = examined(Altered(session, alter), graph).faults

    assert [place.position for place in (*fault.places, *fault.elsewhere)] == [0, 2, 4, 6, 8, 10]


@pytest.mark.parametrize("before", [("NEG",), ("NEG", "ABS", "TANH", "SQRT")])
def test_a_fault_that_opening_hides_is_laid_on_the_operators_that_make_it(session, before):
    def alter(operator, array, subject, shown, _):
        fused = operator.name == "EXP" and follows_hidden(operator, subject, shown, *before)
        return array * 1.01 if fused else array

    found = examined(Altered(session, alter), chain("SIN", "COS", "SIN", *before, "EXP"))

    assert blamed(found) == [("wrong values", [*before, "EXP"])]


def test_a_fault_of_a_window_alone_is_a_finding(session):
    def alter(operator, array, subject, shown, _):
        return array + 1 if operator.name == "COS" and 0 < len(shown) < 10 else array

    found = examined(Altered(session, alter), chain(*["SIN"] * 9, "COS", *["SIN"] * 9))

    ((kind, operators),) = blamed(found)
    assert (kind, "COS" in operators) == ("wrong values", True)


def test_a_fault_that_needs_an_earlier_invoke_keeps_it(session, tmp_path):
    def alter(operator, array, _, __, step):
        return array + 1 if operator.name == "ABS" and step else array

    steps = [[X], [X[:1]], [X[:1] * 2]]

    (fault,) = examined(Altered(session, alter), chain("NEG", "ABS"), steps=steps).faults

    assert (fault.operators, len(fault.steps)) == (["ABS"], 2)
    (case,) = load_spec(save_fault(fault, tmp_path, "second"))
    assert case.uses("resize")
    assert session.run(case, session.routes(case)[0]).outcome == "pass"


def test_rounding_that_a_graph_amplifies_is_no_fault(session):
    """A fused kernel may round a tie the other way, which a gain then makes the whole range."""
    graph, steps = Graph(), Quantization.per_tensor(1)
    x = graph.input("x", "float32", [8])
    rounded = graph.tensor("rounded", "int8", [8], quantization=steps)
    graph.add("QUANTIZE", [apply(graph, "NEG", x)], [rounded])
    y = apply(graph, "DEQUANTIZE", rounded, dtype="float32")
    for _ in range(4):
        y = apply(graph, "SIN", apply(graph, "MUL", y, np.float32([50])))
    graph.outputs.append(y)

    class Fusing(Runner):
        def run(self, subject, steps, shown=(), **options):
            fused = graph.operators[0].outputs[0] not in shown
            return super().run(subject, [[steps[0][0] + fused * 2e-7]], shown, **options)

    ties = [[np.full(8, 1.5 - 1e-7, "f4")]]
    with Fusing(session) as runner:
        subject = Subject.of([graph])
        (plain,) = runner.run(subject, ties)
        (opened,) = runner.run(subject, ties, subject.wiring.openable())
    assert np.abs(plain.arrays[y] - opened.arrays[y]).max() > 0.1

    found = examined(Fusing(session), graph, steps=ties)

    assert (found.faults, found.tally.gaps) == ([], [])


def deep_network(layers=12):
    """Bounds that are carried through it grow far faster than real errors do."""
    graph, random = Graph(), np.random.default_rng(0)
    x = graph.input("x", "float32", [1, 64])
    for _ in range(layers):
        weights = random.normal(0, 1 / 8, [64, 64]).astype("f4")
        x = apply(graph, "FULLY_CONNECTED", x, weights, np.zeros(64, "f4"))
    graph.outputs.append(x)
    return graph


@pytest.mark.parametrize(("gain", "wrong"), [(1 + 2e-7, False), (1.05, True)])
def test_a_difference_that_any_opening_hides_is_judged_by_experiment(
    session, tmp_path, gain, wrong
):
    def alter(operator, array, subject, shown, _):
        whole = len(subject.graph.operators) >= 11 and len(subject.graph.outputs) == 1
        return array * np.float32(gain) if whole and not shown else array

    found = examined(Altered(session, alter), deep_network(), steps=[[np.resize(X, [1, 64])]])

    assert (bool(found.faults), found.tally.gaps) == (wrong, [])
    for fault in found.faults:
        assert fault.deviation.estimated
        (case,) = load_spec(save_fault(fault, tmp_path, "deep"))
        assert session.run(case, session.routes(case)[0]).outcome == "pass"
        assert case.steps[-1].expect[0].tolerance.abs < fault.deviation.error


def test_outputs_that_change_from_run_to_run_are_not_called_right(session):
    noise = iter(range(1, 1000))

    def alter(operator, array, subject, shown, _):
        return array if shown else array + next(noise)

    found = examined(Altered(session, alter), chain("SIN", "COS", "SIN", "COS", "SIN"))

    assert [kind for kind, _ in blamed(found)] == ["wrong values"]


def test_a_hang_is_traced_to_its_operator(session):
    class Hanging(Runner):
        def run(self, subject, *arguments, **options):
            if any(operator.name == "COS" for operator in subject.graph.operators):
                raise RunFailed("timeout", "no reply", 0)
            return super().run(subject, *arguments, **options)

    found = examined(Hanging(session), chain(*["SIN"] * 9, "COS", *["NEG"] * 5))

    assert blamed(found) == [("hang", ["COS"])]
    assert len(found.tally.checked) == 14


def test_a_type_that_the_binding_cannot_read_is_judged_through_its_consumer(session):
    class WithoutBool(Runner):
        def run(self, subject, steps, shown=(), **options):
            if any(tensor.dtype == "bool" for tensor in (*subject.graph.outputs, *shown)):
                raise RunFailed("unsupported", "no bool", 0)
            return super().run(subject, steps, shown, **options)

    graph = chain("NEG", "SIN")
    x = graph.outputs.pop()
    positive = apply(graph, "GREATER", x, np.float32([0]), dtype="bool")
    graph.outputs.append(apply(graph, "SELECT_V2", positive, x, np.float32([5]), dtype="float32"))

    found = examined(WithoutBool(session), graph)

    assert (found.faults, len(found.tally.checked)) == ([], 4)


def test_a_crash_that_only_opening_causes_is_a_finding(session):
    graph = chain("NEG", "SIN", "COS", "ABS")

    class Fragile(Runner):
        def run(self, subject, steps, shown=(), **options):
            if graph.operators[1].outputs[0] in shown:
                raise RunFailed("crash", "the driver died", 0)
            return super().run(subject, steps, shown, **options)

    found = examined(Fragile(session), graph)

    assert (blamed(found), len(found.tally.checked)) == ([("crash", [])], 4)
    assert found.faults[0].message == "the driver died (with more tensors as outputs)"


def test_an_input_type_that_the_binding_refuses_is_no_finding(session):
    class WithoutInt32(Runner):
        def run(self, subject, *arguments, **options):
            if any(tensor.dtype == "int32" for tensor in subject.graph.inputs):
                raise RunFailed("fail", "no int32", 0)
            return super().run(subject, *arguments, **options)

    graph = Graph()
    graph.outputs.append(apply(graph, "NEG", graph.input("x", "int32", [2])))

    found = examined(WithoutInt32(session), graph, steps=[[np.int32([1, 2])]])

    assert (found.faults, found.invalid, found.tally.checked) == ([], None, set())


def test_a_binding_that_cannot_resize_runs_copies_of_the_model(session):
    class Rigid(Runner):
        def run(self, subject, steps, *arguments, **options):
            if subject.is_resized_by(steps):
                raise RunFailed("unsupported", "no resize", 0)
            return super().run(subject, steps, *arguments, **options)

    found = examined(Rigid(session), chain("NEG", "SIN"), steps=[[X[:1]], [X.T.copy()]])

    assert (found.faults, len(found.tally.checked)) == ([], 2)
    assert found.tally.gaps == ["the backend cannot run it: no resize"]


def test_harm_done_by_operands_that_have_no_result_is_no_finding(session):
    class Overrunning(Runner):
        def run(self, subject, steps, *arguments, **options):
            gathers = any(each.name == "GATHER" for each in subject.graph.operators)
            given = [[X + 1, np.int32([0])]] if gathers else steps
            return super().run(subject, given, *arguments, **options)

    graph = chain("SIN")
    index = graph.input("index", "int32", [1])
    graph.outputs.append(apply(graph, "GATHER", X, index, shape=[1, 5]))

    found = examined(Overrunning(session), graph, steps=[[X, np.int32([9])]])

    assert (found.faults, found.tally.checked) == ([], {(0, 0)})
    assert "out of range" in found.tally.reasons[0, 1]
