"""A report of the first release gets, on reading, the keys that later releases write."""

from pathlib import Path

import pytest

from conformance.core.results.model import Report
from conformance.core.results.released import up_to_date

RELEASED = Report.model_validate_json(Path(__file__).with_name("released-report.json").read_text())


@pytest.mark.parametrize(
    ("case_id", "keys"),
    [
        (
            "buffers/input-layout/big-endian",
            {"code": "values", "step": 7, "seen_at": 9, "misuse": "byte-order"},
        ),
        ("resize/impossible-shape/wraps-to-2", {"code": "accepted", "misuse": "bad-shape"}),
        ("order/write-to-constant", {"code": "exit", "exit": "SIGSEGV", "blame": "binding"}),
        ("types/reported-recent/float8e5m2", {"code": "field", "subject": "dtype"}),
        ("types/read-recent/float8e5m2", {"code": "element-type"}),
        ("buffers/tiny/scalar", {"code": "refused", "misuse": None}),
        ("lifetime/use-after-close/invoke", {"code": "no-call", "blame": None}),
    ],
)
def test_results(case_id, keys):
    result = next(each for each in up_to_date(RELEASED).results if each.id == case_id)
    assert result.model_dump(include=set(keys)) == keys


def test_steps_and_models():
    case = up_to_date(RELEASED).cases["lifetime/use-after-close/invoke"]
    write, invoke = case.steps[2], case.steps[6]
    assert write.arguments == {"on": "main", "input": 0, "dtype": "float32", "shape": [4]}
    assert (invoke.state, invoke.may_refuse, invoke.misuses) == (
        "closed",
        True,
        ["use-after-close"],
    )
    assert [model.file for model in case.models] == ["add_one.bin"]


def test_reading_twice_changes_nothing_more():
    assert up_to_date(up_to_date(RELEASED)) == up_to_date(RELEASED)


@pytest.mark.parametrize("text", ["write: {", "write: 7", "fly: away", "write: {handle: x}"])
def test_text_that_cannot_be_read_is_still_shown(text):
    case = RELEASED.cases["buffers/tiny/scalar"]
    steps = [step.model_copy(update={"text": text}) for step in case.steps]
    cases = RELEASED.cases | {"buffers/tiny/scalar": case.model_copy(update={"steps": steps})}
    report = up_to_date(RELEASED.model_copy(update={"cases": cases}))
    assert report.cases["buffers/tiny/scalar"].steps == steps
