import shutil

import numpy as np
import pytest
import yaml

from conformance.core.engine.suite import Suite
from conformance.core.models import Graph, Options, Quantization, build_model
from conformance.core.paths import TESTDATA
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_spec


@pytest.fixture(scope="module")
def results():
    with Suite(Settings(backends=choose_backends(["ctypes"]))) as suite:
        yield lambda spec: {
            case.id.partition("/")[2]: session.run(case, route)
            for case in load_spec(spec)
            for session, route in suite.jobs(case)
        }


@pytest.fixture
def outcomes(results):
    return lambda spec: {part: result.outcome for part, result in results(spec).items()}


@pytest.fixture
def record(cli):
    return lambda model, *flags: cli(
        "record", TESTDATA / model, "--backend", "ctypes", "-o", "m.yaml", *flags
    )


@pytest.fixture
def spec(tmp_path):
    return tmp_path / "m.yaml"


def steps_of(spec, verb, case=0):
    steps = yaml.safe_load(spec.read_text("utf-8"))["cases"][case]["steps"]
    return [step for step in steps if isinstance(step, dict) and verb in step]


def dense(weights):
    graph = Graph()
    x, y = graph.input("x", "float32", [1, 100]), graph.output("y", "float32", [1, 100])
    inputs = [x, graph.constant("weights", weights), None]
    graph.add("FULLY_CONNECTED", inputs, [y], Options("FullyConnectedOptions"))
    return build_model(graph)


def test_a_recording_moves_with_its_model_and_sees_one_changed_weight(record, tmp_path, outcomes):
    weights = np.random.default_rng(0).random((100, 100), np.float32)
    (tmp_path / "m.tflite").write_bytes(dense(weights))
    assert record(tmp_path / "m.tflite").exit_code == 0
    moved = shutil.move(tmp_path, tmp_path.with_name("moved"))
    assert outcomes(moved / "m.yaml") == {"outputs": "pass", "metadata": "pass", "model": "pass"}
    weights[40, 0] += 0.01
    (moved / "m.tflite").write_bytes(dense(weights))
    assert outcomes(moved / "m.yaml") == {"outputs": "fail", "metadata": "pass", "model": "error"}


@pytest.mark.parametrize(
    "model",
    ["mixed", "names", "no_inputs", "add_one_scalar", "copy_complex64", "copy_bfloat16"],
)
def test_awkward_models_are_recorded(record, spec, outcomes, model):
    assert record(f"{model}.bin").exit_code == 0
    assert set(outcomes(spec).values()) == {"pass"}


def test_every_signature_is_called(record, spec, outcomes):
    assert record("signatures.bin").exit_code == 0
    assert sum(part.startswith("call/") for part in outcomes(spec)) == 4


def test_a_stateful_model_takes_several_steps(record, spec, tmp_path):
    np.save(tmp_path / "x.npy", [[1.0, 2.0]])
    record("rnn.bin", "--input", "x.npy")
    totals = [step["expect"]["values"] for step in steps_of(spec, "read")]
    assert totals == [[1, 2], [2, 4], [3, 6]]


def test_signatures_that_share_state_are_called_in_turn(record, spec):
    record("counter.bin", "--steps", "2")
    assert [step["call"]["key"] for step in steps_of(spec, "call", 1)] == ["add", "peek"] * 2


def test_each_shape_is_a_step(record, spec):
    record("batch.bin", "--shape", "4,3", "--shape", "pixels=2x3")
    assert [step["expect"]["shape"] for step in steps_of(spec, "read")] == [[4, 2], [2, 2]]


def test_an_archive_names_its_inputs(record, spec, tmp_path):
    np.savez(tmp_path / "x.npz", np.array([5.0, 6, 7, 8]), np.ones(4, ">f4"))
    record("subtract.bin", "--input", "x.npz")
    assert steps_of(spec, "read")[0]["expect"]["values"] == [4, 5, 6, 7]


