"""The upgrade commands on real releases."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest

from conformance.core.engine.suite import Suite
from conformance.core.models import Graph, Options, Quantization, build_model, read_model
from conformance.core.paths import SPECS, TESTDATA
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_spec
from tests.support.real_models import installed_models

pytestmark = [
    pytest.mark.index,
    pytest.mark.skipif(
        sys.platform != "linux" or sys.version_info >= (3, 12),
        reason="tflite-runtime has wheels only for Linux and Python up to 3.11",
    ),
]

OLD, NEW = "tflite-runtime==2.14.0", "litert==2.4.1"
BACKENDS = [OLD, NEW, "ctypes==0.17.1"]
NEED_OPERATORS = {"custom_sinh.bin": "Sinh", "multi_add_flex.bin": "FlexAddV2"}

# Each was measured directly on both releases, on x86-64 with AVX2 and with AVX-512.
DIFFERENCES = {
    "probes/quantize/ties": "moved",
    "probes/quantize/overflow": "moved",
    "probes/cast/int32-overflow": "moved",
    "probes/cast/uint8-overflow": "moved",
    "probes/binary/divide-by-zero": "fix",
    "probes/binary/divide-overflow": "fix",
    "probes/broadcast-rank/rank-7": "fix",
    "probes/broadcast-rank/rank-8": "fix",
    "probes/loads/where-float64": "changed",
    "probes/loads/int2": "changed",
    "probes/loads/bfloat16": "changed",
    "probes/odd-resize/zero-and-negative": "changed",
    "probes/odd-resize/negative-bytes": "changed",
    "probes/support/uint16": "changed",
    "probes/support/split-int64": "changed",
    "probes/odd-resize/not-broadcastable": "wording",
}


@pytest.fixture(scope="module")
def verdicts():
    with Suite(Settings(backends=choose_backends(BACKENDS))) as suite:
        yield lambda spec: {
            (session.choice.label, session.run(case, route).outcome)
            for case in load_spec(spec)
            for session, route in suite.jobs(case)
        }


def test_the_move_to_litert_shows_its_known_differences(cli_process, tmp_path):
    finished = cli_process("compare", OLD, NEW, SPECS / "probes", "--json", "c.json")
    assert finished.exit_code == 0, finished.stderr
    groups = json.loads((tmp_path / "c.json").read_text())["groups"]
    found = {(change["id"], group["category"]) for group in groups for change in group["changes"]}
    assert found >= set(DIFFERENCES.items())


def test_the_whole_suite_shows_nothing_between_a_release_and_itself(cli_process, tmp_path):
    finished = cli_process("compare", NEW, NEW, "--json", "c.json", "-n", "2")
    assert finished.exit_code == 0, finished.stdout + finished.stderr
    comparison = json.loads((tmp_path / "c.json").read_text())
    assert comparison["groups"] == []
    assert comparison["pairs"][0]["compared"] > 700


@pytest.mark.deep
def test_a_release_is_never_worse_than_itself_on_a_busy_machine(cli_process):
    spin = [sys.executable, "-c", "while True: pass"]
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            stack.callback(stack.enter_context(subprocess.Popen(spin)).kill)
        for _ in range(20):
            finished = cli_process("compare", NEW, NEW)
            assert finished.exit_code == 0, finished.stdout + finished.stderr


def test_a_version_of_the_c_library_is_the_one_that_runs(cli_process, tmp_path):
    cli_process("run", SPECS / "smoke", "--backend", "ctypes==0.17.1", "--json", "r.json")
    (backend,) = json.loads((tmp_path / "r.json").read_text())["backends"]
    assert backend["runtime_version"] == "2.22.0"


def test_bisect_names_the_release_that_checks_for_division_by_zero(cli_process):
    finished = cli_process("bisect", "probes/binary/divide-by-zero", "--from=1.2.0", "--to=2.0.2")
    assert finished.exit_code == 0, finished.stderr
    assert finished.stdout.endswith("The first change is at litert==1.4.0, after 1.3.0.\n")


def test_bisect_counts_values_only_when_asked(cli_process):
    arguments = ["bisect", "probes/cast/uint8-nan", "--from=2.1.6", "--to=2.2.0"]
    assert cli_process(*arguments).exit_code == 1
    assert cli_process(*arguments, "--values").exit_code == 0


def test_a_result_that_became_nan_is_worse(cli):
    finished = cli("compare", OLD, "litert==2.1.6", "--case=probes/special-value/sqrt-infinity")
    assert finished.exit_code == 1
    assert "a result became NaN" in finished.output


def test_an_upgrade_that_cures_an_operator_is_a_fix(cli, tmp_path):
    """tflite-runtime 2.14 gives every channel of these weights the first one's scale."""
    graph = Graph()
    x, y = graph.input("x", "float32", [1, 32]), graph.output("y", "float32", [1, 4])
    stored = np.random.default_rng(0).integers(-127, 128, (4, 32), np.int8)
    scales = Quantization([0.01, 0.02, 0.03, 0.04], [0] * 4)
    inputs = [x, graph.constant("weights", stored, quantization=scales), None]
    graph.add("FULLY_CONNECTED", inputs, [y], Options.of("FULLY_CONNECTED"))
    (tmp_path / "m.tflite").write_bytes(build_model(graph))
    finished = cli("compare", OLD, NEW, "--model=m.tflite", "--rounds=0")
    assert (finished.exit_code, "FIX m.tflite" in finished.output) == (0, True), finished.output

    assert cli("record", "m.tflite", "--backend", OLD, "-o", "m.yaml").exit_code == 0
    for target in (["m.yaml"], ["--model=m.tflite", "--old", OLD]):
        output = cli("bisect", *target, "--from=2.1.6", "--to=2.2.0").output
        assert "The first release, litert==2.1.6, already differs from" in output


