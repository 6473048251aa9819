"""The drop-in module, held against Google's wheel where that is installed."""

import numpy as np
import pytest

from conformance.models import Quantization
from reference_binding import tflite_runtime as drop_in
from tests.binding import models
from tests.binding.models import floats

OWN_MODELS = {
    "affine": models.affine(),
    "two inputs": models.sum_and_difference(),
    "strings": models.reverse_strings(),
    "sparse": models.sparse(),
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
        return value.dtype, value.shape, value.tolist()
    return value


def described(details):
    details["quantization_parameters"].pop("block_size", None)
    return plain(details)


def sample(details):
    count = int(np.prod(details["shape"]))
    if details["dtype"] is np.bytes_:
        values = np.array([b"text\0" * at for at in range(count)], object)
    else:
        values = ((np.arange(count) + details["index"]) % 5 + 2).astype(details["dtype"])
    return values.reshape(details["shape"])


def observe(module, content):
    """Everything that a user of `module` sees of a model, up to the first refusal."""
    interpreter = module.Interpreter(model_content=content)
    # The wheel also lists the scratch tensors that kernels add later.
    tensors = [described(details) for details in interpreter.get_tensor_details()]
    seen = {"tensors": tensors, "signatures": interpreter.get_signature_list()}
    try:
        interpreter.allocate_tensors()
    except RuntimeError:
        return seen | {"refused": "allocate_tensors"}
    for details in interpreter.get_input_details():
        interpreter.set_tensor(details["index"], sample(details))
    interpreter.invoke()
    inputs, outputs = interpreter.get_input_details(), interpreter.get_output_details()
    seen["values"] = [plain(interpreter.get_tensor(details["index"])) for details in outputs]
    seen["ends"] = [described(details) for details in inputs + outputs]
    for key in seen["signatures"]:
        runner = interpreter.get_signature_runner(key)
        inputs = runner.get_input_details()
        seen[f"{key} values"] = plain(runner(**{name: sample(inputs[name]) for name in inputs}))
        for side, ends in (("inputs", inputs), ("outputs", runner.get_output_details())):
            seen[f"{key} {side}"] = {name: described(details) for name, details in ends.items()}
    return seen


@pytest.mark.parametrize("name", OWN_MODELS)
def test_own_models_match_the_wheel(wheel, name):
    assert observe(drop_in, OWN_MODELS[name]) == observe(wheel, OWN_MODELS[name])


def test_upstream_models_match_the_wheel(wheel, shared):
    paths = sorted((shared / "models").rglob("*.bin"))
    assert paths
    for path in paths:
        content = path.read_bytes()
        assert observe(drop_in, content) == observe(wheel, content), path.name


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


def test_errors_have_the_wheels_types():
    content = models.affine()
    interpreter = drop_in.Interpreter(model_content=content)
    for call in (
        drop_in.Interpreter,
        lambda: drop_in.Interpreter("model.tflite", content),
        lambda: drop_in.Interpreter(model_content=content, num_threads=0),
        lambda: drop_in.Interpreter(model_content=content, experimental_preserve_all_tensors=True),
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
