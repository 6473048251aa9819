"""JUnit, Markdown and the badge."""

from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from conformance.core.printable import one_line, printable
from conformance.core.report.badge import badge_svg
from conformance.core.report.junit import junit_xml
from conformance.core.report.markdown import markdown_summary
from conformance.core.report.markup import code_block, escape_markdown, markdown_block
from conformance.core.results.model import Incident
from tests.core.report.samples import (
    AWKWARD,
    CRASH,
    UNSUPPORTED,
    awkward,
    every_party,
    everything,
    green,
    report,
    result,
)

NOTHING_NEW = "nothing new, 1/3 passed, 1 known failure (1 crash)"
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PUNCTUATED = st.text("\\`*_[]()<>&|~$#@:;!+-=.1a \n\t")


def junit(shown):
    return ElementTree.fromstring(junit_xml(shown).encode())


def test_junit_gives_each_status_its_element():
    root = junit(everything())
    found = {
        test.get("name"): [child.tag for child in test if child.tag != "system-out"]
        for test in root.find("testsuite").iter("testcase")
    }
    assert found == {
        "smoke/passes@array": [],
        "smoke/wrong@array": ["failure"],
        "order/crashes@array": ["failure"],
        "order/known@array": ["skipped"],
        "order/lucky@array": ["skipped"],
        "order/mended@array": [],
        "messages/vague@array": ["skipped"],
        "types/absent@array": ["skipped"],
        "incident 1": ["error"],
    }
    counts = [root.get(key) for key in ("tests", "failures", "errors")]
    assert [*counts, root[0].get("skipped")] == ["12", "2", "3", "4"]
    assert "--case smoke/wrong" in root.find(".//failure").text


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"complete": False},
        {"problems": ["stale entry"]},
        {"incidents": [Incident(backend="mine", message="abort", ran_before=[])]},
        {"incidents": [Incident(backend="mine", message="abort", ran_before=[], known=True)]},
        {"results": [result("smoke/a", surprise="unexpected pass", fails_run=True)]},
    ],
)
def test_junit_and_the_badge_are_red_exactly_when_the_run_is(change):
    shown = green().model_copy(update=change)
    root = junit(shown)
    assert (root.get("failures") == root.get("errors") == "0") == shown.conforms
    assert (badge_text(shown) == NOTHING_NEW) == shown.conforms


def test_junit_has_only_what_jenkins_junit_10_schema_allows():
    counts, message = {"name", "tests", "failures", "errors"}, {"type", "message"}
    # For each element: the attributes that it must have, those that it may, and its children.
    rules = {
        "testsuites": (set(), {*counts, "time"}, {"testsuite"}),
        "testsuite": (counts, {"time", "skipped"}, {"properties", "testcase"}),
        "properties": (set(), set(), {"property"}),
        "property": ({"name", "value"}, set(), set()),
        "testcase": (
            {"name"},
            {"time", "classname"},
            {"skipped", "error", "failure", "system-out"},
        ),
        **dict.fromkeys(("skipped", "error", "failure"), (set(), message, set())),
        "system-out": (set(), set(), set()),
    }
    for element in (*junit(everything()).iter(), *junit(every_party()).iter()):
        required, optional, children = rules[element.tag]
        assert required <= set(element.attrib) <= required | optional
        assert {child.tag for child in element} <= children


def test_junit_gives_the_runtime_a_suite_of_its_own():
    binding, runtime = junit(every_party(fails_run=True))
    assert (binding.get("tests"), binding.get("failures")) == ("4", "0")
    assert (runtime.get("name"), runtime.get("failures")) == ("mine (runtime)", "1")
    skipped = [each.get("message").partition(":")[0] for each in binding.iter("skipped")]
    assert skipped == ["documented limit", "impossible misuse", "known failure"]


