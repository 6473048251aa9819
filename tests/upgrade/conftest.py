import subprocess
import sys

import pytest
from click.testing import CliRunner

from conformance.cli import main


@pytest.fixture
def tool(tmp_path):
    """Runs the command in a process of its own, as the commands that start pytest need."""

    def run(*arguments):
        command = [sys.executable, "-m", "conformance", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def quick_tool(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The command's own SIGTERM handler must not outlive the test.
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return lambda *arguments: CliRunner().invoke(
        main, list(map(str, arguments)), catch_exceptions=False
    )