def test_bisect_names_the_release_that_breaks_a_model(cli, shared):
    model = shared / "runtime-faults" / "transpose-then-square" / "model.tflite"
    finished = cli("bisect", "--model", model, "--from=2.0.3", "--to=2.1.0")
    assert finished.exit_code == 0
    assert "TRANSPOSE #0 then BATCH_MATMUL #1" in finished.output
    assert finished.stdout.endswith("The first change is at litert==2.1.0, after 2.0.3.\n")


def test_real_audio_models_record_or_say_that_they_test_nothing(cli):
    models, flags = installed_models(), ["--backend", NEW, "--force", "-o", "m.yaml"]
    mel = cli("record", models["openwakeword-melspectrogram"], "--shape=1,1280", *flags)
    assert (mel.exit_code, "warning" in mel.output) == (0, False)
    wake_word = cli("record", models["pymicro_wakeword-okay_nabu"], *flags)
    assert "the outputs do not depend on the inputs" in wake_word.output


def test_results_that_do_not_repeat_are_not_recorded(cli, tmp_path):
    # The wheels write an address in place of a scalar string.
    finished = cli("record", TESTDATA / "string_scalar.bin", "--backend", NEW, "-o", "m.yaml")
    assert finished.exit_code == 2
    assert "does not repeat" in finished.output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("backend", BACKENDS)
def test_upstream_models_record_on_one_backend_and_pass_on_all(
    shared, cli, verdicts, tmp_path, backend
):
    models = sorted((shared / "models").rglob("*.bin"))
    assert len(models) > len(NEED_OPERATORS)
    for model in models:
        finished = cli("record", model, "--backend", backend, "-o", "m.yaml", "--force")
        if model.name in NEED_OPERATORS:
            assert finished.exit_code == 2
            assert NEED_OPERATORS[model.name] in finished.output
        else:
            assert finished.exit_code == 0, finished.output
            assert verdicts(tmp_path / "m.yaml") == {(each, "pass") for each in BACKENDS}, model


@pytest.mark.parametrize(
    "name", ["multi_signatures", "unidirectional_sequence_lstm", "dynamic_shapes"]
)
def test_a_changed_weight_fails_an_upstream_model(shared, cli, verdicts, tmp_path, name):
    model = shutil.copyfile(shared / "models" / f"{name}.bin", tmp_path / "m.bin")
    # The LSTM's first weight feeds a gate that is saturated at most steps.
    steps = ["--steps=64"] if "lstm" in name else []
    assert cli("record", model, "--backend", OLD, "-o", "m.yaml", *steps).exit_code == 0
    content = bytearray(model.read_bytes())
    first_weights(content)[0] += 0.125
    model.write_bytes(content)
    assert verdicts(tmp_path / "m.yaml") >= {(each, "fail") for each in BACKENDS}


def first_weights(content):
    """A view of the first float32 constant."""
    constants = (t.data for t in read_model(content).graphs[0].tensors if t.data is not None)
    return next(data for data in constants if data.dtype == np.float32 and data.size).reshape(-1)
