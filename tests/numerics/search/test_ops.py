"""`fuzz --ops` on real runtimes, and the corpus of operators that `run` replays."""

import json
import shlex
import subprocess
import sys

import pytest

from conformance.core.models import read_model
from conformance.core.spec import load_spec, parse_case
from conformance.numerics.evaluator import Context, evaluate_graph
from conformance.numerics.search.tapes import shrunk
from tools.corpus import FOLDER
from tools.operator_corpus import CORPUS_OPERATORS, allowed_error, case_id, corpus_case

CORPUS = load_spec(FOLDER / "operators.yaml")


def python(*arguments):
    words = [sys.executable, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, check=False)


def fuzz(folder, *flags):
    """The finished command, and its results."""
    report = folder / "report.json"
    done = python("-m", "conformance", "fuzz", "--ops", "--out", folder, "--json", report, *flags)
    assert report.exists(), done.stderr
    return done, json.loads(report.read_text())["results"]


def faults_in(results):
    return {result.get("fault") for result in results if result.get("fails_run")}


@pytest.fixture(scope="module")
def unavoided(tmp_path_factory):
    folder = tmp_path_factory.mktemp("found")
    operators = "--only=LOCAL_RESPONSE_NORMALIZATION", "--only=less-int8"
    flags = "--backend=litert", *operators, "--seed=1", "--examples=25"
    return folder, flags, *fuzz(folder, *flags, "--no-known-failures", "-n2")


def test_each_cause_is_reported_once(unavoided):
    _, _, done, results = unavoided
    assert done.returncode == 1
    failed = [result for result in results if result.get("fails_run")]
    assert {"lrn-reference-window", "compare-scale-one"} <= faults_in(results)
    assert len(failed) == len(faults_in(results))
    assert {result["blame"] for result in failed} == {"runtime"}


TIRING_DRIVER = """
import itertools
from conformance.driver import serve
from conformance.driver.wheel import WheelAdapter

class Tiring(WheelAdapter):
    opens = itertools.count()

    def open(self, request, shared):
        assert next(self.opens) < 100, "too many models"
        return super().open(request, shared)

serve(lambda: Tiring("ai_edge_litert.interpreter"))
"""


def test_an_error_of_the_driver_ends_the_search_and_keeps_its_findings(tmp_path):
    (script := tmp_path / "driver.py").write_text(TIRING_DRIVER)
    driver = shlex.join([sys.executable, str(script)])
    flags = "--only=local_response_normalization", "--seed=1", "--examples=2000"
    done, results = fuzz(tmp_path, "--driver", driver, *flags, "--no-known-failures")
    assert (done.returncode, faults_in(results)) == (2, {"lrn-reference-window"})
    assert "too many models" in done.stderr
    assert (tmp_path / "lrn-reference-window.yaml").exists()


def test_a_finding_has_a_script_that_fails_on_the_bare_wheel(unavoided):
    script = unavoided[0] / "lrn-reference-window.py"
    assert "conformance" not in script.read_text()
    # A wheel's default may be several threads, and the fault may need them.
    assert "num_threads" not in script.read_text()
    assert python(script).stderr.count("FAULT at step") == 1
    assert python(unavoided[0] / "compare-scale-one.py").returncode not in (0, 1)
    # The other kernels are right, so the script's own check can pass.
    script.write_text(script.read_text().replace("BUILTIN_REF", "AUTO"))
    assert python(script).returncode == 0


def test_a_findings_spec_names_its_operator(unavoided):
    [case] = load_spec(unavoided[0] / "compare-scale-one.yaml")
    assert "LESS" in case.heading.title


def test_open_faults_are_avoided(unavoided, tmp_path):
    done, results = fuzz(tmp_path, *unavoided[1])
    assert (done.returncode, faults_in(results)) == (0, set())
    assert "avoided" in done.stderr


def test_a_fault_that_an_upgrade_cures_is_still_reported(tmp_path):
    pytest.importorskip("tflite_runtime")
    flags = "--backend=tflite-runtime", "--only=prelu-float32", "--kernels=xnnpack"
    _, results = fuzz(tmp_path, *flags, "--seed=1", "--examples=60")
    assert "prelu-shared-slope" in faults_in(results)


def test_a_search_keeps_to_its_time_and_says_which_kernels_it_lacks(tmp_path):
    done, results = fuzz(tmp_path, "--backend=ctypes", "--only=neg-float32", "--time=0.5")
    assert (done.returncode, [result["outcome"] for result in results]) == (0, ["pass"])
    done = python("-m", "conformance", "fuzz", "--ops", "--backend=ctypes", "--kernels=reference")
    assert done.returncode == 2
    assert "reference kernels" in done.stderr


def test_a_tape_shrinks_to_the_choices_that_matter():
    tape = bytes(range(100, 200))
    smallest = shrunk(tape, lambda tried: tried[7] >= 64 and tried[90] >= 128)
    assert {at: byte for at, byte in enumerate(smallest) if byte} == {7: 64, 90: 128}


def test_the_corpus_has_every_operator():
    assert {case.id for case in CORPUS} >= set(map(case_id, CORPUS_OPERATORS))


def assert_is_the_evaluators(case):
    model = read_model(case.steps[0].action.model)
    graph, context, inputs = model.graphs[0], Context(model.graphs), []
    for step in case.steps:
        if step.verb == "write":
            inputs.append(step.action.array())
        elif step.verb == "invoke":
            truths, inputs = evaluate_graph(graph, inputs, context), []
        elif step.verb == "read":
            truth, [expected] = truths[graph.outputs[step.action.output]], step.expect
            assert truth.worst(expected.array(truth.dtype)) <= 1, case.id
            allowed = expected.tolerance.abs if expected.tolerance else 0
            assert allowed == pytest.approx(allowed_error(truth), rel=0.5), case.id


def test_the_corpus_expects_what_the_evaluator_gives():
    for case in CORPUS:
        assert_is_the_evaluators(case)


def test_a_new_operator_gets_such_a_case(tmp_path):
    written, file, model = corpus_case("SOFTMAX")
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_bytes(model)
    assert_is_the_evaluators(parse_case(written, tmp_path / "new.yaml"))


@pytest.mark.index
def test_a_wrong_convolution_is_found_and_its_spec_tells_versions_apart(tmp_path):
    flags = "--only=depthwise_conv_2d-float32", "--seed=1", "--examples=200"
    assert faults_in(fuzz(tmp_path, "--backend=litert==2.1.6", *flags)[1]) == {"stride-past-filter"}
    spec = tmp_path / "stride-past-filter.yaml"
    assert python("-m", "conformance", "run", spec, "--backend=litert==2.1.6").returncode == 1
    assert python("-m", "conformance", "run", spec, "--backend=litert==2.2.0").returncode == 0
    assert faults_in(fuzz(tmp_path, "--backend=litert==2.2.0", *flags)[1]) == set()
