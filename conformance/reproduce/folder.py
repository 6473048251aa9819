"""Writing the folder, and running its program."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from conformance.errors import ConformanceError
from conformance.files import check_writable, replace_file
from conformance.reproduce.compiled import CompiledWriter
from conformance.reproduce.go_tflite import GoTfliteWriter
from conformance.reproduce.program import NoProgramError, Writer
from conformance.reproduce.readme import MARK, ProgramRun, readme
from conformance.reproduce.reference import ReferenceWriter
from conformance.reproduce.rust import RustWriter
from conformance.reproduce.subject import Subject
from conformance.reproduce.wheel import WheelWriter
from conformance.spec.case import walk

README = "README.md"
WRITERS: dict[str, type[Writer]] = {
    "ctypes": ReferenceWriter,
    "tflite-runtime": WheelWriter,
    "litert": WheelWriter,
    "litert-compiled": CompiledWriter,
    "go": GoTfliteWriter,
    "rust": RustWriter,
}


@dataclass(frozen=True)
class Reproduction:
    run: ProgramRun | None
    why_no_program: str | None = None


def write_folder(subject: Subject, folder: Path) -> Reproduction:
    """Raises ConformanceError, with nothing written, if that would replace a file of the user's."""
    files = {name: model.read_bytes() for model, name in subject.model_names.items()}
    writer: Writer | None
    try:
        writer, why_no_program = writer_for(subject), None
        files |= writer.files()
    except NoProgramError as error:
        writer, why_no_program = None, str(error)
    _check_nothing_is_lost(folder, files)
    # A program that cannot be built here still leaves a whole report.
    for name, content in {**files, README: readme(subject, None).encode()}.items():
        replace_file(folder / name, content)
    if writer is None:
        return Reproduction(None, why_no_program)
    run = _run(writer, folder)
    replace_file(folder / README, readme(subject, run))
    return Reproduction(run)


def _check_nothing_is_lost(folder: Path, files: dict[str, bytes]) -> None:
    for name in (*files, README):
        path = folder / name
        check_writable(path)
        if not path.exists():
            continue
        old = path.read_bytes()
        is_ours = old.startswith(MARK.encode()) if name == README else old == files[name]
        if not is_ours:
            raise ConformanceError(f"{path} would be replaced; give --out a new folder")


def writer_for(subject: Subject) -> Writer:
    if subject.choice.command is not None or subject.choice.name not in WRITERS:
        raise NoProgramError(f"programs are written only for {', '.join(WRITERS)}")
    return WRITERS[subject.choice.name](subject)


def _run(writer: Writer, folder: Path) -> ProgramRun:
    subject = writer.subject
    seconds = subject.settings.timeout * sum(1 for _ in walk(subject.case.steps))
    if subject.result.outcome == "timeout":
        seconds = subject.settings.timeout
    with tempfile.TemporaryDirectory() as scratch:
        launch = writer.launch(folder, Path(scratch))
        try:
            finished = subprocess.run(
                launch.command,
                cwd=launch.folder,
                env={**os.environ, **launch.environment},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=seconds,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return ProgramRun(writer.file_name, writer.how_to_run, None, "")
    return ProgramRun(writer.file_name, writer.how_to_run, finished.returncode, finished.stdout)
