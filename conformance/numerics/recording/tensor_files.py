"""Arrays as a spec states them: small ones in place, large ones in files beside it."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core.elements import Array, type_name
from conformance.core.protocol.tensors import little_endian_bytes

_OURS = re.compile(r"[0-9a-f]{16}\.npy")


class TensorFiles:
    """Files are named by their content, so equal tensors share one and none is ever changed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def saved(self, array: Array) -> Path:
        file = self.folder / _name(array)
        if not file.exists():
            self.folder.mkdir(exist_ok=True)
            np.save(file, array)
        return file


def is_tensor_file(path: Path) -> bool:
    """Whether a recording wrote it, which its name shows by being the digest of its content."""
    if not _OURS.fullmatch(path.name) or path.is_symlink():
        return False
    try:
        return _name(np.load(path, mmap_mode="r")) == path.name
    except (OSError, ValueError, EOFError, KeyError):
        return False


def _name(array: Array) -> str:
    described = {"dtype": type_name(array.dtype), "shape": list(array.shape)}
    digest = hashlib.sha256(repr(described).encode())
    digest.update(little_endian_bytes(array).data)
    return f"{digest.hexdigest()[:16]}.npy"


def with_paths(value: Any, text: Callable[[Path], str]) -> Any:
    """Plain values, with each path within them as text."""
    if isinstance(value, dict):
        return {key: with_paths(item, text) for key, item in value.items()}
    if isinstance(value, list):
        return [with_paths(item, text) for item in value]
    return text(value) if isinstance(value, Path) else value
