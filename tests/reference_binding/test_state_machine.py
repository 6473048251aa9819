import json

import pytest

from tests.reference_binding.child import run_module

CALLS = ["resize", "allocate", "write", "invoke", "run", "read", "read into", "view", "reset"]
EVENTS = [
    "run on a view accepted",
    "run with no room refused",
    *(f"{call} {end}" for call in CALLS for end in ("accepted", "refused")),
]


@pytest.mark.parametrize("steps", [2_000, pytest.param(100_000, marks=pytest.mark.deep)])
def test_no_sequence_of_calls_crashes_or_gives_a_wrong_value(steps):
    tally = json.loads(run_module("machine", str(steps), *EVENTS, timeout=1800))
    assert tally["steps"] >= steps
    assert [event for event in EVENTS if not tally.get(event)] == []
