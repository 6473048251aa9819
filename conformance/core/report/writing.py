"""The one writer of the files that a user asks a command for."""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from conformance.core.errors import ConformanceError
from conformance.core.files import check_writable, replace_file
from conformance.core.report.formats import Format, Formats
from conformance.core.report.storage import report_text, tensor_folder, write_report
from conformance.core.results.model import Report

_STREAMS = {Path("/dev/stdout"): 1, Path("/dev/stderr"): 2}


class OutputFiles:
    """Make it before the run: it refuses a path that cannot be written, or where a file is lost."""

    def __init__(
        self, formats: Formats, paths: Mapping[str, Path | None], inputs: Iterable[Path] = ()
    ) -> None:
        self.paths = {name: path for name, path in paths.items() if path}
        self._formats, inputs = formats, list(inputs)
        # Nothing is replaced in a stream or a device, so reports may share one.
        files = {
            name: path
            for name, path in self.paths.items()
            if not (path in _STREAMS or path.is_char_device())
        }
        for (name, path), (_, other) in itertools.permutations(files.items(), 2):
            if _is_same(path, other):
                raise ConformanceError(f"cannot write two reports to {path}")
            if folder := _holder_of(other, path, formats[name]):
                raise ConformanceError(f"cannot write {other}: {folder} is for another report")
        for name, path in self.paths.items():
            check_output(path, formats[name], inputs)

    def write(self, **renderers: Callable[[], str | Report]) -> None:
        """A file that fails, as on a full disk, costs none of the others."""
        errors = []
        for name, path in self.paths.items():
            try:
                # A file may have come there during the run.
                _check_replaceable(path, self._formats[name])
                _write(path, renderers[name]())
            except OSError as error:
                errors.append(f"cannot write {path}: {error.strerror}")
            except ConformanceError as error:
                errors.append(str(error))
        if errors:
            raise ConformanceError("\n".join(errors))


def check_output(path: Path, kind: Format, inputs: Iterable[Path]) -> None:
    for each in inputs:
        if used := path if _is_same(path, each) else _holder_of(each, path, kind):
            raise ConformanceError(f"cannot write {used}: this command has another use for it")
    if path not in _STREAMS:
        check_writable(path)
    _check_replaceable(path, kind)
    if kind.has_tensors and (folder := tensor_folder(path)).exists() and not folder.is_dir():
        raise ConformanceError(f"cannot write {path}: {folder}, for its tensors, is not a folder")


def _holder_of(other: Path, output: Path, kind: Format) -> Path | None:
    """The output or its folder of tensors, if `other` lies there."""
    places = [output, tensor_folder(output)] if kind.has_tensors else [output]
    real = Path(os.path.realpath(other))
    return next((each for each in places if real.is_relative_to(os.path.realpath(each))), None)


def _check_replaceable(path: Path, kind: Format) -> None:
    is_replaced = path.is_file() and path not in _STREAMS and not _is_step_summary(path)
    if is_replaced and path.stat().st_size and not kind.describes(path):
        raise ConformanceError(
            f"cannot write {path}: it exists, and is not {kind.name}; name another file"
        )


def _write(path: Path, content: str | Report) -> None:
    if path in _STREAMS or _is_step_summary(path):
        text = content if isinstance(content, str) else report_text(content)
        # Others write there too. A stream is used as it is, since it may lead to a log.
        stream = _STREAMS.get(path)
        with open(stream or path, "ab", closefd=not stream) as file:
            file.write((text if stream else f"\n{text}").encode(errors="backslashreplace"))
    elif isinstance(content, str):
        replace_file(path, content)
    else:
        write_report(content, path)


def _is_step_summary(path: Path) -> bool:
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    return bool(summary and _is_same(path, Path(summary)))


def _is_same(path: Path, other: Path) -> bool:
    """Through links and hard links, and before either exists."""
    try:
        return path.samefile(other)
    except OSError:
        return os.path.realpath(path) == os.path.realpath(other)
