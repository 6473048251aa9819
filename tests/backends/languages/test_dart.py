"""The Dart template, filled in with calls on the C API through dart:ffi."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from conformance.bindings.scaffold import write_driver
from tests.support.loops import dart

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
    shutil.copy(dart().command[0], folder)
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


PLUGIN = {
    "plugin/pubspec.yaml": """
name: plugin
environment: {sdk: ^3.5.0, flutter: ">=3.10.0"}
dependencies: {flutter: {sdk: flutter}}
""",
    "plugin/lib/plugin.dart": """
import 'package:flutter/foundation.dart';
import 'package:flutter/services.dart';

Future<bool> isAsset(String key, List<int> bytes) async =>
    listEquals((await rootBundle.load(key)).buffer.asUint8List(), bytes);
""",
    # In place of the one that pub would fetch.
    "meta/pubspec.yaml": "{name: meta, environment: {sdk: ^3.5.0}}",
    "meta/lib/meta.dart": "",
    "driver/pubspec_overrides.yaml": "dependency_overrides: {meta: {path: ../meta}}",
    "driver/asset": "a",
    "driver/main.dart": """
import 'package:plugin/plugin.dart';

void main() async => print(await isAsset('asset', [97]));
""",
}


def test_a_flutter_package_builds_on_the_stand_in(tmp_path):
    write_driver("dart", folder := tmp_path / "driver")
    for name, text in PLUGIN.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    there = {"cwd": folder, "env": os.environ | {"FLUTTER_ROOT": str(folder / "flutter")}}
    add = ["dart", "pub", "add", "--offline", "plugin:{path: ../plugin}"]
    subprocess.run(add, check=True, **there)
    assert subprocess.check_output(["dart", "main.dart"], text=True, **there) == "true\n"
