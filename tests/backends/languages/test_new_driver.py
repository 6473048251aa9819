import ast
import inspect
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from conformance.bindings.scaffold import LANGUAGES, WORKFLOW
from conformance.cli import main
from conformance.core.paths import DRIVERS, SPECS
from conformance.core.project import Project
from conformance.driver import Adapter
from tests.support.paths import ROOT

GUIDE = ROOT / "docs" / "testing-your-binding.md"
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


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
    there = {"cwd": folder, "env": {**os.environ, "PATH": PATH}}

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


def test_pythons_template_shows_every_op_with_its_signature():
    template = ast.parse((DRIVERS / "python" / "template" / "adapter.py").read_text())
    shown = {
        node.name: [argument.arg for argument in node.args.args]
        for node in ast.walk(template)
        if isinstance(node, ast.FunctionDef)
    }
    for name, method in inspect.getmembers(Adapter, inspect.isfunction):
        assert shown.get(name) == list(inspect.signature(method).parameters), name


def workflow_job(folder):
    return yaml.safe_load((folder / WORKFLOW).read_text("utf-8"))["jobs"]["conformance"]


@pytest.mark.parametrize("name", LANGUAGES)
def test_the_settings_and_the_workflow_fit_the_driver_and_its_place(name, tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    new_driver(name, folder := tmp_path / "tools" / "a: 'b' ${{ c }}")
    monkeypatch.chdir(folder)
    language, job = LANGUAGES[name], workflow_job(folder)
    assert [choice.command for choice in Project().settings_with().backends] == [language.command]
    assert job["defaults"]["run"]["working-directory"] == "tools/a: 'b' ${{ '${{' }} c }}"
    assert (language.build or language.install) in [step.get("run") for step in job["steps"]]


def keep_to_few_specs(settings):
    specs = [str(SPECS / name) for name in ("smoke", "buffers/layouts.yaml", "resize/dynamic.yaml")]
    table = "[tool.tflite-conformance]\n"
    chosen = f"{table}bundled-specs = false\nspecs = {json.dumps(specs)}\n"
    settings.write_text(settings.read_text().replace(table, chosen))


@pytest.mark.parametrize(
    "few",
    [pytest.param(True, marks=pytest.mark.manual), pytest.param(False, marks=pytest.mark.deep)],
)
def test_the_guide_as_written_ends_in_a_green_workflow(tmp_path, few):
    pytest.importorskip("ai_edge_litert")
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", GUIDE.read_text("utf-8"))
    adapter = next(body for kind, body in blocks if kind == "python")
    lines = [line for kind, body in blocks if kind == "sh" for line in body.splitlines()]
    files = {name: str(tmp_path / name) for name in ("GITHUB_ENV", "GITHUB_STEP_SUMMARY")}
    folder = tmp_path

    def status(script):
        environment = os.environ | files | {"PATH": PATH}
        return subprocess.run(["sh", "-ec", script], cwd=folder, env=environment).returncode

    statuses = {}
    for line in lines:
        if line.startswith("cd "):
            folder /= line.removeprefix("cd ")
            (folder / "adapter.py").write_text(adapter)
            if few:
                keep_to_few_specs(folder / "pyproject.toml")
        else:
            statuses[line] = status(line)
    # The guide's binding has faults, until they are listed.
    failing = [line for line, ended in statuses.items() if ended]
    assert failing == [line for line in lines if line.endswith("# exit 1")]
    assert "buffers/input-layout/big-endian" in (folder / "known-failures.yaml").read_text()

    scripts = [step.get("run", "") for step in workflow_job(folder)["steps"]]
    ours = [script for script in scripts if script and not script.startswith("pip ")]
    assert list(map(status, ours)) == [0, 0, 0]
    assert "Nothing new" in Path(files["GITHUB_STEP_SUMMARY"]).read_text("utf-8")
