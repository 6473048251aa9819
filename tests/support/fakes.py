import json
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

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


@pytest.fixture
def start(fake):
    """Starts a session on the fake driver."""
    with ExitStack() as stack:

        def start(mode="faulty", hello=(), **settings):
            backends = choose_backends(commands=[fake(mode, **dict(hello))])
            return stack.enter_context(Suite(Settings(backends=backends, **settings))).sessions[0]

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


@pytest.fixture
def cli(tmp_path):
    """Runs the command in a process of its own. With --json report.json, `.report` has that."""

    def cli(*arguments, **options):
        command = [sys.executable, "-m", "conformance", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr
        if (report := tmp_path / "report.json").exists():
            done.report = json.loads(report.read_text())
            done.outcomes = {result["id"]: result["outcome"] for result in done.report["results"]}
        return done

    return cli
