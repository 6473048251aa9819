"""A driver on each language's loop, and a way to talk to one."""

import json
import shlex
import shutil
import subprocess
from dataclasses import dataclass

import numpy as np

from conformance.backends import Launch
from conformance.backends.cache import cached_folder
from conformance.backends.launch import driver_environment
from conformance.backends.library import choose_library
from conformance.backends.toolchain import source_files
from conformance.bindings.scaffold import LANGUAGES
from conformance.core.paths import DRIVERS
from conformance.core.protocol.framing import LIBRARY_VARIABLE
from conformance.core.protocol.replies import Reply
from conformance.core.protocol.tensors import encode_tensor
from tests.support.paths import ROOT

LANGUAGE_TESTS = ROOT / "tests" / "backends" / "languages"
HELLO, END = {"op": "hello", "protocol": 1}, {"op": "end"}


def dart():
    """The template, filled in with calls on the C API."""
    adapter = LANGUAGE_TESTS / "ffi_adapter.dart"

    def build(folder):
        LANGUAGES["dart"].write_sources(folder)
        shutil.copy(adapter, folder / "adapter.dart")
        subprocess.run(shlex.split(LANGUAGES["dart"].build), cwd=folder, check=True)

    sources = [adapter, *source_files(DRIVERS / "dart", "**/*.dart")]
    program = cached_folder("dart-test", sources, build) / "driver"
    return Launch([str(program)], {LIBRARY_VARIABLE: str(choose_library(None))})


def tensor(values, dtype="float32"):
    return encode_tensor(np.array(values, dtype), None)


@dataclass
class Talk:
    replies: list[Reply]
    status: int
    stderr: str


def talk(launch, scratch, *requests, **environment):
    lines = [json.dumps({"n": n, "on": "main", **each}) + "\n" for n, each in enumerate(requests)]
    done = subprocess.run(
        launch.command,
        input="".join(lines),
        cwd=launch.folder,
        env=driver_environment(launch, scratch) | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    marked = [line[7:] for line in done.stdout.splitlines() if line.startswith("@@tflc ")]
    return Talk(list(map(Reply.model_validate_json, marked)), done.returncode, done.stderr)
