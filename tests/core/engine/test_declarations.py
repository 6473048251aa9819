"""What a driver declares excuses only what it names, and never a driver that tests nothing."""

import pytest

from conformance.core.engine.excuses import excuses
from conformance.core.engine.suite import Suite
from conformance.core.errors import SetupError
from conformance.core.protocol.replies import Handshake
from conformance.core.settings import Settings, choose_backends

NO_INT32 = {"limits": [{"what": "element-types", "types": ["int32"], "source": "README"}]}


def on_int32(first, **expect):
    return [
        {"open": "add_one_int32.bin"},
        "allocate",
        {"write": {"input": 0, "dtype": "int32", "values": [first, 2, 3, 4]}, **expect},
        "invoke",
        {"read": {"output": 0}, "expect": {"values": [first + 1, 3, 4, 5]}},
    ]


def test_a_limit_excuses_a_clean_refusal_and_nothing_else(start, case, add_one):
    session = start("floats-only", NO_INT32)
    limited = session.run(case(on_int32(1)), "array")
    assert (limited.outcome, limited.code, limited.step) == ("unsupported", "limit", 3)
    assert (limited.documented, limited.refusal) == ("README", "ValueError: not today")
    for steps, outcome in (
        (on_int32(109), "pass"),
        (on_int32(101), "fail"),
        (on_int32(102), "crash"),
        (add_one(108), "fail"),
        # The refusal says nothing about the misuse that the case is about.
        (on_int32(1, expect="refused")[:3], "unsupported"),
    ):
        assert session.run(case(steps), "array").outcome == outcome
    assert start("floats-only").run(case(on_int32(1)), "array").outcome == "fail"


@pytest.mark.parametrize(
    ("limit", "model", "shape", "excused"),
    [
        ({"what": "variable-tensors"}, "rnn.bin", [1, 2], [1, 2, 3]),
        ({"what": "variable-tensors"}, "add_one.bin", [4], []),
        ({"what": "inner-element-types", "types": ["int32"]}, "copy_int8.bin", [4], [1, 2, 3]),
        ({"what": "element-types", "types": ["int32"]}, "copy_int8.bin", [4], []),
        ({"what": "no-inputs"}, "no_inputs.bin", [4], [1, 2, 3]),
        ({"what": "empty-tensors"}, "add_one.bin", [0], [2, 3]),
        ({"what": "scalars"}, "add_one.bin", [], [2, 3]),
        ({"what": "rank", "rank": 4}, "add_one.bin", [1] * 5, [2, 3]),
        ({"what": "rank", "rank": 5}, "add_one.bin", [1] * 5, []),
    ],
)
def test_the_steps_that_a_limit_bears_on(case, limit, model, shape, excused):
    hello = {"protocol": 1, "binding": "b", "ops": [], "routes": ["array"]}
    driver = Handshake.model_validate(hello | {"limits": [limit | {"source": "README"}]})
    steps = [{"open": model}, {"resize": {"input": 0, "shape": shape}}, "allocate", "close"]
    assert [step.number for step in excuses(case(steps), driver)] == excused


@pytest.mark.parametrize(
    ("hello", "cause"),
    [
        ({"limits": [{"what": "element-types", "types": ["float32"], "source": "x"}]}, "float32"),
        ({"limits": [{"what": "rank", "rank": 0, "source": "x"}]}, "4 or more"),
        ({"limits": [{"what": "no-inputs", "source": " "}]}, "source"),
        ({"impossible": [{"misuse": "wrong-size", "source": "x"}]}, "impossible"),
    ],
)
def test_declarations_that_would_excuse_too_much_are_refused(start, hello, cause):
    with pytest.raises(SetupError, match=cause):
        start(hello=hello)


def test_an_entry_that_has_become_a_limit_only_warns(start, case, tmp_path):
    file = tmp_path / "known.yaml"
    file.write_text("version: 1\nfailures: [{reason: No int32, outcomes: fail, cases: t/case}]")
    result = start("floats-only", NO_INT32, known_failures=[file]).run(case(on_int32(1)), "array")
    assert "need not list" in result.surprise
    assert (result.fails_run, result.known) == (False, False)


def test_an_unstable_entry_is_still_needed_if_its_case_reaches_a_limit(start, case, tmp_path):
    """The next run may crash before it gets that far."""
    file = tmp_path / "known.yaml"
    entry = "{reason: Overflows, outcomes: crash, unstable: true, cases: t/case}"
    file.write_text(f"version: 1\nfailures: [{entry}]")
    result = start("floats-only", NO_INT32, known_failures=[file]).run(case(on_int32(1)), "array")
    assert (result.outcome, result.unstable, result.surprise) == ("unsupported", True, None)


def test_a_broken_precondition_fails_and_is_said_to_be_documented(start, case, add_one):
    session = start("careless", {"preconditions": [{"misuse": "byte-order", "source": "Javadoc"}]})
    steps = add_one()
    steps[2]["write"]["layout"] = "big-endian"
    result = session.run(case([{"attempt": steps}], level="safe"), "array")
    assert (result.fails_run, result.step, result.documented) == (True, 4, "Javadoc")


def test_an_impossible_misuse_is_not_run(start, case, add_one):
    session = start(hello={"impossible": [{"misuse": "second-close", "source": "Ownership"}]})
    result = session.run(case([*add_one(102), "close", {"attempt": ["close"]}]), "array")
    assert (result.outcome, result.code, result.step) == ("unsupported", "impossible", 8)
    assert session.run(case([*add_one(), "close"]), "array").outcome == "pass"


def test_the_drivers_own_refusal_is_no_pass(start, case):
    steps = [
        {"open": "bad_text.bin", "expect": "refused"},
        {"attempt": ["allocate"], "expect": "refused"},
    ]
    assert start().run(case(steps), "array").code == "impossible"


def test_a_feature_can_hold_on_one_route(start, case, add_one):
    session = start(hello={"route_features": {"array": ["results-are-views"]}})
    steps = case(add_one(), unless="results-are-views")
    assert [session.run(steps, route).code for route in ("array", "bytes")] == ["has-feature", None]


def test_an_optional_model_may_be_refused(start, case):
    session, steps = start(), [{"open": "bad_custom_operator.bin"}, "allocate", "invoke"]
    assert session.run(case(steps, optional=True), "array").code == "runtime-lacks"
    assert session.run(case(steps), "array").code == "refused"


@pytest.mark.parametrize(
    ("mode", "hello", "problem"),
    [
        ("never-opens", {}, "runs no model: not written yet"),
        ("never-runs", {}, "runs no model: not written yet"),
        ("faulty", {"ops": ["version", "open", "write", "read"]}, "has no invoke call"),
        ("faulty", {"ops": ["version", "open", "resise"]}, "mean 'resize'?"),
        ("floats-only", NO_INT32, None),
    ],
)
def test_a_driver_that_tests_nothing_does_not_conform(fake, case, mode, hello, problem):
    cases = [case(["version"], id="t/version"), case(on_int32(1))]
    with Suite(Settings(backends=choose_backends(commands=[fake(mode, **hello)]))) as suite:
        results = [suite.sessions[0].run(each, "array") for each in cases]
    report = suite.report(cases, results)
    assert not any(result.failed for result in results)
    assert report.conforms == (problem is None)
    assert (problem or "") in " ".join(report.problems)
