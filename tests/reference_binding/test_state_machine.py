import json

import pytest

from tests.reference_binding.child import run_module

CALLS = ["resize", "allocate", "write", "invoke", "run", "read", "read into", "view", "reset"]


@pytest.mark.parametrize("steps", [2_000, pytest.param(100_000, marks=pytest.mark.deep)])
def test_no_sequence_of_calls_crashes_or_gives_a_wrong_value(steps):
    tally = json.loads(run_module("machine", str(steps), timeout=1800))
    assert tally["steps"] >= steps
    assert tally["run on a view accepted"] > 0
    assert tally["run with no room refused"] > 0
    for call in CALLS:
        assert tally[f"{call} accepted"] > 0
        assert tally[f"{call} refused"] > 0
