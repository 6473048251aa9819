"""What the backends that build a driver have in common."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from conformance.backends.launch import BackendOptions
from conformance.core.errors import SetupError

EXE = ".exe" if sys.platform == "win32" else ""
PROGRAM = f"driver{EXE}"
_OUTPUT_TAIL_LINES = 40


def require_tool(name: str, hint: str) -> str:
    """The path of a program. `hint` is a sentence that says how to install it."""
    path = shutil.which(name)
    if path is None:
        raise SetupError(f"This backend needs `{name}`, which is not on PATH. {hint}")
    return path


def chosen_checkout(backend: str, options: BackendOptions) -> Path | None:
    if options.binding_source and options.version is not None:
        message = f"The {backend} backend takes a version or --binding-source, but not both."
        raise SetupError(message)
    return options.binding_source and options.binding_source.resolve()


def run_build(
    command: Sequence[str | Path], folder: Path, environment: Mapping[str, str] | None = None
) -> str:
    """Runs a build tool in `folder`, with `environment` added to ours, and returns its stdout."""
    words = [str(word) for word in command]
    shown = " ".join([Path(words[0]).name, *words[1:]])
    try:
        finished = subprocess.run(
            words,
            cwd=folder,
            env={**os.environ, **(environment or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise SetupError(f"Cannot run `{shown}`: {error}") from error
    if finished.returncode != 0:
        lines = [*finished.stdout.splitlines(), *finished.stderr.splitlines()]
        tail = "\n".join(lines[-_OUTPUT_TAIL_LINES:])
        raise SetupError(f"`{shown}` failed with status {finished.returncode}:\n{tail}")
    return finished.stdout


def source_files(folder: Path, *patterns: str) -> list[Path]:
    """The files under `folder` that match any of the glob patterns, in a fixed order."""
    return sorted({path for pattern in patterns for path in folder.glob(pattern) if path.is_file()})


def copy_files(folder: Path, destination: Path, *patterns: str) -> None:
    """Copies the files that match from under `folder` to the same places under `destination`."""
    for file in source_files(folder, *patterns):
        copy = destination / file.relative_to(folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def loader_environment(folder: Path) -> dict[str, str]:
    """The environment that makes the system's loader look for libraries in `folder` first."""
    name = {"win32": "PATH", "darwin": "DYLD_LIBRARY_PATH"}.get(sys.platform, "LD_LIBRARY_PATH")
    return {name: os.pathsep.join(filter(None, [str(folder), os.environ.get(name)]))}
