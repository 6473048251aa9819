"""`fuzz` excuses only by evidence, and loses no finding."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from conformance.core.engine.suite import Suite
from conformance.core.errors import ConformanceError
from conformance.core.models import Graph, Options
from conformance.core.run_options import RunOptions
from conformance.core.searching.drafts import Drafts
from conformance.core.searching.workers import shared
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_specs
from conformance.numerics.recipes import Drawn
from conformance.numerics.search.drawn_runs import DrawnRunner
from conformance.numerics.search.evidence import Evidence
from conformance.numerics.search.screening import Solved
from tests.support.paths import SUPPORT

SEARCHES = {
    "binding": ["--only=shapes", "--examples=40"],
    "ops": ["--ops", "--only=neg-float32", "--examples=30"],
    "graphs": ["--graphs", "--only=small", "--examples=4"],
}
LRN = "--ops", "--only=local_response_normalization", "--kernels=reference", "--examples=4"


def driver(how, when):
    script = Path(__file__).with_name("lapsing_driver.py")
    return "--driver", shlex.join([sys.executable, str(script), how, when])


@pytest.fixture
def fuzz(cli):
    pytest.importorskip("ai_edge_litert")
    return lambda *words: cli("fuzz", "--seed=1", "--out=out", *words)


def saved():
    return sorted(Path("out").glob("*.yaml"))


def deep(*values):
    return pytest.param(*values, marks=pytest.mark.deep)


@pytest.mark.parametrize(
    ("search", "how"),
    [
        # Graphs and operators share the code that tells the ways of failing apart.
        deep(search, how) if search == "graphs" and how != "value" else (search, how)
        for search in SEARCHES
        for how in ("value", "refusal", "crash")
    ],
)
def test_a_failure_that_does_not_recur_is_a_finding(fuzz, search, how):
    # Not even a list that allows incidents excuses it.
    entry = "{reason: It has stray writes., incidents: true}"
    Path("known.yaml").write_text(f"version: 1\nfailures: [{entry}]\n")
    done = fuzz(*SEARCHES[search], *driver(how, "once"), "--known-failures=known.yaml")
    assert Path("lapsed").exists()
    assert done.exit_code == 1, done.output
    [spec] = saved()
    assert "draft" not in spec.name
    assert load_specs([spec])


@pytest.mark.parametrize(
    ("search", "number", "workers"),
    [
        ("binding", signal.SIGKILL, 0),
        ("ops", signal.SIGKILL, 0),
        deep("graphs", signal.SIGKILL, 0),
        ("binding", signal.SIGINT, 0),
        ("ops", signal.SIGINT, 2),
    ],
)
def test_a_search_that_is_stopped_while_it_shrinks_loses_nothing(
    fuzz,
    cli,
    search,
    number,
    workers,
):
    words = ["fuzz", "--seed=1", "--out=out", f"-n{workers}", *SEARCHES[search]]
    call = [sys.executable, "-m", "conformance", *words, *driver("value", "stalls")]
    with subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while not (Path("stalled").exists() and saved()) and process.poll() is None:
            time.sleep(0.05)
        os.kill(process.pid, number)
    assert process.returncode == (130 if number == signal.SIGINT else -number)
    assert cli("run", "out", "--backend=litert").exit_code == 0
    assert any("draft" in spec.name for spec in saved()) == (number == signal.SIGKILL)


def test_a_catalogued_fault_is_excused_where_its_case_shows_it(fuzz):
    done = fuzz(*LRN, "--only=neg-float32", "--backend=litert", "--json=r.json")
    assert (done.exit_code, "avoided" in done.stderr) == (0, True)
    assert "operators/lrn-reference-window" in Path("r.json").read_text()
    assert not Path("out").exists()


@pytest.mark.parametrize("how", ["value", "crash"])
def test_it_excuses_no_binding_that_fails_the_control_too(fuzz, how):
    assert fuzz(*LRN, *driver(how, "always")).exit_code == 1
    assert saved()


def test_a_refused_read_needs_the_bindings_known_failure(fuzz):
    flags = "--ops", "--only=where-float32", "--kernels=builtin", "--examples=4", "--backend=litert"
    done = fuzz(*flags)
    assert (done.exit_code, "avoided" in done.stderr) == (0, True)
    assert fuzz(*flags, "--no-known-failures").exit_code == 1


def test_a_driver_that_refuses_every_model_lacks_nothing(fuzz):
    assert fuzz(*LRN, *driver("refusal", "always")).exit_code == 1
    assert saved()


def test_a_search_of_the_runtime_that_checked_nothing_is_not_green(fuzz):
    done = fuzz(*LRN, "--examples=1", "--seed=2", "--backend=litert")
    assert (done.exit_code, "no drawn example was checked" in done.stdout) == (3, True)


def test_a_search_of_the_binding_that_checked_nothing_is_not_green(fuzz, cli):
    plan = {"model": "add_one", "call": "invoke", "how": "refuse", "once": False, "alone": False}
    refusing = shlex.join([sys.executable, str(SUPPORT / "one_model_driver.py"), json.dumps(plan)])
    flags = "--driver", refusing, "--known-failures=known.yaml"
    cli("run", "--case=fuzz/shapes/plain", *flags, "--update-known-failures")
    done = fuzz("--only=shapes", *flags)
    assert done.exit_code == 3, done.output
    assert "no drawn example was checked" in done.stdout


def test_a_draft_that_the_user_edited_stays(tmp_path):
    def save(stem):
        (tmp_path / f"{stem}.tflite").write_text("model")
        (spec := tmp_path / f"{stem}.yaml").write_text("spec")
        return spec

    drafts = Drafts(tmp_path)
    for name in "ab":
        drafts.add(name, name, save)
    (tmp_path / "a-draft.yaml").write_text("edited")
    drafts.remove()
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a-draft.tflite", "a-draft.yaml"]


def stopped_job(suite, share, send):
    os.kill(os.getpid(), signal.SIGTERM)


def test_a_worker_that_is_stopped_fails_the_search():
    settings = Settings(backends=choose_backends(["ctypes"]))
    with Suite(settings) as suite, pytest.raises(ConformanceError, match="status 130"):
        shared(stopped_job, suite, 2, None, print)


def test_a_known_fault_in_a_graph_excuses_no_output_that_it_does_not_reach(tmp_path):
    pytest.importorskip("ai_edge_litert")
    graph, values = Graph(), np.arange(1, 5, dtype=np.float32)
    for name in ("LOCAL_RESPONSE_NORMALIZATION", "NEG"):
        given = graph.input(f"to {name}", "float32", [1, 1, 1, 4])
        fields = {"radius": 1, "bias": 1.0, "alpha": 1.0, "beta": 1.0}
        options = None if name == "NEG" else Options("LocalResponseNormalizationOptions", fields)
        graph.add(name, [given], [graph.output(name, "float32", [1, 1, 1, 4])], options)
    solved = Solved(Drawn([graph], [[values.reshape(1, 1, 1, 4)] * 2]))
    with Suite(Settings(backends=choose_backends(["litert"]))) as suite:
        runner = DrawnRunner(suite.sessions[0], tmp_path)
        evidence, failed = Evidence(runner), runner.run(solved, RunOptions("reference"))
        assert evidence.is_open_fault(failed)
        assert not evidence.is_open_fault(failed, graph.operators[1:])
        reads = failed.run.computed.reads
        reads[list(reads)[1]] = values.reshape(1, 1, 1, 4)
        runner.again = lambda _: failed
        assert not evidence.is_open_fault(failed)
