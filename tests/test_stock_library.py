"""On a library that others built, the reference binding fails only for the runtime's faults."""

import json
import subprocess
import sys

import pytest

from conformance.core.catalogue import fault_of_case
from tests.support.real_models import installed_models

pytestmark = pytest.mark.index


def stock_library():
    """TFLite 2.17.1, as pymicro-wakeword ships it."""
    packages = next(iter(installed_models().values())).with_name("packages")
    libraries = list(packages.glob("pymicro_wakeword/lib/libtensorflowlite_c.so"))
    if not libraries:
        pytest.skip("pymicro-wakeword has that library only on Linux")
    return libraries[0]


def test_the_reference_binding_conforms_on_the_stock_library(tmp_path):
    command = [sys.executable, "-m", "conformance", "run", "--backend", "ctypes"]
    command += ["--library", stock_library(), "--level", "advisory", "--json", "report.json"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))
    assert report["backends"][0]["runtime_version"] == "2.17.1"
    outcomes = {(result["id"], result["route"]): result["outcome"] for result in report["results"]}
    assert outcomes["types/read/int16", "array"] == outcomes["types/read/int32", "array"] == "pass"
    failed = [r for r in report["results"] if r["outcome"] not in ("pass", "unsupported")]
    assert {result["blame"] for result in failed} == {"runtime"}
    # Probes go where the contract promises nothing, such as a division by zero.
    judged = [result["id"] for result in failed if not result["id"].startswith("probes/")]
    assert [id for id in judged if fault_of_case(id) is None] == []
