import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from packaging.version import Version

from conformance.backends import environments
from conformance.core.catalogue import Runtime, all_faults
from conformance.core.models import Graph, Quantization, build_model, read_model
from conformance.core.paths import TESTDATA
from conformance.core.run_options import RunOptions
from conformance.numerics.audit.remedies import Trials
from conformance.numerics.audit.results import Remedy
from conformance.numerics.triggers.exposure import exposures
from tests.numerics.audit.graphs import apply, chain

WRONG = TESTDATA / "op_transpose_then_square.bin"
NEWEST = Runtime("litert", "2.4.1")


def outcomes(audit):
    return {each["change"]: each["outcome"] for each in audit["remedies"]}


def test_a_finding_has_tried_remedies_and_a_script_even_with_no_release_at_hand(
    audit_cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("TFLITE_CONFORMANCE_CACHE", str(tmp_path / "empty"))

    done = audit_cli(WRONG, "--steps=1", "--remedies=installed", "--html", "page.html")

    (audit,) = done.report["audits"]
    tried, (finding,) = outcomes(audit), audit["findings"]
    assert (done.exit_code, done.report["errors"]) == (1, [])
    assert (tried["builtin kernels"], tried["1 thread"]) == ("works", "fails")
    assert (tried["ai-edge-litert 2.0.3"], "ai-edge-litert 2.3.0" in tried) == ("not tried", False)
    for text in (done.output, Path("page.html").read_text("utf-8")):
        for words in ("--no-xnnpack", "affected", "in no release yet"):
            assert words in text.lower()
    assert finding["send"][0] == finding["script"]
    assert all(Path(file).is_file() for file in finding["send"])
    script = subprocess.run([sys.executable, finding["script"]], capture_output=True, text=True)
    assert (script.returncode, "Traceback" in script.stderr) == (1, False)


def test_an_index_that_never_answers_is_given_up(monkeypatch, tmp_path):
    (uv := tmp_path / "uv").write_text("#!/bin/sh\nexec sleep 60\n")
    uv.chmod(0o755)
    monkeypatch.setattr(environments, "find_uv_bin", lambda: str(uv))
    patience = environments.Patience(0.2)

    with pytest.raises(environments.SetupError, match="in time"), patience:
        environments.released_versions("ai-edge-litert")

    assert patience.seconds <= 0


@pytest.mark.index
def test_the_nearest_right_releases_are_found_on_both_sides(audit_cli):
    model, old = TESTDATA / "op_maximum_rank.bin", ("--backend", "litert==2.1.1")

    (audit,) = audit_cli(model, "--steps=1", "--remedies=all", backend=old).report["audits"]

    working = [each["flags"][-1] for each in audit["remedies"] if each["outcome"] == "works"]
    assert working == ["--no-xnnpack", "litert==2.1.4", "litert==2.0.3"]
    assert audit["findings"][0]["known"]["fixed"] == "ai-edge-litert 2.1.4"


@pytest.mark.parametrize("first_right", [0, 1, 2, 5, 11, 12])
def test_the_search_ends_at_the_nearest_release_past_one_that_is_lacking(first_right):
    versions, tried = [Version(str(number)) for number in range(12)], {}

    class Faked(Trials):
        def _release(self, version):
            outcome = "works" if version.major >= first_right else "fails"
            tried[version.major] = "not tried" if version.major == 3 else outcome
            return Remedy(change="", flags=[], outcome=tried[version.major])

    Faked(*[None] * 5)._find_nearest(versions)

    assert min((at for at in tried if tried[at] == "works"), default=12) == first_right
    assert len(tried) <= 7


def test_fixes_are_the_releases_after_the_last_affected():
    fixes = {fault.id: fault.describe_fixes() for fault in all_faults()}
    assert fixes["stride-past-filter"] == "ai-edge-litert 2.2.0; C library 2.22.0"
    assert (fixes["abs-smallest-int32"], fixes["while-swaps"]) == ("ai-edge-litert 1.0.0", None)


def met(graph, kernels):
    return [(x.fault.id, x.reach) for x in exposures([graph], NEWEST, RunOptions(kernels))]


@pytest.mark.parametrize(("scale", "warned"), [(1e-5, True), (1.0, False)])
def test_a_trigger_is_met_if_values_within_the_operands_range_would_set_it_off(scale, warned):
    graph = Graph()
    x = graph.input("x", "int8", [4], quantization=Quantization.per_tensor(0.1))
    apply(graph, "MUL", x, x).quantization = Quantization.per_tensor(scale)

    assert met(graph, "builtin") == [("mul-saturates", "ordinary")] * warned


def test_what_ordinary_inputs_reach_comes_first_and_only_on_the_kernels_that_run():
    graph = chain("LOGISTIC", "RSQRT")
    assert met(graph, "xnnpack")[:2] == [("rsqrt-zero", "ordinary"), ("logistic-large", "extreme")]
    assert met(graph, "builtin") == []

    guarded = Graph()
    apply(
        guarded,
        "RSQRT",
        apply(guarded, "ADD", guarded.input("x", "float32", [3]), np.float32([1e-5])),
    )
    assert ("rsqrt-zero", "extreme") in met(guarded, "xnnpack")


def test_a_right_audit_warns_of_a_trigger_and_says_what_right_means(audit_cli):
    model = TESTDATA / "op_conv_filter_fills_image.bin"

    done = audit_cli(model, "--steps=1", "--no-xnnpack", "--threads=1")

    (trigger,) = done.report["audits"][0]["triggers"]
    assert (done.exit_code, trigger["id"], trigger["places"]) == (
        0,
        "conv-filter-fills-image",
        [[0, 0]],
    )
    assert "conv-filter-fills-image" in done.output
    assert "faithful to the file" in done.output


def test_all_that_a_runtime_lacks_is_one_finding(audit):
    graph = chain("TANH", "ABS", "NEG", "ABS", "EXP")
    for at in (1, 2, 3):
        graph.operators[at] = replace(graph.operators[at], version=99)
    content = build_model(graph, metadata={"min_runtime_version": b"9.1.0\0\0\0"})

    result = audit(graph, content=content, steps=1)

    (finding,) = result.findings
    assert sorted(finding.lacks) == ["ABS version 99", "NEG version 99"]
    assert sorted(finding.places) == [(0, 1), (0, 2), (0, 3)]
    assert (result.min_runtime_version, result.ran, result.unchecked) == ("9.1.0", False, [])


@pytest.mark.index
def test_the_oldest_right_release_is_one_that_runs_the_model(cli, tmp_path):
    Path("m.tflite").write_bytes((TESTDATA / "op_maximum_rank.bin").read_bytes())

    done = cli("bisect", "--model", "m.tflite", "--oldest", "--from=2.1.2", "--steps=1")

    assert done.exit_code == 0
    assert "computes the model rightly is litert==2.1.4." in done.output


def test_each_model_of_a_bundle_is_audited(audit_cli):
    with zipfile.ZipFile("m.task", "w") as bundle:
        bundle.write(TESTDATA / "add_one.bin", "good.tflite")
        bundle.writestr("bad.tflite", read_model(WRONG).content[:40])

    done = audit_cli("m.task", "--steps=1")

    assert [(x["model"], x["verdict"]) for x in done.report["audits"]] == [
        ("m.task:good.tflite", "right")
    ]
    assert "m.task:bad.tflite is damaged" in json.dumps(done.report["errors"])
