"""The backend for the crate edgefirst-tflite, and the start of a driver for any Rust binding."""

import json
import os
import shutil
from pathlib import Path

from filelock import FileLock

from conformance.backends.cache import cached_folder
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.library import choose_library
from conformance.backends.toolchain import (
    EXE,
    PROGRAM,
    chosen_checkout,
    copy_files,
    require_tool,
    run_build,
    source_files,
)
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS, cache_folder
from conformance.core.protocol.framing import LIBRARY_VARIABLE

_SOURCE = DRIVERS / "rust"
_LOOP = ("protocol/Cargo.toml", "protocol/src/*.rs")
_FILES = (*_LOOP, "edgefirst/Cargo.toml", "edgefirst/src/*.rs")
CRATE = "edgefirst-tflite"


def rust(options: BackendOptions) -> Launch:
    choice, checkout_files = _choose_binding(options)
    library = choose_library(options.library)
    sources = source_files(_SOURCE, *_FILES)
    cargo = _cargo()

    def build(folder: Path) -> None:
        copy_files(_SOURCE, folder, *_FILES)
        project = folder / "edgefirst"
        if choice:
            run_build([cargo, "remove", "--quiet", CRATE], project)
            run_build([cargo, "add", "--quiet", *choice], project)
        described = json.loads(run_build([cargo, "metadata", "--format-version=1"], project))
        version = next(each["version"] for each in described["packages"] if each["name"] == CRATE)
        build_program(project, "driver", {"BINDING_VERSION": version})

    inputs: list[str | Path] = [run_build([cargo, "--version"], _SOURCE), *choice]
    folder = cached_folder("rust", [*inputs, *sources, *checkout_files], build)
    program = folder / "edgefirst" / PROGRAM
    return Launch([str(program)], {LIBRARY_VARIABLE: str(library)})


def build_program(project: Path, name: str, environment: dict[str, str] | None = None) -> Path:
    """Builds into the project's own folder. All builds share their compiled dependencies."""
    target = Path(os.environ.get("CARGO_TARGET_DIR") or cache_folder() / "cargo-target").absolute()
    with FileLock(target / "tflite-conformance.lock"):
        command = [_cargo(), "build", "--quiet", f"--target-dir={target}"]
        run_build(command, project, environment)
        return Path(shutil.copy(target / "debug" / f"{name}{EXE}", project))


def _cargo() -> str:
    return require_tool("cargo", "Install Rust 1.88 or later from https://rustup.rs/.")


def _choose_binding(options: BackendOptions) -> tuple[list[str], list[Path]]:
    """The arguments of `cargo add` that select the binding, and the files of a checkout."""
    if (checkout := chosen_checkout("rust", options)) is None:
        return [f"{CRATE}@={options.version}"] if options.version else [], []
    if not (checkout / "src" / "lib.rs").is_file():
        raise SetupError(f"{checkout} has no src/lib.rs, so it is not the folder of {CRATE}.")
    return [CRATE, f"--path={checkout}"], source_files(checkout, "Cargo.toml", "src/**/*.rs")


def write_template(destination: Path) -> None:
    copy_files(_SOURCE, destination, *_LOOP, "rustfmt.toml")
    template = _SOURCE / "template"
    copy_files(template, destination, "src/*.rs")
    manifest = (template / "Cargo.toml").read_text("utf-8")
    (destination / "Cargo.toml").write_text(manifest.replace("../protocol", "protocol"), "utf-8")
