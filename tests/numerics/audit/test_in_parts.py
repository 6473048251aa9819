import numpy as np
import pytest

from conformance.core.models import Graph, Options, Signature, build_model, read_model
from conformance.numerics.audit import division, slices
from conformance.numerics.audit import runner as runner_module
from conformance.numerics.audit.runner import Runner
from conformance.numerics.audit.subject import Subject
from conformance.numerics.evaluator import evaluate
from tests.numerics.audit.examining import Altered, X, blamed, examined
from tests.numerics.audit.graphs import apply, chain, running_sum

NAMES = ("TANH", "ABS", "SQRT", "NEG", "EXP", "SIN") * 2
RANDOM = np.random.default_rng(0)


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(division, "PART_BYTES", 3 * X.nbytes)


def is_whole(subject):
    return len(subject.graph.operators) >= len(NAMES)


def test_no_run_shows_more_than_a_part_and_every_operator_is_checked(session):
    graph, most = chain(*NAMES), []
    graph.outputs.append(apply(graph, "ADD", graph.outputs[0], graph.tensors[2]))

    def count(operator, array, subject, shown, step):
        most.append(len(shown) + len(subject.graph.outputs))
        return array

    found = examined(Altered(session, count), graph, steps=[[X], [-X]])

    assert (found.faults, found.tally.gaps, len(found.tally.checked)) == ([], [], len(NAMES) + 1)
    assert max(most) <= 4


@pytest.mark.parametrize("name", ["TANH", "SQRT", "SIN"])
def test_a_fault_in_any_part_is_found(session, name):
    runner = Altered(session, lambda op, array, *_: array + np.float32(0.01 * (op.name == name)))

    (fault,) = examined(runner, chain(*NAMES)).faults

    assert fault.operators == [name]
    assert {at for _, at in (*fault.places, *fault.elsewhere)} >= {
        at for at, each in enumerate(NAMES) if each == name
    }


def in_the_whole(change):
    return lambda op, array, subject, *_: (
        change(array) if is_whole(subject) and op is subject.graph.operators[-1] else array
    )


def test_a_fault_that_only_the_whole_graph_has_is_found_and_saved_whole(session):
    (fault,) = examined(Altered(session, in_the_whole(lambda y: y + 1)), chain(*NAMES)).faults

    assert (fault.kind, fault.operators) == ("wrong values", ["SIN"])
    assert is_whole(fault.subject)


def test_a_rounding_that_only_the_whole_graph_has_is_no_fault(session):
    found = examined(Altered(session, in_the_whole(lambda y: np.nextafter(y, 2))), chain(*NAMES))

    assert (found.faults, found.tally.gaps, len(found.tally.checked)) == ([], [], len(NAMES))


def test_a_difference_that_any_opening_hides_leaves_the_graph_unchecked(session):
    def alter(op, array, subject, shown, step):
        return array + 1 if is_whole(subject) and not shown else array

    assert examined(Altered(session, alter), chain(*NAMES)).tally.gaps


def test_the_parts_around_an_operator_that_cannot_run_are_checked(session):
    found = examined(Runner(session), chain(*NAMES[:5], "Lacked", *NAMES[:6]))

    assert (blamed(found), len(found.tally.checked)) == ([], 11)
    assert list(found.tally.gap_operators.values()) == [{"Lacked"}]


def test_state_and_weights_that_are_worked_out_stay_within_their_parts(session):
    main, start = running_sum()
    weights = apply(main, "DEQUANTIZE", np.float16([1, 2, 3]), dtype="float32")
    for _ in range(12):
        main.outputs[0] = apply(main, "TANH", apply(main, "MUL", main.outputs[0], weights))
    steps = [[X[0, :3]], [X[1, :3]]]
    assert division.Division(Subject.of([main, start]), steps).is_needed

    found = examined(Runner(session), main, start, steps=steps)

    assert (found.faults, found.tally.gaps) == ([], [])
    assert len(found.tally.checked) == len(found.model.places)


def layers_with_state(*names):
    """Each adds what its variable holds, and stores the result. All handles come first."""
    main, start = Graph(), Graph()
    main.add("CALL_ONCE", [], [], Options.of("CALL_ONCE", init_subgraph_index=1))

    def handle(graph, name):
        made = graph.tensor(None, "resource", ())
        graph.add("VAR_HANDLE", [], [made], Options.of("VAR_HANDLE", shared_name=name))
        return made

    for name in sorted(set(names)):
        start.add("ASSIGN_VARIABLE", [handle(start, name), start.constant(None, X + ord(name))], [])
    x = main.input("x", "float32", X.shape)
    for variable in [handle(main, name) for name in names]:
        held = main.tensor(None, "float32", X.shape)
        main.add("READ_VARIABLE", [variable], [held])
        x = apply(main, "SIN", apply(main, "ADD", x, held))
        main.add("ASSIGN_VARIABLE", [variable, x], [])
    main.outputs.append(apply(main, "NEG", x))
    return main, start


