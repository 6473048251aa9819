import re
from collections import Counter
from contextlib import closing

import pytest
from click.testing import CliRunner

from conformance.core.paths import SPECS
from conformance.core.spec import load_specs
from faults.__main__ import main
from faults.catalogue import Edit, Fault, PatchError, load_faults
from faults.hunt import Hunter

FAULTS = list(load_faults())

SPEC = """
version: 1
cases:
  - id: mine/fails-everywhere
    title: A case that the working binding fails
    steps:
      - open: {model: add.bin}
      - counts:
        expect: {inputs: 7}
  - id: mine/name
    title: The input has its name
    level: advisory
    steps:
      - open: {model: add.bin}
      - info: {input: 0}
        expect: {name: input}
"""


@pytest.fixture(scope="module")
def hunter(tmp_path_factory):
    spec = tmp_path_factory.mktemp("specs") / "mine.yaml"
    spec.write_text(SPEC)
    with closing(Hunter(load_specs([spec]))) as hunter:
        yield hunter


def naming(name, level="advisory"):
    edit = {"in": "_tensor.py", "find": "return name_of(tensor)", "replace": f"return {name}"}
    return Fault(id="mine/name", does="Misnames tensors.", level=level, edits=[edit])


def test_every_fault_applies_and_compiles():
    assert len(FAULTS) >= 60
    for fault in FAULTS:
        for name, source in fault.patched_files().items():
            compile(source, f"{fault.id}: {name}", "exec")


def test_the_manual_counts_each_kind():
    page = (SPECS.parent / "docs" / "appendix" / "seeded-faults.md").read_text("utf-8")
    listed = {kind: int(count) for kind, count in re.findall(r"(?m)^\| `(\w+)` \| (\d+) ", page)}
    assert listed == Counter(fault.kind for fault in FAULTS)


def test_no_two_faults_are_the_same():
    assert len({(fault.code, fault.edits) for fault in FAULTS}) == len(FAULTS)


def test_every_hint_names_some_case():
    text = "".join(file.read_text("utf-8") for file in SPECS.rglob("*.yaml"))
    ids = re.findall(r"- id: (\S+)", text)
    for fault in FAULTS:
        assert any(
            f"{id}/".startswith(fault.first) or fault.first.startswith(f"{id}/") for id in ids
        ), fault.id


@pytest.mark.parametrize(
    ("change", "body"),
    [
        ({"replace": "if b:\n    c"}, "    if b:\n        c\n"),
        ({"before": "b"}, "    b\n    a\n"),
        ({"after": "b", "append": "c"}, "    a\n    b\n\nc\n"),
    ],
)
def test_an_edit_takes_the_indentation_of_its_place(change, body):
    edit = Edit(**{"in": "x.py", "find": "a"}, **change)
    assert edit.apply("def f():\n    a\n") == "def f():\n" + body


@pytest.mark.parametrize("source", ["b\n", "a + a\n"])
def test_an_edit_must_match_exactly_once(source):
    with pytest.raises(PatchError, match="not once"):
        Edit(**{"in": "x.py", "find": "a", "replace": "c"}).apply(source)


def test_only_a_case_that_the_working_binding_passes_catches(hunter):
    finding = hunter.hunt(naming("'other'"), limit=None)
    assert [result.id for result in finding.catches] == ["mine/name"]


def test_an_advisory_case_does_not_catch_a_graver_fault(hunter):
    finding = hunter.hunt(naming("'other'", level="safe"))
    assert (finding.catches, finding.problem) == ([], None)


@pytest.mark.parametrize(
    ("code", "problem"), [("misspelt", "NameError"), ("(", "the driver did not start")]
)
def test_broken_code_is_not_a_catch(hunter, code, problem):
    finding = hunter.hunt(naming(code))
    assert not finding.catches
    assert problem in finding.problem


def test_a_survivor_is_named_and_fails_the_run():
    chosen = ["-k", "resize/does-nothing", "-k", "state/reset-does-nothing"]
    result = CliRunner().invoke(main, [str(SPECS / "smoke"), *chosen])
    assert result.exit_code == 1
    assert "caught    resize/does-nothing" in result.output
    assert "SURVIVED  state/reset-does-nothing" in result.output
    assert "1 of 2 faults caught" in result.output
