"""Each extension passes on a sound binding, finds its fault, and is never used undeclared."""

import shlex
import sys
from typing import get_args

import pytest

from conformance.core.engine.suite import Suite
from conformance.core.errors import FileError
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec.actions import Through

READY = [{"open": "add_one.bin"}, "allocate"]


def run(first, on="main", thread=None, **buffer):
    where = {"on": on} | ({"thread": thread} if thread else {})
    return [
        {"write": {**where, "input": 0, "dtype": "float32", "values": [first, 2, 3, 4], **buffer}},
        {"invoke": where},
        {"read": {**where, "output": 0}, "expect": {"values": [first + 1, 3, 4, 5]}},
    ]


SECOND = [{"open": {"model": "add_one.bin", "as": "b", "share": "main"}}, {"allocate": {"on": "b"}}]
NEEDING = {
    "thread": [*READY, *run(1, thread="worker"), *run(5)],
    "together": [*READY, {"together": {"times": 3, "steps": [*run(1), *SECOND, *run(5, "b")]}}],
    "reuse": [*READY, *run(1, hold="frame"), *run(5, reuse="frame")],
}


def test_extensions(start, case):
    sound, forgetful, released = start(), start("forgetful"), start(hello={"extensions": []})
    for extension, steps in NEEDING.items():
        assert sound.run(case(steps), "array").outcome == "pass"
        assert forgetful.run(case(steps), "array").code == "values"
        result = released.run(case(steps), "array")
        assert (result.code, result.subject) == ("no-extension", extension)


def test_lowered_steps_run_together(start, case):
    assert start("run-only").run(case(NEEDING["together"]), "array").outcome == "pass"


def test_paths(start, case):
    sound, tidying = start(), start("forgetful")
    for through in get_args(Through):
        steps = case([{"open": {"model": "add_one.bin", "through": through}}, "allocate", *run(1)])
        assert sound.run(steps, "array").outcome == "pass", through
        assert tidying.run(steps, "array").failed == (through == "link-then-parent")


def test_a_small_leak_is_seen_by_counting(start, case):
    session = start()

    def result(first):
        leak = {"cycles": 200, "bytes": 200, "exact": True, "steps": run(first)}
        return session.run(case([*READY, {"leak": leak}]), "array")

    assert (result(1).outcome, result(118).code) == ("pass", "leak")


@pytest.mark.parametrize(
    ("mode", "keep", "code"),
    [("faulty", True, None), ("forgetful", False, None), ("forgetful", True, "leak")],
)
def test_what_a_closed_interpreter_keeps(start, case, mode, keep, code):
    leak = {"cycles": 16, "bytes": 2**20, "keep": keep, "steps": [*READY, "close"]}
    assert start(mode).run(case([{"leak": leak}]), "array").code == code


def test_a_leak_case_passes_only_where_memory_can_be_seen(fake, start, case, monkeypatch):
    leak = case([*READY, {"leak": {"cycles": 4, "bytes": 2**22, "steps": run(1)}}])
    assert start(hello={"extensions": []}).run(leak, "array").outcome == "pass"

    # As with a relay, the process that the runner started is not the one that does the work.
    relay = f"import subprocess; subprocess.run({shlex.split(fake(extensions=[]))})"
    monkeypatch.setattr("psutil.Process.children", lambda *_, **__: [])
    backends = choose_backends(commands=[shlex.join([sys.executable, "-c", relay])])
    with Suite(Settings(backends=backends)) as suite:
        result = suite.sessions[0].run(leak, "array")
    assert (result.outcome, result.subject) == ("unsupported", "memory")


def test_asking_for_another_type_needs_a_binding_that_is_told_the_type(start, case):
    steps = case([*READY, *run(1), {"read": {"output": 0, "dtype": "int32"}, "expect": "refused"}])
    assert start().run(steps, "array").code == "lacks-feature"
    result = start(hello={"features": ["typed-results"]}).run(steps, "array")
    assert (result.code, result.misuse) == ("accepted", "wrong-type")


def test_an_interpreter_that_starts_allocated_cannot_be_used_too_early(start, case):
    session, early = start(hello={"features": ["allocates-at-open"]}), {"attempt": ["invoke"]}
    resize = {"resize": {"input": 0, "shape": [2]}}
    assert session.run(case([READY[0], early]), "array").code == "impossible"
    assert session.run(case([READY[0], resize, early]), "array").outcome == "pass"


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (run(1, reuse="frame"), "no earlier step holds a buffer 'frame'"),
        ([*run(1, hold="frame"), *run(1, reuse="frame", shape=[2, 2])], "this type and shape"),
        ([{"together": {"steps": ["collect"]}}], "only calls on an interpreter"),
        ([{"together": {"steps": run(1, hold="frame")}}], "only calls on an interpreter"),
        ([{"attempt": [{"together": {"steps": ["invoke"]}}]}], "cannot be inside attempt"),
    ],
)
def test_mistakes(case, steps, cause):
    with pytest.raises(FileError, match=cause):
        case([*READY, *steps])
