"""A leak case passes only on a driver that has seen a planted leak of that size and kind."""

import shlex
import sys

import pytest

from conformance.core.earned.leaks import is_seen, limits
from conformance.core.engine.suite import Suite
from conformance.core.settings import Settings, choose_backends

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux reports its memory")

MB = 2**20
RELEASED = ["thread", "memory", "allocations"]
ALTERED = """
import runpy, sys
from conformance.driver import memory, operations
usage = memory.usage
exec(sys.argv.pop(1))
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.fixture
def judge(fake, case, add_one):
    """Runs leak cases on the fake driver, after `code` has changed its loop."""

    def judge(*firsts, code="", remote=False, size=MB, exact=False, **hello):
        away = ["env", "-u", "TFLITE_CONFORMANCE_SCRATCH"] if remote else []
        words = [*away, sys.executable, "-c", ALTERED, code, *shlex.split(fake(**hello))[1:]]
        with Suite(Settings(backends=choose_backends(commands=[shlex.join(words)]))) as suite:
            results = []
            for first in firsts:
                opening, allocate, *cycle = add_one(first)
                leak = {"cycles": 64 if exact else 8, "bytes": size, "exact": exact, "steps": cycle}
                results += [
                    suite.sessions[0].run(case([opening, allocate, {"leak": leak}]), "array")
                ]
        return [(result.outcome, result.subject) for result in results]

    return judge


def reporting(**changes):
    return f"memory.usage = lambda: usage() | {changes}"


@pytest.mark.parametrize(("held", "seen"), [([0, 8, 16, 24], True), ([0, 16, 15, 48], False)])
def test_a_plant_must_show_in_every_window(held, seen):
    readings = [{"bytes": each * MB} for each in held]
    assert is_seen("native memory", readings, 8, limits(MB, exact=False)) == seen


def test_a_plant_must_show_in_a_measure_of_its_own_kind_that_the_case_uses():
    readings = [{"bytes": done * MB, "threads": done} for done in range(3)]
    assert not is_seen("open files", readings, 1, limits(MB, exact=False))
    assert not is_seen("native memory", readings, 1, limits(MB, exact=True))


def test_a_memory_that_stands_still_passes_nothing_but_a_leak_that_is_seen_fails(judge):
    results = judge(1, 113, 114, code=reporting(resident=MB, allocated=MB))
    assert results == [("unsupported", "memory"), ("unsupported", "memory"), ("fail", "open files")]


def test_a_coarse_count_proves_no_small_leak(judge):
    code = "memory.usage = lambda: usage() | {'allocated': usage()['allocated'] >> 20 << 20}"
    assert judge(1, code=code) == [("pass", None)]
    assert judge(118, code=code, size=200, exact=True) == [("unsupported", "memory")]


@pytest.mark.parametrize(
    ("changes", "subject"),
    [({"files": None}, "open files"), ({"files": 5}, "open files"), ({"threads": 1}, "threads")],
)
def test_a_remote_driver_must_count_what_is_planted(judge, changes, subject):
    assert judge(1, code=reporting(**changes), remote=True) == [("unsupported", subject)]


def test_a_remote_driver_that_counts_is_judged(judge):
    assert judge(1, 114, remote=True) == [("pass", None), ("fail", "open files")]


def test_a_released_driver_needs_no_new_request(judge):
    assert judge(1, extensions=RELEASED) == [("pass", None)]
    # Where the binding keeps the model's file open, as TFLite does, that is the plant.
    code = (
        "real = operations.Operations.do_open\n"
        "def do_open(self, request):\n"
        "    real(self, request)\n"
        "    self.opened[request['on']].file = open(self.workplace.model_path(request))\n"
        "operations.Operations.do_open = do_open"
    )
    assert judge(1, code=code, remote=True, extensions=RELEASED) == [("pass", None)]


def test_a_binding_that_takes_no_bytes_is_given_floats(judge):
    code = (
        "real = operations.Operations.do_write\n"
        "def do_write(self, request):\n"
        "    if request['buffer']['dtype'] != 'float32':\n"
        "        raise operations.RefusedError('only floats')\n"
        "    real(self, request)\n"
        "operations.Operations.do_write = do_write"
    )
    assert judge(1, code=code) == [("pass", None)]


def test_a_crash_while_planting_fails_the_case(judge):
    code = "import os; operations.Operations.do_plant = lambda *_: os.abort()"
    assert judge(1, code=code, remote=True) == [("crash", None)]
