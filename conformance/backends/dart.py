"""The start of a driver for a Dart binding. There is no bundled backend in Dart."""

import sys
from pathlib import Path

from conformance.backends.toolchain import copy_files, source_files
from conformance.core.paths import DRIVERS

_SOURCE = DRIVERS / "dart"
PROGRAM = "driver.exe" if sys.platform == "win32" else "driver"


def write_template(destination: Path) -> None:
    files = source_files(_SOURCE, "*.yaml", "adapter.dart", "protocol/*.dart")
    copy_files(files, _SOURCE, destination)
