"""Models that were built apart from the suite, with values that were confirmed on bare wheels."""

import numpy as np
import pytest

from conformance.core.models import read_model
from conformance.core.run_options import RunOptions
from conformance.numerics.audit import audit_model
from conformance.numerics.evaluator import evaluate_graph
from conformance.numerics.samples import SampleRequest, Samples


@pytest.fixture
def audit_case(shared, session_of):
    def run(name, backend="litert", **options):
        path = shared / "audit-cases" / name / "model.tflite"
        files = {x.name: path.with_name(f"{x.name}.npy") for x in read_model(path).graphs[0].inputs}
        inputs = tuple(item for item in files.items() if item[1].exists())
        samples = Samples(path, SampleRequest(inputs=inputs))
        return audit_model(session_of(backend), path, samples, options=RunOptions(**options))

    return run


def faults(result):
    return [(each.operators, each.known and each.known.id) for each in result.findings]


@pytest.mark.parametrize(
    ("name", "output", "within"),
    [
        ("blockwise-wrong-values", 0, 0.3),
        ("detection-drops-class", 2, 1e-3),
        ("average-pool-nan", 0, 0),
        ("arg-min-nan", 0, 0),
    ],
)
def test_the_evaluator_gives_the_confirmed_values(shared, name, output, within):
    folder = shared / "audit-cases" / name
    (graph,) = read_model(folder / "model.tflite").graphs

    truths = evaluate_graph(graph, [np.load(folder / f"{x.name}.npy") for x in graph.inputs])

    expected = np.load(folder / "expected.npy").ravel()
    np.testing.assert_allclose(truths[graph.outputs[output]].value.ravel(), expected, atol=within)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("blockwise-wrong-values", {}),
        ("blockwise-wrong-values", {"kernels": "builtin"}),
        ("detection-drops-class", {"threads": 1}),
        ("average-pool-nan", {"kernels": "builtin"}),
        ("newer-option-field", {}),
    ],
)
def test_a_right_run_is_right(audit_case, name, options):
    assert audit_case(name, **options).verdict == "right"


@pytest.mark.parametrize(
    ("name", "operator", "options"),
    [
        ("detection-drops-class", "TFLite_Detection_PostProcess", {"threads": 2}),
        ("average-pool-nan", "AVERAGE_POOL_2D", {}),
        ("arg-min-nan", "ARG_MIN", {}),
    ],
)
def test_a_fault_is_found_and_named(audit_case, name, operator, options):
    assert faults(audit_case(name, **options)) == [([operator], name)]


@pytest.mark.index
@pytest.mark.parametrize(
    ("backend", "kernels", "fault"),
    [
        ("litert==2.2.0", "reference", "blockwise-wrong-values"),
        ("litert==1.4.0", "xnnpack", "blockwise-delegate"),
    ],
)
def test_older_releases_misread_blocks(audit_case, backend, kernels, fault):
    result = audit_case("blockwise-wrong-values", backend, kernels=kernels)

    assert faults(result) == [(["FULLY_CONNECTED"], fault)]


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("decoder-int4-blockwise", "delegate-zero-scale"),
        ("llama-mixed-fp16", None),
        pytest.param("decoder-int4-hadamard", "delegate-zero-scale", marks=pytest.mark.deep),
        pytest.param("llama-int8-composites", None, marks=pytest.mark.deep),
    ],
)
def test_every_operator_of_a_language_model_is_checked(shared, session, name, fault):
    path = shared / "language-models" / f"{name}.tflite"

    result = audit_model(session, path, Samples(path, SampleRequest(steps=1)))

    assert result.checked == result.operators
    assert faults(result) == ([(["FULLY_CONNECTED"], fault)] if fault else [])
