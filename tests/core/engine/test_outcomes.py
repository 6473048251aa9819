"""Each way in which a driver can misbehave costs one case, and is named for what it is."""

import pytest

from conformance.core import limits
from conformance.core.errors import SetupError

KINDS = {"values": "wrong value", "refused": "wrongly refused", "guards": "corruption"}


@pytest.mark.parametrize(
    ("fault", "outcome", "code", "step", "message"),
    [
        (1, "pass", None, None, None),
        (109, "pass", None, None, None),
        (101, "fail", "values", 5, "the first at [1]: expected 3.0, observed 4.0"),
        (108, "fail", "refused", 3, "write was refused"),
        (110, "fail", "guards", 3, "overwrote 3 bytes"),
        (102, "crash", "exit", 3, "SIGSEGV"),
        (106, "crash", "exit", 3, "exited with status 0"),
        (103, "timeout", "no-reply", 3, "no reply within 2 s"),
        (104, "error", "garbage", 3, "garbage reply"),
        (116, "error", "garbage", 3, "past the limit of 16 MiB"),
        (107, "error", "driver-error", 3, "a bug in the driver"),
        (105, "unsupported", "no-call", 3, "no such call"),
    ],
)
def test_outcome_and_recovery(start, case, add_one, fault, outcome, code, step, message):
    session = start(spawned=True, timeout=2) if outcome == "timeout" else start(spawned=True)
    result = session.run(case(add_one(fault)), "array")
    assert (result.outcome, result.code, result.step) == (outcome, code, step)
    assert result.kind == KINDS.get(code)
    assert result.exit == {102: "SIGSEGV", 106: "0"}.get(fault)
    assert result.message is None if message is None else message in result.message
    assert result.fails_run == (outcome not in ("pass", "unsupported"))
    assert session.run(case(add_one()), "array").outcome == "pass"
    assert session.incidents == []


@pytest.mark.parametrize(
    ("expect", "outcome"), [({"values": [1, 2]}, "fail"), ("observe", "error")]
)
def test_a_result_past_the_limit_is_wrong_where_a_smaller_one_is_due(
    start, case, add_one, monkeypatch, expect, outcome
):
    shape = [limits.INLINE_BYTES]
    write = {"write": {"input": 0, "dtype": "float32", "shape": shape, "fill": 1}}
    growing = [add_one()[0], {"resize": {"input": 0, "shape": shape}}, "allocate", write, "invoke"]
    steps = case([*growing, {"read": {"output": 0}, "expect": expect}])
    monkeypatch.setattr(limits, "TENSOR_BYTES", limits.INLINE_BYTES)
    result = start().run(steps, "array")
    assert (result.outcome, "past the limit" in result.message) == (outcome, True)


def test_wrongly_accepted(start, case, add_one):
    write = {"write": {"input": 0, "dtype": "float32", "values": [1, 2]}}
    read = {"read": {"output": 0}, "expect": {"values": [2, 3]}}
    for misuse in (
        write | {"expect": "refused"},
        {"attempt": [write], "expect": "refused"},
        {"attempt": [write, "invoke", read]},
    ):
        steps = case([*add_one()[:2], misuse])
        assert start("lenient").run(steps, "array").kind == "wrongly accepted"
        assert start().run(steps, "array").outcome == "pass"


def test_a_crash_is_not_a_refusal(start, case, add_one):
    steps = add_one(102)[:3]
    steps[2]["expect"] = {"any_of": ["refused", "accepted"]}
    result = start().run(case(steps), "array")
    assert result.outcome == "crash"
    assert "last words" in result.stderr


def test_the_first_deviation_decides(start, case, add_one):
    assert start().run(case(add_one(101) + add_one(102)), "array").kind == "wrong value"


def test_nothing_runs_after_an_unsupported_step(start, case, add_one):
    assert start().run(case(add_one(105) + add_one(102)), "array").outcome == "unsupported"


def test_only_the_tail_of_stderr_is_kept(start, case, add_one):
    stderr = start().run(case(add_one(115)), "array").stderr
    assert "last words" in stderr
    assert len(stderr) <= 16 * 1024


