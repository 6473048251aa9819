"""Released versions of a Python distribution, each installed with uv into its own environment."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version
from uv import find_uv_bin

from conformance.backends.cache import cached_folder
from conformance.backends.pip_settings import uv_settings
from conformance.backends.scratch import scratch_folder
from conformance.core.errors import SetupError

# Earlier releases were built against numpy 1, but do not say so.
_FIRST_FOR_NUMPY_2 = {"ai-edge-litert": Version("1.1.0"), "tflite-runtime": Version("2.17.0")}
# These would make uv install something else, or somewhere else, than it is told.
_OVERRIDING_VARIABLES = (
    *("UV_OVERRIDE", "UV_CONSTRAINT", "UV_EXCLUDE", "UV_EXCLUDE_NEWER", "UV_NO_DEPS"),
    *("UV_REQUIRE_HASHES", "UV_RESOLUTION", "UV_PROJECT", "UV_WORKING_DIR"),
)
_ONLY_NIGHTLY = ("tflite-micro",)
_UNSATISFIABLE = "No solution found"


class _UvError(SetupError):
    """uv ended with a failure; the text is its own."""


@dataclass
class Patience:
    """Within its `with`, uv has only so many seconds in all. What is installed needs none."""

    seconds: float

    def __enter__(self) -> None:
        self._token = _PATIENCE.set(self)

    def __exit__(self, *_: object) -> None:
        _PATIENCE.reset(self._token)


_PATIENCE: ContextVar[Patience | None] = ContextVar("patience", default=None)
_NO_TIME = "it is not installed, and no package index gave it in time"


def _seconds_left() -> float | None:
    patience = _PATIENCE.get()
    if patience and patience.seconds <= 0:
        raise SetupError(_NO_TIME)
    return patience.seconds if patience else None


@contextmanager
def _timed() -> Iterator[float | None]:
    seconds, started = _seconds_left(), time.monotonic()
    try:
        yield seconds
    except subprocess.TimeoutExpired:
        raise SetupError(_NO_TIME) from None
    finally:
        if patience := _PATIENCE.get():
            patience.seconds -= time.monotonic() - started


def parse_version(text: str) -> Version:
    try:
        return Version(text)
    except InvalidVersion:
        raise SetupError(f"{text!r} is not a version, such as 2.1.0") from None


def environment_with(distribution: str, version: str, python: Path | None = None) -> Path:
    """The folder of a cached environment, made from `python` or else from the runner's own."""
    release = parse_version(version)
    old_numpy = release < _FIRST_FOR_NUMPY_2.get(distribution, Version("0"))
    requirements = [f"{distribution}=={release}", "numpy<2" if old_numpy else "numpy", "ml-dtypes"]
    base = _base_python(python)

    def install(folder: Path) -> None:
        _seconds_left()
        print(f"Installing {distribution} {release} (only the first time)", file=sys.stderr)
        _uv("venv", "--no-project", "--allow-existing", "--python", str(base), str(folder))
        try:
            # Drivers restart often, and the user may have switched off the writing of bytecode.
            _uv_pip("install", python_in(folder), "--compile-bytecode", *requirements)
        except _UvError as error:
            cause = f"cannot install {distribution} {release}: {error}"
            if _UNSATISFIABLE in str(error):
                cause = _why_unavailable(distribution, release, python, str(error)) or cause
            raise SetupError(cause) from None
        if not holds_release(folder):
            installed = _installed_version(folder, distribution)
            raise SetupError(
                f"{distribution} {release} was asked for, but uv installed "
                f"{installed or 'no version of it'}; look for an override in uv's own settings"
            )

    def holds_release(folder: Path) -> bool:
        installed = _installed_version(folder, distribution)
        return installed is not None and SpecifierSet(f"=={release}").contains(installed, True)

    # An environment does not outlive an upgrade of the Python that it was made from.
    inputs = [*requirements, str(base), str(base.stat().st_mtime_ns)]
    return cached_folder(f"{distribution}-{release}", inputs, install, holds_release)


def _installed_version(environment: Path, distribution: str) -> Version | None:
    sites = [*environment.glob("lib/*/site-packages"), environment / "Lib" / "site-packages"]
    for found in distributions(name=distribution, path=list(map(str, sites))):
        return Version(found.version)
    return None


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def released_versions(
    distribution: str, python: Path | None = None, within: str = ""
) -> list[Version]:
    """Oldest first: the releases in a range such as `>=1.2,<=2.0` with a wheel for this Python.

    uv has no command that lists them, so it is asked for the newest below the last one found.
    """
    found: list[Version] = []
    while True:
        bounds = ",".join(filter(None, [within, f"<{found[0]}" if found else ""]))
        nightly = "allow" if distribution in _ONLY_NIGHTLY else "disallow"
        flags = ["--no-deps", "--no-header", "--no-annotate", f"--prerelease={nightly}", "-"]
        try:
            pinned = _uv_pip("compile", _base_python(python), *flags, text=distribution + bounds)
        except _UvError as error:
            if _UNSATISFIABLE in str(error):
                return found
            raise SetupError(f"cannot list the versions of {distribution}: {error}") from None
        found.insert(0, Version(pinned.partition(f"{distribution}==")[2].split()[0]))


def _why_unavailable(
    distribution: str, release: Version, python: Path | None, uv_said: str
) -> str | None:
    """None if the release itself is there, so that the trouble lies with what it needs."""
    if distribution in _ONLY_NIGHTLY:
        # There are too many to list, and uv says well enough what it missed.
        return None
    available = released_versions(distribution, python)
    if release in available:
        return None
    if available:
        choice = f"Versions for this Python: {', '.join(map(str, available))}"
    else:
        choice = "No version of it suits this Python; --python names another"
    words = " ".join(uv_said.split())
    if "was not found in" in words:
        return f"{distribution} is not in the package index that pip or uv is configured for"
    if "there is no version of" in words:
        return f"{distribution} has no version {release}. {choice}"
    return f"{distribution} {release} has no wheel for this Python and platform. {choice}"


def _base_python(python: Path | None) -> Path:
    path = python or Path(sys.executable)
    if not path.is_file():
        raise SetupError(f"--python: {path} is not a file")
    return path.resolve()


def _uv_pip(command: str, python: Path, *arguments: str, text: str = "") -> str:
    flags, _ = uv_settings()
    common = ["--python", str(python), "--only-binary", ":all:", *flags]
    return _uv("pip", command, *common, *arguments, text=text)


def _uv(*arguments: str, text: str = "") -> str:
    environment = {
        name: value for name, value in uv_settings()[1].items() if name not in _OVERRIDING_VARIABLES
    }
    with _timed() as seconds, scratch_folder() as project:
        # An empty project of its own keeps uv from the user's, whose overrides would reach a cache
        # that every project shares.
        (project / "pyproject.toml").write_text("[tool.uv.workspace]\n", encoding="utf-8")
        finished = subprocess.run(
            [find_uv_bin(), "--color", "never", "--project", str(project), *arguments],
            input=text,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
            timeout=seconds,
        )
    if finished.returncode != 0:
        raise _UvError(finished.stderr.strip())
    return finished.stdout
