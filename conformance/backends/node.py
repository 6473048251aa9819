"""The backend for @litertjs/core, and the start of a driver for another JavaScript binding."""

from pathlib import Path

from conformance.backends.cache import cached_folder
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.toolchain import (
    chosen_checkout,
    copy_files,
    require_tool,
    run_build,
    source_files,
)
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS

_SOURCE = DRIVERS / "node"
_ADAPTER = _SOURCE / "litertjs"
_TEMPLATE = _SOURCE / "template"
_PROJECT_FILES, _LOOP_FILES = ("package.json", "*.js"), "loop/*.js"
_PACKAGE = "@litertjs/core"
_DEFAULT_VERSION = "2.5.3"
_WEBGPU = "webgpu@0.6.2"
_HINT = "Install Node.js 20 or later, with npm."

# With --install-links a checkout is copied and gets its dependencies, as a release would.
_INSTALL = ("install", "--save-exact", "--install-links", "--ignore-scripts", "--no-audit")


def node(options: BackendOptions) -> Launch:
    if options.library:
        raise SetupError(f"{_PACKAGE} has its own WebAssembly runtime, so it takes no --library.")
    requirement, checkout_files = _choose_binding(options)
    program = require_tool("node", _HINT)
    packages = [requirement, *([_WEBGPU] if options.gpu else [])]

    def build(folder: Path) -> None:
        npm = require_tool("npm", _HINT)
        _write_project(_ADAPTER, folder)
        run_build([npm, *_INSTALL, *packages], folder)

    sources = [*source_files(_ADAPTER, *_PROJECT_FILES), *source_files(_SOURCE, _LOOP_FILES)]
    inputs: list[str | Path] = [*packages, *checkout_files, *sources]
    return Launch([program, str(cached_folder("node", inputs, build) / "adapter.js")])


def _choose_binding(options: BackendOptions) -> tuple[str, list[Path]]:
    """What npm is to install, and the files of a checkout."""
    if (checkout := chosen_checkout("node", options)) is None:
        return f"{_PACKAGE}@{options.version or _DEFAULT_VERSION}", []
    if not all((checkout / part).exists() for part in ("package.json", "dist", "wasm")):
        raise SetupError(f"{checkout} is not a built {_PACKAGE}: package.json, dist and wasm.")
    return str(checkout), source_files(checkout, "package.json", "dist/**/*", "wasm/**/*")


def write_template(destination: Path) -> None:
    _write_project(_TEMPLATE, destination)


def _write_project(project: Path, destination: Path) -> None:
    copy_files(project, destination, *_PROJECT_FILES)
    copy_files(_SOURCE, destination, _LOOP_FILES)
