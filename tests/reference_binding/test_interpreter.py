import pickle

import numpy as np
import pytest

from conformance.core.models import Graph, build_model
from reference_binding import Interpreter, StateError, Status, StatusError, TFLiteError
from tests.reference_binding import models
from tests.reference_binding.models import floats


def test_each_missing_step_is_named():
    interpreter = Interpreter(models.affine())
    (x,), (y,) = interpreter.inputs, interpreter.outputs
    for call in (interpreter.invoke, interpreter.reset_variables, y.read, lambda: x.write([1, 2])):
        with pytest.raises(StateError, match=r"allocate\(\)"):
            call()
    interpreter.allocate()
    for call in (interpreter.invoke, x.read):
        with pytest.raises(StateError, match=r"'x'.*not been written"):
            call()
    x.write([1, 2])
    with pytest.raises(StateError, match=r"'y'.*invoke\(\)"):
        y.read()
    interpreter.invoke()
    assert y.read().tolist() == [3, 5]


def test_the_same_shape_and_a_second_allocate_change_nothing(affine):
    affine.run([1, 2])
    affine.resize_input("x", np.array([2]))
    affine.allocate()
    assert affine.outputs["y"].read().tolist() == [3, 5]
    affine.invoke()


def test_a_failure_in_a_repeated_invoke_withdraws_the_outputs():
    interpreter = Interpreter(models.lookup(floats(10, 20)))
    for _ in range(3):
        interpreter.run([0, 1])
    interpreter.inputs[0].write([0, 2])
    with pytest.raises(StatusError, match="GATHER") as raised:
        interpreter.invoke()
    assert raised.value.status == Status.ERROR
    with pytest.raises(StateError):
        interpreter.outputs[0].read()


def test_strict_resize(affine):
    affine.resize_input(0, [5], strict=True)
    assert (affine.inputs[0].shape, affine.inputs[0].shape_signature) == ((5,), (-1,))
    with pytest.raises(ValueError, match=r"expected \[-1\], got \[5, 1\]"):
        affine.resize_input(0, [5, 1], strict=True)
    with pytest.raises(ValueError, match=r"expected \[2\], got \[3\]"):
        Interpreter(models.sum_and_difference()).resize_input(0, [3], strict=True)


def test_look_up_errors_are_the_ones_python_users_catch(affine):
    with pytest.raises(IndexError, match="input index 1"):
        affine.inputs[1]
    with pytest.raises(IndexError, match="tensor index -1"):
        affine.tensor(-1)
    with pytest.raises(KeyError, match=r"'z'.*\['y'\]"):
        affine.outputs["z"]
    with pytest.raises(TypeError):
        affine.inputs[0.0]


def test_a_name_that_two_inputs_share_is_refused():
    graph = Graph()
    inputs = [graph.input(None, "float32", [1]) for _ in range(2)]
    graph.add("ADD", inputs, [graph.output(None, "float32", [1])])
    interpreter = Interpreter(build_model(graph))
    assert [tensor.name for tensor in interpreter.inputs[:]] == ["", ""]
    with pytest.raises(ValueError, match="several inputs"):
        interpreter.inputs[""]


def test_run_fills_the_buffers_that_it_is_given():
    interpreter = Interpreter(models.sum_and_difference())
    mine = floats(9, 9, 9)
    total, difference = interpreter.run([5, 7], floats(1, 2).tobytes(), outputs=[mine, None])
    assert total is mine
    assert (mine.tolist(), difference.tolist()) == ([6, 9, 9], [4, 5])
    with pytest.raises(ValueError, match="outputs: expected 2, got 1"):
        interpreter.run([1], [1], outputs=[mine])
    with pytest.raises(ValueError, match="inputs: expected 2, got 1"):
        interpreter.run([1])


def test_a_failed_run_undoes_its_resize():
    interpreter = Interpreter(models.sum_and_difference())
    interpreter.allocate()
    with pytest.raises(StatusError):
        interpreter.run([1, 2, 3], [1, 2, 3, 4])
    for tensor in interpreter.inputs:
        tensor.write([1, 2])
    interpreter.invoke()
    assert interpreter.outputs["sum"].read().tolist() == [2, 4]


def test_variables_can_be_read_set_and_reset():
    interpreter = Interpreter(models.running_total())
    assert [interpreter.run([[2]])[0].item() for _ in range(3)] == [2, 4, 6]
    state = interpreter.tensor(1)
    assert state.read().item() == 6
    state.write([[10]])
    assert interpreter.run([[2]])[0].item() == 12
    interpreter.reset_variables()
    assert interpreter.run([[2]])[0].item() == 2


def test_signatures(affine):
    assert list(affine.signatures) == ["double", "triple"]
    assert affine.signatures.get("absent") is None
    triple = affine.signatures["triple"]
    assert (triple.input_names, triple.output_names) == (("value",), ("result",))
    assert (triple.inputs["value"].subgraph, triple.outputs["result"].index) == (1, 4)
    assert triple(value=[1, 2, 3])["result"].tolist() == [4, 7, 10]
    with pytest.raises(KeyError, match="valeu"):
        triple(valeu=[1])
    with pytest.raises(ValueError, match=r"missing.*value"):
        triple()
    affine.close()
    with pytest.raises(StateError, match="closed"):
        triple(value=[1])


def test_signature_names_are_not_tensor_names_or_positions():
    both = Interpreter(models.sum_and_difference()).signatures["both"]
    results = both(p=[1, 2], q=[10, 20])
    assert {name: value.tolist() for name, value in results.items()} == {
        "minus": [9, 18],
        "plus": [11, 22],
    }


def test_cancel_needs_its_option(affine):
    with pytest.raises(StateError, match="cancellable"):
        affine.cancel()


def test_everything_is_refused_after_close(affine):
    affine.run([1, 2])
    affine.run([1, 2])
    (x,), (y,) = affine.inputs, affine.outputs
    affine.close()
    affine.close()
    calls = [affine.invoke, affine.allocate, y.read, y.view, y.read_bytes, y.dequantize]
    for call in (*calls, lambda: x.write(floats(1, 2)), lambda: x.shape, lambda: affine.inputs):
        with pytest.raises(StateError, match="closed"):
            call()
    assert "closed" in repr(affine)
    assert "closed" in repr(x)


def test_errors_carry_their_details_through_pickle(affine):
    with pytest.raises(TFLiteError) as raised:
        affine.inputs[0].write(bytes(2))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.tensor, error.expected, error.actual) == ("x", 8, 2)
    assert str(error) == "tensor 'x': wrong size in bytes: expected 8, got 2"
