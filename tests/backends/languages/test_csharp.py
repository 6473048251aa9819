import shutil

import pytest

from conformance.backends import BackendOptions, csharp
from conformance.backends.checkup import check_protocol
from conformance.core.errors import SetupError

ANY_FAILURE = {"crash", "timeout", "wrongly accepted", "wrongly refused", "wrong value"}

# Each fault of a binding, a general case that it fails with flat arrays, and in what ways.
FAULTS = {
    "unity": {
        "element type unchecked": ("types/wrong-input/int32-for-float32", {"wrongly accepted"}),
        "use after Dispose": ("lifetime/use-after-close/invoke", {"crash"}),
        "write before allocate": ("order/write-before-allocate", {"crash"}),
        "index of the count": ("multiple/no-such-input/count", ANY_FAILURE),
        "negative index": ("multiple/no-such-input/negative", ANY_FAILURE),
        "arrays stay pinned": ("leaks/runs", {"leak"}),
        "float64 has no name": ("types/reported/float64", {"wrong value"}),
    },
    "tflitesharp": {
        "allocates elements, not bytes": ("reuse/heap-stays-sound", ANY_FAILURE),
        "name look-up is a stub": ("metadata/find-unknown/input", {"wrongly accepted"}),
        "resize does nothing": ("smoke/add-resized", {"wrongly refused"}),
        "output has the input's length": ("buffers/output-differs/larger", {"wrong value"}),
        "only the first output": ("multiple/outputs", {"wrong value"}),
        "wrong values despite a limit": ("quantization/add/int8", {"wrong value"}),
        "output has the input's type": ("quantization/read/uint8", {"wrong value"}),
    },
}
SOUND_CASE = "quantization/add/uint8"
# Neither passes nor failures: documented limits, and what only the adapter could have refused.
UNSUPPORTED = {
    "unity": ["types/write/float16", "types/extremes/complex128", "loading/use-after-failure"],
    "tflitesharp": ["types/write/float64", "multiple/no-inputs", "multiple/read-minus-one"],
}


@pytest.fixture(scope="module")
def results(run_cases, shared, tmp_path_factory):
    verdicts = {}
    for binding, faults in FAULTS.items():
        cases = [SOUND_CASE, *UNSUPPORTED[binding], *(case for case, _ in faults.values())]
        flags = ["--binding-source", shared / "bindings" / binding, "--route", "array"]
        report = run_cases(tmp_path_factory.mktemp(binding), f"csharp-{binding}", cases, *flags)
        verdicts[binding] = {r["id"]: r["kind"] or r["outcome"] for r in report["results"]}
    return verdicts


@pytest.mark.toolchain
@pytest.mark.parametrize(
    ("binding", "fault"), [(binding, fault) for binding in FAULTS for fault in FAULTS[binding]]
)
def test_a_general_case_catches_the_fault(results, binding, fault):
    case, failures = FAULTS[binding][fault]
    assert results[binding][case] in failures


@pytest.mark.toolchain
@pytest.mark.parametrize("binding", FAULTS)
def test_right_use_computes(results, binding):
    assert results[binding][SOUND_CASE] == "pass"


@pytest.mark.toolchain
@pytest.mark.parametrize("binding", UNSUPPORTED)
def test_limits_and_missing_calls_are_unsupported(results, binding):
    assert {results[binding][case] for case in UNSUPPORTED[binding]} == {"unsupported"}


@pytest.mark.toolchain
def test_the_driver_keeps_the_protocol(shared):
    """With Unity's binding, since the check's smoke run makes TFLiteSharp overflow the heap."""
    launch = csharp.unity(BackendOptions(binding_source=shared / "bindings" / "unity"))
    assert [check for check in check_protocol(launch) if check.problem] == []


@pytest.mark.toolchain
def test_a_failed_build_shows_the_compilers_words(tmp_path):
    (tmp_path / "Interpreter.cs").write_text("class {")
    with pytest.raises(SetupError, match=r"Interpreter\.cs\(1,\d+\): error CS"):
        csharp.unity(BackendOptions(binding_source=tmp_path))


def test_the_bindings_source_must_be_named():
    with pytest.raises(SetupError, match="needs --binding-source"):
        csharp.unity(BackendOptions())


def test_a_folder_without_the_binding_is_refused(tmp_path):
    with pytest.raises(SetupError, match=r"Interpreter\.cs is no file"):
        csharp.tflitesharp(BackendOptions(binding_source=tmp_path))


def test_a_version_is_refused(tmp_path):
    with pytest.raises(SetupError, match="no versions"):
        csharp.unity(BackendOptions(version="1.0", binding_source=tmp_path))


def test_a_missing_toolchain_says_what_to_install(monkeypatch, tmp_path):
    (tmp_path / "Interpreter.cs").touch()
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SetupError, match=r"Install the \.NET SDK"):
        csharp.unity(BackendOptions(binding_source=tmp_path))
