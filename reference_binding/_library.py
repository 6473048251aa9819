"""Finding and loading the TFLite C library."""

import ctypes
import functools
import importlib.util
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import _capi
from ._errors import LibraryError, MissingFunctionError
from ._handle import Native

StrPath = str | os.PathLike[str]

_WHEEL_FILES = {"darwin": "liblitert-lm.dylib", "win32": "litert-lm.dll"}


class Library(Native):
    """A loaded TFLite C library, from `load_library`. It stays loaded until the process ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._functions = _declare(open_shared_library(path))
        missing = [name for name in _capi.REQUIRED if name not in self._functions]
        if missing:
            raise LibraryError(f"{path} is not a TFLite C library: it lacks {missing[0]}")
        # With no prototype to apply and no errno to save, a call takes a third less time.
        self._bare_invoke = ctypes.CDLL(str(path)).TfLiteInterpreterInvoke

    @property
    def version(self) -> str:
        version: bytes = self._function("TfLiteVersion")()
        return version.decode()

    @property
    def schema_version(self) -> int:
        return int(self._function("TfLiteSchemaVersion")())

    def _has(self, name: str) -> bool:
        return name in self._functions

    def _function(self, name: str) -> Callable[..., Any]:
        if not self._has(name):
            raise MissingFunctionError(f"this needs {name}, which {self.path} does not export")
        return self._functions[name]

    def __repr__(self) -> str:
        return f"<Library {self.version} from {self.path}>"


def find_library(path: StrPath | None = None) -> Path:
    """The library's file: `path`, else $TFLITE_C_LIBRARY, else the litert-lm-api wheel's."""
    if path is None:
        path = os.environ.get("TFLITE_C_LIBRARY") or _find_in_wheel()
    file = Path(path)
    if not file.is_file():
        raise LibraryError(f"the TFLite C library {file} is not a file")
    return file.resolve()


def load_library(path: StrPath | None = None) -> Library:
    """Load the library that `find_library` names. Each file is loaded once."""
    return _load(find_library(path))


def as_library(library: Library | StrPath | None) -> Library:
    return library if isinstance(library, Library) else load_library(library)


def open_shared_library(path: StrPath) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(os.fspath(path), use_errno=True)
    except (OSError, ValueError) as error:
        raise LibraryError(f"cannot load {path}: {error}") from error


@functools.cache
def _load(path: Path) -> Library:
    return Library(path)


def _find_in_wheel() -> Path:
    spec = importlib.util.find_spec("litert_lm")
    if spec is None or spec.origin is None:
        raise LibraryError(
            "no TFLite C library: install litert-lm-api, or set TFLITE_C_LIBRARY to one"
        )
    return Path(spec.origin).with_name(_WHEEL_FILES.get(sys.platform, "liblitert-lm.so"))


def _declare(shared_library: ctypes.CDLL) -> dict[str, Callable[..., Any]]:
    functions = {}
    for name, (result, *arguments) in (_capi.REQUIRED | _capi.OPTIONAL).items():
        function = getattr(shared_library, name, None)
        if function is not None:
            function.restype = result
            function.argtypes = arguments
            functions[name] = function
    return functions
