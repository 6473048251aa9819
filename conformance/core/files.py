"""Writing the user's files without ever leaving half of one."""

import itertools
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from conformance.core.errors import ConformanceError


def check_writable(path: Path) -> None:
    """Refuse an output path now, rather than after the run that was to fill it."""
    if path.is_dir():
        raise ConformanceError(f"cannot write {path}: it is a folder")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            path.stat()  # A loop of links, or a name that is too long.
        if not _is_device(path):
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise ConformanceError(f"cannot write {path}: {error.strerror}") from error


def check_folder(folder: Path) -> None:
    """As `check_writable`, for a folder that is made only if there is something to put in it."""
    check_writable((folder if folder.exists() else folder.parent) / ".probe")


def replace_file(path: Path, content: str | bytes) -> None:
    """On a full disk the old file stays as it was, and the OSError names it."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if _is_device(path):
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def add_file(path: Path, content: str | bytes) -> Path:
    """Overwrites nothing: where the name holds something else, it takes NAME-2, and so on."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    file, numbers = path, itertools.count(2)
    while os.path.lexists(file) and not (file.is_file() and file.read_bytes() == data):
        file = path.with_stem(f"{path.stem}-{next(numbers)}")
    if not file.exists():
        replace_file(file, data)
    return file


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_device(path: Path) -> bool:
    """Such as /dev/stdout or a pipe, which can be written but must not be replaced."""
    return path.exists() and not path.is_file()
