"""What the user has asked of a run. It is plain data, so that xdist workers can be given it."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.vocabulary import Level

DEFAULT_TIMEOUT = 20.0
DEFAULT_COMPILE_TIMEOUT = 600.0
UNNAMED_DRIVER = "driver"
_NAMED_COMMAND = re.compile(r"([a-z][\w.-]*)=(.*)", re.DOTALL)


class BackendChoice(BaseModel):
    model_config = ConfigDict(frozen=True)

    label: str
    """What results call it. Each backend of a run has its own."""
    name: str
    """What known failures call it."""
    version: str | None = None
    command: str | None = None
    folder: Path | None = None
    """Where the command runs."""
    library: Path | None = None
    binding_source: Path | None = None
    python: Path | None = None
    options: RunOptions = UNCHOSEN
    """For cases that do not choose their own. They come before the run's."""
    requires: tuple[str, ...] = ()
    """Ops, routes and features that the driver must declare."""
    arguments: tuple[str, ...] = ()
    """How the command line chooses this backend."""


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    backends: tuple[BackendChoice, ...]
    specs: tuple[Path, ...] = ()
    level: Level = "safe"
    cases: tuple[str, ...] = ()
    routes: tuple[str, ...] = ()
    known_failures: tuple[Path, ...] | None = None
    """None stands for the bundled lists."""
    timeout: float = DEFAULT_TIMEOUT
    compile_timeout: float = DEFAULT_COMPILE_TIMEOUT
    options: RunOptions = UNCHOSEN
    heap_check: bool = False
    trace: bool = False
    shuffle: int | None = None
    tensor_folder: Path | None = None
    """Where to keep large observed tensors; without it, the report has only their hashes."""

    def options_of(self, backend: BackendChoice) -> RunOptions:
        return backend.options.over(self.options)

    def rerun_arguments(self, backend: BackendChoice) -> list[str]:
        """The flags that decide a case's verdict on this backend."""
        arguments = [*backend.arguments, *self.options_of(backend).flags]
        if self.heap_check:
            arguments.append("--heap-check")
        if self.timeout != DEFAULT_TIMEOUT:
            arguments += ["--timeout", f"{self.timeout:g}"]
        if self.compile_timeout != DEFAULT_COMPILE_TIMEOUT:
            arguments += ["--compile-timeout", f"{self.compile_timeout:g}"]
        if self.known_failures == ():
            arguments.append("--no-known-failures")
        for file in self.known_failures or ():
            arguments += ["--known-failures", str(file)]
        return arguments


def choose_backends(
    names: Sequence[str] = (),
    commands: Sequence[str] = (),
    *,
    library: Path | None = None,
    binding_source: Path | None = None,
    python: Path | None = None,
) -> tuple[BackendChoice, ...]:
    """From `NAME[==VERSION]`s and drivers' command lines, each of which may follow `NAME=`."""
    paths = {"library": library, "binding_source": binding_source, "python": python}
    given = {key: path.absolute() for key, path in paths.items() if path}
    flags = [
        word for key, path in given.items() for word in (f"--{key}".replace("_", "-"), str(path))
    ]
    choices = []
    for label in dict.fromkeys(names):
        name, pinned, version = label.partition("==")
        choice = {"label": label, "name": name, "version": version if pinned else None}
        choices.append((choice, ["--backend", label]))
    for number, given_as in enumerate(commands, start=1):
        name, command = UNNAMED_DRIVER if number == 1 else f"driver-{number}", given_as
        if named := _NAMED_COMMAND.fullmatch(given_as):
            name, command = named.groups()
        is_taken = any(choice["label"] == name for choice, _ in choices)
        label = f"{name}-{number}" if is_taken else name
        choices.append(({"label": label, "name": name, "command": command}, ["--driver", given_as]))
    return tuple(
        BackendChoice.model_validate({**choice, **given, "arguments": [*words, *flags]})
        for choice, words in choices
    )


def command_line(*arguments: str) -> str:
    """A command for the user to paste, in which every argument stays one word of text."""
    words = ["tflite-conformance", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
