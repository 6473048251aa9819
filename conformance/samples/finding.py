"""The files that a folder or a pattern stands for."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from conformance.errors import ConformanceError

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
    if path.is_file():
        return [path]
    if path.is_dir():
        pattern = Path(glob.escape(str(path)), "**")
    elif any(sign in str(path) for sign in "*?["):
        pattern = path.expanduser()
    else:
        raise ConformanceError(f"cannot read {path}: there is no such file or folder")
    # Path.glob takes no absolute pattern, and would give hidden files such as macOS's ._cat.png.
    matches = [Path(match) for match in glob.glob(str(pattern), recursive=True)]  # noqa: PTH207
    files = [match for match in matches if match.is_file()]
    if not files:
        files = [file for match in matches if match != path for file in match.glob("[!.]*.*")]
    if not files:
        raise ConformanceError(f"there is no file in {path}")
    return natural_order(files)
