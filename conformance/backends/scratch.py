"""Temporary folders that go even if the runner is killed."""

import shutil
import tempfile
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from conformance.backends import janitor
from conformance.core.errors import SetupError


@contextmanager
def scratch_folder() -> Iterator[Path]:
    try:
        folder = Path(tempfile.mkdtemp(prefix="tflite-conformance-")).resolve()
    except OSError as error:
        raise SetupError(
            f"cannot make a temporary folder: {error.strerror}; $TMPDIR names another place"
        ) from error
    janitor.watch(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        janitor.forget(folder)


def clear_folder(folder: Path, spared: Container[Path] = ()) -> None:
    for entry in folder.iterdir():
        if entry in spared:
            continue
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry, ignore_errors=True)
        else:
            with suppress(OSError):
                entry.unlink()
