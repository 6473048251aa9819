"""Stands in for Python as a driver starts: `warm start.py MODULE BINDING_SOURCE`.

The parent of the drivers loads all but the binding's Python files. So each driver that it forks
reads these anew, and a mutant costs no start of Python.
"""

import ctypes
import importlib
import os
import runpy
import sys
from typing import Any

from conformance.core.protocol.framing import LIBRARY_VARIABLE
from conformance.driver import forks


def main() -> None:
    del sys.argv[0]
    if os.environ.pop(forks.VARIABLE, None):
        forks.fork_drivers(lambda: _load_all_but(sys.argv[1]))
    runpy.run_path(sys.argv[0], run_name="__main__")


def _load_all_but(module: str) -> Any:
    for name in ("ml_dtypes", "conformance.driver.wheel", module):
        importlib.import_module(name)
    if library := os.environ.get(LIBRARY_VARIABLE):
        ctypes.CDLL(library)
    for name, loaded in list(sys.modules.items()):
        is_source = str(getattr(loaded, "__file__", "")).endswith(".py")
        if is_source and name.partition(".")[0] == module.partition(".")[0]:
            del sys.modules[name]
