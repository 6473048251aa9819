"""From a backend's name, or a driver's command line, to the command that starts it."""

import dataclasses
import difflib
import importlib.util
import os
import shlex
import shutil
import sys
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path, PureWindowsPath

from conformance.backends.descriptions import BUNDLED
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.library import choose_library
from conformance.core.errors import SetupError
from conformance.core.protocol.framing import LIBRARY_VARIABLE

ENTRY_POINT_GROUP = "tflite_conformance.backends"

_HEAP_CHECKS = {
    "linux": {
        "LD_PRELOAD": "libc_malloc_debug.so.0",
        "MALLOC_CHECK_": "3",
        "MALLOC_PERTURB_": "165",
    },
    "darwin": {"MallocScribble": "1", "MallocGuardEdges": "1", "MallocErrorAbort": "1"},
}


def known_backends() -> dict[str, EntryPoint]:
    bundled = {
        name: EntryPoint(name, f"conformance.backends.{each.factory}", ENTRY_POINT_GROUP)
        for name, each in BUNDLED.items()
    }
    plugged_in = {point.name: point for point in entry_points(group=ENTRY_POINT_GROUP)}
    return bundled | {name: point for name, point in plugged_in.items() if name not in bundled}


def installed_python_backends(library: Path | None) -> list[str]:
    """What runs when no backend is named."""
    installed = [
        name
        for name, each in BUNDLED.items()
        if each.by_default and importlib.util.find_spec(each.package)
    ]
    try:
        choose_library(library)
    except SetupError:
        self_contained = [name for name in installed if "library" not in BUNDLED[name].options]
        if library or os.environ.get(LIBRARY_VARIABLE) or not self_contained:
            raise
        return self_contained
    return installed


def launch_backend(name: str, options: BackendOptions) -> Launch:
    backends = known_backends()
    if name not in backends:
        nearest = difflib.get_close_matches(name, backends, n=1)
        hint = f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(backends)}"
        raise SetupError(f"there is no such backend; {hint}")
    try:
        factory = backends[name].load()
    except (ImportError, AttributeError) as error:
        raise SetupError(f"its entry point cannot be loaded: {error}") from error
    launch: Launch = factory(options)
    return launch


def launch_command(command: str, library: Path | None, folder: Path | None) -> Launch:
    """A user's own driver, told where the C library is if there is one."""
    try:
        # On Windows, backslashes separate folders and escape nothing.
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise SetupError(f"the command cannot be split into words: {error}") from None
    if not words:
        raise SetupError("the command is empty")
    if sys.platform == "win32" and PureWindowsPath(words[0]).name == words[0]:
        # Windows looks beside the base Python before PATH, and so passes over an environment's.
        words[0] = shutil.which(words[0]) or words[0]
    try:
        return Launch(words, {LIBRARY_VARIABLE: str(choose_library(library))}, folder)
    except SetupError:
        if library or os.environ.get(LIBRARY_VARIABLE):
            raise
        return Launch(words, {}, folder)


def with_heap_checks(launch: Launch) -> Launch:
    if sys.platform not in _HEAP_CHECKS:
        raise SetupError("--heap-check works on Linux and macOS; on Windows, use PageHeap")
    checks = {"PYTHONMALLOC": "malloc", **_HEAP_CHECKS[sys.platform]}
    if preloaded := {**os.environ, **launch.environment}.get("LD_PRELOAD"):
        checks["LD_PRELOAD"] = f"{preloaded} {checks.get('LD_PRELOAD', '')}"
    return dataclasses.replace(launch, environment={**launch.environment, **checks})
