import shutil
from pathlib import Path

import pytest

from conformance.backends import BackendOptions
from conformance.backends.checkup import check_protocol
from conformance.backends.java import java
from conformance.core.errors import SetupError

# Each fault of the binding, a general case that it fails, on which route, and with what kind.
FAULTS = {
    "position ignored": ("buffers/input-layout/unrewound", "typed-buffer", "wrongly accepted"),
    "byte order unchecked": ("buffers/input-layout/big-endian", "byte-buffer", "wrongly accepted"),
    "strings gain a NUL": ("strings/write/equal", "nested", "wrong value"),
    "stale output shape": ("resize/late-size-reported/shape", "nested", "wrong value"),
}
# A case that is neither a pass nor a failure, on which route, and why.
UNSUPPORTED = [
    ("types/reported/float16", "nested", "limit"),
    ("multiple/no-inputs", "nested", "limit"),
    ("buffers/no-elements", "byte-buffer", "limit"),
    ("loading/use-after-failure", "nested", "impossible"),
    ("lifetime/release-twice/model", "nested", "no-call"),
]


@pytest.fixture(scope="module")
def results(run_cases, tmp_path_factory):
    cases = ["smoke/add-resized", *(case for case, _, _ in [*FAULTS.values(), *UNSUPPORTED])]
    report = run_cases(tmp_path_factory.mktemp("java"), "java", cases)
    return {(result["id"], result["route"]): result for result in report["results"]}


@pytest.mark.toolchain
@pytest.mark.parametrize("fault", FAULTS)
def test_a_general_case_catches_the_fault(results, fault):
    case, route, kind = FAULTS[fault]
    assert (results[case, route]["outcome"], results[case, route]["kind"]) == ("fail", kind)


@pytest.mark.toolchain
@pytest.mark.parametrize(("case", "route", "code"), UNSUPPORTED)
def test_limits_and_missing_calls_are_unsupported(results, case, route, code):
    assert (results[case, route]["outcome"], results[case, route]["code"]) == ("unsupported", code)


@pytest.mark.toolchain
def test_a_documented_precondition_still_fails_and_names_its_source(results):
    result = results["buffers/input-layout/big-endian", "byte-buffer"]
    assert (result["outcome"], result["blame"]) == ("fail", "binding")
    assert "nativeOrder" in result["documented"]


@pytest.mark.toolchain
def test_the_faults_of_buffers_belong_to_their_routes(results):
    assert results["buffers/input-layout/unrewound", "direct-typed-buffer"]["outcome"] == "pass"
    assert results["buffers/input-layout/big-endian", "typed-buffer"]["outcome"] == "pass"


@pytest.mark.toolchain
def test_every_route_computes(results):
    outcomes = [r["outcome"] for (case, _), r in results.items() if case == "smoke/add-resized"]
    assert outcomes == ["pass"] * 6


@pytest.mark.toolchain
def test_the_driver_keeps_the_protocol():
    assert [check for check in check_protocol(java(BackendOptions())) if check.problem] == []


@pytest.mark.toolchain
def test_a_crash_leaves_no_file_behind(run_cases, tmp_path):
    report = run_cases(tmp_path, "java", ["lifetime/file-changed/emptied"])
    assert [result["outcome"] for result in report["results"]] == ["crash"]
    assert [path.name for path in tmp_path.iterdir()] == ["report.json"]


@pytest.mark.toolchain
def test_a_version_picks_the_artifact(run_cases, tmp_path):
    (backend,) = run_cases(tmp_path, "java==0.26.0", ["smoke/version"])["backends"]
    target = Path(backend["library"]).parents[2]
    assert backend["binding_version"] == "0.26.0"
    assert (target / "dependency" / "tflite-engine-0.26.0.jar").is_file()


@pytest.mark.parametrize("option", ["library", "binding_source"])
def test_an_option_that_cannot_be_honoured_is_refused(option, tmp_path):
    with pytest.raises(SetupError, match=f"--{option.replace('_', '-')}"):
        java(BackendOptions(**{option: tmp_path}))


def test_a_missing_toolchain_says_what_to_install(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SetupError, match=r"Install a JDK|only for Linux and macOS on x86-64"):
        java(BackendOptions())
