"""The drop-in module, held against Google's wheel where that is installed."""

import json

import numpy as np
import pytest

from conformance.core.models import Quantization
from reference_binding.tflite_runtime import interpreter as drop_in
from tests.reference_binding import models
from tests.reference_binding.child import run_module
from tests.reference_binding.models import floats

OWN_MODELS = {
    "affine": models.affine(),
    "two inputs": models.sum_and_difference(),
    "strings": models.reverse_strings(),
    "state": models.running_total(),
    "per-channel": models.identity("int8", [2], quantization=Quantization((1, 2), (3, 3))),
}


@pytest.fixture
def wheel():
    return pytest.importorskip("ai_edge_litert.interpreter")


def plain(value):
    """Nested values in a form that compares types, shapes and contents."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype, value.shape, value.ravel().tolist()
    return value


def computed(array):
    """Two builds of a float kernel may differ in the last place."""
    dtype, shape, values = plain(array)
    return dtype, shape, pytest.approx(values, rel=1e-6) if dtype.kind == "f" else values


def described(details):
    details["quantization_parameters"].pop("block_size", None)
    return plain(details)


def sample(details):
    count = int(np.prod(details["shape"]))
    if details["dtype"] is np.bytes_:
        values = np.array([b"text\0" * (at + 1) for at in range(count)], object)
    else:
        values = ((np.arange(count) + details["index"]) % 5 + 2).astype(details["dtype"])
    return values.reshape(details["shape"])


def signature_details(runner):
    sides = runner.get_input_details(), runner.get_output_details()
    return [{name: described(details) for name, details in side.items()} for side in sides]


def observe(module, content, result):
    """Everything that a user of `module` sees of a model, with values passed through `result`."""
    interpreter = module.Interpreter(model_content=content)
    # Later, the wheel also lists scratch tensors, and a string write erases the shape signature.
    seen = {"tensors": [described(details) for details in interpreter.get_tensor_details()]}
    seen["signatures"] = interpreter.get_signature_list()
    try:
        interpreter.allocate_tensors()
    except RuntimeError:
        return seen | {"refused": "allocate_tensors"}
    inputs, outputs = interpreter.get_input_details(), interpreter.get_output_details()
    seen["ends"] = [described(details) for details in inputs + outputs]
    for key in seen["signatures"]:
        seen[key, "ends"] = signature_details(interpreter.get_signature_runner(key))
    for details in inputs:
        interpreter.set_tensor(details["index"], sample(details))
    interpreter.invoke()
    for index in (details["index"] for details in outputs):
        try:
            seen[index] = result(interpreter.get_tensor(index))
        except ValueError:
            seen[index] = "refused"
    for key in seen["signatures"]:
        runner = interpreter.get_signature_runner(key)
        values = {name: sample(details) for name, details in runner.get_input_details().items()}
        seen[key] = {name: result(value) for name, value in runner(**values).items()}
    return seen


@pytest.mark.parametrize("name", OWN_MODELS)
def test_own_models_match_the_wheel(wheel, name):
    assert observe(drop_in, OWN_MODELS[name], plain) == observe(wheel, OWN_MODELS[name], plain)


def test_upstream_models_match_the_wheel(wheel, shared):
    paths = sorted((shared / "models").rglob("*.bin"))
    assert paths
    for path in paths:
        content = path.read_bytes()
        assert observe(drop_in, content, plain) == observe(wheel, content, computed), path.name


def test_sparsity_matches_the_wheel(wheel):
    ours, theirs = (
        module.Interpreter(model_content=models.sparse()).get_tensor_details()[0]
        for module in (drop_in, wheel)
    )
    assert ours["sparsity_parameters"]
    assert described(ours) == described(theirs)


def test_the_usual_loop(tmp_path):
    path = tmp_path / "model.tflite"
    path.write_bytes(models.affine())
    interpreter = drop_in.Interpreter(model_path=str(path), num_threads=2)
    interpreter.resize_tensor_input(0, [3], strict=True)
    interpreter.allocate_tensors()
    x, y = interpreter.tensor(0), interpreter.tensor(4)
    for value in range(3):
        x().fill(value)
        interpreter.invoke()
        assert y().tolist() == [2 * value + 1] * 3
    assert not y().flags.writeable


def allocated(content, **options):
    interpreter = drop_in.Interpreter(model_content=content, **options)
    interpreter.allocate_tensors()
    return interpreter


@pytest.mark.parametrize(
    ("content", "output", "expected"),
    [(models.affine(), 4, [1, 1]), (models.reverse_strings(), 2, [b"", b""])],
)
def test_a_warm_up_runs_on_zeros(content, output, expected):
    interpreter = allocated(content)
    interpreter.invoke()
    assert interpreter.get_tensor(output).tolist() == expected


@pytest.mark.parametrize("preserve", [False, True])
def test_an_intermediate_can_be_read(preserve):
    interpreter = allocated(models.affine(), experimental_preserve_all_tensors=preserve)
    runner = interpreter.get_signature_runner("double")
    interpreter.resize_tensor_input(0, [3])
    interpreter.allocate_tensors()
    for value in (1, 5):
        interpreter.set_tensor(0, floats(value, 2, 3))
        interpreter.invoke()
        assert interpreter.get_tensor(3).tolist() == [2 * value, 4, 6]
        assert interpreter.get_tensor(4).tolist() == [2 * value + 1, 5, 7]
    assert [details["index"] for details in interpreter.get_output_details()] == [4]
    assert runner(value=floats(7))["result"].tolist() == [15]
    assert interpreter.tensor(3)().tolist() == [14]


def test_an_intermediate_is_never_that_of_another_input():
    interpreter = allocated(models.affine())
    interpreter.invoke()
    interpreter.set_tensor(0, floats(1, 2))
    with pytest.raises(ValueError, match="an input may have changed"):
        interpreter.get_tensor(3)


def test_an_intermediate_of_a_model_with_state():
    early, late = (allocated(models.negated_running_total()) for _ in range(2))
    for total in (1, 2, 3):
        for interpreter in (early, late):
            interpreter.set_tensor(0, np.ones((1, 1), np.float32))
            interpreter.invoke()
        assert early.get_tensor(4).item() == total
    with pytest.raises(ValueError, match="state has changed"):
        late.get_tensor(4)


@pytest.mark.parametrize("resized", [0, 1])
def test_written_inputs_outlast_a_resize_as_in_the_wheel(wheel, resized):
    for module in (drop_in, wheel):
        interpreter = module.Interpreter(model_content=models.sum_and_difference())
        interpreter.allocate_tensors()
        interpreter.set_tensor(0, floats(5, 7))
        interpreter.set_tensor(1, floats(1, 2))
        interpreter.resize_tensor_input(resized, [1])
        interpreter.allocate_tensors()
        interpreter.invoke()
        assert interpreter.get_tensor(2).tolist() == [[6, 7], [6, 8]][resized]


def test_reading_an_intermediate_leaves_other_signatures_their_state():
    interpreter = allocated(models.affine_beside_state())
    count, total = map(interpreter.get_signature_runner, ("count", "total"))
    for step in (1, 2, 3):
        assert count(x=floats(1))["y"].item() == -100 - step
        assert total(x=np.ones((1, 1), np.float32))["y"].item() == step
        interpreter.set_tensor(0, floats(step, 0))
        interpreter.invoke()
        assert interpreter.get_tensor(3).tolist() == [2 * step, 0]


def test_a_reset_clears_every_signature_even_before_it_has_run():
    interpreter = allocated(models.affine_beside_state())
    for _ in range(2):
        interpreter.reset_all_variables()
        total = interpreter.get_signature_runner("total")
        assert [total(x=np.ones((1, 1), np.float32))["y"].item() for _ in range(2)] == [1, 2]


def test_an_intermediate_is_refused_if_a_view_may_have_changed_its_input():
    interpreter = allocated(models.affine())
    interpreter.invoke()
    view = interpreter.tensor(0)()
    interpreter.invoke()
    view[:] = 9
    del view
    with pytest.raises(ValueError, match="an input may have changed"):
        interpreter.get_tensor(3)
    assert interpreter.get_tensor(4).tolist() == [1, 1]


def test_random_numbers_are_never_drawn_again_for_an_intermediate():
    plainly = allocated(models.negated_noise())
    keeping = allocated(models.negated_noise(), experimental_preserve_all_tensors=True)
    for interpreter in (plainly, keeping):
        interpreter.set_tensor(0, np.array([3], np.int32))
        interpreter.invoke()
    with pytest.raises(ValueError, match="draws random numbers"):
        plainly.get_tensor(1)
    assert keeping.get_tensor(1).tolist() == (-keeping.get_tensor(2)).tolist()


def test_unpacked_weights_are_read_although_xnnpack_folds_them():
    interpreter = allocated(models.half_weights())
    interpreter.invoke()
    assert interpreter.get_tensor(1).tolist() == [3, -4]
    assert interpreter.get_tensor(4).tolist() == [6, -8]


@pytest.mark.parametrize("steps", [1_000, pytest.param(60_000, marks=pytest.mark.deep)])
def test_any_sequence_of_calls_gives_the_wheels_values_or_a_refusal(wheel, steps):
    tally = json.loads(run_module("wheel_machine", str(steps), timeout=1800))
    for call in ("resize", "write", "invoke", "call", "reset", "input", "output", "variable"):
        assert tally[f"{call} accepted"] > 0
    assert min(tally["intermediate accepted"], tally["intermediate refused"]) > 0


@pytest.mark.filterwarnings("ignore:.*experimental_preserve_all_tensors")
def test_operators_and_preserved_tensors_match_the_wheel(wheel):
    seen = []
    for module in (drop_in, wheel):
        interpreter = module.Interpreter(
            model_content=models.affine(), experimental_preserve_all_tensors=True
        )
        interpreter.allocate_tensors()
        interpreter.set_tensor(0, floats(3, 4))
        interpreter.invoke()
        keys = ("index", "op_name", "inputs", "outputs")
        listed = [each for each in interpreter._get_ops_details() if each["op_name"] != "DELEGATE"]
        operators = [[each[key] for key in keys] for each in listed]
        seen.append(plain([operators, [interpreter.get_tensor(index) for index in range(5)]]))
    assert seen[0] == seen[1]


def test_errors_have_the_wheels_types():
    content = models.affine()
    interpreter = drop_in.Interpreter(model_content=content)
    for call in (
        drop_in.Interpreter,
        lambda: drop_in.Interpreter("model.tflite", content),
        lambda: drop_in.Interpreter(model_content=content, num_threads=0),
        lambda: drop_in.Interpreter(
            model_content=content, experimental_op_resolver_type=drop_in.OpResolverType.BUILTIN_REF
        ),
        lambda: interpreter.set_tensor(0, floats(1, 2)),
        lambda: interpreter.set_tensor(0, np.ones(2, np.int32)),
        lambda: interpreter.get_tensor(99),
        lambda: interpreter.get_signature_runner("absent"),
        interpreter.get_signature_runner,
        interpreter.tensor(4),
    ):
        with pytest.raises(ValueError, match=r"\w"):
            call()
    for call in (
        interpreter.invoke,
        lambda: interpreter.resize_tensor_input(99, [1]),
        lambda: interpreter.resize_tensor_input(0, [1, 1], strict=True),
    ):
        with pytest.raises(RuntimeError, match=r"\w"):
            call()
