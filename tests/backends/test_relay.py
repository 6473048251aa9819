"""A driver behind a relay, which cannot see the runner's files or be seen by it."""

import shlex
import sys

import numpy as np
import pytest

from conformance.backends.checkup import check_protocol
from conformance.backends.registry import launch_command
from conformance.core import limits
from conformance.core.catalogue import all_faults
from conformance.core.engine.suite import Suite
from conformance.core.paths import SPECS, TESTDATA
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import CaseBuilder, load_specs
from conformance.driver import start
from tests.support.paths import SUPPORT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the relay forks")

REFERENCE = shlex.join([sys.executable, start.__file__, "reference_binding"])


@pytest.fixture
def relayed(tmp_path, monkeypatch):
    (device := tmp_path / "device").mkdir()
    monkeypatch.setenv("DEVICE_FOLDER", str(device))
    relay = shlex.join([sys.executable, "-S", str(SUPPORT / "relay.py")])
    return lambda command: f"{relay} {command}"


def verdicts(command, cases):
    with Suite(Settings(backends=choose_backends(commands=[command]))) as suite:
        (session,) = suite.sessions
        results = [session.run(case, session.routes(case)[0]) for case in cases]
    assert suite.incidents == []
    return {result.id: (result.outcome, result.kind, result.step) for result in results}


def test_doctor_passes_and_the_device_is_left_clean(relayed, tmp_path):
    checks = check_protocol(launch_command(relayed(REFERENCE), None, None))
    assert [check for check in checks if check.problem] == []
    assert list((tmp_path / "device").iterdir()) == []


@pytest.mark.parametrize(
    "areas", [["smoke", "lifetime"], pytest.param(["."], marks=pytest.mark.deep)]
)
def test_the_bundled_specs_give_the_verdicts_of_a_local_run(relayed, areas):
    by_luck = {case for fault in all_faults() if fault.unstable for case in fault.cases}
    loaded = load_specs([SPECS / area for area in areas])
    cases = [case for case in loaded if case.id not in by_luck]
    remote = verdicts(relayed(REFERENCE), cases)
    assert remote == verdicts(REFERENCE, cases)
    assert remote["smoke/add"][0] == "pass"


def test_faults_are_found_at_the_same_steps(relayed, fake, case, add_one):
    def leaking(first):
        opening, allocate, *cycle = add_one(first)
        return [opening, allocate, {"leak": {"cycles": 20, "bytes": 2**19, "steps": cycle}}]

    faults = {"wrong": add_one(101), "crash": add_one(102), "overrun": add_one(110)}
    faults |= {"sound": leaking(1), "memory": leaking(113), "files": leaking(114)}
    cases = [case(steps, id=f"t/{name}") for name, steps in faults.items()]
    remote = verdicts(relayed(fake()), cases)
    assert remote == verdicts(fake(), cases)
    kinds = [kind or outcome for outcome, kind, _ in remote.values()]
    assert kinds == ["wrong value", "crash", "corruption", "pass", "leak", "leak"]


def test_a_tensor_past_the_limit_on_a_local_reply_travels_both_ways(relayed):
    values = np.arange(limits.REPLY_BYTES // 4, dtype=np.float32)
    builder = CaseBuilder()
    builder.open(TESTDATA / "add_one.bin")
    builder.resize(0, values.shape)
    builder.allocate()
    builder.write(0, values)
    builder.invoke()
    builder.read(0)
    with Suite(Settings(backends=choose_backends(commands=[relayed(REFERENCE)]))) as suite:
        (output,) = suite.sessions[0].compute(builder.case()).arrays
    assert np.array_equal(output, values + 1)


def test_a_stale_result_is_the_bindings_though_no_reference_can_be_asked(
    relayed, fake, case, add_one
):
    with Suite(Settings(backends=choose_backends(commands=[relayed(fake("stale"))]))) as suite:
        result = suite.sessions[0].run(case(add_one(1) + add_one(7)[2:]), "array")
    assert (result.outcome, result.step, result.blame) == ("fail", 8, "binding")
