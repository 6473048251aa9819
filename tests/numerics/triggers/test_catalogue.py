from dataclasses import replace

import numpy as np
import pytest

from conformance.core.catalogue import Runtime, all_faults, control_of, fault_of_case, known_cases
from conformance.core.catalogue.controls import CONTROLS_SPEC
from conformance.core.catalogue.runtimes import MEASURED, releases_in, spans_of
from conformance.core.models import Graph, Options, Quantization, read_model
from conformance.core.paths import SPECS
from conformance.core.run_options import RunOptions
from conformance.core.spec import load_specs
from conformance.core.spec.case import walk
from conformance.numerics.evaluator import Context, evaluate_graph
from conformance.numerics.triggers.conditions import CONDITIONS
from conformance.numerics.triggers.matching import holds, matching_fault
from conformance.numerics.triggers.site import Site
from testdata.operator_cases.__main__ import generated_files

FAULTS = {fault.id: fault for fault in all_faults()}
CASES = {case.id: case for case in load_specs([SPECS / "operators"])}
NEWEST = Runtime("litert", "2.4.1", "AVX2")


# Each control goes by its case's id, with this added.
CONTROL = " control"
WITH_CONTROLS = CASES | {name + CONTROL: control_of(case) for name, case in CASES.items()}


def steps_of(case_id, verb):
    return [step for step in walk(WITH_CONTROLS[case_id].steps) if step.verb == verb]


def evaluated(case_id):
    [opening] = steps_of(case_id, "open")
    graphs = read_model(opening.action.model).graphs
    graph = graphs[0]
    written = {step.action.input: step.action.array() for step in steps_of(case_id, "write")}
    inputs = [written.get(at, np.zeros(t.shape, t.dtype)) for at, t in enumerate(graph.inputs)]
    truths = evaluate_graph(graph, inputs, Context(graphs))
    return graphs, truths, opening.action.options


def match(case_id, runtime, **changes):
    graphs, truths, options = evaluated(case_id)
    graph = graphs[0]
    values = {tensor: truth.nearest() for tensor, truth in truths.items()}
    arguments = {"values": values, "options": options, "subgraphs": graphs, **changes}
    return matching_fault(graph, graph.operators, runtime=runtime, **arguments)


def test_the_spec_and_the_docs_are_up_to_date():
    generated = dict(generated_files())
    for path, content in generated.items():
        assert path.read_bytes() == content, path
    assert set(CONTROLS_SPEC.parent.iterdir()) <= set(generated)


def test_faults_and_cases_and_conditions_all_belong_together():
    assert len(FAULTS) == len(all_faults())
    assert {case for fault in all_faults() for case in fault.cases} == set(CASES)
    named = {name for f in all_faults() for name in (f.trigger.when, f.trigger.in_micro)}
    assert named - {None} == set(CONDITIONS)


@pytest.mark.parametrize("case_id", CASES)
def test_a_case_triggers_its_own_fault(case_id):
    fault = fault_of_case(case_id)
    line, releases = next(item for item in fault.releases.items() if item[1])
    assert match(case_id, Runtime(line, max(releases), "AVX-512")) is fault


@pytest.mark.parametrize("case_id", CASES)
def test_a_control_makes_its_cases_calls_without_the_trigger(case_id):
    def calls(name):
        [opening] = steps_of(name, "open")
        options = opening.action.options
        return options, [
            len(steps_of(name, verb)) for verb in ("allocate", "invoke", "read", "info")
        ]

    assert calls(case_id + CONTROL) == calls(case_id)
    graphs, truths, _ = evaluated(case_id + CONTROL)
    values = {tensor: truth.nearest() for tensor, truth in truths.items()}
    sites = [Site(graphs[0], operator, values, graphs) for operator in graphs[0].operators]
    trigger = fault_of_case(case_id).trigger
    assert any(site.name in trigger.operators for site in sites)
    # A trigger without a condition takes in every use of its operator.
    assert trigger.when is None or not any(holds(trigger, site) for site in sites)


@pytest.mark.parametrize("case_id", WITH_CONTROLS)
def test_the_evaluator_agrees_with_a_cases_values(case_id):
    [graph, *_], truths, _ = evaluated(case_id)
    reads = steps_of(case_id, "read")[-len(graph.outputs) :]
    for tensor, read in zip(graph.outputs, reads, strict=True):
        [expected] = read.expect
        assert truths[tensor].worst(expected.array(tensor.dtype)) <= 1


def test_a_match_needs_the_kernels_the_effect_the_version_and_the_values():
    old = Runtime("litert", "2.2.0", "AVX2")
    assert match("operators/sqrt-infinity", old) is FAULTS["sqrt-infinity"]
    assert match("operators/sqrt-infinity", old, options=RunOptions()) is FAULTS["sqrt-infinity"]
    assert match("operators/sqrt-infinity", old, options=RunOptions("builtin")) is None
    assert match("operators/sqrt-infinity", old, effect="crash") is None
    assert match("operators/sqrt-infinity", old, values={}) is None
    assert match("operators/sqrt-infinity", NEWEST) is None


def test_a_fault_that_an_upgrade_cures_is_not_open():
    old = Runtime("litert", "2.1.6", "AVX2")
    assert match("operators/stride-past-filter/conv", old)
    assert not match("operators/stride-past-filter/conv", old, open_only=True)
    assert match("operators/mul-saturates", old, open_only=True)


