"""The backends that run the Python driver."""

import importlib.util
import sys
from dataclasses import replace
from pathlib import Path

from conformance.backends.descriptions import BUNDLED, Description
from conformance.backends.forks import ForkingLaunch
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.library import choose_library
from conformance.core.catalogue.runtimes import MEASURED
from conformance.core.errors import SetupError
from conformance.core.paths import PACKAGE
from conformance.core.protocol.framing import LIBRARY_VARIABLE

_START = PACKAGE / "driver" / "start.py"
# numpy's thread pool is of no use to a driver, and slows each restart.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}
# The user's PYTHONPATH could put another version before the one asked for.
_PINNED_ENVIRONMENT = {**_ENVIRONMENT, "PYTHONPATH": ""}
_LIBRARY_SUFFIXES = (".so", ".dylib", ".dll")


def _wheel(backend: Description, options: BackendOptions, hint: str = "") -> Launch:
    """One of Google's Python bindings, which carries its own runtime."""
    if options.version is not None:
        if options.binding_source:
            raise SetupError("give either a version or --binding-source, not both")
        pinned = replace(options, python=_environment(backend, options)[1])
        return ForkingLaunch(_command(backend, pinned), _PINNED_ENVIRONMENT)
    if not (options.python or options.binding_source or importlib.util.find_spec(backend.package)):
        name = backend.distribution
        raise SetupError(f"{name} is not installed: pip install {name}{hint}")
    return ForkingLaunch(_command(backend, options), _ENVIRONMENT)


def tflite_runtime(options: BackendOptions) -> Launch:
    hint = " 'numpy<2' (it has wheels only for Linux and Python up to 3.11)"
    return _wheel(BUNDLED["tflite-runtime"], options, hint)


def litert(options: BackendOptions) -> Launch:
    return _wheel(BUNDLED["litert"], options)


def litert_compiled(options: BackendOptions) -> Launch:
    return _wheel(BUNDLED["litert-compiled"], options)


def tflite_micro(options: BackendOptions) -> Launch:
    """It has only nightly builds, so without one installed, the one that was measured is used."""
    backend = BUNDLED["tflite-micro"]
    is_chosen = options.version or options.python or options.binding_source
    if not (is_chosen or importlib.util.find_spec(backend.package)):
        options = replace(options, version=MEASURED["micro"][-1])
    return _wheel(backend, options)


def ctypes(options: BackendOptions) -> Launch:
    backend = BUNDLED["ctypes"]
    if options.version is not None:
        options = _with_released_library(backend, options)
    library = choose_library(options.library)
    environment = {**_ENVIRONMENT, LIBRARY_VARIABLE: str(library)}
    return ForkingLaunch(_command(backend, options), environment)


def _with_released_library(backend: Description, options: BackendOptions) -> BackendOptions:
    if options.library:
        raise SetupError("give either a version or --library, not both")
    folder, python = _environment(backend, options)
    for file in folder.glob("**/site-packages/litert_lm/*litert-lm.*"):
        if file.suffix in _LIBRARY_SUFFIXES:
            return replace(options, library=file, python=python)
    raise SetupError(f"{backend.distribution} {options.version} holds no TFLite C library")


def _environment(backend: Description, options: BackendOptions) -> tuple[Path, Path]:
    """Its folder and its Python."""
    from conformance.backends.environments import environment_with, python_in

    folder = environment_with(str(backend.distribution), str(options.version), options.python)
    return folder, python_in(folder)


def _command(backend: Description, options: BackendOptions) -> list[str]:
    command = [str(options.python or sys.executable), str(_START), str(backend.module)]
    if source := options.binding_source:
        if not (source / backend.package / "__init__.py").is_file():
            raise SetupError(f"--binding-source: {source} holds no package named {backend.package}")
        command.append(str(source))
    return command
