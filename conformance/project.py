"""Settings from `[tool.tflite-conformance]` in the user's pyproject.toml."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, ValidationInfo

from conformance.backends.registry import known_backends
from conformance.errors import ConformanceError
from conformance.paths import SPECS
from conformance.protocol.requests import Request
from conformance.settings import BackendChoice
from conformance.spec.checking import Checker, Strict, one_or_many, unknown
from conformance.vocabulary import ROUTES, Feature, Level

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

TABLE = "tflite-conformance"
# These bring their own TFLite, so the project's library is not meant for them.
_OWN_RUNTIME = ("tflite-runtime", "litert", "java", "node")


def _text(value: Any) -> str:
    if not (isinstance(value, str) and value.strip() and "\0" not in value):
        raise ValueError(f"expected text in quotes, not {value!r}")
    return value


def _path(value: Any, info: ValidationInfo) -> Path:
    """Relative where it can be, so that a rerun command also works in another checkout."""
    path = Path(_text(value))
    return path if path.is_absolute() else Path(os.path.relpath(info.context or "")) / path


def _capability(name: str) -> str:
    ops = [op for each in get_args(Request) for op in get_args(get_type_hints(each)["op"])]
    known = [*ops, *ROUTES, *get_args(Feature)]
    if name not in known:
        raise ValueError(unknown("capability", name, known))
    return name


_Text = Annotated[str, BeforeValidator(_text)]
_Path = Annotated[Path, BeforeValidator(_path)]
_Paths = Annotated[tuple[_Path, ...], one_or_many(str)]
_Capabilities = Annotated[
    tuple[Annotated[_Text, AfterValidator(_capability)], ...], one_or_many(str)
]


class DriverSettings(Strict):
    command: _Text | None = None
    binding_source: _Path | None = Field(None, alias="binding-source")
    requires: _Capabilities = ()


class ProjectSettings(Strict):
    backends: Annotated[tuple[_Text, ...], one_or_many(str)] = ()
    specs: _Paths = ()
    bundled_specs: StrictBool = Field(True, alias="bundled-specs")
    level: Level | None = None
    known_failures: _Paths | None = Field(None, alias="known-failures")
    timeout: float | None = Field(None, gt=0, strict=True, allow_inf_nan=False)
    library: _Path | None = None
    drivers: dict[str, DriverSettings] = Field(default_factory=dict)


class Project:
    """The nearest pyproject.toml, in this folder or above. Without one, nothing is set."""

    def __init__(self) -> None:
        here = Path.cwd()
        files = (folder / "pyproject.toml" for folder in (here, *here.parents))
        file = next(filter(Path.is_file, files), None)
        self.folder = file.parent if file else here
        self.settings = _read(file) if file else ProjectSettings.model_validate({})

    @property
    def specs(self) -> tuple[Path, ...]:
        return (*([SPECS] if self.settings.bundled_specs else []), *self.settings.specs)

    def complete(self, choice: BackendChoice) -> BackendChoice:
        """The choice, with what this project says of its backend and the flags left open."""
        driver = self.settings.drivers.get(choice.name) or DriverSettings.model_validate({})
        additions: dict[str, Any] = {"requires": driver.requires}
        if choice.version is not None:
            # A released version is neither the project's source nor its library.
            if driver.command:
                raise ConformanceError(f"{choice.label}: a named driver has no versions to install")
            return choice.model_copy(update=additions)
        if driver.command and not choice.command:
            additions |= {"command": driver.command, "folder": self.folder}
        if driver.binding_source and not choice.binding_source:
            additions["binding_source"] = driver.binding_source.absolute()
        if self.settings.library and not choice.library and choice.name not in _OWN_RUNTIME:
            additions["library"] = self.settings.library.absolute()
        return choice.model_copy(update=additions)


def _read(file: Path) -> ProjectSettings:
    try:
        tools = tomllib.loads(file.read_text("utf-8-sig")).get("tool", {})
    except (OSError, ValueError, RecursionError) as error:
        raise ConformanceError(f"{file}: {error}") from None
    tools = tools if isinstance(tools, dict) else {}
    checker = Checker(file)
    settings = checker.validate(ProjectSettings, tools.get(TABLE, {}), line=1)
    causes = [mistake.cause for mistake in checker.mistakes]
    if TABLE.replace("-", "_") in tools:
        causes.append("write the table's name with a hyphen")
    if settings:
        causes += _contradictions(settings)
    if causes or settings is None:
        raise ConformanceError("\n".join(f"{file}: [tool.{TABLE}]: {cause}" for cause in causes))
    return settings


def _contradictions(settings: ProjectSettings) -> Iterator[str]:
    if not (settings.bundled_specs or settings.specs):
        yield "bundled-specs is false and there are no specs, so nothing would run"
    backends = known_backends() if settings.drivers else {}
    for name, driver in settings.drivers.items():
        if driver.command and name in backends:
            yield f"drivers: {name!r} is a backend already; give your command another name"
        elif driver.command and driver.binding_source:
            yield f"drivers: {name!r} has its own command, which binding-source does not affect"
        elif not driver.command and name not in backends:
            yield f"drivers: {name!r} has no command: {unknown('backend', name, backends)}"
