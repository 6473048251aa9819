"""The backends that run the Python driver."""

import importlib.util
import sys
from dataclasses import dataclass, replace

from conformance.backends.environments import DISTRIBUTIONS, environment_with, python_in
from conformance.backends.forks import ForkingLaunch
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.library import choose_library
from conformance.errors import SetupError
from conformance.paths import PACKAGE
from conformance.protocol.framing import LIBRARY_VARIABLE

_START = PACKAGE / "driver" / "start.py"
# numpy's thread pool is of no use to a driver, and slows each restart.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}
# The user's PYTHONPATH could put another version before the one asked for.
_PINNED_ENVIRONMENT = {**_ENVIRONMENT, "PYTHONPATH": ""}
_LIBRARY_SUFFIXES = (".so", ".dylib", ".dll")


@dataclass(frozen=True)
class Wheel:
    """One of Google's Python bindings, which carries its own runtime."""

    distribution: str
    package: str
    availability: str = ""

    def installed(self) -> bool:
        return importlib.util.find_spec(self.package) is not None

    def __call__(self, options: BackendOptions) -> Launch:
        module = f"{self.package}.interpreter"
        if options.version is not None:
            if options.binding_source:
                raise SetupError("give either a version or --binding-source, not both")
            folder = environment_with(self.distribution, options.version, options.python)
            pinned = replace(options, python=python_in(folder))
            return ForkingLaunch(_command(module, pinned), _PINNED_ENVIRONMENT)
        if not (options.python or options.binding_source or self.installed()):
            raise SetupError(
                f"{self.distribution} is not installed: pip install {self.distribution}"
                + self.availability
            )
        return ForkingLaunch(_command(module, options), _ENVIRONMENT)


tflite_runtime = Wheel(
    "tflite-runtime",
    "tflite_runtime",
    " 'numpy<2' (it has wheels only for Linux and Python up to 3.11)",
)
litert = Wheel("ai-edge-litert", "ai_edge_litert")


def ctypes(options: BackendOptions) -> Launch:
    if options.version is not None:
        options = _with_released_library(options, options.version)
    library = choose_library(options.library)
    environment = {**_ENVIRONMENT, LIBRARY_VARIABLE: str(library)}
    return ForkingLaunch(_command("reference_binding", options), environment)


def _with_released_library(options: BackendOptions, version: str) -> BackendOptions:
    if options.library:
        raise SetupError("give either a version or --library, not both")
    distribution = DISTRIBUTIONS["ctypes"]
    folder = environment_with(distribution, version, options.python)
    for file in folder.glob("**/site-packages/litert_lm/*litert-lm.*"):
        if file.suffix in _LIBRARY_SUFFIXES:
            return replace(options, library=file, python=python_in(folder))
    raise SetupError(f"{distribution} {version} holds no TFLite C library")


def _command(module: str, options: BackendOptions) -> list[str]:
    command = [str(options.python or sys.executable), str(_START), module]
    if source := options.binding_source:
        package = module.partition(".")[0]
        if not (source / package / "__init__.py").is_file():
            raise SetupError(f"--binding-source: {source} holds no package named {package}")
        command.append(str(source))
    return command
