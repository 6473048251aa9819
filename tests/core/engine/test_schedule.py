"""Sharing a run among processes, `-k`, and loading only what `--case` needs."""

import threading

import pytest

from conformance.core.engine import schedule
from conformance.core.engine.schedule import Schedule, run_cases
from conformance.core.engine.selection import Selection
from conformance.core.errors import ConformanceError
from conformance.core.paths import SPECS
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_specs, loader


@pytest.fixture(scope="module")
def smoke():
    return load_specs([SPECS / "smoke"])


def test_a_worker_that_cannot_be_forked_gives_the_same_results(smoke, monkeypatch):
    def results(workers):
        settings = Settings(backends=choose_backends(["ctypes"]), specs=(SPECS / "smoke",))
        ran = run_cases(Schedule(settings, Selection(), workers), smoke, lambda *_: None)
        report = ran.suite.report(smoke, ran.results, complete=ran.complete)
        assert report.conforms
        return [each.model_copy(update={"seconds": 0}) for each in report.results]

    # A process that has threads is not forked.
    timer = threading.Timer(600, print)
    timer.start()
    try:
        alone = results(1)
        # This process takes no part, or it would have run all before the other had started.
        monkeypatch.setattr(schedule._Queue, "taken_by", lambda *_: iter(()))
        assert results(2) == alone
    finally:
        timer.cancel()


def test_a_users_driver_is_shared_only_when_asked(smoke, monkeypatch):
    monkeypatch.setattr(schedule, "_PART_CASES", 2)
    settings = Settings(backends=choose_backends(["ctypes"], ["mine"]))

    def taken_by_a_helper(workers):
        planned = Schedule(settings, Selection(), workers)
        parts = [planned.parts(backend, smoke) for backend in settings.backends]
        assert all([case for part in each for case in part] == smoke for each in parts)
        return {backend for backend, _ in schedule._Queue(planned, parts, None).taken_by(1)}

    assert (taken_by_a_helper(0), taken_by_a_helper(2)) == ({0}, {0, 1})


@pytest.mark.parametrize(
    ("keyword", "wanted"),
    [
        (" ", ["a/x", "a/y", "b/x"]),
        ("A/X", ["a/x"]),
        ("b or a and y", ["a/y", "b/x"]),
        ("(b or a) and x", ["a/x", "b/x"]),
        ("not a and not not x", ["b/x"]),
        ("not(a or b)", []),
    ],
)
def test_keywords(keyword, wanted):
    assert list(filter(Selection(keyword=keyword).wants_id, ["a/x", "a/y", "b/x"])) == wanted


@pytest.mark.parametrize(
    "keyword", ["a b", "a or", "or", "(a", "a)", "()", "a,b", pytest.param("(" * 5000, id="deep")]
)
def test_keywords_that_cannot_be_parsed(keyword):
    with pytest.raises(ConformanceError, match="cannot be parsed"):
        Selection(keyword=keyword)


def test_a_bundled_case_is_found_without_loading_the_other_files():
    for case in load_specs([SPECS]):
        assert loader._may_hold(case.path, [case.id]), case.id
    assert len({case.path for case in load_specs([SPECS], ["smoke/add"])}) == 1
