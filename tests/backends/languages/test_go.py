import shutil
import subprocess
from pathlib import Path

import pytest

from conformance.backends import BackendOptions
from conformance.backends.checkup import check_protocol
from conformance.backends.go import go
from conformance.backends.toolchain import copy_files
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS

MODULE = "github.com/mattn/go-tflite"
ANY_FAILURE = {"crash", "timeout", "wrongly accepted", "wrongly refused", "wrong value"}

# Each fault of the binding, a general case that it fails, on which route, and in what ways.
FAULTS = {
    "short copy in": ("buffers/wrong-length/short", "bytes", {"wrongly accepted"}),
    "short copy out": ("buffers/short-output/one-element-short", "bytes", {"corruption"}),
    "short typed write": ("buffers/wrong-length/short", "array", {"wrongly accepted"}),
    "long typed write": ("buffers/wrong-length/long", "array", {"wrongly accepted"}),
    "a getter's slice dangles": ("lifetime/view-outlives-close", "view", ANY_FAILURE),
    "positions wrap": ("resize/no-such-input/wraps-at-32-bits", "array", {"wrongly accepted"}),
    "use after Delete": ("lifetime/use-after-close/run", "array", ANY_FAILURE),
    "double Delete": ("lifetime/close-twice-spares-others", "array", ANY_FAILURE),
    "Error equals OK": ("loading/use-after-failure", "array", {"wrongly accepted"}),
    "strings are left to the collector": ("strings/dropped-input", "array", ANY_FAILURE),
    "model bytes leak": ("leaks/models/bytes", "array", {"leak"}),
}


@pytest.fixture(scope="module")
def results(run_cases, tmp_path_factory):
    cases = ["smoke/add-resized", "reuse/held-result", *(case for case, _, _ in FAULTS.values())]
    report = run_cases(tmp_path_factory.mktemp("go"), "go", cases)
    return {(r["id"], r["route"]): r["kind"] or r["outcome"] for r in report["results"]}


@pytest.fixture
def checkout(tmp_path):
    """A writable copy of the module's own package, as a maintainer has it."""
    in_driver = {"cwd": DRIVERS / "go", "check": True, "text": True, "capture_output": True}
    subprocess.run(["go", "mod", "download", MODULE], **in_driver)
    module = subprocess.run(["go", "list", "-m", "-f", "{{.Dir}}", MODULE], **in_driver).stdout
    original, copy = Path(module.strip()), tmp_path / "my checkout"
    copy_files(original, copy, "*", "delegates/**/*")
    return copy


@pytest.mark.toolchain
@pytest.mark.parametrize("fault", FAULTS)
def test_a_general_case_catches_the_fault(results, fault):
    case, route, failures = FAULTS[fault]
    assert results[case, route] in failures


@pytest.mark.toolchain
@pytest.mark.parametrize("route", ["array", "bytes", "view"])
def test_every_route_computes(results, route):
    assert results["smoke/add-resized", route] == "pass"


@pytest.mark.toolchain
def test_only_the_getters_are_declared_views(results):
    assert results["reuse/held-result", "array"] == "unsupported"
    assert results["reuse/held-result", "bytes"] == "pass"


@pytest.mark.toolchain
def test_the_driver_keeps_the_protocol():
    assert [check for check in check_protocol(go(BackendOptions())) if check.problem] == []


@pytest.mark.toolchain
def test_a_fix_in_a_checkout_makes_its_case_pass(run_cases, checkout, tmp_path):
    source = checkout / "tflite.go"
    source.write_text(source.read_text().replace("\tError\n", "\tError Status = 1\n"))

    report = run_cases(tmp_path, "go", ["loading/use-after-failure"], "--binding-source", checkout)

    assert [result["outcome"] for result in report["results"]] == ["pass"]
    assert report["backends"][0]["binding_version"] is None


@pytest.mark.toolchain
def test_a_failed_build_shows_the_compilers_words(checkout):
    (checkout / "broken.go").write_text("package tflite\n\nfunc {\n")
    with pytest.raises(SetupError, match=r"(?s)go build.*broken\.go"):
        go(BackendOptions(binding_source=checkout))


@pytest.mark.toolchain
def test_a_version_picks_the_module(run_cases, tmp_path):
    report = run_cases(tmp_path, "go==1.0.5", ["smoke/add-resized"])
    assert report["backends"][0]["binding_version"] == "1.0.5"


def test_a_checkout_must_be_a_module(tmp_path):
    with pytest.raises(SetupError, match=r"has no go\.mod"):
        go(BackendOptions(binding_source=tmp_path))


def test_a_version_and_a_checkout_exclude_each_other(tmp_path):
    with pytest.raises(SetupError, match="not both"):
        go(BackendOptions(version="1.0.5", binding_source=tmp_path))


def test_a_missing_toolchain_says_what_to_install(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SetupError, match="Install Go"):
        go(BackendOptions())
