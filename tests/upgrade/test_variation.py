"""Only what varied in reruns is set aside."""

import json
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import chain, cycle, repeat

import pytest

from conformance.core.report.storage import write_report
from conformance.core.results.model import Incident
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_specs
from conformance.upgrade.case_releases import CaseReleases
from conformance.upgrade.comparison import compare_reports
from conformance.upgrade.html.comparison import comparison_page
from conformance.upgrade.markdown import comparison_markdown
from conformance.upgrade.summary import remarks
from tests.upgrade.reports import CRASH, UNSUPPORTED, WRONG, report, result, values

PASS = {}
MARKED = {"known": True, "unstable": True}
OTHER = WRONG | {"observed": "36.83"}


def moved(number):
    return {"observations": [values([number])]}


def rerun(ways, *, per_driver=False):
    """Each run, or each driver, goes the next of these ways."""

    @contextmanager
    def start():
        own = repeat(next(ways)) if per_driver else ways
        yield lambda keys, alone: ([result(**next(own)) for _ in keys], [])

    return start


def compared(old, new, **how):
    first = [report(result(**next(ways))) for ways in (old, new)]
    comparison = compare_reports(*first, rerun(old, **how), rerun(new, **how))
    return [group.category for group in comparison.groups] + ["aside"] * len(comparison.unstable)


def once(way, then, after=0):
    return chain(repeat(then, after), [way], repeat(then))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (repeat(MARKED), repeat(WRONG | MARKED), "regression"),
        (repeat(WRONG | MARKED), repeat(OTHER | MARKED), "changed"),
        (repeat(PASS), once(WRONG, PASS), "regression"),
        (repeat(MARKED), once(CRASH | MARKED, MARKED), "regression"),
        (repeat(PASS), once(UNSUPPORTED, PASS), "lost"),
        (repeat(WRONG), once(OTHER, WRONG), "changed"),
        (repeat(moved(1)), once(WRONG, moved(2), after=1), "regression"),
        (once(CRASH, PASS, after=2), repeat(CRASH), "regression"),
        (cycle([PASS, WRONG]), once(CRASH, PASS), "regression"),
        (once(CRASH, PASS, after=150), once(CRASH, PASS), "aside"),
        (cycle([PASS, WRONG]), cycle([WRONG, PASS]), "aside"),
        (repeat(CRASH), cycle([PASS, CRASH]), "aside"),
        (map(moved, range(999)), map(moved, range(1, 999)), "aside"),
        (repeat(CRASH), repeat(PASS), "fix"),
    ],
)
def test_the_reruns_decide(old, new, said):
    assert compared(old, new) == [said]


@pytest.mark.parametrize("rate", [0.03, 0.3, 0.7])
def test_sides_alike_are_no_worse_where_each_driver_has_its_own_luck(rate):
    chance = random.Random(0).random
    ways = ((CRASH if chance() < rate else WRONG) | MARKED for _ in repeat(None))
    said = [word for _ in range(100) for word in compared(ways, ways, per_driver=True)]
    assert set(said) == {"aside"}


@pytest.mark.parametrize("case", ["area/case@array", None])
@pytest.mark.parametrize("old_has_it", [True, False])
def test_an_incident_counts_unless_old_has_it_after_the_same_history(case, old_has_it):
    incident = Incident(backend="one", message="it died", case=case, ran_before=["a/first@array"])

    @contextmanager
    def old():
        yield lambda keys, alone: (
            [result()],
            [incident] * (old_has_it and "a/first@array" in keys),
        )

    reports = report(result()), report(result(), incidents=[incident])
    comparison = compare_reports(*reports, old, rerun(repeat(PASS)))
    assert (comparison.worse, bool(comparison.unstable)) == (not old_has_it, old_has_it)


def test_a_steady_regression_cuts_the_long_search_short():
    asked = []

    def side(ways):
        @contextmanager
        def start():
            def run(keys, alone):
                asked.extend(keys)
                return [result(key.partition("@")[0], **ways.get(key, PASS)) for key in keys], []

            yield run

        return start

    old = report(result("a/steady"), result("a/once", **MARKED))
    new = report(result("a/steady", **CRASH), result("a/once", **CRASH))
    comparison = compare_reports(old, new, side({}), side({"a/steady@array": CRASH}))
    assert {each.id for group in comparison.groups for each in group.changes} == set(new.cases)
    assert asked.count("a/once@array") == 19 + 5  # OLD up to 20 runs, and NEW up to 6.


