"""No output of any command replaces an input, or a file that is not a report of its kind."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from conformance.cli import main
from conformance.core.files import add_file
from conformance.core.paths import TESTDATA
from conformance.core.report.storage import remove_tensors
from conformance.core.spec import spec_text

STEPS = [
    {"open": {"model": "m.tflite"}},
    "allocate",
    {"write": {"input": 0, "dtype": "float32", "values": [1, 2, 3, 4]}},
    "invoke",
    {"read": {"output": 0}, "expect": {"values": [2, 3, 4, 5]}},
]
SPEC = spec_text([{"id": "t/a", "title": "A", "routes": "array", "steps": STEPS}])
CALLS = {
    "run": ["run", "a.yaml", "--backend=ctypes"],
    "fuzz": ["fuzz", "--ops", "--only=neg-float32", "--examples=1", "--seed=1", "--backend=ctypes"],
    "audit": ["audit", "m.tflite", "--backend=ctypes"],
    "report": ["report", "saved.json"],
    "compare": ["compare", "saved.json", "saved.json"],
    "record": ["record", "m.tflite", "--backend=ctypes", "--force"],
}


def output_flags(name):
    return [
        option.opts[-1]
        for option in main.get_command(None, name).params
        if option.name.endswith("_file") or "--output" in option.opts
    ]


OUTPUTS = [(name, flag) for name in main.list_commands(None) for flag in output_flags(name)]


@pytest.fixture(autouse=True)
def inputs(cli):
    shutil.copy(TESTDATA / "add_one.bin", "m.tflite")
    Path("a.yaml").write_text(SPEC)
    Path("saved.json").write_text("{}")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(cli, *words):
    before = files()
    done = cli(*words)
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.startswith("error: cannot write"), done.stderr
    assert files() == before


@pytest.mark.parametrize(("name", "flag"), OUTPUTS)
def test_a_file_of_the_users_is_refused_before_the_run(cli, name, flag):
    theirs = {
        "notes.md": "## TFLite conformance\n\nMy notes.\n",
        "package.json": '{"version": 1, "results": []}',
        "index.html": "<!doctype html>\n<title>Mine</title>\n",
        "pom.xml": '<?xml version="1.0"?>\n<testsuites name="pytest"/>',
        "logo.svg": "<svg >\n</svg>",
    }
    for file, text in theirs.items():
        Path(file).write_text(text)
    Path("link").symlink_to("m.tflite")
    Path("hard").hardlink_to("m.tflite")
    Path("loop").symlink_to("loop")
    for file in (*theirs, "m.tflite", "link", "hard", "loop", "m.tflite/below"):
        assert_refused(cli, *CALLS[name], flag, file)


@pytest.mark.parametrize("name", sorted(CALLS.keys() - {"record"}))
def test_two_outputs_cannot_share_a_place(cli, name):
    Path("link").symlink_to("new")
    for json, html in [("new", "new"), ("new", "link"), ("new/a", "new"), ("new", "new/a")]:
        assert_refused(cli, *CALLS[name], "--json", json, "--html", html)


@pytest.mark.parametrize("name", sorted(CALLS.keys() - {"record"}))
def test_a_command_replaces_its_own_reports_but_none_of_another_kind(cli, name):
    cli(*CALLS["run"], "--json=run.json")
    shutil.copy("run.json", "saved.json")
    flags = output_flags(name)
    for _ in range(2):
        assert cli(*CALLS[name], *(f"{flag}={flag[2:]}" for flag in flags)).exit_code == 0
    for flag in flags:
        for other in set(flags) - {flag}:
            assert_refused(cli, *CALLS[name], flag, other[2:])
    if name in ("audit", "compare"):
        assert_refused(cli, *CALLS[name], "--json=run.json")


def test_an_input_is_refused_even_if_it_is_of_the_right_kind(cli):
    Path("saved.json").unlink()
    cli(*CALLS["run"], "--json=saved.json")
    Path("link").symlink_to("saved.json")
    assert_refused(cli, *CALLS["report"], "--json=link")
    assert_refused(cli, *CALLS["run"], "--known-failures=new", "--json=new")
    assert_refused(cli, *CALLS["fuzz"], "--out=new", "--json=new")
    assert_refused(cli, "run", "--json", "a.yaml", "a.yaml")


def test_a_folder_of_tensors_holds_no_input_and_no_other_report(cli):
    Path("r.yaml.tensors").mkdir()
    np.save(sample := "r.yaml.tensors/0123456789abcdef.npy", np.ones(4, np.float32))
    assert_refused(cli, *CALLS["record"], "--input", sample, "-o", "r.yaml")
    assert_refused(cli, *CALLS["run"], "--json=r", "--html=r.tensors")
    Path("r.tensors").write_text("mine")
    assert_refused(cli, *CALLS["run"], "--json=r")


def test_reports_may_share_a_device(cli):
    assert cli(*CALLS["run"], "--json=/dev/null", "--html=/dev/null").exit_code == 0


def test_tensors_that_a_copy_of_the_report_names_stay():
    (folder := Path("r.tensors")).mkdir()
    for name in ("named.bin", "unnamed.bin"):
        (folder / name).touch()
    Path("baseline").write_text('{"file": "r.tensors/named.bin"}')
    remove_tensors(folder, ["named.bin", "unnamed.bin"])
    assert [file.name for file in folder.iterdir()] == ["named.bin"]


def test_a_copy_of_a_recording_still_runs_after_another_is_forced(cli):
    call = "record", TESTDATA / "add.bin", "--backend=ctypes", "--force", "-o", "r.yaml"
    cli(*call, "--seed=1")
    shutil.copy("r.yaml", "before.yaml")
    assert cli(*call, "--seed=2").exit_code == 0
    assert cli("run", "before.yaml", "--backend=ctypes").exit_code == 0


def test_a_finding_takes_a_free_name():
    Path("f.yaml").write_text("edited")
    Path("f-2.yaml").symlink_to("nowhere")
    assert [add_file(Path("f.yaml"), "found").name for _ in "12"] == ["f-3.yaml", "f-3.yaml"]
    assert Path("f.yaml").read_text() == "edited"


def test_a_new_driver_needs_an_empty_folder(cli):
    before = files()
    assert cli("new-driver", "--language=python", ".").exit_code == 2
    assert files() == before


def test_the_pytest_plugin_refuses_too():
    Path("b.yaml").write_text(SPEC)
    words = ["-m", "pytest", "--tflite-backend=ctypes", "--tflite-json", "a.yaml", "b.yaml"]
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True)
    assert (done.returncode, "cannot write a.yaml" in done.stderr) == (4, True)
    assert Path("a.yaml").read_text() == SPEC
