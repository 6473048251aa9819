"""The backend for github.com/mattn/go-tflite, and the start of a driver for another Go binding."""

import os
from pathlib import Path

from conformance.backends.cache import cached_folder
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.library import choose_library, library_folder
from conformance.backends.toolchain import (
    PROGRAM,
    chosen_checkout,
    copy_files,
    loader_environment,
    require_tool,
    run_build,
    source_files,
)
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS
from conformance.core.protocol.framing import LIBRARY_VARIABLE

_SOURCE = DRIVERS / "go"
MODULE = "github.com/mattn/go-tflite"
_FILES = ("go.*", "protocol/*.go", "gotflite/**/*")

# The binding's XNNPACK package links to these, whose code a C library already has inside it.
_XNNPACK_ARCHIVES = ("libtensorflowlite-delegate_xnnpack.a", "libXNNPACK.a")
_EMPTY_ARCHIVE = b"!<arch>\n"


def go(options: BackendOptions) -> Launch:
    choice, checkout_files = _choose_binding(options)
    tool = require_tool("go", "Install Go 1.23 or later from https://go.dev/dl/.")
    library = choose_library(options.library)
    linked = library_folder(library)
    sources = source_files(_SOURCE, *_FILES)
    settings = run_build([tool, "env", "GOVERSION", "CC", "CGO_CFLAGS", "CGO_LDFLAGS"], linked)

    def build(folder: Path) -> None:
        copy_files(_SOURCE, folder, *_FILES)
        if choice:
            run_build([tool, *choice], folder, {"GOWORK": "off"})
        _compile(tool, folder, library)

    inputs: list[str | Path] = [settings, str(linked), *choice, *sources, *checkout_files]
    program = cached_folder("go", inputs, build) / PROGRAM
    return Launch([str(program)], {LIBRARY_VARIABLE: str(library), **loader_environment(linked)})


def _choose_binding(options: BackendOptions) -> tuple[list[str], list[Path]]:
    """The arguments of the go command that selects the binding, and the files of a checkout."""
    if (checkout := chosen_checkout("go", options)) is None:
        if options.version is None:
            return [], []
        return ["get", f"{MODULE}@v{options.version.removeprefix('v')}"], []
    if not (checkout / "go.mod").is_file():
        raise SetupError(f"{checkout} has no go.mod, so it is not a checkout of {MODULE}.")
    files = source_files(checkout, "go.mod", "**/*.go", "**/*.[ch]")
    return ["mod", "edit", f"-replace={MODULE}={checkout}"], files


def _compile(tool: str, folder: Path, library: Path) -> None:
    compiler = run_build([tool, "env", "CC"], folder).strip()
    if " " not in compiler:
        require_tool(compiler, "The binding uses cgo: install a C compiler, or name one in $CC.")
    tags = "xnnpack" if b"TfLiteXNNPackDelegateCreate" in library.read_bytes() else ""
    command = [tool, "build", "-mod=mod", "-buildvcs=false", f"-tags={tags}", "-o", PROGRAM]
    run_build([*command, "./gotflite"], folder, cgo_environment(library))


def cgo_environment(library: Path) -> dict[str, str]:
    """For building any program on the binding. It is the same for all, so Go's cache serves."""
    include = _SOURCE / "gotflite" / "include"
    headers = source_files(include, "**/*.h")

    def gather(folder: Path) -> None:
        copy_files(include, folder, "**/*.h")
        for name in _XNNPACK_ARCHIVES:
            (folder / name).write_bytes(_EMPTY_ARCHIVE)

    folder, linked = cached_folder("cgo", headers, gather), library_folder(library)
    return {
        "GOWORK": "off",
        "CGO_ENABLED": "1",
        # Last, so that TensorFlow's own headers win where the user names them.
        "CGO_CFLAGS": f'{os.environ.get("CGO_CFLAGS", "-O2")} "-I{folder}"',
        "CGO_LDFLAGS": f'"-L{linked}" "-L{folder}" {os.environ.get("CGO_LDFLAGS", "")}',
    }


def write_template(destination: Path) -> None:
    copy_files(_SOURCE, destination, "protocol/*.go")
    copy_files(_SOURCE / "template", destination, "main.go")
    (destination / "go.mod").write_text("module driver\n\ngo 1.23\n", encoding="utf-8")
