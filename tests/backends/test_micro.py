"""TFLite Micro's wheel as a runtime. Its faults as a binding are shown in tests/bindings."""

import subprocess

import numpy as np
import pytest

from conformance.backends.environments import environment_with, python_in
from conformance.core.catalogue import Runtime, all_faults, faults_of
from conformance.core.catalogue.runtimes import MEASURED
from conformance.core.models import Graph, build_model
from conformance.core.paths import TESTDATA

VERSION = MEASURED["micro"][-1]
MICRO = f"--backend=tflite-micro=={VERSION}"


def test_micro_has_only_the_faults_that_were_seen_on_it_and_shares_its_own_with_none():
    own = {fault.id for fault in all_faults() if fault.only_in_micro}
    older = Runtime.of("tflite_micro.runtime", "0.dev20250101000000-gabcdef0", None)
    assert older == Runtime("micro", "0.dev20250101000000")
    assert own < {fault.id for fault in faults_of(older)}
    assert all("micro" in fault.versions for fault in faults_of(older))
    assert own.isdisjoint(fault.id for fault in faults_of(Runtime("library", None)))


@pytest.mark.index
def test_an_operator_that_it_lacks_is_unchecked_and_no_fault(cli, tmp_path):
    graph = Graph()
    x, twice = graph.input("x", "float32", [2]), graph.tensor("twice", "float32", [2])
    graph.add("ADD", [x, x], [twice])
    times = graph.constant("times", np.array([2], np.int32))
    graph.add("TILE", [twice, times], [graph.output("y", "float32", [4])])
    (tmp_path / "model.tflite").write_bytes(build_model(graph))

    done = cli("audit", "model.tflite", MICRO, "--json=report.json")

    [audit] = done.report["audits"]
    assert (done.exit_code, audit["findings"]) == (3, []), done.output
    assert [each["status"] for each in audit["results"]] == ["right", "unchecked"]


@pytest.mark.index
def test_compare_names_the_operator_that_it_gets_wrong(cli):
    model = TESTDATA / "op_micro_relu6_output_scale.bin"
    done = cli("compare", "litert", f"tflite-micro=={VERSION}", "--model", model)
    assert (done.exit_code, "wrong values in RELU6" in done.output) == (1, True), done.output
    right = cli("compare", "litert", f"tflite-micro=={VERSION}", "--model", TESTDATA / "add.bin")
    assert right.exit_code == 0, right.output


@pytest.mark.index
def test_a_search_saves_a_script_that_needs_only_the_wheel(cli, tmp_path):
    search = ["fuzz", "--ops", "-n1", "--only=relu6-int8", "--examples=3", "--seed=1", MICRO]
    assert cli(*search, "--no-known-failures").exit_code == 1

    python = python_in(environment_with("tflite-micro", VERSION))
    script = tmp_path / "fuzz-failures" / "micro-relu6-output-scale.py"
    ran = subprocess.run([python, script], capture_output=True, text=True, check=False)
    assert "FAULT at step" in ran.stdout + ran.stderr
