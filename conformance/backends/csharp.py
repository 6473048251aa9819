"""The backends for two C# bindings, and the start of a driver for another."""

import shutil
from pathlib import Path

from conformance.backends.cache import cached_folder
from conformance.backends.launch import BackendOptions, Launch
from conformance.backends.library import choose_library
from conformance.backends.toolchain import copy_files, require_tool, run_build, source_files
from conformance.core.errors import SetupError
from conformance.core.paths import DRIVERS
from conformance.core.protocol.framing import LIBRARY_VARIABLE

_SOURCE = DRIVERS / "csharp"
_LOOP = ("Driver.csproj", "Protocol/*.cs")
_BUILD_ENVIRONMENT = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_NOLOGO": "1",
    # Without this, the SDK does not start on a machine that lacks ICU.
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
}
# The build needs no package, and must not pick up settings from the folders above the cache.
_BUILD_FLAGS = (
    "--configuration=Release",
    "--output=out",
    "--source=.",
    "--disable-build-servers",
    "--verbosity=quiet",
    "-clp:ErrorsOnly",
    "-p:NuGetAudit=false",
    "-p:ImportDirectoryBuildProps=false",
    "-p:ImportDirectoryBuildTargets=false",
)


def unity(options: BackendOptions) -> Launch:
    return _launch("csharp-unity", "Unity", options)


def tflitesharp(options: BackendOptions) -> Launch:
    return _launch("csharp-tflitesharp", "TFLiteSharp", options)


def _launch(name: str, adapter: str, options: BackendOptions) -> Launch:
    binding = _binding_file(name, options)
    dotnet = require_tool(
        "dotnet", "Install the .NET SDK, 8 or later, from https://dot.net or conda-forge."
    )
    library = choose_library(options.library)
    patterns = (*_LOOP, f"{adapter}/*.cs")
    sdks = run_build([dotnet, "--list-sdks"], _SOURCE, _BUILD_ENVIRONMENT)
    if not sdks.strip():
        raise SetupError(f"{dotnet} is only a runtime. Install the .NET SDK, 8 or later.")

    def build(folder: Path) -> None:
        copy_files(_SOURCE, folder, *patterns)
        shutil.copyfile(binding, folder / binding.name)
        run_build([dotnet, "build", *_BUILD_FLAGS], folder, _BUILD_ENVIRONMENT)

    sources = source_files(_SOURCE, *patterns)
    program = cached_folder(name, [sdks, binding, *sources], build) / "out" / "Driver.dll"
    # With diagnostics on, each crash would leave a socket and two pipes in the temporary folder.
    environment = {LIBRARY_VARIABLE: str(library), "DOTNET_EnableDiagnostics": "0"}
    return Launch([dotnet, str(program)], environment)


def _binding_file(name: str, options: BackendOptions) -> Path:
    if options.version is not None:
        raise SetupError(f"{name} has no versions to choose from: it tests --binding-source.")
    if options.binding_source is None:
        raise SetupError(f"{name} needs --binding-source: the folder of its Interpreter.cs.")
    binding = options.binding_source / "Interpreter.cs"
    if not binding.is_file():
        raise SetupError(f"{name} needs the binding's Interpreter.cs, but {binding} is no file.")
    return binding


def write_template(destination: Path) -> None:
    copy_files(_SOURCE, destination, *_LOOP)
    copy_files(_SOURCE / "template", destination, "Adapter.cs")
