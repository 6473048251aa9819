import array
import ctypes
import tracemalloc

import numpy as np
import pytest

from conformance.core.models import Quantization
from reference_binding import Interpreter, StateError, TensorType, UnsupportedError
from tests.reference_binding import models
from tests.reference_binding.models import floats

MATRIX = np.arange(6, dtype=np.float32).reshape(2, 3)


def only_input(dtype, shape, **details):
    interpreter = Interpreter(models.identity(dtype, shape, **details))
    interpreter.allocate()
    return interpreter.inputs[0]


@pytest.fixture(params=["first use", "repeated use"])
def matrix(request):
    """A float32[2, 3] input. Repeated use takes the fast paths, which must refuse the same."""
    tensor = only_input("float32", [2, 3])
    tensor.write(MATRIX.tobytes() if request.param == "first use" else MATRIX)
    return tensor


def test_metadata():
    tensor = only_input("int16", [2, 3], signature=[-1, 3])
    assert (tensor.name, tensor.index, tensor.subgraph) == ("x", 0, 0)
    assert (tensor.type, tensor.dtype) == (TensorType.INT16, np.int16)
    assert (tensor.shape, tensor.shape_signature) == ((2, 3), (-1, 3))
    assert (tensor.ndim, tensor.size, tensor.nbytes) == (2, 6, 12)
    assert repr(tensor) == "<Tensor 0 'x' int16[2, 3]>"


NEW = MATRIX + 10


@pytest.mark.parametrize(
    "value",
    [
        NEW,
        np.asfortranarray(NEW),
        NEW[::-1, ::-1].copy()[::-1, ::-1],
        NEW.astype(">f4"),
        np.frombuffer(b"?" + NEW.tobytes(), np.float32, offset=1).reshape(2, 3),
        NEW.tolist(),
        NEW.astype(int).tolist(),
        tuple(NEW),
        NEW.tobytes(),
        memoryview(b"??" + NEW.tobytes() + b"??")[2:-2],
        memoryview(np.repeat(NEW.view(np.uint8), 2))[::2],
        memoryview(NEW),
        ctypes.create_string_buffer(NEW.tobytes(), 24),
    ],
    ids=lambda value: type(value).__name__,
)
def test_write_takes_any_layout(matrix, value):
    matrix.write(value)
    assert matrix.read_bytes() == NEW.tobytes()


