import base64
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from markdown_it import MarkdownIt

from conformance.bindings.reproduce.readme import MARK
from conformance.core.paths import PACKAGE, TESTDATA

pytestmark = pytest.mark.usefixtures("own_spec")

AWKWARD = '"""\'\nraise SystemExit(9) */ `$(x)` <b>fmt.Println np.é\\'
STEPS = [
    {"open": {"model": "add.bin", "as": AWKWARD, "copy_as": "my 'model'.tflite"}},
    {"resize": {"on": AWKWARD, "input": 0, "shape": [2]}},
    {"allocate": {"on": AWKWARD}},
    {"write": {"on": AWKWARD, "input": 0, "dtype": "float32", "values": [1, 3]}},
    {"invoke": {"on": AWKWARD}},
    {"read": {"on": AWKWARD, "output": 0, "hold": AWKWARD}, "expect": {"values": [3, 10]}},
]


@pytest.fixture
def own_spec(cli):
    cases = [
        {"id": "own/wrong", "title": AWKWARD, "why": AWKWARD, "steps": STEPS},
        {"id": "own/absent", "title": "", "requires": "results-are-views", "steps": STEPS},
    ]
    Path("own.yaml").write_text(json.dumps({"version": 1, "cases": cases}))


@pytest.fixture
def reproduce(cli):
    return lambda name, *words: cli("reproduce", name, "own.yaml", "--out=out", *words)


@pytest.mark.parametrize(
    ("backend", "program"),
    [("ctypes", "reproduce.py"), pytest.param("go", "main.go", marks=pytest.mark.toolchain)],
)
def test_the_folder_has_the_model_the_steps_both_values_and_a_program(reproduce, backend, program):
    done = reproduce("own/wrong@array", "--backend", backend)
    assert done.exit_code == 0
    assert f"{program}, which exited with status 1" in done.stdout
    assert Path("out/add.bin").read_bytes() == (TESTDATA / "add.bin").read_bytes()
    page = MarkdownIt().render(Path("out/README.md").read_text("utf-8"))
    assert "<b>" not in page
    for text in (
        "add.bin: takes float32 [1, 8, 8, 3]",
        "Step 2. Resize input 0 to [2]",
        "It must give [3, 10]. <strong>This goes wrong.",
        "float32 [3.0, 10.0]",
        "float32 [3.0, 9.0]",
        "FAULT at step 6",
    ):
        assert text in page


@pytest.mark.parametrize(("bounds", "status"), [([0, 1], 0), ([1, 0.5], 1)])
def test_a_program_keeps_to_each_elements_own_tolerance(reproduce, bounds, status):
    np.save("bounds.npy", bounds)
    spec = Path("own.yaml")
    spec.write_text(
        spec.read_text().replace("[3, 10]", '[3, 10], "tolerance": {"each": "bounds.npy"}')
    )
    assert f"exited with status {status}" in reproduce("own/wrong@array", "--backend=ctypes").stdout


def test_a_step_that_no_program_is_written_for_is_not_quietly_left_out(reproduce):
    spec = Path("own.yaml")
    spec.write_text(spec.read_text().replace('"copy_as"', '"thread": "worker", "copy_as"'))
    done = reproduce("own/wrong@array", "--backend=ctypes")
    assert (
        "There is no program: step 1: no program is written for a step with thread" in done.stdout
    )
    assert "on another thread, worker" in Path("out/README.md").read_text("utf-8")


def replayed_as_the_readme_says():
    tokens = MarkdownIt().parse(Path("out/README.md").read_text("utf-8"))
    (command,) = [
        each.content for each in tokens if "requests.jsonl" in each.content and each.markup
    ]
    environment = os.environ | {"TMPDIR": str(Path.cwd())}
    return subprocess.run(["sh", "-c", command], cwd="out", env=environment, capture_output=True)


def test_a_users_own_driver_gets_requests_that_it_replays_by_itself(reproduce):
    driver = shlex.join([sys.executable, str(PACKAGE / "driver/start.py"), "reference_binding"])
    assert [reproduce("own/wrong", "--driver", driver).exit_code for _ in "12"] == [0, 0]
    Path("out/add.bin").unlink()
    last = json.loads(replayed_as_the_readme_says().stdout.split(b"@@tflc ")[-1])
    assert np.frombuffer(base64.b64decode(last["tensor"]["data"]), "f4").tolist() == [3, 9]
    assert f"number {last['n']}, goes wrong" in Path("out/README.md").read_text("utf-8")


@pytest.mark.parametrize(("first", "frame", "status"), [(102, "segfault", 139), (108, "refuse", 0)])
def test_the_replay_of_a_crash_or_a_refusal_shows_its_stack(cli, fake, spec, first, frame, status):
    done = cli("reproduce", "t/bad", str(spec(bad=first)), "--driver", fake(), "--out=out")
    assert (done.exit_code, "does not show" in done.stdout) == (0, False)
    assert f"in {frame}" in Path("out/README.md").read_text("utf-8")
    replay = replayed_as_the_readme_says()
    assert f"in {frame}".encode() in replay.stderr
    assert replay.returncode in (status, 128 - status)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["own/wrung"], "own/wrong"),
        (["own/wrong@typed-buffer"], "has no route typed-buffer"),
        (["own/wrong@array", "--route=bytes"], "contradicts"),
        (["own/absent"], "unsupported on ctypes"),
        (["own/wrong", "--backend=litert"], "exactly one"),
    ],
)
def test_a_wrong_call_writes_nothing(reproduce, words, cause):
    done = reproduce(*words, "--backend=ctypes")
    assert (done.exit_code, cause in done.stderr) == (2, True)
    assert not Path("out").exists()


def test_it_replaces_its_own_files_and_nobody_elses(reproduce):
    assert [reproduce("own/wrong@array", "--backend=ctypes").exit_code for _ in "12"] == [0, 0]
    for name in ("README.md", "reproduce.py"):
        Path("out", name).write_text("mine")
        assert "would be replaced" in reproduce("own/wrong@array", "--backend=ctypes").stderr
        assert Path("out", name).read_text() == "mine"
        Path("out", name).unlink()


def test_notes_in_the_folder_and_in_its_readme_stay(reproduce):
    reproduce("own/wrong@array", "--backend=ctypes")
    # The program deletes a file of the name that the case gives its copy of the model.
    notes = [Path("out/notes.txt"), Path("out/my 'model'.tflite")]
    for file in notes:
        file.write_text("mine")
    assert reproduce("own/wrong@array", "--backend=ctypes").exit_code == 0
    assert [file.read_text() for file in notes] == ["mine", "mine"]

    readme = Path("out/README.md")
    readme.write_bytes(edited := readme.read_bytes() + b"It also happens on my phone.\n")
    done = reproduce("own/wrong@array", "--driver=never-started")
    assert (done.exit_code, "README.md would be replaced" in done.stderr) == (2, True)
    assert readme.read_bytes() == edited


def test_a_readme_that_cannot_show_it_is_unedited_is_kept_beside_the_new_one(reproduce):
    Path("out").mkdir()
    Path("out/README.md").write_text(old := f"{MARK}\n\n# Fails\n\nIt also happens on my phone.\n")
    done = reproduce("own/wrong@array", "--backend=ctypes")
    assert (done.exit_code, "README-earlier.md" in done.stdout) == (0, True)
    assert Path("out/README-earlier.md").read_text() == old
