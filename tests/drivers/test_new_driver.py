import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from conformance.cli import main
from conformance.scaffold import LANGUAGES


def new_driver(language, folder):
    return CliRunner().invoke(main, ["new-driver", "--language", language, str(folder)])


@pytest.mark.parametrize(
    "language",
    [
        pytest.param(language, marks=[] if language == "python" else [pytest.mark.toolchain])
        for language in LANGUAGES
    ],
)
def test_the_printed_commands_build_a_driver_that_lacks_only_its_adapter(language, tmp_path):
    folder = tmp_path / "my driver"
    written = new_driver(language, folder)
    assert written.exit_code == 0
    lines = written.output.splitlines()
    *builds, doctor, _run = [shlex.split(line) for line in lines if line.startswith("    ")]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    there = {"cwd": folder, "env": {**os.environ, "PATH": path}}

    for build in builds:
        subprocess.run(build, check=True, **there)
    checked = subprocess.run(doctor, capture_output=True, text=True, check=False, **there)

    failed = [line for line in checked.stdout.splitlines() if line.startswith("FAILED")]
    assert failed == ["FAILED  driver: smoke run"], checked.stdout + checked.stderr
    assert "clean exit" in checked.stdout


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_folder_in_use_is_left_as_it_is(language, tmp_path):
    assert new_driver(language, tmp_path).exit_code == 0
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    for file in files:
        file.write_text("mine")

    again = new_driver(language, tmp_path)

    assert again.exit_code == 2
    assert "is not empty" in again.output
    assert {file.read_text() for file in files} == {"mine"}


def test_a_folder_that_cannot_be_made_is_a_clear_error(tmp_path):
    (tmp_path / "file").touch()
    result = new_driver("python", tmp_path / "file" / "driver")
    assert result.exit_code == 2
    assert "cannot write to" in result.output