def test_a_model_that_cannot_be_allocated_as_declared_is_resized_first(
    record, spec, tmp_path, outcomes
):
    graph = Graph()
    x, y = graph.input("x", "float32", [1], signature=[-1]), graph.output("y", "float32", [2, 2])
    graph.add("RESHAPE", [x, graph.constant("shape", np.array([2, 2], np.int32))], [y])
    (tmp_path / "m.tflite").write_bytes(build_model(graph))
    assert "give its shape with --shape" in record(tmp_path / "m.tflite").output
    assert record(tmp_path / "m.tflite", "--shape", "4").exit_code == 0
    assert set(outcomes(spec).values()) == {"pass"}


@pytest.mark.parametrize("flags", [[], ["--input", "x.npy"]])
@pytest.mark.parametrize("weight", [0, 1])
def test_outputs_that_ignore_the_inputs_are_warned_of(record, tmp_path, flags, weight):
    np.save(tmp_path / "x.npy", np.ones((1, 100)))
    (tmp_path / "m.tflite").write_bytes(dense(np.full((100, 100), weight, np.float32)))
    finished = record(tmp_path / "m.tflite", *flags)
    assert finished.exit_code == 0
    assert ("do not depend on the inputs" in finished.output) == (weight == 0)


@pytest.mark.parametrize("operator", ["RESHAPE", "TRANSPOSE", "GATHER", "BROADCAST_TO"])
def test_seeded_shapes_and_indices_are_ones_that_the_model_takes(record, tmp_path, operator):
    graph = Graph()
    inputs = [graph.input("x", "float32", [1, 12]), graph.input("n", "int32", [2])]
    output = graph.output("y", "float32", [])
    graph.add(operator, inputs, [output], Options.of(operator), version=1 + ("_" in operator))
    (tmp_path / "m.tflite").write_bytes(build_model(graph))
    assert record(tmp_path / "m.tflite").exit_code == 0


def test_the_seed_decides_the_inputs(record, spec):
    texts = []
    for seed in ("1", "1", "2"):
        record("add.bin", "--force", "--seed", seed)
        texts.append(spec.read_text().partition("version")[2])
    assert texts[0] == texts[1] != texts[2]
    assert len(list(spec.parent.glob("m.yaml.tensors/*"))) == 8


def test_tolerances_suit_the_output(record, spec, tmp_path):
    def tolerance(model, *flags):
        assert record(model, "--force", *flags).exit_code == 0
        return steps_of(spec, "read")[0]["expect"].get("tolerance")

    graph = Graph()
    stored = graph.input("x", "int8", [4], quantization=Quantization.per_tensor(0.5))
    graph.add("DEQUANTIZE", [stored], [graph.output("y", "float32", [4])], version=2)
    (tmp_path / "q.tflite").write_bytes(build_model(graph))
    assert tolerance(tmp_path / "q.tflite")["abs"] == 0.75
    assert tolerance("add_quantized.bin") == {"abs": 1}
    assert tolerance("add_one_int32.bin") is None
    assert tolerance("add.bin", "--atol", "0.5", "--rtol", "0") == {"abs": 0.5, "rel": 0}


