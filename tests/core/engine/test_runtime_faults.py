"""A catalogued fault, or a runtime's lack, excuses a case only on evidence from the run."""

import json
import shlex
import sys
from contextlib import ExitStack

import pytest

from conformance.core.earned.known_failures import Symptom
from conformance.core.earned.runtime_faults import (
    FaultEvidence,
    LackEvidence,
    doubt_of_fault,
    doubt_of_lack,
)
from conformance.core.engine.problems import untested
from conformance.core.engine.suite import Suite
from conformance.core.known import KnownFailures
from conformance.core.paths import SPECS
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import load_specs
from tests.support.paths import SUPPORT

DRIVER = SUPPORT / "one_model_driver.py"


@pytest.fixture(scope="module")
def cases():
    return {case.id.partition("/")[2]: case for case in load_specs([SPECS / "operators"])}


@pytest.fixture
def spoiled(tmp_path):
    with ExitStack() as stack:

        def spoiled(model=None, call=None, how=None, *, once=False, alone=True, **settings):
            plan = {"model": model, "call": call, "how": how, "alone": alone}
            plan["once"] = once and str(tmp_path / "happened")
            command = shlex.join([sys.executable, str(DRIVER), json.dumps(plan)])
            suite = Suite(Settings(backends=choose_backends(commands=[command]), **settings))
            return stack.enter_context(suite).sessions[0]

        yield spoiled


@pytest.mark.parametrize(
    ("evidence", "excused"),
    [
        (FaultEvidence(own_effect=True, control_passed=True), True),
        (FaultEvidence(own_effect=True, control_passed=False), False),
        (FaultEvidence(own_effect=False, control_passed=True), False),
        (FaultEvidence(own_effect=False, control_passed=False, same_on_reference=True), True),
        (FaultEvidence(own_effect=True, control_passed=True, same_on_reference=False), False),
        (FaultEvidence(own_effect=True, control_passed=True, same_again=False), False),
    ],
)
def test_the_rule_for_a_fault(evidence, excused):
    assert (doubt_of_fault(evidence) is None) == excused


@pytest.mark.parametrize(
    ("evidence", "excused"),
    [
        (LackEvidence(reference_refuses=True, runs_plain_model=True), True),
        (LackEvidence(reference_refuses=False, runs_plain_model=True), False),
        (LackEvidence(None, runs_plain_model=True), True),
        (LackEvidence(None, runs_plain_model=False), False),
        (LackEvidence(None, runs_plain_model=True, takes_control=True), False),
    ],
)
def test_the_rule_for_a_lack(evidence, excused):
    assert (doubt_of_lack(evidence) is None) == excused


def test_without_a_version_a_fault_is_excused_by_its_control_and_a_pass_is_a_pass(spoiled, cases):
    session = spoiled()
    for name in "compare-fine-scale", "add-fine-output", "dequantized-constant-output":
        result = session.run(cases[name], "array")
        assert (result.known, result.blame, result.fault) == (True, "runtime", name)
    cured = session.run(cases["mul-rank-5"], "array")
    assert (cured.outcome, cured.known, cured.unstable) == ("pass", False, False)


@pytest.mark.parametrize(
    ("name", "model", "call", "how"),
    [
        pytest.param("add-fine-output", "op_add_fine_output", "open", "crash", id="earlier"),
        pytest.param("mul-rank-5", "op_mul_rank5", "read 0", "crash", id="later"),
        pytest.param("mul-rank-5", "op_mul_rank5", "read 0", "wrong", id="other-effect"),
        pytest.param("reverse-empty", "op_reverse_empty", "open", "crash", id="unstable"),
        pytest.param("while-swaps", "op_while_swaps", "read 1", "wrong", id="spared-output"),
        pytest.param("sqrt-infinity", "op_sqrt_infinity", "read 0", "wrong", id="spared-element"),
        pytest.param(
            *("dequantized-constant-output", "op_dequantized_constant_output", "read 1", "wrong"),
            id="after-the-fault",
        ),
        pytest.param(
            "add-fine-output", "op_add_fine_output_control", "read 0", "wrong", id="control"
        ),
        pytest.param("add-saturates", "op_add_saturates", "invoke", "refuse", id="optional"),
        pytest.param("add-saturates", "op_add_saturates", "invoke", "unsupported", id="declared"),
        pytest.param("add-saturates", "op_add_saturates", "open", "unsupported", id="no-open"),
        pytest.param("add-saturates", "op_add_saturates", "read 0", "unsupported", id="no-read"),
    ],
)
def test_anything_but_the_fault_fails_the_run(spoiled, cases, name, model, call, how):
    result = spoiled(model, call, how).run(cases[name], "array")
    assert (result.fails_run, result.known, result.fault) == (True, False, None)


@pytest.mark.parametrize("how", ["wrong", "refuse"])
def test_the_reference_must_give_the_same(spoiled, cases, how):
    session = spoiled("op_add_saturates", "read 0" if how == "wrong" else "open", how, alone=False)
    result = session.run(cases["add-saturates"], "array")
    assert (result.fails_run, result.blame) == (True, "binding")


@pytest.mark.parametrize(
    ("name", "model", "call", "how"),
    [
        ("add-saturates", "op_add_saturates", "read 0", "wrong"),
        ("add-saturates", "op_add_saturates", "open", "crash"),
        ("mul-rank-5", "op_mul_rank5", "invoke", "crash"),
        ("floor-div-rank-5", "op_floor_div_rank_5", "open", "refuse"),
        ("floor-div-rank-5", "op_floor_div_rank_5", "open", "unsupported"),
        ("add-saturates", "op_add_saturates", "open", "unsupported"),
        ("add-fine-output", "op_add_fine_output_control", "invoke", "crash"),
    ],
)
def test_what_happened_once_is_not_forgotten(spoiled, cases, name, model, call, how):
    session = spoiled(model, call, how, once=True)
    assert session.run(cases["top-k-zero"], "array").outcome != "error"
    result = session.run(cases[name], "array")
    assert result.fails_run or [each.case for each in session.incidents] == [f"{result.id}@array"]


def test_a_flag_says_only_whether_a_fault_fails_the_run(spoiled, cases):
    # The reference binding refuses this run, so only the control can tell whose the crash is.
    for lists, fails in (None, False), ((), True):
        session = spoiled("op_softmax_empty", "invoke", "crash", alone=False, known_failures=lists)
        result = session.run(cases["softmax-empty"], "array")
        assert (result.blame, result.fault, result.fails_run) == ("runtime", "softmax-empty", fails)


@pytest.mark.parametrize("how", ["wrong", "crash", None])
def test_a_run_without_a_pass_must_get_a_plain_model_right(spoiled, cases, how):
    session, case = spoiled(how and "stand-in", "read 0", how), cases["compare-fine-scale"]
    result = session.run(case, "array")
    assert result.known
    assert bool(list(untested(session, [result], [case]))) == bool(how)


def test_a_bundled_list_says_whose_a_failure_is_even_if_it_is_not_used(cases):
    failures = KnownFailures.chosen((), ["node"]).for_backend("node", "2.5.3", None)
    status = failures.status(cases["matmul-rank-7"], "array", Symptom("fail", 6, "values"), None)
    assert (status.fails, status.blame) == (True, "binding")
