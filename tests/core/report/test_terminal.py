import io
import re
from itertools import pairwise

import pytest
from rich.cells import cell_len
from rich.console import Console

from conformance.core.engine.plan import Reading
from conformance.core.engine.received import Received
from conformance.core.engine.tensor_match import tensor_mismatch
from conformance.core.report.terminal import print_report
from conformance.core.results.model import Incident
from conformance.core.spec.data import ExpectedTensor
from tests.core.report.samples import (
    CRASH,
    LATE_DIFFERENCE,
    awkward,
    case,
    every_party,
    everything,
    green,
    report,
    result,
)


def printed(shown, verbose=False, encoding="utf-8", **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    options = {"width": 80, "force_terminal": False, **options}
    print_report(shown, Console(file=file, **options), verbose=verbose)
    return file.buffer.getvalue().decode(encoding)


def test_a_green_run_is_its_table_and_one_sentence():
    assert printed(green()).splitlines() == [
        "                 mine",
        "passed/run        1.2",
        "---------------------",
        "smoke             1/2",
        "types             0/1",
        "---------------------",
        "passed              1",
        "failed              0",
        "known failures      1",
        "unsupported         1",
        "",
        "CAUSES mine: 1 likely cause in the binding, for 1 result.",
        "",
        "Nothing new: 1 passed, 1 known failure (1 crash), 1 unsupported.",
    ]


def test_known_and_unsupported_are_counted_even_at_zero():
    assert "0 known failures, 0 unsupported" in printed(report([result("a/b")]))


@pytest.mark.parametrize(
    "text",
    [
        "smoke (1 FAILED) 1/2 1/1",
        "unstable 1 0",
        "FAILED mine, 1 result: Wrong values at read, with add.bin "
        "example smoke/wrong@array (specs/a.yaml:15)",
        "rerun tflite-conformance run --case smoke/wrong",
        "stderr | a native warning",
        "ADVISORY mine, 1 result: Crash",
        "WARNING mine, 1 result: Unexpected pass of a known failure: Closing crashes.",
        "INCIDENT mine: exited with status 3 after smoke/passes@array",
        "PROBLEM mine: required but not declared: reset",
        "NOTE mine: Strings need a cast.",
        "Incomplete run: 3 passed, 2 failed, 1 known failure (1 crash), 1 unstable, "
        "1 advisory failure, 1 unsupported, 1 incident, 1 problem.",
    ],
)
def test_it_shows(text):
    assert text in " ".join(printed(everything()).split())


def test_known_failures_are_explained_on_request_or_when_rerun_alone():
    reason, alone = "Indices are unchecked.", report(green().results[1:2])
    assert reason not in printed(green())
    assert reason in printed(green(), verbose=True)
    assert "no resize call" in printed(green(), verbose=True)
    assert reason in printed(alone)


def test_the_runtimes_faults_are_apart_from_the_bindings():
    text = " ".join(printed(every_party(fails_run=True), verbose=True).split())
    assert "smoke 1/1" in text
    assert (
        "failed 0 known failures 1 unsupported 1 new runtime faults 1 impossible misuses 1" in text
    )
    assert "blame the runtime, by its catalogued fault add-aborts" in text
    assert "docs The binding tells its users to avoid this" in text


@pytest.mark.parametrize("keys", [{}, CRASH])
def test_a_single_case_shows_all_its_steps(keys):
    text = " ".join(printed(report([result("a/b", **keys)])).split())
    assert "CASE a/b: A case model add.bin: takes float32 [1, 8, 8, 3];" in text
    assert "steps 1. open: add.bin 2. allocate" in text
    assert "5. read: {output: 0}" in text
    assert ("> 4. invoke" in text) == bool(keys)


def test_many_causes_fit_a_screen_or_two_with_the_bindings_first():
    dump = {**CRASH, "stderr": "rax 0x0"}
    results = [result("a/runtime", **{**dump, "blame": "runtime"})]
    results += [
        result(f"area{n}/a", **{**dump, "outcome": "fail"}, kind="leak", subject=f"part {n}")
        for n in range(60)
    ]
    many = report([each.model_copy(update={"code": "leak"}) for each in results])
    brief, whole = printed(many), printed(many, verbose=True)
    assert len(brief.splitlines()) < 80
    assert brief.index("FAILED mine") < brief.index("RUNTIME-FAILED")
    for part in ("example  area0/a@array", "35 more causes", "60 likely causes", "MORE -v and"):
        assert part in brief
    assert (brief.count("rax"), whole.count("rax")) == (0, 61)


def test_a_crashs_dump_waits_for_verbose_or_a_run_of_its_case():
    crash = result("a/b", **CRASH, stderr="rax 0x0")
    incident = Incident(backend="mine", message="abort", ran_before=[], stderr="rbx 0x0")
    both = report([crash, result("a/c")], incidents=[incident])
    assert "0x0" not in printed(both)
    assert printed(both, verbose=True).count("0x0") == 2
    assert "rax" in printed(report([crash]))


def test_expected_and_observed_show_a_difference_past_the_first_values():
    text = printed(report([result("a/b", **LATE_DIFFERENCE)]))
    assert "expected  1.0 at [7, 0]\n  observed  0.0 at [7, 0]" in text


def test_long_strings_are_shown_from_where_they_differ():
    received = Received([b"x" * 200 + b"b"], None, None, Reading("string"))
    expected = ExpectedTensor.model_validate({"values": ["x" * 200 + "a"]})
    found = tensor_mismatch(expected, received, None)
    keys = {key: getattr(found, key) for key in ("expected", "observed", "difference")}
    text = printed(report([result("a/b", **{**LATE_DIFFERENCE, **keys})]))
    assert "expected  b'a' from byte 200 at [0]\n  observed  b'b' from byte 200 at [0]" in text


def test_many_incidents_are_counted():
    incidents = [Incident(backend="mine", message=f"abort {n}", ran_before=[]) for n in range(9)]
    many = report(green().results, incidents=incidents)
    assert printed(many).count("abort") == 3
    assert "6 more incidents" in printed(many)
    assert printed(many, verbose=True).count("abort") == 9


def test_eight_backends_fit_80_columns_and_a_command_is_never_broken():
    rerun = "tflite-conformance run " + "--flag word " * 12 + "--end"
    names = [f"a-long-backend-{n}" for n in range(8)]
    results = [result("a/b", **CRASH, backend=name, rerun=rerun) for name in names]
    lines = printed(report(results, {"a/b": case(why="reason " * 50)})).splitlines()
    assert [line.split(None, 1)[1] for line in lines if cell_len(line) > 80] == [rerun] * 8
    headings = [above for above, line in pairwise(lines) if line.startswith("passed/run")]
    assert " ".join(headings).split() == names


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    def colours(**options):
        text = printed(everything(), color_system="standard", **options)
        return re.findall(r"\x1b\[[\d;]*3\dm", text)

    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" not in printed(everything())
    assert colours(force_terminal=True)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not colours(force_terminal=True)


def test_text_stays_text():
    text = printed(awkward(), verbose=True)
    assert not re.search("[\x1b\x00\u202e]", text)
    assert r"[bold]a[/] | *b*" in text
    assert r":smile: [e](f)\x1b[31m\x00\u202e 画像" in text


def test_no_line_is_a_workflow_command():
    text = printed(awkward("::error::one\n::error::two " + "::add-mask::x " * 20), verbose=True)
    assert "error::two" in text
    assert not re.search(r"^\s*::", text, re.MULTILINE)


def test_a_legacy_encoding_loses_only_what_it_cannot_hold():
    assert r"\u202e ??" in printed(awkward(), encoding="cp1252")
