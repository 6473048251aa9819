"""The start of a driver for a new binding: a protocol loop, and an adapter to fill in."""

import shutil
from collections.abc import Callable
from pathlib import Path

from conformance.backends import csharp, go, java, node
from conformance.errors import ConformanceError
from conformance.paths import DRIVERS


def _scaffold_python(destination: Path) -> str:
    shutil.copyfile(DRIVERS / "python" / "template" / "adapter.py", destination / "adapter.py")
    return (
        f"In {destination}, fill in adapter.py. Then, there, with your binding installed beside\n"
        "tflite-conformance:\n\n"
        '    tflite-conformance doctor --driver "python adapter.py"\n'
        '    tflite-conformance run --driver "python adapter.py"\n'
    )


LANGUAGES: dict[str, Callable[[Path], str]] = {
    "python": _scaffold_python,
    "csharp": csharp.scaffold,
    "go": go.scaffold,
    "java": java.scaffold,
    "node": node.scaffold,
}


def write_driver(language: str, destination: Path) -> str:
    """Write the project into a new or empty folder. Returns how to build and run it."""
    try:
        destination.mkdir(parents=True, exist_ok=True)
        if any(destination.iterdir()):
            raise ConformanceError(f"{destination} is not empty; name a new or an empty folder")
        return LANGUAGES[language](destination)
    except OSError as error:
        raise ConformanceError(f"cannot write to {destination}: {error.strerror}") from error
