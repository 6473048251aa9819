"""A misuse is recognised from the steps, and a failure is laid on the misused call."""

import pytest

from conformance.core.results.describing import describe_case

OPEN = {"open": "add_one.bin"}
READY = [OPEN, "allocate"]


def write(values=(1, 2, 3, 4), **keys):
    return {"write": {"input": 0, "dtype": "float32", "values": list(values), **keys}}


def read(**into):
    return {"read": {"output": 0, "into": {"dtype": "float32", "fill": 0, "shape": [4], **into}}}


@pytest.mark.parametrize(
    ("before", "step", "misuses"),
    [
        (READY, write(), []),
        (READY, write([1, 2]), ["wrong-size"]),
        (READY, write([[1, 2], [3, 4]]), ["wrong-shape"]),
        (READY, write(dtype="int32"), ["wrong-type"]),
        (READY, write(layout="big-endian"), ["byte-order"]),
        (READY, write(layout="strided"), ["buffer-layout"]),
        (READY, write(layout="readonly"), []),
        (READY, write(input=1), ["out-of-range"]),
        (READY, read(layout="readonly"), ["readonly-buffer"]),
        (READY, {"resize": {"input": 0, "shape": [-2]}}, ["bad-shape"]),
        (READY, {"run": {"inputs": []}}, ["wrong-count"]),
        (READY, {"call": {"key": "none", "inputs": {}}}, ["out-of-range"]),
        (READY, {"release": "model"}, ["released-model"]),
        (READY, "race", ["close-during-invoke"]),
        ([OPEN], write([1]), ["before-allocate", "wrong-size"]),
        ([*READY, {"resize": {"input": 0, "shape": [2]}}], "invoke", ["before-allocate"]),
        ([OPEN, {"resize": {"input": 0, "shape": [2]}}, "allocate"], write([1, 2]), []),
        ([*READY, "close"], "invoke", ["use-after-close"]),
        ([*READY, {"close": {"on": "main"}}], "close", ["second-close"]),
        ([*READY, "close", *READY], "invoke", []),
        (
            [OPEN, {"handle": {"output": 0, "as": "y"}}, "allocate"],
            {"read": {"handle": "y"}},
            ["stale-handle"],
        ),
        (
            [{"open": {"model": "add_one.bin", "from": "bytes", "hold": "m"}}],
            {"scribble": "m"},
            ["changed-model-bytes"],
        ),
        ([{"open": {"model": "add_one.bin", "copy_as": "m"}}], "overwrite", ["changed-model-file"]),
        ([], {"open": {"model": "add_one.bin", "truncate": 9}}, ["bad-model"]),
    ],
)
def test_misuses_are_recognised(case, before, step, misuses):
    assert describe_case(case([*before, {"attempt": [step]}])).steps[-1].misuses == misuses


def test_arguments_do_not_depend_on_how_a_step_is_written(case):
    steps = describe_case(case([OPEN, "close", {"close": {"on": "main"}}])).steps
    assert [step.arguments for step in steps] == [
        {"model": "add_one.bin", "as": "main"},
        {"on": "main"},
        {"on": "main"},
    ]


def test_a_wrongly_accepted_misuse_is_laid_on_its_call(start, case):
    session = start("lenient")
    short, wrong_read = write([1, 2]), {"read": {"output": 0}, "expect": {"values": [2, 3]}}
    for attempt, step, seen_at in (
        ({"attempt": [*READY, short, "invoke", wrong_read]}, 4, 6),
        ({"attempt": [*READY, write(), short, "invoke"], "expect": "refused"}, 5, 1),
    ):
        result = session.run(case([attempt]), "array")
        assert (result.step, result.seen_at, result.misuse) == (step, seen_at, "wrong-size")
        assert result.message.startswith("write was accepted")
        assert result.blame == "binding"


def test_a_crash_keeps_its_step_and_a_refused_misuse_explains_nothing(start, case):
    session, crash = start(), write([102, 2, 3, 4])
    result = session.run(case([*READY, {"release": "model"}, crash]), "array")
    assert (result.step, result.misuse) == (4, "released-model")
    result = session.run(case([*READY, {"attempt": [write([1])]}, crash]), "array")
    assert (result.step, result.misuse) == (5, None)