@pytest.mark.parametrize(
    ("value", "error", "message"),
    [
        (NEW.astype(np.int32), TypeError, "expected float32, got int32"),
        (NEW.astype(np.float64), TypeError, "got float64"),
        (array.array("i", range(6)), TypeError, "got int32"),
        (NEW.T, ValueError, r"expected \[2, 3\], got \[3, 2\]"),
        (NEW[:1], ValueError, "wrong shape"),
        (1.0, ValueError, "wrong shape"),
        (bytes(6), ValueError, "expected 24, got 6"),
        (bytes(25), ValueError, "expected 24, got 25"),
        ([[1, 2, 3], [4, 5]], ValueError, "ragged"),
        ([[1, 2, 3], [4, 5, [6]]], ValueError, "ragged"),
        ([[1, 2, 3], [4, 5, "6"]], TypeError, "got str"),
        ([[1, 2, 3], [4, 5, 6j]], TypeError, "got complex"),
        ([[1, 2, 3], [4, 5, 1e39]], ValueError, "too large"),
        ([[1, 2, 3], [4, 5, 10**400]], ValueError, "too large"),
        (None, TypeError, "got NoneType"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_refused_write_changes_nothing(matrix, value, error, message):
    with pytest.raises(error, match=f"'x'.*{message}"):
        matrix.write(value)
    assert np.array_equal(matrix.read(), MATRIX)


@pytest.mark.parametrize(
    "out",
    [
        np.full((2, 3), -1, np.float32),
        np.full((2, 3), -1, ">f4", order="F"),
        np.full(8, -1, np.float32),
        np.full((4, 4), -1, np.float32)[:, ::2],
        array.array("f", [-1] * 7),
    ],
    ids=["same", "swapped", "larger", "strided", "typed buffer"],
)
def test_read_fills_the_start_of_an_array(matrix, out):
    np.asarray(out)[...] = -1
    assert matrix.read(out=out) is out
    values = np.ravel(out).tolist()
    assert values == [0, 1, 2, 3, 4, 5] + [-1] * (len(values) - 6)


def test_read_fills_the_start_of_a_raw_buffer(matrix):
    whole = bytearray(b"?" * 32)
    matrix.read(out=memoryview(whole)[2:30])
    assert whole == b"??" + MATRIX.tobytes() + b"??????"


@pytest.mark.parametrize(
    ("out", "error", "message"),
    [
        (np.zeros(5, np.float32), ValueError, "24 bytes.*20 bytes"),
        (bytearray(23), ValueError, "24 bytes.*23"),
        (np.zeros((2, 3), np.int32), TypeError, "expected float32, got int32"),
        (bytes(24), ValueError, "read-only"),
        (np.broadcast_to(floats(0), (2, 3)), ValueError, "read-only"),
        ([0] * 6, TypeError, "got list"),
    ],
    ids=["short", "short raw", "type", "bytes", "frozen", "list"],
)
def test_read_refuses_a_bad_buffer(matrix, out, error, message):
    with pytest.raises(error, match=message):
        matrix.read(out=out)


def test_only_inputs_and_variables_are_writable(affine):
    constant, intermediate, output = affine.tensor(1), affine.tensor(3), affine.tensor(4)
    affine.run([1])
    assert (constant.read().tolist(), output.read().tolist()) == ([2], [3])
    for tensor in (constant, intermediate, output):
        with pytest.raises(ValueError, match="cannot write"):
            tensor.write(floats(0))
        with pytest.raises(ValueError, match="cannot write"):
            tensor.view(writable=True)
    with pytest.raises(ValueError, match="intermediate"):
        intermediate.read()


def test_a_view_is_read_only_live_and_pins_the_memory(affine):
    affine.run([1, 2])
    view = affine.outputs[0].view()[1:]
    with pytest.raises(ValueError, match="WRITEABLE"):
        view.base.setflags(write=True)
    affine.run([3, 4])
    assert view.tolist() == [9]
    with pytest.raises(StateError, match="view"):
        affine.resize_input(0, [3])
    del view
    affine.resize_input(0, [3])


def test_a_first_writable_view_starts_as_zeros(affine):
    affine.inputs[0].view(writable=True)[0] = 4
    affine.invoke()
    assert affine.outputs[0].read().tolist() == [9, 1]


def test_a_writable_view_keeps_its_value_when_another_input_is_resized():
    interpreter = Interpreter(models.sum_and_difference())
    interpreter.run([5, 7], [1, 2])
    interpreter.resize_input(1, [1])
    interpreter.allocate()
    with pytest.raises(RuntimeError, match="has not been written"):
        interpreter.inputs[0].read()
    assert [each.view(writable=True).tolist() for each in interpreter.inputs] == [[5, 7], [0]]


def test_a_sparse_constant_gives_only_its_stored_bytes():
    interpreter = Interpreter(models.sparse(), xnnpack=False)
    assert interpreter.tensor(0).read_bytes() == floats(5, 7).tobytes()
    with pytest.raises(UnsupportedError, match="sparse"):
        interpreter.tensor(0).read()
    assert interpreter.run()[0].tolist() == [[0, 5], [7, 0]]


def test_more_dimensions_than_numpy_holds():
    tensor = only_input("int8", [1] * 70)
    tensor.write(b"a")
    assert tensor.read_bytes() == b"a"
    with pytest.raises(UnsupportedError, match="dimensions"):
        tensor.read()


@pytest.mark.parametrize("repeats", [0, 2])
def test_there_is_one_copy_each_way(repeats):
    x = np.ones(2**18, np.float32)
    swapped, raw, out = x.astype(">f4"), x.tobytes(), np.empty_like(x)
    interpreter = Interpreter(models.affine())
    interpreter.resize_input(0, x.shape)
    interpreter.allocate()
    for _ in range(repeats):
        interpreter.run(x)
    tracemalloc.start()
    for value in (x, swapped, raw):
        interpreter.inputs[0].write(value)
    interpreter.run(x, outputs=[out])
    without_results = tracemalloc.get_traced_memory()[1]
    interpreter.outputs[0].read()
    with_a_result = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert without_results < 0.2 * x.nbytes
    assert x.nbytes < with_a_result < 1.2 * x.nbytes


def test_per_tensor_quantization():
    tensor = only_input("int8", [7], quantization=Quantization.per_tensor(0.5, -3))
    assert (tensor.quantization.scale, tensor.quantization.zero_point) == (0.5, -3)
    assert repr(tensor).endswith("scale=0.5 zero_point=-3>")
    tensor.write(tensor.quantize([0, 0.25, -0.25, 1.25, 0.24, 1e9, -np.inf]))
    assert tensor.read().tolist() == [-3, -2, -4, 0, -3, 127, -128]
    assert tensor.dequantize().tolist() == [0, 0.5, -0.5, 1.5, 0, 65, -62.5]
    assert tensor.dequantize().dtype == np.float32
    with pytest.raises(ValueError, match="NaN"):
        tensor.quantize([np.nan])


@pytest.mark.parametrize("zero_points", [(0, 0, 0), (1, 2, 3)])
def test_per_channel_quantization(zero_points):
    tensor = only_input("int8", [2, 3], quantization=Quantization((1, 0.5, 4), zero_points, 1))
    found = tensor.quantization
    assert (found.scales, found.zero_points, found.axis) == ((1, 0.5, 4), zero_points, 1)
    assert (found.scale, found.zero_point) == (0, 0)
    real = [[4, 4, 4], [-8, -8, -8]]
    tensor.write(tensor.quantize(real))
    assert (tensor.read() - zero_points).tolist() == [[4, 8, 1], [-8, -16, -2]]
    assert tensor.dequantize().tolist() == real
    with pytest.raises(ValueError, match="3 channels"):
        tensor.quantize([[1, 2]])


def test_no_quantization(matrix):
    assert (matrix.quantization.scale, matrix.quantization.scales) == (0, ())
    with pytest.raises(UnsupportedError, match="not quantized"):
        matrix.dequantize()
