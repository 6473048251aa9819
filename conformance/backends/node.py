"""The backend for @litertjs/core, and the start of a driver for another JavaScript binding."""

from pathlib import Path

from conformance.backends.cache import cached_folder
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.toolchain import copy_files, require_tool, run_build, source_files
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS

_SOURCE = DRIVERS / "node"
_ADAPTER = _SOURCE / "litertjs"
_TEMPLATE = _SOURCE / "template"
_PACKAGE = "@litertjs/core"
_DEFAULT_VERSION = "2.5.3"
_HINT = "Install Node.js 20 or later, with npm."

# With --install-links a checkout is copied and gets its dependencies, as a release would.
_INSTALL = ("install", "--save-exact", "--install-links", "--ignore-scripts", "--no-audit")


def node(options: BackendOptions) -> Launch:
    if options.library:
        raise SetupError(f"{_PACKAGE} has its own WebAssembly runtime, so it takes no --library.")
    requirement, checkout_files = _choose_binding(options)
    program = require_tool("node", _HINT)

    def build(folder: Path) -> None:
        npm = require_tool("npm", _HINT)
        _write_project(_ADAPTER, folder)
        run_build([npm, *_INSTALL, requirement], folder)

    inputs: list[str | Path] = [requirement, *checkout_files, *_files(_ADAPTER), *_loop_files()]
    return Launch([program, str(cached_folder("node", inputs, build) / "adapter.js")])


def _choose_binding(options: BackendOptions) -> tuple[str, list[Path]]:
    """What npm is to install, and the files of a checkout."""
    if options.binding_source is None:
        return f"{_PACKAGE}@{options.version or _DEFAULT_VERSION}", []
    if options.version is not None:
        raise SetupError("The node backend takes a version or --binding-source, but not both.")
    checkout = options.binding_source.resolve()
    if not all((checkout / part).exists() for part in ("package.json", "dist", "wasm")):
        raise SetupError(f"{checkout} is not a built {_PACKAGE}: package.json, dist and wasm.")
    return str(checkout), source_files(checkout, "package.json", "dist/**/*", "wasm/**/*")


def write_template(destination: Path) -> None:
    _write_project(_TEMPLATE, destination)


def _write_project(project: Path, destination: Path) -> None:
    copy_files(_files(project), project, destination)
    copy_files(_loop_files(), _SOURCE, destination)


def _files(project: Path) -> list[Path]:
    return source_files(project, "package.json", "*.js")


def _loop_files() -> list[Path]:
    return source_files(_SOURCE, "loop/*.js")
