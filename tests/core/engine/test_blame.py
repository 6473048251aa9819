"""Each failure is laid on the binding, the runtime or the driver."""

import pytest

from conformance.core.catalogue import known_cases
from conformance.core.engine.stand_ins import kernels_of
from conformance.core.engine.suite import Suite
from conformance.core.paths import SPECS
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_specs

OWN_RUNTIME = {"library": None}


@pytest.mark.parametrize("hello", [{}, OWN_RUNTIME], ids=["reference", "stand-in"])
def test_blame(start, case, add_one, hello):
    session = start(hello=hello)
    # To the engine, an expectation that no binding meets is a runtime that miscomputes.
    miscomputed = [*add_one()[:4], {"read": {"output": 0}, "expect": {"values": [9, 9, 9, 9]}}]
    own_call = [*add_one(), {"close": None, "expect": "refused"}]
    for steps, blame in (
        (add_one(), None),
        (add_one(105), None),
        (add_one(101), "binding"),
        (add_one(102), "binding"),
        (add_one(108), "binding"),
        (add_one(107), "driver"),
        (miscomputed, "runtime"),
        ([{"open": "bad_custom_operator.bin"}, "allocate", "invoke"], "runtime"),
        (own_call, "binding"),
    ):
        result = session.run(case(steps), "array")
        assert (result.blame, result.fails_run) == (blame, blame is not None), steps
    assert session.incidents == []


def test_failing_in_another_way_than_the_reference_is_the_bindings(start, case, add_one):
    steps = [*add_one(102)[:4], {"read": {"output": 0}, "expect": {"values": [9, 9, 9, 9]}}]
    assert start().run(case(steps), "array").blame == "binding"


def test_a_catalogued_fault_is_known_on_every_backend(start, tmp_path):
    session = start()
    cases = {case.id: case for case in load_specs([SPECS / "operators"])}
    certain = [each for each in known_cases(session.runtime) if each.certain]
    known = certain[0]
    case = cases[known.case_id]

    result = session.run(case, "array")
    assert (result.known, result.blame, result.fault) == (True, "runtime", known.fault.id)
    assert (result.fails_run, result.surprise) == (False, None)

    file = tmp_path / "known.yaml"
    file.write_text(f"version: 1\nfailures: [{{reason: Mine, outcomes: error, cases: {case.id}}}]")
    result = start(known_failures=[file]).run(case, "array")
    assert (result.known, result.fails_run) == (True, False)
    assert "need not list" in result.surprise

    with Suite(Settings(backends=choose_backends(["ctypes"]), known_failures=())) as suite:
        result = suite.sessions[0].run(case, "array")
    assert (result.known, result.blame, result.fails_run) == (False, "runtime", True)


@pytest.mark.parametrize("hello", [{}, OWN_RUNTIME], ids=["reference", "stand-in"])
def test_the_catalogue_does_not_excuse_a_fault_of_the_binding(start, hello):
    session = start("crashes-with-kernels", {"runtime_version": "2.999.0", **hello})
    cases = load_specs([SPECS / "operators"])
    case = next(
        each for each in cases if session.known.catalogued(each) and kernels_of(each).kernels
    )
    result = session.run(case, "array")
    assert (result.outcome, result.known, result.blame) == ("crash", False, "binding")


def test_the_reference_tells_a_version_that_the_binding_does_not(start):
    assert start(hello={"runtime_version": None}).runtime == start().runtime


def test_another_model_than_was_recorded_is_nobodys_fault(start, case):
    result = start().run(case([{"open": {"model": "add.bin", "sha256": "0" * 64}}]), "array")
    assert (result.code, result.blame, result.fails_run) == ("other-model", None, True)
    steps = [{"open": {"model": "add.bin", "sha256": result.observed.upper()}}]
    assert start().run(case(steps), "array").outcome == "pass"
