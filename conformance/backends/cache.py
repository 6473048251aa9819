"""Built drivers and installed environments, kept in the user's cache by what went into them."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from conformance.core.errors import SetupError
from conformance.core.paths import cache_folder

_COMPLETE = ".complete"


def cached_folder(
    name: str,
    inputs: Iterable[str | Path],
    build: Callable[[Path], None],
    is_sound: Callable[[Path], bool] = lambda folder: True,
) -> Path:
    """The folder that `build` filled for these inputs: texts, and the contents of files.

    It is built in place, since tools record their own paths, and counts only once it is marked
    complete. So an interrupted build is done again, and concurrent ones wait for each other.
    """
    digest = hashlib.sha256()
    for item in inputs:
        content = item.read_bytes() if isinstance(item, Path) else os.fsencode(item)
        digest.update(hashlib.sha256(content).digest())
    folder = cache_folder().absolute() / "backends" / f"{name}-{digest.hexdigest()[:16]}"

    def is_ready() -> bool:
        return (folder / _COMPLETE).exists() and is_sound(folder)

    try:
        # Without the lock first, so that a cache that is filled may be read-only.
        if not is_ready():
            from filelock import FileLock

            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not is_ready():
                    _fill(folder, build)
    except OSError as error:
        raise SetupError(
            f"cannot write to the cache, {cache_folder()}: {error.strerror}; "
            "$TFLITE_CONFORMANCE_CACHE names another folder"
        ) from error
    return folder


def _fill(folder: Path, build: Callable[[Path], None]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        build(folder)
        (folder / _COMPLETE).touch()
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
