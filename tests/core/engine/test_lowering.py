"""A binding that has only `run` is judged by staged cases, and is never failed for its shape."""

import pytest

from conformance.core.paths import SPECS
from conformance.core.spec import load_specs
from conformance.core.vocabulary import RUNTIME_AREAS

SHORT = {"write": {"input": 0, "dtype": "float32", "values": [1, 2]}}


def test_a_sound_run_only_binding_fails_no_bundled_case(start):
    session = start("run-only")
    areas = [folder for folder in SPECS.iterdir() if folder.name not in RUNTIME_AREAS]
    cases = [case for case in load_specs(areas) if case.level != "advisory"]
    results = [
        session.run(case, session.routes(case)[0]) for case in cases if not case.uses("leak")
    ]
    assert [(result.id, result.message) for result in results if result.failed] == []
    assert sum(result.outcome == "pass" for result in results) > 150


def test_a_wrong_value_points_at_the_read(start, case, add_one):
    steps = add_one()
    steps[-1]["expect"] = {"values": [0, 0, 0, 0]}
    result = start("run-only").run(case(steps), "array")
    assert (result.kind, result.step) == ("wrong value", 5)


def test_a_write_that_must_be_refused_is_really_run(start, case, add_one):
    result = start("run-only").run(case([*add_one(), SHORT | {"expect": "refused"}]), "array")
    assert (result.kind, result.step) == ("wrongly accepted", 6)


@pytest.mark.parametrize(
    "steps",
    [
        [SHORT],
        ["invoke"],
        [{"read": {"output": 0}}],
        [{"attempt": ["allocate"], "expect": "refused"}],
        [{"attempt": [SHORT, "invoke"]}, "invoke"],
    ],
)
def test_what_run_cannot_express_is_unsupported(start, case, add_one, steps):
    assert start("run-only").run(case([add_one()[0], *steps]), "array").outcome == "unsupported"


def test_an_output_that_the_model_lacks_is_never_asked_of_the_binding(start, case, add_one):
    steps = [*add_one(), {"read": {"output": 1}, "expect": "refused"}]
    result = start("run-only").run(case(steps), "array")
    assert (result.outcome, result.code) == ("unsupported", "no-call")
