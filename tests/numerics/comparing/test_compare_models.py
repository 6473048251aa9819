"""`compare --model` on the real runtime."""

import json
import shutil

import numpy as np
import pytest

from conformance.core.models import Graph, Options, build_model
from conformance.core.paths import TESTDATA

ADD = TESTDATA / "add_one.bin"


@pytest.fixture
def compare(cli, tmp_path):
    def run(*flags):
        finished = cli("compare", "ctypes", "ctypes", "--json=c.json", "--rounds=0", *flags)
        assert (tmp_path / "c.json").exists(), finished.output
        return finished, json.loads((tmp_path / "c.json").read_text())

    return run


@pytest.mark.parametrize(
    ("sides", "verdict", "status"),
    [
        (["new"], "regression", 1),
        (["old"], "fix", 0),
        (["old", "new"], "wrong on both sides", 0),
    ],
)
def test_the_side_that_is_wrong_is_named(compare, skewed, sides, verdict, status):
    source = skewed(1.01)
    flags = [f"--{side}-binding-source={source}" for side in sides]
    finished, comparison = compare("--model", ADD, "--markdown=c.md", "--html=c.html", *flags)
    (model,) = comparison["models"]
    assert (model["verdict"], finished.exit_code, comparison["worse"]) == (verdict, status, status)
    assert comparison["groups"] == []
    assert model[sides[0]]["findings"][0]["operators"] == ["ADD"]
    assert "ADD #0" in finished.output


@pytest.mark.parametrize(("factor", "status"), [(1.000001, 0), (1.01, 1)])
def test_without_an_audit_the_tolerance_decides(compare, skewed, factor, status):
    finished, comparison = compare(
        "--model", ADD, "--no-audit", "--new-binding-source", skewed(factor)
    )
    assert (finished.exit_code, comparison["models"][0]["verdict"]) == (status, "unjudged")
    (output,) = comparison["models"][0]["outputs"]
    # The outputs are x + 1, and the widest sample reaches 8.
    assert 2 < output["movement"]["max_abs_error"] / (factor - 1) < 10


def test_kernel_sets_drift_apart_and_both_are_right(compare, tmp_path):
    graph = Graph()
    x, y = graph.input("x", "float32", [1, 500]), graph.output("y", "float32", [1, 9])
    weights = graph.constant("w", np.random.default_rng(0).random((9, 500), np.float32))
    graph.add("FULLY_CONNECTED", [x, weights, None], [y], Options.of("FULLY_CONNECTED"))
    (tmp_path / "m.tflite").write_bytes(build_model(graph))
    flags = ["--model=m.tflite", "--old-kernels=builtin", "--new-kernels=xnnpack"]
    finished, comparison = compare(*flags, "--atol=0", "--rtol=0")
    assert (finished.exit_code, comparison["models"][0]["verdict"]) == (1, "drift")
    assert compare(*flags, "--top-k=1")[0].exit_code == 0


def test_each_model_is_reported_although_others_are_bad(compare, tmp_path):
    (tmp_path / "cut.tflite").write_bytes(ADD.read_bytes()[:100])
    shutil.copy(TESTDATA / "add.bin", tmp_path / "other-shape.tflite")
    np.save(tmp_path / "x.npy", np.ones((5, 4)))
    finished, comparison = compare(
        "--model", "cut.tflite", ADD, "--model", "other-shape.tflite", "--input", "x.npy"
    )
    assert finished.exit_code == 2
    cut, good, other = comparison["models"]
    assert "damaged" in cut["error"]
    assert (good["verdict"], good["samples"]) == ("same", 5)
    assert "its shape is [5, 4]" in other["error"]
    assert "Of 3 models, same: 1; error: 2." in finished.output


def test_a_model_that_neither_side_loads_is_an_error(compare):
    finished, _ = compare("--model", TESTDATA / "bad_custom_operator.bin")
    assert finished.exit_code == 2
    assert "operators that a plain runtime may lack" in finished.output


def test_signatures_state_and_metadata_are_all_run(compare):
    models = [TESTDATA / f"{name}.bin" for name in ("signatures", "counter", "rnn", "no_inputs")]
    finished, comparison = compare("--model", *models)
    assert finished.exit_code == 0
    assert [model["verdict"] for model in comparison["models"]] == ["same"] * 4
    assert any(output["signature"] for output in comparison["models"][0]["outputs"])
    assert compare("--model", ADD, "--case=add_one/outputs")[1]["pairs"][0]["compared"] == 1


def test_time_and_memory_fail_the_run_only_past_a_limit(compare, tmp_path, skewed):
    source = skewed(1)
    with (source / "reference_binding/__init__.py").open("a") as file:
        file.write(WASTE)
    flags = ["--model", ADD, "--no-audit", "--rounds=2", "--new-binding-source", source]
    finished, comparison = compare(*flags)
    (model,) = comparison["models"]
    assert finished.exit_code == 0
    assert model["invoke_seconds"]["new"] >= 0.03
    assert model["peak_bytes"]["new"] - model["peak_bytes"]["old"] > 30e6
    finished, _ = compare(*flags, "--max-memory-growth=50")
    assert finished.exit_code == 1
    assert "more memory than --max-memory-growth" in finished.output


WASTE = """
import time
_invoke = Interpreter.invoke
def _wasteful(self):
    time.sleep(0.03)
    self.__class__.ballast = b"x" * 40_000_000
    return _invoke(self)
Interpreter.invoke = _wasteful
"""