@pytest.mark.parametrize(
    ("model", "flags", "cause"),
    [
        ("bad_custom_operator.bin", [], "operators that a plain runtime may lack: "),
        ("bad_flex_operator.bin", [], "may lack: Flex"),
        ("bad_text.bin", [], "is not a TFLite model"),
        ("add.bin", ["--shape", "inptu=2"], "did you mean 'input'"),
        ("add.bin", ["--shape", "-1,2"], "is not a shape"),
        ("add.bin", ["--shape", "99999,99999"], "past the limit"),
        ("add.bin", ["--input", "reals.npy"], "its shape is [4], not [1, 8, 8, 3]"),
        ("add.bin", ["--input", "objects.npy"], "cannot read objects.npy"),
        ("add.bin", ["--input", "absent.npy"], "cannot read absent.npy"),
        ("add_quantized.bin", ["--shape", "4", "--input", "large.npy"], "are not uint8"),
        ("subtract.bin", ["--input", "reals.npy"], "say which input"),
    ],
)
def test_what_cannot_be_recorded_is_named_and_leaves_nothing(record, tmp_path, model, flags, cause):
    np.save(tmp_path / "reals.npy", np.ones(4))
    np.save(tmp_path / "large.npy", np.full(4, 256))
    np.save(tmp_path / "objects.npy", np.array([{}]))
    finished = record(model, *flags)
    assert finished.exit_code == 2
    assert cause in finished.output
    assert {file.suffix for file in tmp_path.iterdir()} == {".npy"}


def test_a_file_is_replaced_only_when_asked_and_only_by_a_whole_recording(record, spec):
    record("add_one.bin")
    recorded = spec.read_text()
    assert "--force" in record("add.bin").output
    assert record("bad_custom_operator.bin", "--force").exit_code == 2
    assert "another use" in record(spec, "--force").output
    assert spec.read_text() == recorded


def masked(weights):
    graph = Graph()
    x, y = graph.input("x", "float32", [1, 4]), graph.output("y", "float32", [1, 4])
    mask = graph.constant("mask", np.array([0, 0, 0, -1e9], np.float32))
    inputs = [x, graph.constant("weights", np.float32(weights)), mask]
    graph.add("FULLY_CONNECTED", inputs, [y], Options("FullyConnectedOptions"))
    return build_model(graph)


def test_a_masked_logit_does_not_let_other_weights_pass(record, spec, tmp_path, outcomes):
    (tmp_path / "m.tflite").write_bytes(masked(np.eye(4)))
    assert record(tmp_path / "m.tflite").exit_code == 0
    assert outcomes(spec)["outputs"] == "pass"
    (tmp_path / "m.tflite").write_bytes(masked(np.eye(4) * 1.001))
    assert outcomes(spec)["outputs"] == "fail"


def test_parts_of_an_output_get_tolerances_of_their_own(record, spec, tmp_path, outcomes):
    weights = np.random.default_rng(0).random((100, 100), np.float32)
    weights[:50] *= 1e6
    (tmp_path / "m.tflite").write_bytes(dense(weights))
    assert record(tmp_path / "m.tflite").exit_code == 0
    assert "each" in steps_of(spec, "read")[0]["expect"]["tolerance"]
    assert outcomes(spec)["outputs"] == "pass"
    weights[70] *= 1.001
    (tmp_path / "m.tflite").write_bytes(dense(weights))
    assert outcomes(spec)["outputs"] == "fail"


def edit_cases(spec, change):
    document = yaml.safe_load(spec.read_text("utf-8"))
    change(document["cases"])
    spec.write_text(yaml.safe_dump(document))


def test_on_another_model_a_recording_blames_nobody(record, spec, tmp_path, results):
    (tmp_path / "m.tflite").write_bytes(masked(np.eye(4)))
    record(tmp_path / "m.tflite")
    (tmp_path / "m.tflite").write_bytes(masked(np.eye(4) * 2))
    failed = [result for result in results(spec).values() if result.failed]
    assert [(each.blame, each.fails_run) for each in failed] == [(None, True)] * 2
    assert all("m.tflite is not the model that was recorded" in each.message for each in failed)
    # The first release wrote no digest.
    edit_cases(spec, list.pop)
    outputs = results(spec)["outputs"]
    assert (outputs.outcome, outputs.blame, outputs.fails_run) == ("fail", None, True)


def test_on_the_recorded_model_other_values_are_the_runtimes(record, spec, results):
    def shift(cases):
        cases[0]["steps"][4]["expect"]["values"][0] += 1

    record("add_one.bin")
    edit_cases(spec, shift)
    assert results(spec)["outputs"].blame == "runtime"
