"""Properties of the bundled specs."""

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from conformance.core.known.format import read_known_file
from conformance.core.paths import KNOWN_FAILURES, SPECS, TESTDATA
from conformance.core.spec import load_specs
from conformance.core.spec.case import walk
from tests.support.paths import ROOT

GENERATED = ("fuzz",)


@pytest.fixture(scope="module")
def cases():
    return load_specs([SPECS])


@pytest.fixture(scope="module")
def written(cases):
    return [case for case in cases if area(case) not in GENERATED]


def area(case):
    return case.path.relative_to(SPECS).parts[0]


def test_each_case_says_why_in_one_line(written):
    assert [c.id for c in written if not c.heading.why or "\n" in c.heading.why.strip()] == []


def test_a_public_report_follows_the_rule_and_never_stands_for_it(written):
    citing = {c.id: c.heading.why for c in written if area(c) != "operators"}
    rule_then_report = re.compile(r"((?!http).)+\. Related: https://\S+")
    misworded = [
        id for id, why in citing.items() if "http" in why and not rule_then_report.fullmatch(why)
    ]
    assert misworded == []


@pytest.mark.parametrize(
    ("report", "is_about"),
    [("issues/44016", "buffers/short-window"), ("issues/27839", "lifetime/close-while-running")],
)
def test_a_report_is_cited_only_for_what_it_is_about(written, report, is_about):
    assert [case.id for case in written if report in case.heading.why] == [is_about]


def test_mixing_signatures_with_plain_runs_is_only_advice(cases):
    """c_api.h tells callers to keep to one of the two."""

    def mixes(case):
        calls = [s for s in walk(case.steps) if s.verb == "call" and s.expect_text != "refused"]
        return calls and case.uses("invoke", "run") and not case.uses("close")

    assert {case.id: case.level for case in cases if mixes(case)} == {
        "signatures/main-graph-afterwards": "advisory",
        "signatures/after-invoke": "advisory",
    }


def test_each_id_starts_with_its_folder(cases):
    assert [case.id for case in cases if case.id.split("/")[0] != area(case)] == []


def test_no_two_cases_do_the_same(written):
    by_content = defaultdict(list)
    for case in written:
        steps = [(step.depth, step.written) for step in walk(case.steps)]
        by_content[repr((steps, case.allowed_routes()))].append(case.id)
    assert [ids for ids in by_content.values() if len(ids) > 1] == []


def test_probes_and_messages_never_fail_a_run(cases):
    levels = {case.level for case in cases if area(case) in ("probes", "messages")}
    assert levels == {"advisory"}


def test_every_model_is_used(cases):
    opened = {s.action.model.name for case in cases for s in walk(case.steps) if s.verb == "open"}
    assert sorted({path.name for path in TESTDATA.glob("*.bin")} - opened) == []


def test_every_released_id_still_exists(cases):
    released = Path(__file__).with_name("released-ids.txt").read_text(encoding="utf-8").split()
    assert released
    assert sorted(set(released) - {case.id for case in cases}) == []


@pytest.mark.parametrize("path", sorted(KNOWN_FAILURES.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_known_failure_names_a_case(cases, path):
    file, _ = read_known_file(path)
    listed = {case.partition("@")[0] for entry in file.failures for case in entry.cases}
    assert sorted(listed - {case.id for case in cases}) == []


@pytest.mark.parametrize(
    "upstream",
    [("add.bin", "add_quantized.bin", "add_quantized_int8.bin"), ("tensorflow-net/add.bin",)],
    ids=["litert", "tensorflow-net"],
)
def test_the_specs_hold_on_the_upstream_models(shared, tmp_path, upstream):
    # A model beside a spec takes the place of the bundled one.
    for folder in ("smoke", "resize", "quantization"):
        shutil.copytree(SPECS / folder, tmp_path / folder)
        for name in upstream:
            shutil.copyfile(shared / "models" / name, tmp_path / folder / Path(name).name)
    copied = load_specs([tmp_path])
    opened = {s.action.model for c in copied for s in c.steps if s.verb == "open"}
    assert {path.name for path in opened if tmp_path in path.parents} == {
        Path(name).name for name in upstream
    }

    command = [sys.executable, "-m", "conformance", "run", tmp_path, "--backend", "ctypes"]
    command += ["--json", tmp_path / "report.json"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
    results = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))["results"]
    not_passed = {result["id"] for result in results if result["outcome"] != "pass"}
    # The reference binding has no buffer objects to renew.
    assert not_passed == {case.id for case in copied if case.uses("renew")}


def test_every_case_that_the_bindings_page_names_exists(cases):
    page = (ROOT / "docs" / "appendix" / "bindings.md").read_text(encoding="utf-8")
    areas = {area(case) for case in cases}
    named = {
        id
        for id in re.findall(r"`([\w./-]+)`", page)
        if id.partition("/")[0] in areas and "/" in id
    }
    assert named
    assert sorted(named - {case.id for case in cases}) == []
