import json
import shlex
import subprocess
import sys

import pytest

from conformance.backends import BackendOptions
from conformance.backends.checkup import check_protocol
from conformance.backends.rust import CRATE, build_program, rust
from conformance.bindings.scaffold import write_driver
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS

CASES = ("smoke/add", "leaks/models/bytes", "loading/file-name/cjk", "resize/no-such-input/count")


def outcomes(folder, *choice):
    cases = [f"--case={case}" for case in CASES]
    command = [sys.executable, "-m", "conformance", "run", *choice, *cases, "--json=report.json"]
    subprocess.run(command, cwd=folder)
    results = json.loads((folder / "report.json").read_text("utf-8"))["results"]
    return {(result["id"], result["route"]): result["outcome"] for result in results}


@pytest.mark.toolchain
def test_a_new_driver_filled_in_keeps_the_protocol(tmp_path):
    write_driver("rust", tmp_path)
    subprocess.run(["cargo", "add", "--quiet", f"{CRATE}@=0.10.3"], cwd=tmp_path, check=True)
    adapter = DRIVERS / "rust" / "edgefirst" / "src" / "main.rs"
    (tmp_path / "src" / "main.rs").write_bytes(adapter.read_bytes())
    program = build_program(tmp_path, "driver")
    doctor = ["doctor", "--driver", shlex.quote(str(program))]
    subprocess.run([sys.executable, "-m", "conformance", *doctor], check=True)


@pytest.mark.toolchain
def test_the_bundled_driver_keeps_the_protocol():
    assert [check for check in check_protocol(rust(BackendOptions())) if check.problem] == []


@pytest.mark.toolchain
def test_it_gives_the_same_verdicts_without_the_runners_files(tmp_path):
    away = shlex.join(["env", "-u", "TFLITE_CONFORMANCE_SCRATCH", *rust(BackendOptions()).command])
    here = outcomes(tmp_path, "--backend=rust")
    assert {"pass", "crash"} <= set(here.values())
    assert outcomes(tmp_path, f"--driver={away}") == here


@pytest.mark.parametrize(
    ("version", "cause"), [(None, "has no src/lib.rs"), ("0.10.3", "but not both")]
)
def test_a_wrong_choice_of_binding_is_named(tmp_path, version, cause):
    with pytest.raises(SetupError, match=cause):
        rust(BackendOptions(version=version, binding_source=tmp_path))
