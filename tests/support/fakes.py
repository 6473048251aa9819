import json
import shlex
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from conformance.backends import registry
from conformance.backends.forks import ForkingLaunch
from conformance.core.engine.suite import Suite
from conformance.core.settings import Settings, choose_backends
from conformance.core.spec import parse_case, spec_text


@pytest.fixture(scope="session")
def fake():
    """The command of the fake driver in one of its modes."""
    script = Path(__file__).with_name("fake_driver.py")

    def fake(mode="faulty", **hello):
        declared = [json.dumps(hello)] if hello else []
        return shlex.join([sys.executable, str(script), mode, *declared])

    return fake


def fork_commands(monkeypatch):
    launch_command = registry.launch_command

    def forking(*arguments):
        launch = launch_command(*arguments)
        # A parent with numpy's thread pool would decline to fork.
        environment = {**launch.environment, "OPENBLAS_NUM_THREADS": "1"}
        return ForkingLaunch(launch.command, environment, launch.folder)

    monkeypatch.setattr(registry, "launch_command", forking)


@pytest.fixture
def forked(monkeypatch):
    """The fake driver and the spoiler restart as the bundled driver does, by a quick fork."""
    fork_commands(monkeypatch)


@pytest.fixture
def start(fake, monkeypatch):
    """Starts a session on the fake driver, which is forked unless it is `spawned` as a user's."""
    with ExitStack() as stack:

        def start(mode="faulty", hello=(), spawned=False, **settings):
            backends = choose_backends(commands=[fake(mode, **dict(hello))])
            with monkeypatch.context() as patches:
                if not spawned:
                    fork_commands(patches)
                suite = stack.enter_context(Suite(Settings(backends=backends, **settings)))
            return suite.sessions[0]

        yield start


@pytest.fixture(scope="session")
def add_one():
    """The steps of a good run, whose first value may set off a fault of the fake driver."""
    return lambda first=1: [
        {"open": {"model": "add_one.bin"}},
        "allocate",
        {"write": {"input": 0, "dtype": "float32", "values": [first, 2, 3, 4]}},
        "invoke",
        {"read": {"output": 0}, "expect": {"values": [first + 1, 3, 4, 5]}},
    ]


@pytest.fixture
def case(tmp_path):
    return lambda steps, **keys: parse_case(
        {"id": "t/case", "title": "A case", "steps": steps, **keys}, tmp_path / "spec.yaml"
    )


@pytest.fixture
def spec(tmp_path, add_one):
    """Writes spec.yaml, with a case `t/NAME` for each NAME=first value."""

    def spec(**firsts):
        cases = [
            {"id": f"t/{name}", "title": name, "routes": "array", "steps": add_one(first)}
            for name, first in firsts.items()
        ]
        (tmp_path / "spec.yaml").write_text(spec_text(cases))
        return tmp_path / "spec.yaml"

    return spec
