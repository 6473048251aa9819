from pathlib import Path

import numpy as np
import pytest

from conformance.core.errors import ConformanceError
from conformance.core.models import Graph, Quantization, Signature, build_model
from conformance.core.paths import TESTDATA
from conformance.numerics.comparing.criteria import Criteria
from conformance.numerics.comparing.expected import Expected
from conformance.numerics.samples import SampleRequest, Samples
from tests.numerics.audit.graphs import apply, chain

X = np.linspace(-2, 2, 15).reshape(3, 5)


@pytest.fixture
def expect(cli):
    def run(model, inputs, expected, *flags):
        Path("m.tflite").write_bytes(model)
        np.save("x.npy", inputs)
        np.save("y.npy", expected)
        files = "--input", "x.npy", "--expect", "y.npy", "--json", "report.json"
        done = cli("audit", "m.tflite", "--backend=litert", *files, *flags)
        done.expected = done.report["audits"][0]["expected"]
        return done

    return run


@pytest.mark.parametrize(
    ("error", "flags", "status", "whose"),
    [(0, (), 0, None), (0.1, (), 1, "conversion or inputs"), (0.1, ("--top-k=1",), 0, None)],
)
def test_a_stack_of_outputs_is_held_to_the_criteria(expect, error, flags, status, whose):
    original = np.tanh(X)
    original[2, 0] -= error

    done = expect(build_model(chain("TANH", shape=(1, 5))), X, original, *flags)

    assert (done.exit_code, done.expected["whose"]) == (status, whose)
    assert done.expected["outputs"][0]["samples"] == 3
    assert done.output.startswith("UNLIKE THE ORIGINAL" if status else "RIGHT")
    assert "faithful" not in done.output


@pytest.mark.parametrize(("original", "status"), [([0.52, -1.0], 0), ([0.52, -20.0], 1)])
def test_a_quantized_output_is_compared_in_real_numbers(expect, original, status):
    graph = Graph()
    x = graph.input("x", "int8", [2], quantization=Quantization.per_tensor(0.1, -118))
    graph.outputs.append(apply(graph, "RESHAPE", x, np.int32([2])))

    assert expect(build_model(graph), [0.5, -1.0], original).exit_code == status


@pytest.mark.parametrize(("error", "whose"), [(0, "runtime"), (100, "both")])
def test_a_remedy_tells_whether_the_difference_is_the_runtimes_alone(
    expect, monkeypatch, tmp_path, error, whose
):
    monkeypatch.setenv("TFLITE_CONFORMANCE_CACHE", str(tmp_path / "empty"))
    model, x = (
        (TESTDATA / "op_transpose_then_square.bin").read_bytes(),
        np.array([[1.0, 2], [3, 5]]),
    )

    done = expect(model, x[..., None], x @ x + error, "--remedies=installed")

    assert (done.exit_code, done.expected["whose"]) == (1, whose)


@pytest.mark.parametrize(
    ("original", "cause"),
    [(X[:2], "fewer results"), (X[[0, 1, 2, 2]], "more results"), (X.T, "its shape")],
)
def test_outputs_that_cannot_be_of_these_samples_are_an_error(expect, original, cause):
    done = expect(build_model(chain("TANH", shape=(1, 5))), X, original)
    assert (done.exit_code, cause in done.stderr) == (2, True)


def test_a_name_that_signatures_share_means_the_one_that_was_given_inputs(cli):
    graphs = chain("NEG", shape=(1, 2)), chain("ABS", shape=(1, 5))
    for key, graph in zip(("prefill", "decode"), graphs, strict=True):
        graph.signature = Signature(key, {"x": graph.inputs[0]}, {"y": graph.outputs[0]})
    (model := Path("m.tflite")).write_bytes(build_model(*graphs))
    np.savez("x.npz", x=X)
    np.savez("y.npz", y=abs(X))

    done = cli("audit", model, "--backend=litert", "--input", "x.npz", "--expect", "y.npz")

    assert (done.exit_code, "decode:y: within the tolerance in 3" in done.output) == (0, True)
    given = Samples(model, SampleRequest(((None, Path("x.npz")),)))
    for samples, name, cause in ((Samples(model), "y", "with --input"), (given, "z", "'z'")):
        with pytest.raises(ConformanceError, match=cause):
            Expected(model, samples, [(name, Path("y.npz"))], Criteria())
