"""The fast paths, which a call takes once it repeats, keep the rules of the first call."""

import gc
import weakref

import numpy as np
import pytest

from reference_binding import ArgumentValueError, Interpreter, StateError, StatusError, TFLiteError
from reference_binding.tflite_runtime import interpreter as drop_in
from tests.reference_binding import models
from tests.reference_binding.models import floats


def staged(content):
    interpreter = Interpreter(content)
    interpreter.allocate()

    def step(x):
        interpreter.inputs[0].write(x)
        interpreter.invoke()
        return interpreter.outputs[0].read()

    return step


def one_call(content):
    interpreter = Interpreter(content)
    return lambda x: interpreter.run(x)[0]


def as_the_wheel(content):
    interpreter = drop_in.Interpreter(model_content=content)
    interpreter.allocate_tensors()
    result = interpreter.get_output_details()[0]["index"]

    def step(x):
        interpreter.set_tensor(0, x)
        interpreter.invoke()
        return interpreter.get_tensor(result)

    return step


each_way = pytest.mark.parametrize("way", [staged, one_call, as_the_wheel])


@each_way
@pytest.mark.parametrize("shape", [(), (0, 3), (2, 3), (16, 16), (16, 17)])
def test_any_layout_is_copied_and_each_result_is_the_callers(way, shape):
    step = way(models.unary("NEG", "float32", "float32", shape))
    x = np.arange(np.prod(shape), dtype=np.float32).reshape(shape)
    strided = np.stack([x + 2, x], -1).astype(np.float32)[..., 0]
    given = [x, np.array(x + 1, np.float32, order="F"), strided, x.astype(">f4")]
    results = [step(each) for each in given]
    assert [each.tolist() for each in results] == [(-each).tolist() for each in given]


@each_way
@pytest.mark.parametrize(
    "bad", [np.ones(2, np.int32), np.ma.array(floats(1, 2), mask=[False, True])]
)
def test_another_type_of_the_same_size_is_refused(way, bad):
    step = way(models.affine())
    step(floats(1, 2))
    with pytest.raises(TFLiteError, match=r"element type|mask"):
        step(bad)


@pytest.mark.parametrize("way", [staged, as_the_wheel])
def test_another_shape_of_the_same_size_is_refused(way):
    step = way(models.affine())
    step(floats(1, 2))
    with pytest.raises(ArgumentValueError, match="shape"):
        step(floats(1, 2).reshape(1, 2))


def test_run_resizes_to_another_shape_of_the_same_size(affine):
    affine.run(floats(1, 2))
    assert affine.run(floats(1, 2).reshape(1, 2))[0].tolist() == [[3, 5]]


def test_a_failed_run_leaves_no_result():
    interpreter = Interpreter(models.lookup(floats(7, 8)))
    interpreter.run(np.array([0, 1], np.int32))
    with pytest.raises(StatusError, match="out of bounds"):
        interpreter.run(np.array([0, 9], np.int32))
    with pytest.raises(StateError):
        interpreter.outputs[0].read()


def test_run_writes_nothing_until_every_argument_has_passed():
    interpreter = Interpreter(models.sum_and_difference())
    a, b = floats(1, 2), floats(3, 4)
    interpreter.run(a, b)
    frozen = floats(0, 0)
    frozen.flags.writeable = False
    for second, outputs in [(b.view(np.int32), None), (a, [None, frozen]), (a, [None, floats(0)])]:
        with pytest.raises(TFLiteError):
            interpreter.run(b, second, outputs=outputs)
        assert interpreter.inputs[0].read().tolist() == [1, 2]
    buffer = floats(0, 0)
    total, difference = interpreter.run(b, a, outputs=[None, buffer])
    assert difference is buffer
    assert (total.tolist(), buffer.tolist()) == ([4, 6], [2, 2])


def test_closing_frees_the_memory_that_the_fast_paths_held(affine):
    affine.run(floats(1, 2))
    handle = weakref.ref(affine._session.owner.get())
    gc.disable()
    try:
        affine.close()
        assert handle() is None
    finally:
        gc.enable()
    with pytest.raises(StateError, match="closed"):
        affine.run(floats(1, 2))


def test_the_drop_in_takes_only_an_integer_for_an_index():
    interpreter = drop_in.Interpreter(model_content=models.affine())
    interpreter.allocate_tensors()
    interpreter.set_tensor(0, floats(1, 2))
    for index in (0.0, False, [0]):
        with pytest.raises(ValueError, match="integer"):
            interpreter.set_tensor(index, floats(1, 2))
        with pytest.raises(ValueError, match="integer"):
            interpreter.get_tensor(index)
