"""Choosing the C library that a driver loads, and making it fit to link against."""

import re
import shutil
import sys
from pathlib import Path

from conformance.backends.cache import cached_folder
from conformance.backends.toolchain import require_tool, run_build
from conformance.core.errors import SetupError
from reference_binding import TFLiteError, find_library


def choose_library(asked_for: Path | None) -> Path:
    """`--library`, then $TFLITE_C_LIBRARY, then the litert-lm-api wheel; never a fall-back."""
    try:
        return find_library(asked_for).absolute()
    except TFLiteError as error:
        raise SetupError(str(error)) from error


def library_folder(library: Path) -> Path:
    """A folder that holds `library` under the name that bindings link to: tensorflowlite_c."""

    def link(folder: Path) -> None:
        if sys.platform == "win32":
            # Making a symbolic link takes a privilege on Windows.
            shutil.copyfile(library, folder / "tensorflowlite_c.dll")
            return
        suffix = "dylib" if sys.platform == "darwin" else "so"
        for name in {f"libtensorflowlite_c.{suffix}", *_own_names(library, folder)}:
            (folder / name).symlink_to(library)

    return cached_folder("links", [str(library), str(library.stat().st_mtime_ns)], link)


def _own_names(library: Path, folder: Path) -> list[str]:
    """Its SONAME or install name, if it has one. A program that is linked to it asks for that."""
    hint = "It comes with the system's linker."
    if sys.platform == "darwin":
        lines = run_build([require_tool("otool", hint), "-D", library], folder).splitlines()
        names = [line for line in lines if not line.endswith(":")]
    else:
        headers = run_build([require_tool("readelf", hint), "--dynamic", library], folder)
        names = re.findall(r"\(SONAME\).*\[(.+)\]", headers)
    return [Path(name).name for name in names]
