"""Flags that several commands share, and the settings that they make."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from conformance.backends.registry import installed_python_backends
from conformance.project import Project
from conformance.settings import DEFAULT_TIMEOUT, Settings, choose_backends
from conformance.vocabulary import LEVELS, ROUTES

Command = TypeVar("Command", bound=Callable[..., Any])

EXISTING = click.Path(exists=True, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)


def stacked(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


choice_options = stacked(
    click.option(
        "--backend",
        "backends",
        multiple=True,
        metavar="NAME[==VERSION]",
        help="May be repeated. Default: the project's, or every installed Python backend.",
    ),
    click.option("--driver", "drivers", multiple=True, metavar="COMMAND", help="Your own driver."),
)

driver_options = stacked(
    click.option("--library", type=EXISTING_FILE, help="The TFLite C library to load."),
    click.option("--binding-source", type=EXISTING_FOLDER, help="The binding's own source."),
    click.option("--python", type=EXISTING_FILE, help="Run Python backends with this Python."),
    click.option(
        "--xnnpack/--no-xnnpack", default=None, help="For cases that do not choose their kernels."
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help=f"For each step. Default: {DEFAULT_TIMEOUT:g}.",
    ),
    click.option("--heap-check", is_flag=True, help="Run drivers under a checking allocator."),
    click.option("--trace", is_flag=True, help="Show requests and replies on stderr."),
)

known_options = stacked(
    click.option(
        "--known-failures",
        type=FILE,
        multiple=True,
        help="Used in place of the bundled lists. May be repeated.",
    ),
    click.option("--no-known-failures", is_flag=True, help="Use no list at all."),
)

selection_options = stacked(
    click.option(
        "--level", type=click.Choice(LEVELS), help="Includes those before it. Default: safe."
    ),
    click.option("--case", "cases", multiple=True, metavar="ID", help="Only this case."),
    click.option(
        "--route",
        "routes",
        multiple=True,
        type=click.Choice(ROUTES),
        metavar="ROUTE",
        help="Only this route.",
    ),
)


def make_settings(
    *,
    backends: Sequence[str] = (),
    drivers: Sequence[str] = (),
    library: Path | None = None,
    binding_source: Path | None = None,
    python: Path | None = None,
    known_failures: Sequence[Path] = (),
    no_known_failures: bool = False,
    **others: Any,
) -> Settings:
    """From the flags above, and then the project's settings.

    `others` are fields of `Settings`. None leaves the default, and so does `specs=()`.
    """
    if known_failures and no_known_failures:
        raise click.UsageError("--known-failures and --no-known-failures contradict each other")
    project = Project()
    defaults = project.settings
    if not (backends or drivers):
        backends = (
            defaults.backends
            or list(defaults.drivers)
            or installed_python_backends(library or defaults.library)
        )
    choices = choose_backends(
        backends, drivers, library=library, binding_source=binding_source, python=python
    )
    fields = defaults.model_dump(include={"level", "timeout", "known_failures"}, exclude_none=True)
    fields |= {key: value for key, value in others.items() if value is not None}
    if known_failures or no_known_failures:
        fields["known_failures"] = known_failures
    if "specs" in others and not others["specs"]:
        fields["specs"] = project.specs
    return Settings(backends=tuple(map(project.complete, choices)), **fields)