@pytest.mark.parametrize(
    ("runtime", "cured", "still_open"),
    [
        (Runtime("litert", "2.1.6"), "certain", "certain"),
        (Runtime("litert", "2.4.1"), "absent", "certain"),
        (Runtime("litert", "9.0.0"), "absent", "possible"),
        (Runtime("library", "2.17.1"), "certain", "certain"),
        (Runtime("library", "2.19.0"), "possible", "possible"),
        (Runtime("library", None), "possible", "possible"),
    ],
)
def test_presence(runtime, cured, still_open):
    assert FAULTS["stride-past-filter"].presence(runtime) == cured
    assert FAULTS["add-fine-output"].presence(runtime) == still_open


def test_no_processor_changes_which_faults_a_runtime_may_have():
    for processor in "AVX-512", "aarch64":
        assert known_cases(replace(NEWEST, processor=processor)) == known_cases(NEWEST)
    assert FAULTS["logistic-large"].presence(NEWEST) == "possible"
    assert FAULTS["sqrt-infinity"].presence(replace(NEWEST, processor="aarch64")) == "absent"


@pytest.mark.parametrize(
    ("handshake", "line", "version"),
    [
        (("ai_edge_litert.interpreter", "2.1.0", None), "litert", "2.1.0"),
        (("ai_edge_litert.compiled_model", "2.4.1", None), "litert", "2.4.1"),
        (("tflite_runtime.interpreter", "2.14.0", "2.14.0"), "tflite-runtime", "2.14.0"),
        (("reference_binding", "0.1.0", "2.23.0-dev0"), "library", "2.23.0"),
        (("mine", "1.0.0", None), "library", None),
    ],
)
def test_a_handshake_names_its_runtime(handshake, line, version):
    assert Runtime.of(*handshake) == Runtime(line, version)


def test_spans_of_releases_are_read_as_they_are_written():
    for spans in ("all", "1.0.1", "1.0.0 to 1.1.2, 2.0.2, 2.2.0 to 2.4.1"):
        assert spans_of("litert", releases_in("litert", spans)) == spans
    assert releases_in("litert", "2.2.0 to 2.4.1") == set(MEASURED["litert"][-3:])


def fault_of(graph, data):
    values = {graph.inputs[0]: data}
    found = matching_fault(
        graph, graph.operators, runtime=NEWEST, values=values, options=RunOptions("builtin")
    )
    return found and found.id


@pytest.mark.parametrize("adjoint", [False, True])
@pytest.mark.parametrize(("terms", "fault"), [(4100, "dense-dynamic-range-long"), (1000, None)])
def test_a_long_row_of_weights_overflows_in_a_matrix_product_too(adjoint, terms, fault):
    graph, shape = Graph(), (1, 1, terms) if adjoint else (1, terms, 1)
    x = graph.input("x", "float32", [1, 1, terms])
    weights = graph.constant("w", np.full(shape, 120, "i1"), quantization=Quantization([1], [0]))
    options = Options.of("BATCH_MATMUL", adj_y=adjoint, asymmetric_quantize_inputs=True)
    graph.add("BATCH_MATMUL", [x, weights], [graph.output("y", "float32", [1, 1, 1])], options)

    assert fault_of(graph, np.ones(x.shape, "f4")) == fault


@pytest.mark.parametrize(("steps", "fault"), [(87, "rescale-past-32-bits"), (20, None)])
def test_the_gates_of_an_integer_lstm_wrap_as_other_results_do(steps, fault):
    graph, name, unit = Graph(), "UNIDIRECTIONAL_SEQUENCE_LSTM", Quantization([1 / 128], [0])
    x = graph.input("x", "int8", [1, 1, 1], quantization=Quantization([10_000], [0]))
    gates = [graph.constant(None, np.full((1, 1), 73, "i1"), quantization=unit) for _ in range(4)]
    y = graph.output("y", "int8", [1, 1, 1], quantization=unit)
    graph.add(name, [x, *gates], [y], Options.of(name))

    assert fault_of(graph, np.full(x.shape, steps, "i1")) == fault


@pytest.mark.parametrize(("steps", "fault"), [(20_000, "rescale-past-32-bits"), (2_000, None)])
def test_the_exponents_of_a_softmax_wrap_as_other_results_do(steps, fault):
    graph = Graph()
    x = graph.input("x", "int16", [1, 2], quantization=Quantization([40], [0]))
    y = graph.output("y", "int16", [1, 2], quantization=Quantization([2**-15], [0]))
    graph.add("SOFTMAX", [x], [y], Options.of("SOFTMAX", beta=1.0))

    assert fault_of(graph, np.array([[0, steps]], "i2")) == fault


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case_id", ["operators/exp-near-largest", "operators/sum-nan"])
def test_a_trigger_is_silent_on_a_signalling_nan(case_id):
    [graph, *_], _, _ = evaluated(case_id)
    [x], [operator] = graph.inputs, graph.operators
    site = Site(graph, operator, {x: np.full(x.shape, 0x7F800001, "u4").view("f4")})

    assert holds(fault_of_case(case_id).trigger, site) == (operator.name == "SUM")
