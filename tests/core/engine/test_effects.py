"""Options are seen to take effect, and calls are timed."""

import pytest

from conformance.core.earned.effects import EffectEvidence, doubt_of_effect
from conformance.core.engine.threads import wrong_threads
from conformance.core.paths import SPECS
from conformance.core.results.costs import Timing, costs_of
from conformance.core.spec import actions, load_specs


@pytest.fixture(scope="module")
def cases():
    return {case.id: case for case in load_specs([SPECS / "options" / "effects.yaml"])}


@pytest.mark.parametrize("hello", [{}, {"library": None}])
def test_a_binding_that_drops_its_options_fails(start, cases, hello):
    session = start("drops-options", hello)
    for name, subject in ("threads-start/alone", "threads"), ("builtin-runs/alone", "kernels"):
        result = session.run(cases[f"options/{name}"], "array")
        assert (result.code, result.subject, result.blame) == ("no-effect", subject, "binding")


def test_an_effect_that_the_reference_lacks_too_is_unsupported(start, case):
    steps = [{"open": {"model": "add_one.bin", "threads": 1}}, "allocate"]
    result = start().run(case([{"threads": {"count": 2, "steps": steps}}]), "array")
    assert (result.outcome, result.code) == ("unsupported", "unseen-effect")


@pytest.mark.parametrize(("native", "delegate"), [(False, False), (True, True)])
def test_without_the_reference_a_runtime_may_lack_the_effect(native, delegate):
    assert doubt_of_effect(EffectEvidence(None, native, delegate))


@pytest.mark.parametrize(
    ("count", "started", "is_wrong"),
    [
        (2, [4, 4], False),
        (2, [0, 4, 4], False),
        (2, [9, 0, 1], True),
        (1, [7, 0, 1], False),
        (1, [4, 4], True),
    ],
)
def test_one_window_of_a_languages_own_threads_decides_nothing(count, started, is_wrong):
    totals = iter(sum(started[:end]) for end in range(4))
    action = actions.Threads(count=count)
    found = wrong_threads(None, action, lambda _: {"threads": next(totals)}, remote=False)
    assert bool(found) == is_wrong


@pytest.mark.parametrize(
    ("route", "small", "large", "slow"),
    [
        ("array", 1, 10, False),
        ("array", 50, 500, True),
        ("nested", 50, 500, False),
        ("nested", 5, 500, True),
    ],
)
def test_a_call_is_slow_against_a_copy(route, small, large, slow):
    (cost,) = costs_of([Timing("read", 1000, large, 1), Timing("read", 100, small, 0.1)], route)
    assert (cost.bytes, cost.copies, cost.growth, cost.slow) == (1000, large, large / small, slow)


def test_costs_are_in_the_terminal_the_json_and_the_page(cli, tmp_path):
    chosen = "--backend=ctypes", "--route=array", "--json=report.json", "--html=page.html"
    done = cli("run", SPECS / "cost", *chosen)
    (result,) = done.report["results"]
    assert [cost["call"] for cost in result["costs"]] == ["write", "read"]
    assert all(cost["copies"] > 0 and cost["growth"] > 0 for cost in result["costs"])
    for text in done.output, (tmp_path / "page.html").read_text("utf-8"):
        assert "in plain copies" in text
