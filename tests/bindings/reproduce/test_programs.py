"""The written programs, run against the real bindings with no driver between."""

import ast
import dataclasses
import functools
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from conformance.backends.go import MODULE
from conformance.backends.registry import installed_python_backends
from conformance.bindings.reproduce.folder import write_folder
from conformance.cli.options import make_settings
from conformance.core.engine.suite import Suite
from conformance.core.errors import ConformanceError
from conformance.core.known import KnownFailures
from conformance.core.paths import DRIVERS, SPECS
from conformance.core.programs.subject import run_case
from conformance.core.spec import load_specs
from conformance.core.spec.case import walk

GO, RUST = (pytest.param(name, marks=pytest.mark.toolchain) for name in ("go", "rust"))
MICRO = pytest.param("tflite-micro", marks=pytest.mark.index)
# The effect of a fault in memory varies, so a few of its cases get a turn.
TRIES = 8


@functools.cache
def cases():
    return {case.id: case for case in load_specs([SPECS])}


def suite(backend, **flags):
    wheel = backend.removesuffix("-compiled")
    if wheel in ("tflite-runtime", "litert") and wheel not in installed_python_backends(None):
        pytest.skip(f"{backend} is not installed")
    return Suite(make_settings(backends=[backend], no_known_failures=True, **flags))


@pytest.fixture(scope="module")
def reference():
    with suite("ctypes") as started:
        yield started.sessions[0]


def shows(result, run):
    """A program that merely breaks, as on a name that it never set, shows nothing."""
    if run is None or run.status == 0:
        return False
    if result.kind == "wrongly refused" or result.code == "panic":
        return result.refusal.splitlines()[0].removeprefix("the ")[-12:] in run.output
    was_killed = run.status is None or run.status < 0 or "signal arrived during cgo" in run.output
    return was_killed or "FAULT at step" in run.output


def root_causes(session):
    """For each listed reason, its cases and routes, the shortest case first."""
    name, driver = session.choice.name, session.driver
    listed = KnownFailures.chosen(None, [name]).for_backend(
        name, driver.binding_version, driver.runtime_version
    )
    by_reason = {}
    for key, known in listed.by_case.items():
        case_id, _, route = key.partition("@")
        by_reason.setdefault(known.entry.reason, []).append((cases()[case_id], route or None))
    for examples in by_reason.values():
        examples.sort(key=lambda example: len(list(walk(example[0].steps))))
    return by_reason


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "backend", ["tflite-runtime", "litert", "litert-compiled", MICRO, GO, RUST]
)
def test_a_program_shows_each_listed_root_cause(backend, tmp_path):
    unshown, folders = [], (tmp_path / str(number) for number in range(1000))
    with suite(backend) as started:
        (session,) = started.sessions
        causes = root_causes(session)
        for reason, examples in causes.items():
            subjects = (run_case(session, *example) for example in examples[:TRIES])
            failed = (subject for subject in subjects if subject.result.failed)
            if not any(
                shows(each.result, write_folder(each, next(folders)).run) for each in failed
            ):
                unshown.append(reason)
    assert len(causes) > 3
    assert unshown == []


@pytest.mark.parametrize(
    ("case_id", "route"),
    [
        ("buffers/input-layout/big-endian", "array"),
        pytest.param("buffers/short-output/one-element-short", "bytes", marks=pytest.mark.deep),
        ("lifetime/use-after-close/invoke", "array"),
        pytest.param("lifetime/file-changed/overwritten", "array", marks=pytest.mark.deep),
        ("messages/model/missing-file", "array"),
        pytest.param("order/write-to-constant", "array", marks=pytest.mark.deep),
        ("quantization/read/int8", "bytes"),
        pytest.param("reuse/held-result", "array", marks=pytest.mark.deep),
        ("signatures/alternate", "array"),
        ("strings/scalar", "array"),
        pytest.param("leaks/failed-open/truncated", "array", marks=pytest.mark.deep),
    ],
)
def test_a_program_exits_with_0_on_a_right_binding(reference, case_id, route, tmp_path):
    subject = run_case(reference, cases()[case_id], route)
    run = write_folder(subject, tmp_path).run
    assert (subject.result.outcome, run.status) == ("pass", 0), run.output


def test_the_same_python_program_passes_once_the_binding_is_right(tmp_path):
    """The reference binding's drop-in has the wheel's API, without this fault."""
    with suite("litert") as started:
        subject = run_case(started.sessions[0], cases()["buffers/input-layout/big-endian"], "array")
    assert write_folder(subject, tmp_path).run.status == 1
    program = (tmp_path / "reproduce.py").read_text()
    imported = [
        n for n in ast.walk(ast.parse(program)) if isinstance(n, ast.Import | ast.ImportFrom)
    ]
    assert "conformance" not in "".join(map(ast.unparse, imported))

    mended = program.replace("ai_edge_litert", "reference_binding.tflite_runtime")
    (tmp_path / "reproduce.py").write_text(mended)
    subprocess.run([subject.driver.command[0], tmp_path / "reproduce.py"], check=True)


@pytest.mark.toolchain
@pytest.mark.timeout(600)
def test_the_same_go_program_passes_once_the_binding_is_mended(tmp_path):
    with suite("go") as started:
        subject = run_case(started.sessions[0], cases()["lifetime/close-twice"], None)
    assert write_folder(subject, tmp_path / "before").run.status != 0

    listing = ["go", "mod", "download", "-json", f"{MODULE}@v{subject.backend.binding_version}"]
    module = json.loads(subprocess.check_output(listing, cwd=DRIVERS / "go"))["Dir"]
    checkout = Path(shutil.copytree(module, tmp_path / "mended", copy_function=shutil.copyfile))
    source, deletion = (checkout / "tflite.go").read_text(), "C.TfLiteInterpreterDelete(i.i)"
    (checkout / "tflite.go").write_text(source.replace(deletion, f"{deletion}; i.i = nil"))
    choice = subject.choice.model_copy(update={"binding_source": checkout})
    after = write_folder(dataclasses.replace(subject, choice=choice), tmp_path / "after")
    assert after.run.status == 0, after.run.output
    programs = [(tmp_path / name / "main.go").read_text() for name in ("before", "after")]
    assert programs[0] == programs[1]


@pytest.mark.deep
@pytest.mark.timeout(0)
@pytest.mark.parametrize("backend", ["ctypes", "tflite-runtime", "litert", "litert-compiled", "go"])
def test_the_program_of_every_passing_case_exits_with_0(backend, tmp_path):
    wrong = []
    with suite(backend) as started:
        (session,) = started.sessions
        unstable = {case.id for each in root_causes(session).values() for case, _ in each}
        for case in (case for case in cases().values() if case.id not in unstable):
            try:
                subject = run_case(session, case, None)
            except ConformanceError:
                continue
            run = write_folder(subject, tmp_path / "case").run
            if run and run.status != 0 and not subject.result.failed:
                wrong.append(case.id)
            shutil.rmtree(tmp_path / "case")
    assert wrong == []
