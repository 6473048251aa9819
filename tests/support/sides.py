import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import reference_binding
from conformance.cli import main

SKEW = """
_read = Tensor.read
def _skewed(self, *arguments, **keywords):
    array = _read(self, *arguments, **keywords)
    return array * array.dtype.type({factor})
Tensor.read = _skewed
"""


@pytest.fixture
def skewed(tmp_path):
    """Gives the source folder of a binding whose results are all multiplied by a factor."""

    def make(factor):
        package = tmp_path / f"skewed-{factor}" / "reference_binding"
        shutil.copytree(Path(reference_binding.__file__).parent, package)
        with (package / "__init__.py").open("a") as file:
            file.write(SKEW.format(factor=factor))
        return package.parent

    return make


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
