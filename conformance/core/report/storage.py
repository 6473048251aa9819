"""Reports on disk: a JSON file, and beside it a folder of the tensors too large for it."""

import json
import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from conformance.core.errors import ConformanceError
from conformance.core.files import replace_file
from conformance.core.results.model import FORMAT_VERSION, Observation, Report, Result
from conformance.core.results.released import up_to_date

_TENSOR_FILE = re.compile(r"[0-9a-f]{64}\.bin")
# Enough to tell text from a model or an archive, which need not be read.
_HEAD_BYTES = 1024


def read_report(path: Path) -> Report:
    """Tensor files come back as absolute paths, or as None where the file is not beside it."""
    try:
        report = _parse(path.read_bytes())
    except OSError as error:
        raise ConformanceError(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise ConformanceError(f"{path}: {error}") from None
    folder = path.resolve().parent

    def find(name: str) -> str | None:
        file = (folder / name).resolve()
        is_tensor = _TENSOR_FILE.fullmatch(file.name) and file.is_relative_to(folder)
        return str(file) if is_tensor and file.is_file() else None

    return _with_tensor_files(report, find)


def tensor_folder(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}.tensors")


def report_text(report: Report) -> str:
    """For a stream, which has no folder beside it: large tensors are known by their hashes."""
    return _with_tensor_files(report, lambda _: None).model_dump_json() + "\n"


def write_report(report: Report, path: Path) -> None:
    """Large tensors are copied to `PATH.tensors`. Those that no report beside it names go."""
    if path.exists() and not path.is_file():
        replace_file(path, report_text(report))
        return
    folder = tensor_folder(path)
    kept: set[str] = set()

    def keep(name: str) -> str:
        source = Path(name)
        if source.name not in kept:
            replace_file(folder / source.name, source.read_bytes())
            kept.add(source.name)
        return f"{folder.name}/{source.name}"

    replace_file(path, _with_tensor_files(report, keep).model_dump_json() + "\n")
    unused = set(filter(_TENSOR_FILE.fullmatch, (file.name for file in folder.glob("*")))) - kept
    remove_tensors(folder, unused)


def remove_tensors(folder: Path, names: Iterable[str]) -> None:
    """Spares those that a file beside the folder names, such as a copy of the old report."""
    unused = set(names)
    for other in filter(Path.is_file, folder.parent.iterdir()) if unused else ():
        with suppress(PermissionError, FileNotFoundError), other.open("rb") as file:
            if b"\0" not in (head := file.read(_HEAD_BYTES)):
                text = head + file.read()
                unused = {name for name in unused if name.encode() not in text}
    for name in unused:
        (folder / name).unlink()


def _parse(content: bytes) -> Report:
    try:
        document = json.loads(content)
    except UnicodeDecodeError:
        raise ValueError("not a report, as it is not JSON, nor any text") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"not a report, as it is not JSON: {error}") from None
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise ValueError(f"report version {version} needs a newer release of tflite-conformance")
    if version is None or "results" not in document:
        raise ValueError("not a report; `run --json FILE` writes one")
    try:
        report = Report.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise ValueError(f"not a valid report: {place}: {first['msg']}") from None
    backends = {backend.name for backend in report.backends}
    for result in report.results:
        if result.id not in report.cases or result.backend not in backends:
            raise ValueError(
                f"not a valid report: it has a result for {result.id} on {result.backend}, "
                "but does not describe both"
            )
    return up_to_date(report)


def _with_tensor_files(report: Report, relocate: Callable[[str], str | None]) -> Report:
    def in_observation(observation: Observation) -> Observation:
        tensors = [
            tensor.model_copy(update={"file": relocate(tensor.file)}) if tensor.file else tensor
            for tensor in observation.tensors
        ]
        return observation.model_copy(update={"tensors": tensors})

    def in_result(result: Result) -> Result:
        if not any(tensor.file for each in result.observations for tensor in each.tensors):
            return result
        observations = list(map(in_observation, result.observations))
        return result.model_copy(update={"observations": observations})

    return report.model_copy(update={"results": list(map(in_result, report.results))})
