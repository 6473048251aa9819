"""The command line, run in the test's folder: `cli` in this process, `cli_process` in its own."""

import json
import subprocess
import sys
from functools import cached_property

import pytest
from click.testing import CliRunner

from conformance.cli import main


class Done:
    """A command that has ended. With --json report.json, `report` has what it left there."""

    def __init__(self, folder, exit_code, stdout, stderr, output):
        assert "Traceback" not in stderr
        self.exit_code, self.stdout, self.stderr, self.output = exit_code, stdout, stderr, output
        file = folder / "report.json"
        self._report = file.read_bytes() if file.is_file() else None

    @cached_property
    def report(self):
        return json.loads(self._report)

    @property
    def outcomes(self):
        return {result["id"]: result["outcome"] for result in self.report["results"]}


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, env=None):
        ran = CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)
        return Done(tmp_path, ran.exit_code, ran.stdout, ran.stderr, ran.output)

    return run


@pytest.fixture
def cli_process(tmp_path):
    """A second slower. For workers, limits, the real streams, and what is read at start-up."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "conformance", *map(str, arguments)]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, **options)
        return Done(tmp_path, ran.returncode, ran.stdout, ran.stderr, ran.stdout + ran.stderr)

    return run
