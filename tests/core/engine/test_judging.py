"""Every kind of expectation can fail, on a real binding that is given a wrong one."""

import numpy as np
import pytest

from conformance.core.engine.plan import Reading
from conformance.core.engine.received import Received
from conformance.core.engine.suite import Suite
from conformance.core.engine.tensor_match import tensor_mismatch
from conformance.core.errors import FileError
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec.data import ExpectedTensor

INF, NAN = float("inf"), float("nan")
READ, INFO = {"read": {"output": 0}}, {"info": {"input": 0}}
MISUSE = {"write": {"input": 0, "dtype": "float32", "values": [1]}}
RUN = {"run": {"inputs": [{"dtype": "float32", "values": [5]}]}}


@pytest.fixture(scope="module")
def session():
    with Suite(Settings(backends=choose_backends(["ctypes"]))) as suite:
        yield suite.sessions[0]


@pytest.mark.parametrize(
    ("step", "right", "wrong"),
    [
        ({"version": None}, {"matches": r"^2\."}, {"matches": "^9"}),
        ({"counts": None}, {"inputs": 1, "outputs": 1}, {"inputs": 1, "outputs": 2}),
        ({"find": {"input": "pixels"}}, {"position": 0}, {"position": 1}),
        (
            {"signatures": None},
            {"signatures": {}},
            {"signatures": {"f": {"inputs": [], "outputs": []}}},
        ),
        (INFO, {"shape": [4], "dtype": "Float32"}, {"shape": [4, 1]}),
        (INFO, {"scale": 0, "nbytes": 16}, {"scale": 1e-9}),
        (READ, {"values": [2, 3, 4, 5]}, {"values": [2, 3, 4]}),
        (READ, {"values": [[2, 3], [4, 5]], "shape": "any"}, {"values": [[2, 3], [4, 5]]}),
        (READ, {"ramp": {"start": 2}, "shape": [4]}, {"fill": 2, "shape": [4]}),
        (
            READ,
            {"values": [2, 3, 4, 5], "dtype": "float32"},
            {"values": [2, 3, 4, 5], "dtype": "int32"},
        ),
        (READ, "accepted", {"values": ["a", "b", "c", "d"]}),
        (
            READ,
            {"any_of": [{"values": [0]}, {"values": [2, 3, 4, 5]}]},
            {"any_of": ["refused", {"values": [0]}]},
        ),
        (RUN, {"outputs": [{"values": [6]}]}, {"outputs": [{"values": [6]}, {"values": [6]}]}),
        (MISUSE, "observe", "accepted"),
        (
            MISUSE,
            {"refused": True, "mentions": ["PIXELS", ["x", "4"]]},
            {"refused": True, "mentions": "zebra"},
        ),
        (
            {"attempt": [MISUSE]},
            {"refused": True, "mentions": "pixels"},
            {"refused": True, "mentions": "zebra"},
        ),
    ],
)
def test_right_passes_and_wrong_fails(session, case, add_one, step, right, wrong):
    for expectation, outcome in ((right, "pass"), (wrong, "fail")):
        steps = [*add_one(), step | {"expect": expectation}]
        assert session.run(case(steps), "array").outcome == outcome


def test_dequantized_uses_the_parameters_that_the_binding_gave(session, case):
    def outcome(values):
        steps = [
            {"open": {"model": "add_quantized.bin"}},
            {"resize": {"input": 0, "shape": [2]}},
            "allocate",
            {"write": {"input": 0, "dtype": "uint8", "values": [1, 3]}},
            "invoke",
            {"info": {"output": 0}, "expect": {"scale": 0.003922, "zero_point": 0}},
            READ | {"expect": {"dequantized": True, "values": values}},
        ]
        return session.run(case(steps), "bytes").outcome

    assert (outcome([0.011766, 0.035298]), outcome([0.011766, 0.035299])) == ("pass", "fail")


def test_only_steps_that_leave_room_are_observed(session, case, add_one):
    steps = [*add_one(), READ | {"expect": "observe"}, MISUSE | {"expect": "refused"}]
    observed, refused = session.run(case(steps), "array").observations
    assert (observed.step, observed.tensors[0].shape, observed.refused) == (6, [4], False)
    assert (refused.step, refused.refused) == (7, True)


@pytest.mark.parametrize(
    ("expected", "dtype", "got", "matches"),
    [
        ({"values": [NAN, INF, 0.0]}, "float32", [-NAN, INF, -0.0], True),
        ({"values": [NAN]}, "float32", [1], False),
        ({"values": [1], "tolerance": {"abs": 1e30}}, "float32", [NAN], False),
        ({"values": [INF], "tolerance": {"rel": 1}}, "float32", [1], False),
        ({"values": [100], "tolerance": {"abs": 1, "rel": 0.01}}, "float32", [102], True),
        ({"values": [100], "tolerance": {"abs": 1, "rel": 0.01}}, "float32", [102.1], False),
        ({"hex": "00000000", "dtype": "float32"}, "float32", [-0.0], False),
        ({"values": [2**62 + 1]}, "int64", [2**62], False),
        ({"values": [2**62 + 2], "tolerance": {"abs": 1}}, "int64", [2**62], False),
        ({"values": [-128], "tolerance": {"abs": 1}}, "int8", [127], False),
        ({"values": [-1], "tolerance": {"abs": 1}}, "int8", [0], True),
        ({"values": [0], "tolerance": {"abs": 1}}, "uint8", [255], False),
        ({"values": ["1+2j"], "dtype": "complex64"}, "complex64", [1 - 2j], False),
        ({"values": [1.5]}, "int32", [1], False),
    ],
)
def test_numbers(expected, dtype, got, matches):
    received = Received(np.array(got, dtype).tobytes(), None, None, Reading(dtype))
    mismatch = tensor_mismatch(ExpectedTensor.model_validate(expected), received, None)
    assert (mismatch is None) == matches


def test_each_element_can_have_its_own_tolerance(start, case, add_one, tmp_path):
    session = start()
    np.save(tmp_path / "bound.npy", [0, 0.5, np.inf, 0])

    def outcome(*values):
        expect = {"values": list(values), "tolerance": {"each": "bound.npy"}}
        steps = [*add_one()[:4], {"read": {"output": 0}, "expect": expect}]
        return session.run(case(steps), "array").outcome

    assert outcome(2, 3.5, float("nan"), 5) == "pass"
    assert outcome(2, 3.6, 4, 5) == outcome(2.1, 3, 4, 5) == "fail"
    with pytest.raises(FileError, match="each must hold 2 numbers"):
        outcome(2, 3)
