"""A known failure excuses only its own symptom, and rewriting a file loses nothing of it."""

import pytest

from conformance.bindings.listing import update_list
from conformance.core.engine.suite import Suite
from conformance.core.errors import FileError
from conformance.core.known import KnownFailures
from conformance.core.known.format import read_known_file
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_specs

WRONG_VALUE, CRASH, REFUSAL = 101, 102, 108
ENTRY = "version: 1\nfailures:\n  - {reason: R, outcomes: [fail, crash], cases: t/case, %s}\n"

pytestmark = pytest.mark.usefixtures("forked")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "known.yaml"


@pytest.fixture
def rewrite(file, fake, spec):
    def rewrite(**firsts):
        settings = Settings(backends=choose_backends(commands=[fake()]), known_failures=[file])
        cases = load_specs([spec(**firsts)])
        with Suite(settings) as suite:
            results = [suite.sessions[0].run(case, "array") for case in cases]
        update_list(file, suite.report(cases, results), settings, cases)
        return read_known_file(file)[0].failures

    return rewrite


@pytest.mark.parametrize(
    ("symptoms", "excused"),
    [
        ("{}", {WRONG_VALUE, CRASH, REFUSAL}),
        ("{t/case: refused at step 3}", {REFUSAL}),
        ("{t/case: refused at step 4}", set()),
        ("{t/case: [Values  at step 5, exit at step 3]}", {WRONG_VALUE, CRASH}),
        ("{t/case: anything from step 4}", {WRONG_VALUE}),
        ("{t/case: anything at step 3, t/case@array: exit at step 3}", {CRASH}),
    ],
)
def test_only_the_recorded_symptom_is_excused(start, case, add_one, file, symptoms, excused):
    file.write_text(ENTRY % f"symptoms: {symptoms}")
    session = start(known_failures=[file])
    for fault in WRONG_VALUE, CRASH, REFUSAL:
        result = session.run(case(add_one(fault)), "array")
        assert (result.known, result.fails_run) == (fault in excused, fault not in excused)


def test_an_unstable_entry_excuses_no_other_symptom(start, case, add_one, file):
    file.write_text(ENTRY % "unstable: true, symptoms: {t/case: refused at step 3}")
    result = start(known_failures=[file]).run(case(add_one(WRONG_VALUE)), "array")
    assert result.fails_run
    assert "'values at step 5'" in result.surprise


def test_rewriting_adds_symptoms_to_old_and_new_entries(file, rewrite):
    file.write_text(ENTRY % "backend: driver")
    old, new = rewrite(case=REFUSAL, new=WRONG_VALUE)
    assert (old.reason, old.symptoms) == ("R", {"t/case": ("refused at step 3",)})
    assert new.symptoms == {"t/new": ("values at step 5",)}


def test_another_symptom_does_not_inherit_the_old_reason(file, rewrite):
    file.write_text(ENTRY % "symptoms: {t/case: refused at step 3}")
    (entry,) = rewrite(case=WRONG_VALUE)
    assert entry.reason.startswith("Not yet explained")
    assert entry.symptoms == {"t/case": ("values at step 5",)}


COMMENTED = """\
# At the top.
version: 1
failures:
  # Above the first.
  - reason: Goes  # gone 1
    outcomes: [fail]
    cases: [t/mended]

  # Above the second.
  - reason: "Stays # in its text"  # Beside a reason.
    outcomes: [fail]  # Beside outcomes.
    cases:
      - t/also-mended  # gone 2
      # Above a case.
      - t/stays  # Beside a case.
      - t/last-mended

  # Above the third.
  - reason: >-  # Beside a block.
      Folded
    outcomes: [fail]
    cases: [t/not-run]  # Beside a list.
# At the end.
"""


def test_rewriting_keeps_the_comments_of_what_stays(file, rewrite):
    file.write_text(COMMENTED)
    mended = dict.fromkeys(["mended", "also-mended", "last-mended"], 1)
    second, third, new = rewrite(**mended, stays=REFUSAL, new=CRASH)
    assert (second.cases, third.cases, new.cases) == (("t/stays",), ("t/not-run",), ("t/new",))
    text = file.read_text()
    gone = ("gone", "mended", "    cases: [t/mended]")
    for line in COMMENTED.splitlines():
        assert (line in text.splitlines()) != any(word in line for word in gone), line
    assert "      # Above a case.\n      - t/stays" in text
    assert "  # Above the third.\n  - reason: >-" in text


@pytest.mark.parametrize(
    ("symptom", "cause"),
    [("refuse at step 3", "did you mean 'refused'"), ("refused", "is not like 'refused at")],
)
def test_a_mistyped_symptom_is_named(file, symptom, cause):
    file.write_text(ENTRY % f"symptoms: {{t/case: {symptom}}}")
    with pytest.raises(FileError, match=cause):
        KnownFailures([file])