def test_a_failure_shows_its_model_and_all_its_steps():
    shown = report([result("a/b", **CRASH)])
    lines = [" ".join(line.split()) for line in junit(shown).findtext(".//failure").splitlines()]
    assert lines[2:9] == [
        "model: add.bin: takes float32 [1, 8, 8, 3]; gives float32 [1, 8, 8, 3]",
        "steps:",
        "1. open: add.bin",
        "2. allocate",
        "3. write: {input: 0, dtype: float32, values: [1, 3]}",
        "> 4. invoke",
        "5. read: {output: 0}",
    ]


@pytest.mark.parametrize("fails_run", [False, True])
def test_the_badge_leaves_out_the_runtimes_faults_and_impossible_misuse(fails_run):
    assert badge_text(every_party(fails_run=fails_run)).startswith("nothing new, 1/3 passed,")


@pytest.mark.parametrize(
    "text",
    [
        "<td>1/3</td>",
        "<th>runtime faults</th>",
        "1 likely cause in the binding, for 1 result; 1 likely cause in the runtime",
        "<h3>Faults of the runtime</h3>",
        "documents this limit: README, Supported types",
        "tells its users to avoid this, but does not check: Javadoc",
        "No program can do this: close takes",
    ],
)
def test_the_summary_keeps_the_parties_apart(text):
    assert text in MARKDOWN.render(markdown_summary(every_party()))


def test_text_stays_text_in_junit():
    assert junit(awkward()).find(".//failure").get("message") == printable(AWKWARD)


def badge_text(shown):
    return ElementTree.fromstring(badge_svg(shown)).findall(".//{*}text")[-1].text


def test_the_badge_counts_only_passes_as_passed():
    unsupported = [result(f"a/{n}", **UNSUPPORTED) for n in range(9)]
    assert badge_text(report([result("a/b"), *unsupported])) == "1/10 passed"
    assert badge_text(everything()) == "incomplete"
    assert badge_text(everything().model_copy(update={"complete": True})) == "failing, 3/9 passed"


@pytest.mark.parametrize(
    "text",
    [
        "<strong>Incomplete run: 3 passed, 2 failed",
        "<td>(1 FAILED) 1/2</td>",
        "<th>unstable</th>",
        "rerun     tflite-conformance run --case smoke/wrong",
        "<h3>Advisory failures</h3>",
        "Unexpected pass of a known failure",
        "Indices are unchecked.",
        "The heap is overrun.",
        "<strong>Incident:</strong> mine: exited with status 3",
        "required but not declared",
        "Strings need a cast.",
    ],
)
def test_the_summary_shows(text):
    assert text in MARKDOWN.render(markdown_summary(everything()))


def test_text_adds_no_markup_to_the_summary():
    def structure(shown):
        tokens = MARKDOWN.parse(markdown_summary(shown))
        return [each.type for token in tokens for each in (token, *(token.children or ()))]

    assert structure(awkward(AWKWARD.replace("/", "") + "\n```\n# a")) == structure(
        awkward("plain")
    )


@given(PUNCTUATED.filter(str.strip))
def test_escaped_text_is_read_back_as_it_was(text):
    escaped = escape_markdown(text)
    for markdown in (escaped, f"- {escaped}", f"### {escaped}", markdown_block([[text]])):
        (inline,) = [token for token in MARKDOWN.parse(markdown) if token.type == "inline"]
        assert [(each.type, each.content) for each in inline.children] == [("text", one_line(text))]


@given(PUNCTUATED)
def test_nothing_leaves_a_code_block(text):
    (token,) = MARKDOWN.parse(code_block(text))
    assert token.content == f"{text}\n"


def test_the_summary_stays_within_githubs_limit():
    results = [
        result("a/b", **CRASH, backend=f"b{n}", stderr=("x" * 300 + "\n") * 20) for n in range(400)
    ]
    summary = markdown_summary(report(results))
    assert len(summary.encode()) < 2**20
    assert "more, which the HTML report lists" in summary
