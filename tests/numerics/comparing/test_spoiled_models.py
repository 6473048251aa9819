"""`compare --model` and `record` where a binding goes wrong once, or an audit has a gap."""

import json
from itertools import count

import numpy as np
import pytest

from conformance.core.models import Graph, Options, build_model
from conformance.core.paths import TESTDATA
from conformance.numerics.comparing import comparison as model_comparison
from conformance.numerics.comparing.results import SideAudit

ADD = TESTDATA / "add_one.bin"

# Calls are counted in a file, so that one is spoiled once over all of a side's processes.
SPOIL = """
import os, pathlib, numpy as np
_calls, _sound = pathlib.Path({counter!r}), {method}
def _spoiled(self, *arguments, **keywords):
    result = _sound(self, *arguments, **keywords)
    with _calls.open("a") as file:
        file.write(".")
    call = _calls.stat().st_size
    if {when}:
        {effect}
    return result
{method} = _spoiled
"""
EFFECTS = {
    "value": "return result + 100",
    "refusal": "raise RuntimeError('spoiled')",
    "crash": "os._exit(9)",
}


@pytest.fixture
def spoiled(skewed):
    factors = (f"1.{'0' * zeros}" for zeros in count(1))

    def make(when, effect, method="Tensor.read"):
        source = skewed(next(factors))
        counter = source / "calls"
        patch = SPOIL.format(counter=str(counter), method=method, when=when, effect=effect)
        with (source / "reference_binding/__init__.py").open("a") as file:
            file.write(patch)
        return source

    return make


@pytest.fixture
def compare(cli, spoiled, tmp_path):
    """Gives the exit status, the model's entry, and how many calls were made."""

    def run(side, when, effect, *flags, model=ADD, method="Tensor.read"):
        source = spoiled(when, effect, method)
        arguments = "--model", model, f"--{side}-binding-source={source}", "--json=c.json"
        finished = cli("compare", "ctypes", "ctypes", "--rounds=0", *arguments, *flags)
        (entry,) = json.loads((tmp_path / "c.json").read_text())["models"]
        return finished.exit_code, entry, (source / "calls").stat().st_size

    return run


@pytest.fixture
def lookup(tmp_path):
    """Its seeded indices are all valid, but could be taken for the cause of a refusal."""
    graph = Graph()
    table = graph.constant("table", np.arange(20, dtype=np.float32))
    inputs = [table, graph.input("at", "int32", [3])]
    graph.add("GATHER", inputs, [graph.output("y", "float32", [3])], Options.of("GATHER"))
    (tmp_path / "lookup.tflite").write_bytes(build_model(graph))
    return tmp_path / "lookup.tflite"


@pytest.mark.parametrize("effect", ["value", "refusal"])
@pytest.mark.parametrize(("side", "status"), [("new", 1), ("old", 2)])
def test_one_spoiled_output_is_a_regression_or_cannot_be_compared(
    compare, lookup, side, status, effect
):
    exit_code, entry, _ = compare(side, "call == 2", EFFECTS[effect], model=lookup)
    assert (exit_code, entry["verdict"]) == (status, {"new": "regression", "old": "error"}[side])


def test_a_fix_does_not_hide_a_wrong_value_that_came_once(compare, skewed):
    old = f"--old-binding-source={skewed(1.01)}"
    exit_code, entry, _ = compare("new", "call == 2", EFFECTS["value"], old)
    assert (exit_code, entry["verdict"]) == (1, "regression")


def test_a_crash_while_it_is_timed_is_a_regression(compare):
    flags = "--no-audit", "--rounds=1"
    found = compare("new", "call == 6", EFFECTS["crash"], *flags, method="Interpreter.invoke")
    assert (found[0], found[1]["changes"][0]["id"]) == (1, "add_one/time-and-memory")


def test_a_move_in_an_operator_that_cannot_be_checked_is_unchecked(compare, monkeypatch):
    gap = {"operators": 1, "checked": 0, "unchecked": "it is custom"}
    monkeypatch.setattr(model_comparison, "audit_side", lambda *_: SideAudit(**gap))
    exit_code, entry, _ = compare("new", "True", EFFECTS["value"])
    assert (exit_code, entry["verdict"], entry["worse"]) == (3, "unjudged", False)


@pytest.mark.parametrize(
    ("given", "when", "status"), [(np.nan, "True", 0), (1, "True", 1), (np.nan, "call == 1", 1)]
)
def test_a_nan_may_come_out_if_one_went_in_and_it_always_does(
    compare, tmp_path, given, when, status
):
    np.save(tmp_path / "x.npy", np.float32([1, 2, 3, given]))
    flags = "--no-audit", "--input=x.npy"
    assert compare("new", when, "result[0] = np.nan", *flags)[0] == status


@pytest.mark.parametrize("call", [2, 6])
def test_a_crash_that_came_once_leaves_no_recording(cli, spoiled, tmp_path, call):
    source = spoiled(f"call == {call}", EFFECTS["crash"])
    flags = "--backend=ctypes", f"--binding-source={source}", "-o", "m.yaml"
    assert cli("record", ADD, *flags).exit_code == 2
    assert not (tmp_path / "m.yaml").exists()


@pytest.mark.deep
@pytest.mark.parametrize("effect", EFFECTS)
@pytest.mark.parametrize("side", ["old", "new"])
def test_no_spoiled_read_gives_exit_0(compare, side, effect):
    exit_code, _, calls = compare(side, "False", "pass")
    assert exit_code == 0
    numbers = range(1, calls + 1)
    assert [n for n in numbers if not compare(side, f"call == {n}", EFFECTS[effect])[0]] == []
