"""Whether the handshake bears out what was asked for."""

import filecmp
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil
from packaging.version import InvalidVersion, Version

from conformance.backends.descriptions import describe
from conformance.core.errors import SetupError
from conformance.core.protocol.replies import Handshake
from conformance.core.settings import BackendChoice

_RUNTIME = re.compile(r"(tensorflow|tflite|litert).*\.(so|dll|pyd)\b", re.IGNORECASE)


def check_taken(choice: BackendChoice, driver: Handshake, family: Sequence[psutil.Process]) -> None:
    if choice.library and not _may_have_loaded(choice.library, choice.folder, driver, family):
        if driver.remote:
            raise SetupError(
                f"--library {choice.library} does not reach a driver on another machine; "
                "set TFLITE_C_LIBRARY in the driver's command"
            )
        raise SetupError(
            f"--library asks for {choice.library}, but the driver loaded {driver.library}; "
            "a driver must load the library that TFLITE_C_LIBRARY names"
        )
    # A distribution is pinned by its installer, and need not share its binding's numbers.
    if choice.version and not describe(choice.name).distribution:
        told = list(filter(None, (driver.binding_version, driver.runtime_version)))
        if driver.binding_version and all(_differs(choice.version, each) for each in told):
            raise SetupError(
                f"version {choice.version} was asked for, but the driver has {told[0]}"
            )


def _may_have_loaded(
    asked: Path, folder: Path | None, driver: Handshake, family: Sequence[psutil.Process]
) -> bool:
    if driver.remote:
        return driver.library == str(asked)
    if not driver.library:
        return True
    named = Path(folder or "", driver.library)
    if named.is_file():
        return named.samefile(asked) or filecmp.cmp(named, asked, shallow=False)
    # A bare name is found by the system's loader, perhaps through a link.
    return driver.library == asked.name or _is_mapped(asked, family)


def _is_mapped(library: Path, family: Sequence[psutil.Process]) -> bool:
    return library.resolve() in _mapped(family)


def has_native_runtime(family: Sequence[psutil.Process]) -> bool:
    """Whether the driver has loaded a shared library that is named for TFLite or LiteRT."""
    return any(_RUNTIME.search(file.name) for file in _mapped(family))


def _mapped(family: Sequence[psutil.Process]) -> Iterator[Path]:
    for member in family:
        # macOS does not list a process's mappings.
        with suppress(psutil.Error, AttributeError):
            yield from (Path(each.path) for each in member.memory_maps())


def _differs(asked: str, told: str) -> bool:
    """`2.5` may choose 2.5.3, and a tag or a commit any version."""
    try:
        wanted, got = Version(asked).release, Version(told).release
    except InvalidVersion:
        return False
    return (*got, *[0] * len(wanted))[: len(wanted)] != wanted