@pytest.mark.parametrize(("names", "layers_at_once"), [("abcdef", 1), ("abacde", 3)])
def test_only_the_uses_of_one_variable_stay_together(session, names, layers_at_once):
    most = []

    def count(operator, array, subject, shown, step):
        most.append(len(shown) + len(subject.graph.outputs))
        return array

    found = examined(Altered(session, count), *layers_with_state(*names), steps=[[X], [-X], [X]])

    assert (found.faults, found.tally.gaps) == ([], [])
    assert len(found.tally.checked) == len(found.model.places)
    assert max(most) == 3 * layers_at_once


@pytest.mark.parametrize("wrong", [None, "RESHAPE", "EXP"])
def test_huge_tensors_are_read_through_views_and_a_reshaped_twin_is_held_once(
    session, monkeypatch, wrong
):
    monkeypatch.setattr(runner_module, "_HUGE_ELEMENTS", X.size - 1)
    graph = chain("EXP")
    flat = apply(graph, "RESHAPE", graph.outputs.pop(), np.int32([X.size]), shape=[X.size])
    graph.outputs.append(apply(graph, "NEG", flat))
    subject = Subject.of([graph])
    with Runner(session) as runner:
        (seen,) = runner.run(subject, [[X]], shown := subject.wiring.openable())

    found = examined(Altered(session, lambda op, y, *_: y + (op.name == wrong)), graph)

    assert np.shares_memory(*(seen.arrays[tensor] for tensor in shown))
    assert [fault.operators for fault in found.faults][:1] == ([[wrong]] if wrong else [])


def test_a_large_signature_runs_as_a_patch_of_the_file(audit, session):
    graphs = chain("NEG"), chain(*NAMES)
    for key, graph in zip("ab", graphs, strict=True):
        graph.signature = Signature(key, {"x": graph.inputs[0]}, {"y": graph.outputs[0]})
    model = Subject.of_model(read_model(build_model(*graphs)))

    patched = read_model(model.in_file(model.subgraph(1)).content).graphs[0]

    assert (tuple(each.name for each in patched.operators), patched.signature) == (NAMES, None)
    assert audit(*graphs, steps=1).verdict == "right"


def windows(padding, stride, **more):
    return {"padding": padding, "stride_h": stride, "stride_w": 1, **more}


@pytest.mark.parametrize(
    ("name", "operands", "options"),
    [
        ("SOFTMAX", [(3, 7, 11)], {"beta": 1.0}),
        ("FULLY_CONNECTED", [(3, 7, 11), (5, 11), (5,)], {}),
        ("FULLY_CONNECTED", [(3, 7, 11), (5, 11), (5,)], {"keep_num_dims": True}),
        ("BATCH_MATMUL", [(2, 1, 11, 7), (3, 11, 5)], {"adj_x": True}),
        ("BATCH_MATMUL", [(3, 7, 11), (5, 11)], {"adj_y": True}),
        ("MEAN", [(3, 7, 11), np.int32([-1])], {}),
        ("CONV_2D", [(2, 77, 4, 2), (3, 4, 3, 2), (3,)], windows("SAME", 3)),
        ("CONV_2D", [(1, 98, 4, 2), (3, 3, 3, 2), (3,)], windows("VALID", 2, dilation_h_factor=2)),
        ("MAX_POOL_2D", [(1, 70, 4, 2)], windows("SAME", 2, filter_height=3, filter_width=1)),
    ],
)
def test_slices_judge_every_element_as_the_whole_would(monkeypatch, name, operands, options):
    monkeypatch.setattr(slices, "SLICE_ELEMENTS", 40)
    monkeypatch.setattr(slices, "_COARSE_ELEMENTS", 40)
    graph = Graph()
    arrays = [RANDOM.normal(size=x).astype("f4") if isinstance(x, tuple) else x for x in operands]
    inputs, y = [graph.constant(None, x) for x in arrays], graph.output("y", "float32", [])
    operator = graph.add(name, inputs, [y], Options.of(name, **options))
    right = evaluate(operator, arrays)[0].nearest()

    assert slices.right_in_slices(operator, {}, {y: right})
    for at in np.linspace(0, right.size - 1, 12, dtype=int):
        wrong = right.copy()
        wrong.flat[at] += 0.01
        assert not slices.right_in_slices(operator, {}, {y: wrong})


def test_a_fault_that_hides_at_every_near_border_is_found_in_a_longer_part(
    audit, monkeypatch, shared
):
    monkeypatch.setattr(division, "PART_BYTES", 16)
    content = (shared / "audit-cases/reshape-shared-buffer/model.tflite").read_bytes()

    result = audit(*read_model(content).graphs, content=content, kernels="builtin", steps=1)

    assert [finding.kind for finding in result.findings] == ["wrong values"]
