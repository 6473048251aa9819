"""Cases built from arrays go through the same engine, and give their results back."""

import numpy as np
import pytest

from conformance.core.engine import judge
from conformance.core.engine.planner import Planner
from conformance.core.paths import TESTDATA
from conformance.core.protocol.replies import Handshake
from conformance.core.run_options import RunOptions
from conformance.core.spec import CaseBuilder


def opened(model="add_one.bin", **options):
    builder = CaseBuilder()
    builder.open(TESTDATA / model, RunOptions(**options))
    builder.allocate()
    return builder


def run(builder, first=1):
    builder.write(0, np.float32([first, 2, 3, 4]))
    builder.invoke(timed=first == 1)
    builder.read(0)
    return builder.case()


@pytest.mark.parametrize("mode", ["faulty", "run-only"])
def test_results_come_back(start, mode):
    computed = start(mode).compute(run(opened()))
    np.testing.assert_array_equal(computed.arrays, np.float32([[2, 3, 4, 5]]), strict=True)
    assert [step.verb for step, seconds in computed.seconds.items() if 0 < seconds < 5] == [
        "invoke"
    ]


def test_large_results_and_signatures(start):
    session, builder, large = start(), opened(), np.full((300, 300), 7, np.float32)
    builder.resize(0, large.shape)
    builder.allocate()
    builder.write(0, large)
    builder.invoke()
    builder.read(0, "float32", large.shape)
    computed = session.compute(builder.case(), "bytes")
    np.testing.assert_array_equal(computed.arrays[0], large + 1, strict=True)

    builder = opened("signatures.bin")
    call = builder.call("subtract", {"minuend": np.float32([5, 7]), "another": np.float32([1, 2])})
    assert session.compute(builder.case()).calls[call]["difference"].tolist() == [4, 5]


def test_the_deciding_step_is_named_and_only_a_crash_restarts(start):
    session = start()
    process = session.processes()[0]
    refused = session.compute(run(opened(), 108)).verdict
    assert (refused.step.number, refused.mismatch.refusal) == (3, "ValueError: not today")
    assert session.processes()[0] == process
    crashed = session.start(run(opened(), 102))()
    assert (crashed.verdict.outcome, crashed.verdict.step.number) == ("crash", 3)
    assert "last words" in crashed.output
    assert session.compute(run(opened())).ok


def test_parts_share_an_interpreter_and_stop_at_a_failure(start):
    session, builder = start(), opened()
    parts = (run(builder, first) for first in (1, 5, 108, 7))
    assert [[a[0] for a in part.arrays] for part in session.stream(parts)] == [[2], [6], []]

    stream = session.stream([run(opened())] * 2)
    assert next(stream).ok
    stream.close()
    assert session.compute(run(opened())).ok


def test_the_last_of_counted_parts_closes_the_interpreter_before_its_results_load(
    start, monkeypatch
):
    session, builder, answered = start(), opened(), []
    process, receive = session._supervisor.process(), judge.receive_tensor
    process.sent = []

    def noting(*arguments):
        answered.append(process.sent[process.answered - process.sent[0]["n"]]["op"])
        return receive(*arguments)

    monkeypatch.setattr(judge, "receive_tensor", noting)
    parts = session.stream((run(builder, first) for first in (2, 5)), count=2)
    assert [part.arrays[0][0] for part in parts] == [3, 6]
    assert answered == ["read", "end"]


@pytest.mark.parametrize(
    ("in_spec", "of_run", "sent"),
    [
        ({}, None, {}),
        ({}, "xnnpack", {"xnnpack": True}),
        ({"xnnpack": False}, "reference", {"xnnpack": False}),
        ({"kernels": "Builtin"}, "xnnpack", {"xnnpack": False}),
        ({"kernels": "reference"}, None, {"xnnpack": False, "reference_kernels": True}),
    ],
)
def test_kernels_on_the_wire(case, tmp_path, in_spec, of_run, sent):
    driver = Handshake(
        protocol=1, binding="b", ops=["open"], routes=["array"], reference_kernels=True
    )
    steps = case([{"open": {"model": "add.bin", **in_spec}}])
    (exchange,) = Planner(driver, "array", tmp_path, RunOptions(of_run)).plan(steps)
    assert exchange.request == {
        "op": "open",
        "on": "main",
        "model": str(TESTDATA / "add.bin"),
        **sent,
    }


def test_reference_kernels_must_be_declared(start):
    session = start(hello={"reference_kernels": False})
    assert session.compute(run(opened(kernels="reference"))).verdict.code == "no-kernels"
