"""The extensions in each language's loop, beside the runner and as on another machine."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from conformance.backends import BackendOptions, csharp
from conformance.backends.go import go
from conformance.backends.java import java
from conformance.backends.launch import driver_environment
from conformance.backends.node import node
from conformance.core.paths import TESTDATA
from conformance.core.protocol.framing import SCRATCH_VARIABLE

pytestmark = pytest.mark.toolchain

SPEC = Path(__file__).with_name("extensions.yaml")
NOT_OFFERED = {"node": {"loop/thread", "loop/together"}}


@pytest.fixture(params=["csharp", "go", "java", "node"])
def language(request):
    return request.param


@pytest.fixture
def launch(language, request):
    if language == "csharp":
        source = request.getfixturevalue("shared") / "bindings" / "unity"
        return csharp.unity(BackendOptions(binding_source=source))
    return {"go": go, "java": java, "node": node}[language](BackendOptions())


@pytest.mark.parametrize("remote", [False, True], ids=["local", "remote"])
def test_the_loop_has_each_extension(language, launch, remote, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    settings = {**launch.environment, "TMPDIR": temporary}
    if remote:
        settings[SCRATCH_VARIABLE] = tmp_path / "on another machine"
    driver = shlex.join(["env", *(f"{k}={v}" for k, v in settings.items()), *launch.command])

    command = [sys.executable, "-m", "conformance", "run", SPEC, "--driver", driver]
    run = subprocess.run(
        [*command, "--json=report.json"], cwd=tmp_path, capture_output=True, text=True, check=False
    )

    assert run.returncode == 0, run.stdout + run.stderr
    results = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))["results"]
    not_passed = {result["id"] for result in results if result["outcome"] != "pass"}
    assert not_passed == NOT_OFFERED.get(language, set())
    assert list(temporary.glob("tflite-conformance-*/*")) == []


def test_a_run_is_timed_by_the_driver(launch, tmp_path):
    model = str(TESTDATA / "add_one.bin")
    zeros = {"dtype": "float32", "shape": [4], "data": "A" * 22 + "=="}
    on_main = [
        {"op": "hello", "protocol": 1},
        {"op": "open", "model": model},
        {"op": "run", "route": "array", "inputs": [zeros], "outputs": []},
        {"op": "end"},
        {"op": "open", "model": model},
        {"op": "allocate"},
        {"op": "invoke"},
    ]
    lines = [json.dumps({"n": n, "on": "main", **each}) for n, each in enumerate(on_main)]
    output = subprocess.run(
        launch.command,
        input="\n".join([*lines, ""]),
        env=driver_environment(launch, tmp_path),
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    replies = [json.loads(line[7:]) for line in output.splitlines() if line.startswith("@@tflc ")]
    (timed,) = [reply for reply in (replies[2], replies[6]) if reply["status"] == "ok"]
    assert timed["seconds"] > 0
