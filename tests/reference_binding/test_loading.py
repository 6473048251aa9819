import array
import copy
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import reference_binding
from conformance.core.models import Graph, Signature, Tensor, build_model
from reference_binding import (
    Interpreter,
    Library,
    LibraryError,
    Model,
    ModelError,
    Options,
    Status,
    StatusError,
    TFLiteError,
    UnsupportedError,
    _capi,
    _library,
    find_library,
    load_library,
)
from tests.reference_binding import models
from tests.support.paths import ROOT


def works(source, **keywords):
    return Interpreter(source, **keywords).run([1, 2])[0].tolist() == [3, 5]


def test_importing_loads_no_library_and_needs_only_numpy():
    script = """
import sys, reference_binding, reference_binding.tflite_runtime.interpreter
assert reference_binding._library._load.cache_info().currsize == 0
reference_binding.load_library()
assert not {"litert_lm", "ml_dtypes", "conformance"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=ROOT)


def test_versions():
    library = load_library()
    assert re.fullmatch(r"2\.\d+\.\d+.*", library.version)
    assert library.schema_version == 3
    assert library is load_library(library.path)
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    assert f'\nversion = "{reference_binding.__version__}"\n' in project


def test_a_library_that_was_asked_for_has_no_fall_back(monkeypatch, tmp_path):
    real = find_library()
    junk = tmp_path / "junk.so"
    junk.write_text("not a library")
    for bad in (junk, tmp_path / "absent.so"):
        monkeypatch.setenv("TFLITE_C_LIBRARY", str(bad))
        with pytest.raises(LibraryError, match=bad.name):
            load_library()
        assert works(models.affine(), library=real)


def library_without(monkeypatch, hidden):
    """The real library, as an older release that lacks some symbols."""
    real = _library.open_shared_library(find_library())

    class Older:
        def __getattr__(self, name):
            if name in hidden:
                raise AttributeError(name)
            return getattr(real, name)

    path = find_library()
    monkeypatch.setattr(_library, "open_shared_library", lambda path: Older())
    return Library(path)


def test_a_library_without_the_basics_is_refused(monkeypatch):
    with pytest.raises(LibraryError, match="TfLiteInterpreterInvoke"):
        library_without(monkeypatch, {"TfLiteInterpreterInvoke"})


def test_only_the_feature_that_needs_a_missing_symbol_raises(monkeypatch):
    old = library_without(monkeypatch, set(_capi.OPTIONAL))
    interpreter = Interpreter(models.affine(), library=old, threads=2)
    for _ in range(2):
        assert interpreter.run([1, 2, 3])[0].tolist() == [3, 5, 7]
    assert interpreter.signatures["double"](value=[1])["result"].tolist() == [3]
    features = {
        "SchemaVersion": lambda: old.schema_version,
        "GetTensor": lambda: interpreter.tensor(1),
        "ResetVariableTensors": interpreter.reset_variables,
        "GetSignatureRunner": lambda: interpreter.signatures["triple"](value=[1]),
        "Realloc": lambda: Interpreter(models.reverse_strings(), library=old).run(["a", "b"]),
        "Cancellation": lambda: Interpreter(
            models.affine(), Options(cancellable=True), library=old
        ),
    }
    for symbol, feature in features.items():
        with pytest.raises(UnsupportedError, match=symbol):
            feature()
    with pytest.raises(ModelError):
        Model(b"junk", library=old)
    with pytest.raises(ValueError, match="another library"):
        Interpreter(Model(models.affine()), library=old)


def test_every_kind_of_source(tmp_path):
    content = models.affine()
    path = tmp_path / "modèle 模型 \U0001f600.tflite"
    path.write_bytes(content)

    class BytesPath:
        def __fspath__(self):
            return bytes(path)

    strided = np.repeat(np.frombuffer(content, np.uint8), 2)[::2]
    unaligned = memoryview(b"?" + content)[1:]
    for source in (path, str(path), BytesPath(), array.array("B", content), strided, unaligned):
        assert works(source)


def test_bad_sources(tmp_path):
    (tmp_path / "model").write_bytes(models.affine())
    for source in (b"", b"junk" * 10, tmp_path, tmp_path / "absent", f"{tmp_path}/model\0"):
        with pytest.raises(ModelError):
            Model(source)
    for source in (None, 3, [1]):
        with pytest.raises(TypeError, match="path or a bytes-like"):
            Model(source)


@pytest.mark.parametrize("index", [-1, 7])
@pytest.mark.parametrize("place", ["inputs", "outputs", "signature"])
def test_a_bad_tensor_index_in_the_model_is_refused(place, index):
    graph = Graph()
    graph.outputs.append(graph.input("x", "float32", [1]))
    stray = Tensor(index % 2**32 if place == "signature" else index, "stray", "float32", [1])
    if place == "signature":
        graph.signature = Signature("key", {"x": stray}, {})
    else:
        getattr(graph, place).append(stray)
    with pytest.raises(ModelError, match="refers to tensor"):
        Model(build_model(graph))


def test_an_operator_that_the_runtime_lacks_is_named():
    with pytest.raises(ModelError, match=r"'ABS' version '99'"):
        Interpreter(models.unary("ABS", "float32", "float32", [1], version=99))
    interpreter = Interpreter(models.unary("Mystery", "float32", "float32", [1], custom=True))
    messages = set()
    for _ in range(2):
        with pytest.raises(StatusError, match="Mystery") as raised:
            interpreter.allocate()
        assert raised.value.status == Status.UNRESOLVED_OPS
        messages.add(raised.value.runtime_message)
    assert len(messages) == 1


def test_interpreters_share_a_model_and_outlive_it():
    with Model(models.affine()) as model:
        first, second = Interpreter(model), Interpreter(model)
    first.run([1])
    second.run([2, 3])
    assert first.outputs[0].read().tolist() == [3]
    with pytest.raises(TFLiteError, match="closed"):
        Interpreter(model)


def test_native_objects_cannot_be_duplicated(affine):
    for thing in (Model(models.affine()), affine, affine.inputs[0]):
        for duplicate in (copy.deepcopy, pickle.dumps):
            with pytest.raises((TypeError, ValueError, AttributeError, pickle.PicklingError)):
                duplicate(thing)


@pytest.mark.parametrize("threads", [0, -1, -2, 2**32 + 1, 1.5, "2", True])
def test_bad_thread_counts(threads):
    with pytest.raises(TFLiteError, match="thread count"):
        Interpreter(models.affine(), threads=threads)


def test_xnnpack_is_on_unless_turned_off():
    """The built-in ADD clamps to the largest float, and XNNPACK's does not."""

    def overflow(*options, **keywords):
        interpreter = Interpreter(models.sum_and_difference(), *options, **keywords)
        return interpreter.run([3e38], [3e38])[0].item()

    assert overflow() == overflow(Options(xnnpack=False), xnnpack=True) == np.inf
    assert overflow(xnnpack=False) == overflow(Options(xnnpack=False)) == np.finfo("f").max


def test_nnapi_falls_back_to_the_processor_off_android():
    assert works(models.affine(), options=Options(nnapi=True))
