import ctypes
import struct
import sys

import numpy as np
import pytest

from conformance.core.models import Graph, Quantization, build_model
from reference_binding import (
    Interpreter,
    ModelError,
    TensorType,
    UnsupportedError,
    _types,
    load_library,
)
from tests.reference_binding import models

# A type, Python values for it, and their bytes worked out by hand or by struct.
LAYOUTS = [
    ("bool", [True, False], b"\1\0"),
    ("int8", [-128, 127], b"\x80\x7f"),
    ("uint8", [0, 255], b"\0\xff"),
    ("int16", [-(2**15), 1], struct.pack("2h", -(2**15), 1)),
    ("uint16", [2**16 - 1, 1], struct.pack("2H", 2**16 - 1, 1)),
    ("int32", [-(2**31), 1], struct.pack("2i", -(2**31), 1)),
    ("uint32", [2**32 - 1, 1], struct.pack("2I", 2**32 - 1, 1)),
    ("int64", [2**63 - 1, -1], struct.pack("2q", 2**63 - 1, -1)),
    ("uint64", [2**64 - 1, 1], struct.pack("2Q", 2**64 - 1, 1)),
    ("float16", [1.5, -np.inf], struct.pack("2e", 1.5, -np.inf)),
    ("float32", [1.5, -0.0], struct.pack("2f", 1.5, -0.0)),
    ("float64", [0.1, 1e300], struct.pack("2d", 0.1, 1e300)),
    ("complex64", [1 + 2j, 3], struct.pack("4f", 1, 2, 3, 0)),
    ("complex128", [0.1j], struct.pack("2d", 0, 0.1)),
    ("bfloat16", [1.0, -2.5], b"\x80\x3f\x20\xc0"),
    ("float8e4m3fn", [1.0, -448.0], b"\x38\xfe"),
    ("float8e5m2", [1.0, -2.0], b"\x3c\xc0"),
    ("int4", [-8, 7, -1], b"\x78\x0f"),
    ("uint4", [15, 1, 8], b"\x1f\x08"),
    ("int2", [-2, -1, 0, 1, -1], b"\x4e\x03"),
    ("string", [b"a\0", b""], struct.pack("4i", 2, 16, 18, 18) + b"a\0"),
]


@pytest.mark.parametrize(("name", "values", "stored"), LAYOUTS, ids=[row[0] for row in LAYOUTS])
def test_every_type_has_the_runtimes_layout(name, values, stored):
    interpreter = Interpreter(models.identity(name, [len(values)]))
    (result,) = interpreter.run(values)
    tensor = interpreter.outputs[0]
    assert tensor.type.name.lower() == name
    assert (tensor.read_bytes(), tensor.nbytes) == (stored, len(stored))
    assert (result.tolist(), result.dtype) == (values, tensor.dtype)
    interpreter.run(result[::-1])
    assert tensor.read().tolist() == values[::-1]


def test_the_numbering_is_the_librarys():
    get_name = ctypes.CDLL(str(load_library().path)).TfLiteTypeGetName
    get_name.restype = ctypes.c_char_p
    for kind in set(TensorType) - {TensorType.UNKNOWN}:
        assert get_name(kind.value).decode().replace("_", "") == kind.name
    assert TensorType(99) is TensorType.UNKNOWN


def test_a_kernel_agrees_on_the_order_of_nibbles():
    quantization = Quantization.per_tensor(0.5)
    model = models.unary("DEQUANTIZE", "int4", "float32", [3], 6, quantization=quantization)
    interpreter = Interpreter(model, xnnpack=False)
    assert interpreter.run([-8, 7, 1])[0].tolist() == [-4, 3.5, 0.5]
    assert interpreter.inputs[0].dequantize().tolist() == [-4, 3.5, 0.5]


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("uint8", [256], ValueError),
        ("uint8", [-1], ValueError),
        ("int64", [2**63], ValueError),
        ("int4", [8], ValueError),
        ("int4", np.array([-9], np.int8), ValueError),
        ("float16", [1e5], ValueError),
        ("int32", [1.5], TypeError),
        ("bool", [2], TypeError),
        ("string", [1], TypeError),
        ("string", np.ones(1), TypeError),
        ("string", ["\ud800"], ValueError),
    ],
)
def test_a_value_that_the_type_cannot_hold_is_refused(name, value, error):
    with pytest.raises(error, match="'x'"):
        Interpreter(models.identity(name, [1])).run(value)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("float32", 1.5, 1.5),
        ("float32", np.float32(2), 2),
        ("int64", np.array(7, np.int64), 7),
        ("bool", True, True),
        ("int4", -3, -3),
        ("string", b"a\0", b"a\0"),
        ("string", "é", "é".encode()),
        ("string", np.array(b"", object), b""),
    ],
)
def test_scalars(name, value, expected):
    (result,) = Interpreter(models.identity(name, [])).run(value)
    assert (result.shape, result.item()) == ((), expected)


@pytest.mark.parametrize("name", ["float32", "int4", "string"])
def test_empty_tensors(name):
    interpreter = Interpreter(models.identity(name, [1]))
    empty = np.empty((2, 0), interpreter.inputs[0].dtype)
    for _ in range(2):
        assert interpreter.run(empty)[0].shape == (2, 0)


def test_strings_reach_a_kernel_and_keep_their_shape():
    interpreter = Interpreter(models.reverse_strings())
    for strings in ([b"\0a\0", b""], [b"long" * 1000, b"\xff"], [b"", b""]):
        assert interpreter.run(strings)[0].tolist() == strings[::-1]
    assert interpreter.run(np.array(["ไทย", "b"]))[0].tolist() == [b"b", "ไทย".encode()]
    with pytest.raises(UnsupportedError, match="view"):
        interpreter.outputs[0].view()
    assert Interpreter(models.identity("string", [1, 2])).run([["a", "b"]])[0].shape == (1, 2)


def test_a_damaged_string_constant_is_refused():
    graph = Graph()
    graph.outputs.append(graph.constant("text", np.array([b"abc"], object)))
    content = build_model(graph)
    assert Interpreter(content).run()[0].tolist() == [b"abc"]
    damaged = content.replace(struct.pack("3i", 1, 12, 15), struct.pack("3i", 1, 12, 99))
    with pytest.raises(ModelError, match="'text'"):
        Interpreter(damaged).run()


@pytest.mark.parametrize("name", ["resource", "variant"])
def test_an_opaque_type_gives_metadata_and_no_data(name):
    interpreter = Interpreter(models.identity(name, [1]))
    interpreter.allocate()
    tensor = interpreter.inputs[0]
    assert (tensor.type.name.lower(), tensor.dtype, tensor.shape) == (name, None, (1,))
    for access in (tensor.read, tensor.read_bytes, tensor.view, lambda: tensor.write(b"1234")):
        with pytest.raises(UnsupportedError, match=name):
            access()


def test_without_ml_dtypes_only_the_values_are_out_of_reach(monkeypatch):
    monkeypatch.setitem(sys.modules, "ml_dtypes", None)
    _types.numpy_dtype.cache_clear()
    interpreter = Interpreter(models.identity("bfloat16", [1]))
    interpreter.resize_input(0, [2])
    interpreter.allocate()
    tensor = interpreter.inputs[0]
    tensor.write(b"abcd")
    assert (tensor.read_bytes(), repr(tensor)) == (b"abcd", "<Tensor 0 'x' bfloat16[2]>")
    with pytest.raises(UnsupportedError, match="ml_dtypes"):
        tensor.read()
