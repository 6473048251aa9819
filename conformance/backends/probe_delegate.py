"""The external delegate of the bundled cases, which is compiled when a case first needs it."""

import os
import platform
import shutil
from functools import cache
from pathlib import Path

from conformance.backends.cache import cached_folder
from conformance.backends.toolchain import run_build, source_files
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS

SOURCE = DRIVERS / "delegate"
_NAME = "probe.dll" if os.name == "nt" else "probe.so"


@cache
def probe_library() -> Path | SetupError:
    """Or else why there is none. Many cases ask, so a failure is remembered too."""
    compiler = next(filter(None, map(shutil.which, ("cc", "gcc", "clang"))), None)

    def build(folder: Path) -> None:
        if compiler is None:
            raise SetupError("there is no C compiler on PATH")
        run_build([compiler, "-shared", "-fPIC", "-o", _NAME, SOURCE / "probe.c"], folder)

    inputs: list[str | Path] = [platform.machine(), *source_files(SOURCE, "*.c", "*.h")]
    try:
        return cached_folder("probe-delegate", inputs, build) / _NAME
    except SetupError as error:
        return error