def test_a_failure_that_an_earlier_case_caused_is_an_incident(start, case, add_one):
    session = start()
    session.run(case(add_one(111), id="t/culprit"), "array")
    assert session.run(case(add_one(), id="t/victim"), "array").outcome == "pass"
    (incident,) = session.incidents
    assert "t/victim@array gave crash" in incident.message
    assert incident.case == "t/victim@array"
    assert incident.ran_before == ["t/culprit@array"]


def test_a_bad_exit_after_the_last_reply_is_an_incident(start, case, add_one):
    session = start()
    assert session.run(case(add_one(112)), "array").outcome == "pass"
    session.close()
    assert "exited with status 3" in session.incidents[0].message


def test_restarts_are_bounded(start, case, add_one, monkeypatch):
    monkeypatch.setattr("conformance.backends.supervisor._PATIENCE", 3)
    session = start()
    outcomes = [session.run(case(add_one(first)), "array") for first in (102, 102, 1, *[102] * 4)]
    assert [r.outcome for r in outcomes] == ["crash", "crash", "pass", *["crash"] * 3, "error"]
    assert "too often" in outcomes[-1].message


def test_a_driver_that_cannot_start_is_a_setup_error_with_its_stderr(start):
    with pytest.raises(SetupError, match=r"(?s)did not start.*KeyError: 'no-such-mode'"):
        start("no-such-mode")


@pytest.mark.parametrize(
    ("fault", "message"),
    [(1, None), (117, None), (113, "leaves bytes behind"), (114, "leaves open files behind")],
)
def test_a_leak_is_growth_that_does_not_level_off(start, case, add_one, fault, message):
    steps = add_one(fault)
    leak = {"leak": {"cycles": 20, "bytes": 2**20, "steps": steps[2:]}}
    result = start().run(case([*steps[:2], leak]), "array")
    assert (result.outcome, result.kind) == (("fail", "leak") if message else ("pass", None))
    assert message is None or message in result.message


def test_large_tensors_travel_in_files_that_do_not_stay(start, case):
    session = start()
    tensor = {"shape": [257, 257], "ramp": {"start": 1}}
    steps = [
        {"open": {"model": "add_one_64k.bin"}},
        "allocate",
        {"write": {"input": 0, "dtype": "float32", **tensor}},
        "invoke",
        {"read": {"output": 0}, "expect": tensor},
    ]
    result = session.run(case(steps), "bytes")
    assert (result.difference.count, result.difference.first[1].index) == (257 * 257, [0, 1])
    session.close()
    assert not session._supervisor.scratch.exists()


@pytest.mark.parametrize(
    "keys",
    [{"requires": "results-are-views"}, {"unless": "implicit-resize"}, {"runtime": "<2.0"}],
)
def test_a_case_that_does_not_apply_is_unsupported(start, case, add_one, keys):
    assert start().run(case(add_one(), **keys), "array").outcome == "unsupported"


def test_routes_follow_the_driver(start, case, add_one):
    session = start()
    assert session.routes(case(add_one())) == ["array", "bytes"]
    assert session.routes(case(add_one()[:2])) == ["array"]
    assert session.routes(case(add_one(), routes=["first", "raw"])) == ["bytes"]
    nested = case(add_one(), routes="nested")
    assert [session.run(nested, route).outcome for route in session.routes(nested)] == [
        "unsupported"
    ]


def test_planning_ahead_changes_no_result(start, case, add_one):
    large = {"dtype": "float32", "shape": [257, 257], "ramp": {}}
    cases = [
        case(add_one(102)),
        case([{"open": "add_one_64k.bin"}, "allocate", {"write": {"input": 0, **large}}]),
        case([{"open": {"model": "add_one.bin", "copy_as": "m"}}, *add_one(101)[1:]]),
        case(add_one(), requires="results-are-views"),
        case(add_one()),
    ]
    session, codes = start(), []
    for now, following in zip(cases, [*cases[1:], cases[0]], strict=True):
        session.comes_next(following, "array")
        codes.append(session.run(now, "array").code)
    assert codes == ["exit", None, "values", "lacks-feature", None]
