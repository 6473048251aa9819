"""Settings from `[tool.tflite-conformance]` in the user's pyproject.toml."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Annotated, Any, get_args, get_type_hints

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, ValidationInfo

from conformance.backends.descriptions import ACCELERATED, BUNDLED, COMMAND, Option, describe
from conformance.backends.registry import installed_python_backends, known_backends
from conformance.core.errors import ConformanceError
from conformance.core.known.format import read_known_file
from conformance.core.paths import SPECS
from conformance.core.protocol.requests import Request
from conformance.core.run_options import UNCHOSEN
from conformance.core.settings import UNNAMED_DRIVER, BackendChoice, Settings, choose_backends
from conformance.core.spec.checking import Checker, Strict, one_or_many, unknown
from conformance.core.vocabulary import ROUTES, Feature, Level

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

TABLE = "tflite-conformance"
_DEFAULTS_OF_FLAGS = {"level", "timeout", "known_failures", "heap_check"}
_ALIKE = 0.8

Paths = Mapping[Option, Path | None]
"""The values of --library, --binding-source and --python."""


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
    heap_check: StrictBool | None = Field(None, alias="heap-check")
    library: _Path | None = None
    allow_unchecked: Annotated[tuple[_Text, ...], one_or_many(str)] = Field(
        (), alias="allow-unchecked"
    )
    meanings: _Paths = ()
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
    def backends(self) -> tuple[str, ...]:
        return self.settings.backends or tuple(self.settings.drivers)

    @property
    def specs(self) -> tuple[Path, ...]:
        return (*([SPECS] if self.settings.bundled_specs else []), *self.settings.specs)

    def settings_with(
        self,
        *,
        backends: Sequence[str] = (),
        drivers: Sequence[str] = (),
        library: Path | None = None,
        binding_source: Path | None = None,
        python: Path | None = None,
        **others: Any,
    ) -> Settings:
        """From flags, and then from this project.

        `others` are fields of `Settings`. None leaves the default, and so does `specs=()`.
        """
        options = others.get("options") or UNCHOSEN
        if not (backends or drivers) and options.needs_compiled_model:
            backends = self.accelerated_backends
        elif not (backends or drivers):
            backends = self.backends or installed_python_backends(library or self.settings.library)
        given: Paths = {"library": library, "binding_source": binding_source, "python": python}
        self.refuse_unused(given, backends, drivers)
        choices = [
            choice
            for label in dict.fromkeys(backends)
            for choice in choose_backends([label], (), **self.taken_by(label, given))
        ]
        # With the others, so that no driver gets a label that one of them has.
        choices += choose_backends(backends, drivers, library=library)[len(choices) :]
        fields = self.settings.model_dump(include=_DEFAULTS_OF_FLAGS, exclude_none=True)
        fields |= {key: value for key, value in others.items() if value is not None}
        if "specs" in others and not others["specs"]:
            fields["specs"] = self.specs
        lists = fields.get("known_failures") or ()
        named = (self._named(self._complete(choice), lists) for choice in choices)
        return Settings(backends=tuple(named), **fields)

    def _named(self, choice: BackendChoice, lists: Sequence[Path]) -> BackendChoice:
        """To known failures, a bare `--driver` is the project's one driver, started otherwise."""
        if choice.name != UNNAMED_DRIVER or len(self.settings.drivers) != 1:
            return choice
        for file, _ in map(read_known_file, filter(Path.exists, lists)):
            if UNNAMED_DRIVER in (file.backend, *(entry.backend for entry in file.failures)):
                return choice
        return choice.model_copy(update={"name": next(iter(self.settings.drivers))})

    @property
    def accelerated_backends(self) -> list[str]:
        """Those of the project's backends that may have the GPU and fp16, or else one that does."""
        names = {label: label.partition("==")[0] for label in self.backends}
        able = [label for label, name in names.items() if describe(name).accelerated]
        return able or [ACCELERATED]

    def taken_by(self, label: str, given: Paths) -> dict[str, Path | None]:
        """Those of the options that the backend `NAME[==VERSION]` has a use for."""
        name = label.partition("==")[0]
        options = describe(name, self._driver(name).command).options
        return {option: path for option, path in given.items() if option in options}

    def refuse_unused(
        self, given: Paths, backends: Sequence[str], drivers: Sequence[str] = (), prefix: str = ""
    ) -> None:
        """A green run must not seem to have tested what it never used."""
        used = {option for label in backends for option in self.taken_by(label, given)}
        used.update(COMMAND.options if drivers else ())
        for option, path in given.items():
            if path and option not in used:
                flag = f"--{prefix}{option.replace('_', '-')}"
                chosen = " or ".join([*backends, *(["a driver's command"] if drivers else [])])
                takers = ", ".join(name for name, each in BUNDLED.items() if option in each.options)
                raise ConformanceError(f"{flag} has no effect on {chosen}; it is for {takers}")

    def _driver(self, name: str) -> DriverSettings:
        return self.settings.drivers.get(name) or DriverSettings.model_validate({})

    def _complete(self, choice: BackendChoice) -> BackendChoice:
        """The choice, with what this project says of its backend and the flags left open."""
        driver = self._driver(choice.name)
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
        takes_library = "library" in describe(choice.name).options
        if self.settings.library and takes_library and not choice.library:
            additions["library"] = self.settings.library.absolute()
        return choice.model_copy(update=additions)


def _read(file: Path) -> ProjectSettings:
    try:
        document = tomllib.loads(file.read_text("utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise ConformanceError(f"{file}: {error}") from None
    tools = dict(_tables(document)).get("tool", {})
    checker = Checker(file)
    settings = checker.validate(ProjectSettings, tools.get(TABLE, {}), line=1)
    causes = [mistake.cause for mistake in checker.mistakes]
    causes += [
        f"[{name}] is not read; write this name, with a hyphen" for name in _stray_tables(document)
    ]
    if settings:
        causes += _contradictions(settings)
    if causes or settings is None:
        raise ConformanceError("\n".join(f"{file}: [tool.{TABLE}]: {cause}" for cause in causes))
    return settings


def _stray_tables(document: dict[str, Any]) -> Iterator[str]:
    """Tables that were meant for us, under a name that would silently set nothing."""
    homes = [("", document)]
    homes += [(f"{key}.", table) for key, table in _tables(document) if _may_be_tool(key)]
    our_keys = {field.alias or key for key, field in ProjectSettings.model_fields.items()}
    for home, parent in homes:
        candidates = list(_tables(parent))
        if isinstance(split := parent.get("tflite"), dict):
            candidates += [(f"tflite.{key}", table) for key, table in _tables(split)]
        for name, table in candidates:
            likeness = _likeness(name, TABLE)
            meant = likeness == 1 or (likeness >= _ALIKE and not our_keys.isdisjoint(table))
            if meant and (home, name) != ("tool.", TABLE):
                yield home + name


def _may_be_tool(key: str) -> bool:
    return key == "project" or _likeness(key, "tool") >= _ALIKE


def _tables(parent: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    return ((key, value) for key, value in parent.items() if isinstance(value, dict))


def _likeness(typed: str, name: str) -> float:
    """From 0 to 1, whatever the case and the punctuation."""
    first, second = ("".join(filter(str.isalnum, text.lower())) for text in (typed, name))
    return SequenceMatcher(None, first, second).ratio()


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
