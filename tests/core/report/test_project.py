"""Settings in the user's pyproject.toml."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from conformance.cli.options import make_settings
from conformance.core.errors import ConformanceError
from conformance.core.paths import SPECS
from conformance.core.report.storage import read_report

SPEC = """
version: 1
cases:
  - {id: own/opens, title: It opens, steps: [{open: add.bin}, allocate]}
"""
DRIVER = """
from conformance.driver import serve
from conformance.driver.reference import ReferenceAdapter
serve(ReferenceAdapter)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Writes the table, and works in a folder below it."""
    (tmp_path / "below").mkdir()

    def project(text, table="[tool.tflite-conformance]"):
        (tmp_path / "pyproject.toml").write_text(f"{table}\n{text}", "utf-8-sig")
        monkeypatch.chdir(tmp_path / "below")

    return project


DEFAULTS = """
backends = ["ctypes", "litert"]
specs = "own specs"
level = "core"
timeout = 45
known-failures = ["known.yaml"]
library = "build/libtflite.so"
"""


def test_the_table_gives_defaults_with_paths_from_its_own_folder(project, tmp_path):
    project(DEFAULTS)
    settings = make_settings(specs=(), level=None)
    assert (settings.level, settings.timeout) == ("core", 45)
    assert [path.resolve() for path in settings.specs] == [SPECS, tmp_path / "own specs"]
    assert settings.known_failures == (Path("../known.yaml"),)
    ctypes, litert = settings.backends
    assert ctypes.library.resolve() == tmp_path / "build/libtflite.so"
    assert (litert.name, litert.library) == ("litert", None)


def test_flags_win(project):
    project(DEFAULTS)
    flags = {"level": "safe", "timeout": 1, "specs": (Path("a"),), "known_failures": (Path("k"),)}
    settings = make_settings(backends=["go"], library=Path("other.so"), **flags)
    assert settings.model_dump(include=set(flags)) == flags
    assert [(each.name, each.library.name) for each in settings.backends] == [("go", "other.so")]
    assert make_settings(no_known_failures=True).known_failures == ()


def test_a_released_version_takes_neither_the_projects_source_nor_its_library(project, tmp_path):
    project('library = "a.so"\ndrivers.ctypes.binding-source = "."')
    own, released = make_settings(backends=["ctypes", "ctypes==0.17.1"]).backends
    assert own.binding_source.resolve() == tmp_path
    assert (released.library, released.binding_source) == (None, None)


def test_a_file_without_the_table_sets_nothing(project):
    project('name = "mine"', table="[project]")
    settings = make_settings(backends=["ctypes"], specs=())
    assert (settings.specs, settings.level, settings.known_failures) == ((SPECS,), "safe", None)


@pytest.mark.parametrize(("requires", "status"), [("resize", 0), ("direct-byte-buffer", 1)])
def test_a_named_driver_starts_in_the_projects_folder(cli, project, tmp_path, requires, status):
    (tmp_path / "own.yaml").write_text(SPEC)
    (tmp_path / "driver.py").write_text(DRIVER)
    line = json.dumps(shlex.join([Path(sys.executable).as_posix(), "driver.py"]))
    project(
        'specs = ["own.yaml"]\nbundled-specs = false\n'
        f'drivers.mine = {{command = {line}, requires = ["{requires}"]}}'
    )
    done = cli("run", "--json=r.json")
    assert done.exit_code == status, done.output
    assert (f"required but not declared: {requires}" in done.stdout) == bool(status)
    (result,) = read_report(Path("r.json")).results
    assert (result.backend, result.id, result.outcome) == ("mine", "own/opens", "pass")
    assert "--backend mine" in result.rerun


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('backend = "go"', "unknown key 'backend'; did you mean 'backends'?"),
        ("known_failures = []", "did you mean 'known-failures'?"),
        ('level = "save"', "did you mean 'safe'?"),
        ("timeout = 0", "timeout: input should be greater than 0"),
        ('timeout = "5"', "timeout: expected a number"),
        ("library = 5", "library: expected text in quotes"),
        ("bundled-specs = false", "nothing would run"),
        ('drivers.mine = "./driver"', "mine: expected a mapping"),
        ('drivers.mine.comand = "x"', "did you mean 'command'?"),
        ('drivers.go.command = "x"', "'go' is a backend already"),
        ('drivers.jav.requires = ["run"]', "did you mean 'java'?"),
        ('drivers.go.requires = ["resise"]', "unknown capability 'resise'; did you mean 'resize'?"),
        ('drivers.mine = {command = "x", binding-source = "."}', "does not affect"),
        ("[tool.tflite_conformance]", "with a hyphen"),
        ("level = core", "line 2"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(cli, project, text, cause):
    project(text)
    done = cli("run")
    assert done.exit_code == 2
    assert "pyproject.toml: " in done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize(
    "name",
    [
        "tflite-conformance",
        "tools.tflite-conformance",
        "Tool.tflite-conformance",
        "project.tflite-conformance",
        "tool.tflite-conformence",
        "tool.TFLite-Conformance",
        "tool.tflite.conformance",
        "tool.litert-conformance",
    ],
)
def test_a_table_under_another_name_is_refused(project, name):
    project('level = "core"', table=f"[{name}]")
    with pytest.raises(ConformanceError, match=f"{name}. is not read"):
        make_settings()


@pytest.mark.parametrize(
    "name", ["tool.uv.sources.tflite-conformance", "tool.conformance", "tool.onnx-conformance"]
)
def test_another_tools_table_is_left_alone(project, name):
    project('level = "core"', table=f"[{name}]")
    assert make_settings().level == "safe"


@pytest.mark.parametrize(
    ("chosen", "flag"),
    [
        ("--backend=litert", "--library"),
        ("--backend=litert-compiled==2.4.1", "--library"),
        ("--backend=go", "--python"),
        ("--backend=java", "--binding-source"),
        ("--backend=mine", "--binding-source"),
        ("--driver=./driver", "--python"),
    ],
)
def test_an_option_that_no_chosen_backend_takes_is_refused(cli, project, chosen, flag):
    project('drivers.mine.command = "./driver"')
    done = cli("run", chosen, flag, "." if flag == "--binding-source" else sys.executable)
    assert done.exit_code == 2
    assert f"{flag} has no effect on" in done.stderr


def test_an_option_goes_only_to_the_backends_that_take_it(project):
    project("")
    java, ctypes = make_settings(backends=["java", "ctypes"], library=Path("a.so")).backends
    assert (java.library, ctypes.library.name) == (None, "a.so")
    assert "--library" not in java.arguments


def test_heap_check_is_a_setting_that_a_flag_undoes(project):
    project("heap-check = true")
    assert [make_settings(heap_check=flag).heap_check for flag in (None, False)] == [True, False]


def test_kernels_have_two_spellings_that_must_agree(cli, project):
    project("")
    assert make_settings(xnnpack=False).options.kernels == "builtin"
    assert make_settings(xnnpack=False, kernels="reference").options.kernels == "reference"
    assert "contradict" in cli("run", "--xnnpack", "--kernels=builtin").stderr


def test_doctor_checks_the_projects_own_driver(cli, project):
    project('drivers.mine.command = "./not-built"')
    done = cli("doctor")
    assert (done.exit_code, done.stdout.split()[:3]) == (1, ["FAILED", "mine:", "start"])


def test_all_mistakes_are_reported_at_once(project):
    project('levle = "core"\ntimeout = -1\nspecs = [1]')
    with pytest.raises(ConformanceError) as raised:
        make_settings()
    assert len(str(raised.value).splitlines()) == 3
