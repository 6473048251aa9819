"""A `run` that is refused changes nothing, and one that is accepted uses what it was given."""

import copy
import pickle

import numpy as np
import pytest

from conformance.core.paths import TESTDATA
from reference_binding import ArgumentTypeError, ArgumentValueError, Interpreter, Model, TFLiteError
from tests.reference_binding import models
from tests.reference_binding.models import floats


@pytest.mark.parametrize(
    "refused",
    [
        lambda rnn: rnn.run([[1, 1, 1]]),
        lambda rnn: rnn.run([[1, 1]], outputs=[floats(0)]),
        lambda rnn: rnn.run(bytes(3)),
    ],
)
@pytest.mark.parametrize("runs", [0, 2])
def test_recurrent_state_is_kept(refused, runs):
    rnn = Interpreter(TESTDATA / "rnn.bin")
    for _ in range(runs):
        rnn.run([[1, 1]])
    with pytest.raises(TFLiteError):
        refused(rnn)
    assert rnn.run([[1, 1]])[0].tolist() == [[runs + 1] * 2]


def test_a_resource_variable_is_kept():
    counter = Interpreter(TESTDATA / "counter.bin")
    ones = np.ones(counter.inputs[0].shape, np.float32)
    with pytest.raises(ArgumentValueError, match="too small"):
        counter.run(ones, outputs=[floats()])
    assert counter.run(ones)[0].flat[0] == 101


def test_too_small_a_buffer_leaves_no_resize(affine):
    affine.run(floats(1, 2))
    with pytest.raises(ArgumentValueError, match="too small"):
        affine.run(floats(1, 2, 3), outputs=[floats(0, 0)])
    assert affine.inputs[0].read().tolist() == [1, 2]
    assert affine.outputs[0].read().tolist() == [3, 5]


@pytest.mark.parametrize("as_given", [np.asarray, lambda view: view.data.cast("B")])
def test_an_argument_may_be_a_view_of_another_input(as_given):
    interpreter = Interpreter(models.sum_and_difference())
    interpreter.run(floats(1, 2), floats(0, 0))
    _, difference = interpreter.run(floats(10, 20), as_given(interpreter.inputs[0].view()))
    assert difference.tolist() == [9, 18]


def test_a_mask_is_not_dropped(affine):
    masked = np.ma.array(floats(1, 2), mask=[False, True])
    affine.run(np.ma.array(floats(1, 2)))
    for call in (affine.run, affine.inputs[0].write, affine.outputs[0].read):
        with pytest.raises(ArgumentValueError, match="mask"):
            call(masked)
    with pytest.raises(ArgumentValueError, match="mask"):
        affine.run([floats(1, 2), masked])


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.deepcopy])
def test_nothing_native_can_be_duplicated(affine, duplicate):
    model = Model(models.affine())
    for native in (affine, affine.inputs[0], affine.signatures["triple"], model, model.library):
        with pytest.raises(ArgumentTypeError, match="cannot be pickled or deep-copied"):
            duplicate(native)
