"""What the engine checks in every case, though no spec states it."""

import pytest

from conformance.core.engine.truths import truths
from conformance.core.protocol.replies import Answer, TensorInfo

RELEASED = {"extensions": ["thread", "together", "reuse", "relative", "plant"]}
OPS = {"allocate", "resize", "info"}


def test_each_breach_fails_a_case_that_states_nothing_of_it(start, case, add_one):
    session = start()
    results = {first: session.run(case(add_one(first)), "array") for first in range(121, 126)}
    assert {first: (r.code, r.subject, r.step) for first, r in results.items()} == {
        121: ("changed-buffer", None, 3),
        122: ("changed-process", "working folder", None),
        123: ("changed-process", "temporary files", None),
        124: ("changed-process", "environment", None),
        125: ("changed-process", "floating-point mode", None),
    }
    assert {(r.blame, r.fails_run) for r in results.values()} == {("binding", True)}
    assert "TFLITE_TOKEN" in results[124].observed
    assert "hidden" not in results[124].model_dump_json()
    assert session.run(case(add_one()), "array").outcome == "pass"
    assert not session.incidents


def test_a_breach_does_not_hide_the_failure_of_a_later_step(start, case, add_one):
    result = start().run(case([*add_one(121), *add_one(101)]), "array")
    assert (result.code, result.step) == ("values", 10)


def test_a_driver_that_cannot_watch_recalls_the_buffer(start, case, add_one):
    session = start(hello=RELEASED)
    assert session.run(case(add_one(121)), "array").code == "changed-buffer"
    assert session.run(case(add_one()), "array").outcome == "pass"


def test_a_stale_shape_is_found_where_no_step_asks_for_it(start, case):
    steps = ["allocate", {"resize": {"input": 0, "shape": [5]}}, "allocate"]
    result = start("stale-shapes").run(case([{"open": "three_outputs.bin"}, *steps]), "array")
    assert (result.code, result.step) == ("untrue-info", 4)
    assert (result.expected, result.observed) == ("{shape: [5]}", "{shape: [2]}")
    assert "output 1" in result.message


def test_a_case_is_judged_even_if_the_engines_own_questions_go_unanswered(start, case, add_one):
    session = start("cannot-describe")
    assert session.run(case(add_one()), "array").outcome == "pass"
    assert session.run(case(add_one(101)), "array").code == "values"


def shapes_after(made):
    found = truths(made, OPS)
    return {step.number: [each.shape for each in said] for step, said in found.items()}


def test_only_shapes_that_are_certain_are_held_against_a_binding(case):
    resize = {"resize": {"input": 0, "shape": [3]}}
    lanes = [{"open": "two_lanes.bin"}, resize, "allocate", {"attempt": [resize]}, "allocate"]
    assert shapes_after(case(lanes)) == {
        2: [(3,)],
        3: [(3,), (2,), (3,), (2,)],
        6: [None, (2,)],
    }
    read = {"read": {"output": 0}, "expect": {"shape": [2, 3], "fill": 7}}
    late = [{"open": "fill.bin"}, "allocate", "invoke", read, read]
    assert shapes_after(case(late)) == {2: [(2,)], 4: [(2, 3)]}


@pytest.mark.parametrize(
    ("said", "wrong"),
    [
        ({}, None),
        ({"dtype": "11"}, None),
        ({"dtype": "int8"}, "dtype"),
        ({"scale": 0.003922, "zero_point": 1}, "zero_point"),
        ({"scale": 0.0039}, "scale"),
        ({"nbytes": 768}, "nbytes"),
        ({"name": "output"}, "name"),
    ],
)
def test_saying_nothing_is_no_untruth(case, said, wrong):
    made = case([{"open": "add_quantized.bin"}, "allocate"])
    ((of_input, _),) = truths(made, OPS).values()
    found = of_input.contradiction(Answer(status="ok", info=TensorInfo(**said)))
    assert (found and found.subject) == wrong
