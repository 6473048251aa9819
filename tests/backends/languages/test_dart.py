"""The Dart template, filled in with calls on the C API through dart:ffi."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from conformance.bindings.scaffold import LANGUAGES, write_driver

pytestmark = pytest.mark.toolchain

VERDICTS = {
    ("smoke/add", "array"): "pass",
    ("smoke/add", "bytes"): "pass",
    ("smoke/add", "nested"): "pass",
    ("reuse/held-result", "array"): "pass",
    ("buffers/wrong-length/short", "bytes"): "pass",
    ("leaks/models/bytes", "array"): "pass",
    # The adapter calls the C API unchecked, and so has its faults.
    ("buffers/ragged/rank-2", "nested"): "fail",
    ("order/write-before-allocate", "array"): "crash",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dart")
    write_driver("dart", folder)
    shutil.copy(Path(__file__).with_name("ffi_adapter.dart"), folder / "adapter.dart")
    subprocess.run(shlex.split(LANGUAGES["dart"].build), cwd=folder, check=True)
    return folder


def tool(project, *words):
    return subprocess.run([sys.executable, "-m", "conformance", *words], cwd=project).returncode


def test_it_passes_doctor(project):
    assert tool(project, "doctor") == 0


@pytest.mark.parametrize("prefix", ["", "env -u TFLITE_CONFORMANCE_SCRATCH "], ids=["here", "away"])
def test_its_verdicts(project, prefix):
    cases = [f"--case={case}" for case, _ in VERDICTS]
    assert tool(project, "run", f"--driver={prefix}./driver", *cases, "--json=report.json") == 1
    results = json.loads((project / "report.json").read_text("utf-8"))["results"]
    outcomes = {(result["id"], result["route"]): result["outcome"] for result in results}
    assert {key: outcomes[key] for key in VERDICTS} == VERDICTS
    assert "error" not in outcomes.values()


@pytest.mark.parametrize("times", [1, pytest.param(15, marks=pytest.mark.deep)])
@pytest.mark.parametrize("prefix", ["", "-u TFLITE_CONFORMANCE_SCRATCH"], ids=["here", "away"])
def test_a_model_that_is_never_freed_is_a_leak(project, prefix, times):
    driver = f"--driver=env {prefix} LEAK_MODELS=1 ./driver"
    for _ in range(times):
        assert tool(project, "run", driver, "--case=leaks/models/bytes", "--json=leak.json") == 1
        (result,) = json.loads((project / "leak.json").read_text("utf-8"))["results"]
        assert (result["kind"], result["subject"]) == ("leak", "bytes")