def test_every_case_that_is_set_aside_is_named():
    ids = [f"area/case{number}x" for number in range(30)]
    old, new = (report(*(result(each, **moved(x)) for each in ids)) for x in (1, 2))
    comparison = compare_reports(old, new, None, rerun(repeat(moved(3))))
    assert comparison.unstable == ids
    page = comparison_page(comparison, old, new)
    for text in (" ".join(remarks(comparison)), comparison_markdown(comparison), page):
        assert [each for each in ids if each not in text] == []


def test_an_interrupt_during_reruns_keeps_what_was_seen():
    def interrupted():
        raise KeyboardInterrupt

    comparison = compare_reports(report(result()), report(result(**CRASH)), interrupted)
    assert (comparison.complete, comparison.worse) == (False, True)


SPEC = """
version: 1
cases:
  - id: a
    title: Adds one
    routes: first
    params: {first: {x: 1, y: 2}, second: {x: 3, y: 4}, third: {x: 5, y: 6}}
    steps:
      - open: add_one_single.bin
      - allocate
      - write: {input: 0, dtype: float32, values: [$x]}
      - invoke
      - read: {output: 0}
        expect: {values: [$y]}
"""

SPOIL = """
import os, time
def _spoilt(self, *arguments, **keywords):
    array = _read(self, *arguments, **keywords)
    if array.item() == {value} and not os.path.exists({mark!r}):
        open({mark!r}, "w").close()
        {deed}
    return array
Tensor.read = _spoilt
"""


@pytest.fixture
def spoilt(skewed, tmp_path):
    """A binding that misbehaves the first time that it reads a value, and never again."""
    (tmp_path / "spec.yaml").write_text(SPEC)

    def make(value, deed, factor=1):
        source = skewed(factor)
        with (source / "reference_binding/__init__.py").open("a") as file:
            file.write(SPOIL.format(value=value, mark=str(tmp_path / "spoilt"), deed=deed))
        return source

    return make


@pytest.mark.parametrize("value", [2, 4], ids=["in a fresh process", "in a shared one"])
def test_one_wrong_read_is_a_regression(cli, spoilt, monkeypatch, value):
    # OLD is sound, so the long search for a failure of it would find none.
    monkeypatch.setattr("conformance.upgrade.evidence.MANY_RUNS", 20)
    source = spoilt(value, "return array + 1")
    finished = cli("compare", "ctypes", "ctypes", "spec.yaml", "--new-binding-source", source)
    assert finished.exit_code == 1
    assert "seen in 1 of " in " ".join(finished.output.split())


def test_a_saved_report_is_compared_with_the_cases_that_the_call_chooses(cli, spoilt):
    write_report(
        report(result("a/first"), result("a/second")), path := spoilt(0, "pass") / "r.json"
    )
    finished = cli("compare", path, "ctypes", "spec.yaml", "-k", "first")
    assert "Unchecked" not in finished.output
    assert "Of 1 result compared" in finished.output


def test_a_release_that_was_unlucky_once_is_no_boundary(spoilt, tmp_path):
    releases = CaseReleases(load_specs([tmp_path / "spec.yaml"]), values=False)
    (choice,) = choose_backends(["ctypes"])
    for label, source in (("old", spoilt(2, "os.abort()")), ("new", None)):
        update = {"label": label, "binding_source": source}
        releases.add(Settings(backends=(choice.model_copy(update=update),)))
    assert not releases.differ("old", "new")
    assert releases.set_aside() == ["a/first"]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_an_interrupted_comparison_is_kept(spoilt, tmp_path):
    old = report(*(result(f"a/{name}") for name in ("first", "second", "third")))
    write_report(old, tmp_path / "old.json")
    source = spoilt(6, "time.sleep(15)")
    command = [sys.executable, "-m", "conformance", "compare", "old.json", "ctypes", "spec.yaml"]
    command += [f"--binding-source={source}", "--json=c.json", "--markdown=c.md", "--html=c.html"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (tmp_path / "spoilt").exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        output, _ = process.communicate()
    assert process.returncode == 130
    kept = json.loads((tmp_path / "c.json").read_text())
    assert (kept["complete"], kept["worse"], kept["pairs"][0]["compared"]) == (False, False, 2)
    for text in (output, *((tmp_path / name).read_text("utf-8") for name in ("c.md", "c.html"))):
        assert "Partial comparison" in text
