"""Writing the folder, and running its program."""

import os
import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from conformance.backends import Launch
from conformance.bindings.reproduce.go_tflite import GoTfliteWriter
from conformance.bindings.reproduce.readme import MARK, ProgramRun, is_edited, readme
from conformance.bindings.reproduce.reference import ReferenceWriter
from conformance.bindings.reproduce.replay import Replay, record
from conformance.bindings.reproduce.rust import RustWriter
from conformance.core.errors import ConformanceError
from conformance.core.files import add_file, check_writable, replace_file
from conformance.core.programs.compiled import CompiledWriter
from conformance.core.programs.micro import MicroWriter
from conformance.core.programs.program import NoProgramError, Writer
from conformance.core.programs.subject import Subject
from conformance.core.programs.wheel import WheelWriter
from conformance.core.spec.case import walk
from conformance.core.vocabulary import INVARIANTS

README = "README.md"
WRITERS: dict[str, type[Writer]] = {
    "ctypes": ReferenceWriter,
    "tflite-runtime": WheelWriter,
    "litert": WheelWriter,
    "litert-compiled": CompiledWriter,
    "tflite-micro": MicroWriter,
    "go": GoTfliteWriter,
    "rust": RustWriter,
}


@dataclass(frozen=True)
class Reproduction:
    run: ProgramRun | None
    why_no_program: str | None
    kept: Path | None
    """A copy of the earlier README, if that may hold the user's notes."""


def write_folder(subject: Subject, folder: Path) -> Reproduction:
    """Raises ConformanceError, with nothing written, if that would replace a file of the user's."""
    files = {name: model.read_bytes() for model, name in subject.model_names.items()}
    writer: Writer | None
    try:
        writer, why_no_program = writer_for(subject), None
        files |= writer.files()
    except NoProgramError as error:
        writer, why_no_program = None, str(error)
    replay = None
    try:
        if writer is None:
            replay = record(subject)
            files[replay.file_name] = replay.content
    except NoProgramError as error:
        why_no_program = f"{why_no_program}; and no replay, since {error}"
    check_readme(folder)
    for name, content in files.items():
        check_writable(path := folder / name)
        if path.exists() and path.read_bytes() != content:
            raise _would_be_replaced(path)
    for name, content in files.items():
        add_file(folder / name, content)
    # A program that cannot be built here still leaves a whole report.
    kept = _write_readme(folder, readme(subject, None))
    run = _run(writer, files) if writer else _replayed(subject, replay) if replay else None
    if run:
        kept = _write_readme(folder, readme(subject, run)) or kept
    return Reproduction(run, why_no_program, kept)


def check_readme(folder: Path) -> None:
    """Raises ConformanceError if the folder's README is the user's, or has their edits."""
    if (path := folder / README).is_file():
        old = path.read_bytes()
        if is_edited(old) or not old.startswith(MARK.encode()):
            raise _would_be_replaced(path)


def _write_readme(folder: Path, content: bytes) -> Path | None:
    check_readme(folder)
    path, kept = folder / README, None
    if path.is_file() and is_edited(old := path.read_bytes()) is None:
        kept = add_file(folder / "README-earlier.md", old)
    replace_file(path, content)
    return kept


def _would_be_replaced(path: Path) -> ConformanceError:
    return ConformanceError(f"{path} would be replaced, and its text lost; give --out a new folder")


def writer_for(subject: Subject) -> Writer:
    if subject.choice.command is not None or subject.choice.name not in WRITERS:
        raise NoProgramError(f"programs are written only for {', '.join(WRITERS)}")
    if subject.result.code in INVARIANTS:
        raise NoProgramError("a program checks only what the case's own steps expect")
    return WRITERS[subject.choice.name](subject)


def _run(writer: Writer, files: dict[str, bytes]) -> ProgramRun:
    """In a copy of the folder, since a program may write and delete files beside it."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            replace_file(Path(folder, name), content)
        ending = _ending(writer.subject, writer.launch(Path(folder), Path(scratch)))
    return ProgramRun(writer.file_name, writer.how_to_run, *ending)


def _replayed(subject: Subject, replay: Replay) -> ProgramRun:
    # A driver that crashes leaves its temporary folder behind.
    with tempfile.TemporaryDirectory() as folder:
        environment = {**replay.launch.environment, "TMPDIR": folder}
        launch = Launch(replay.launch.command, environment, replay.launch.folder)
        status, output = _ending(subject, launch, replay.requests)
    result, verdict = subject.result, replay.verdict
    shows_failure = (verdict.outcome, verdict.code) == (result.outcome, result.code)
    if result.code == "exit":
        shows_failure &= status != 0
    return ProgramRun(replay.file_name, replay.command, status, output, replay.last, shows_failure)


def _ending(subject: Subject, launch: Launch, given: bytes = b"") -> tuple[int | None, str]:
    """Its exit status, or None if it had to be stopped, and all that it printed."""
    seconds = subject.settings.timeout * sum(1 for _ in walk(subject.case.steps))
    if subject.result.outcome == "timeout":
        seconds = subject.settings.timeout
    with suppress(subprocess.TimeoutExpired):
        finished = subprocess.run(
            launch.command,
            cwd=launch.folder,
            env={**os.environ, **launch.environment},
            input=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=seconds,
            check=False,
        )
        return finished.returncode, finished.stdout.decode(errors="replace")
    return None, ""
