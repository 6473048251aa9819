"""The files that a folder or a pattern stands for."""

import glob
import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from conformance.core.errors import ConformanceError

Kind = Literal["array", "image", "sound"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys((".npy", ".npz"), "array"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".bmp", ".webp"), "image"),
    ".wav": "sound",
}
SAMPLE_FILES = ".npy, .npz, PNG, JPEG or WAV"


def kind_of(file: Path) -> Kind | None:
    return _KINDS.get(file.suffix.lower())


def natural_order(paths: Iterable[Path]) -> list[Path]:
    """With frame2 before frame10."""

    def key(path: Path) -> list[str | int]:
        pieces = re.split(r"(\d+)", path.as_posix().casefold())
        return [int(piece) if piece.isdecimal() else piece for piece in pieces]

    return sorted(sorted(paths), key=key)


def files_of(path: Path) -> list[Path]:
    """A folder's files include those of its folders, but none that is hidden."""
    if os.path.lexists(path) or not any(sign in str(path) for sign in "*?["):
        matches = [path]
    else:
        # Path.glob takes no absolute pattern, and gives hidden files such as macOS's ._cat.png.
        matches = list(map(Path, glob.glob(str(path.expanduser()), recursive=True)))  # noqa: PTH207
    files = {file for match in matches for file in _walk(match, ())}
    if not files:
        raise ConformanceError(f"there is no file in {path}")
    return natural_order(files)


def _walk(path: Path, above: tuple[Path, ...]) -> list[Path]:
    """glob would pass over a broken link, or a folder that it may not read."""
    try:
        mode = path.stat().st_mode
        entries = list(path.iterdir()) if stat.S_ISDIR(mode) else []
    except FileNotFoundError:
        cause = "there is no such file or folder"
        if path.is_symlink():
            cause = f"it is a broken link to {path.readlink()}"
        raise ConformanceError(f"cannot read {path}: {cause}") from None
    except OSError as error:
        raise ConformanceError(f"cannot read {path}: {error.strerror}") from None
    if stat.S_ISREG(mode):
        return [path]
    if not stat.S_ISDIR(mode):
        raise ConformanceError(f"cannot read {path}: it is a pipe or a device, and not a file")
    if (real := path.resolve()) in above:
        raise ConformanceError(f"cannot read {path}: it is a link to a folder that holds it")
    shown = [entry for entry in entries if not entry.name.startswith(".")]
    return [file for entry in shown for file in _walk(entry, (*above, real))]
