"""`doctor`: which backends start, on which library, and how to mend those that do not."""

import textwrap
from typing import Any

import click

from conformance.backends.checkup import check_protocol
from conformance.backends.descriptions import BUNDLED
from conformance.backends.registry import known_backends
from conformance.cli.options import choice_options, driver_options, make_settings
from conformance.core.earned.exits import exit_status
from conformance.core.engine.connection import Connection, launch_for
from conformance.core.engine.forms import description_problems, route_problems
from conformance.core.engine.problems import wrong_declarations
from conformance.core.errors import SetupError
from conformance.core.printable import printable
from conformance.core.project import Project
from conformance.core.settings import BackendChoice, Settings


@click.command("doctor")
@choice_options
@driver_options
def doctor(backends: tuple[str, ...], drivers: tuple[str, ...], **flags: Any) -> None:
    """Start backends and say what is wrong. A driver's protocol is checked step by step.

    With no backend named, it checks the project's. Where there are none, it tries the Python ones
    and fails only if none starts.
    """
    asked = bool(backends or drivers or Project().backends)
    defaults = [name for name, each in BUNDLED.items() if each.by_default]
    settings = make_settings(backends=backends if asked else defaults, drivers=drivers, **flags)
    healthy = [
        _check_driver(choice, settings) if choice.command else _check_start(choice, settings)
        for choice in settings.backends
    ]
    if not asked:
        others = [name for name in known_backends() if name not in defaults]
        click.echo(f"\nCheck one of the others with --backend: {', '.join(others)}")
    raise SystemExit(exit_status(wrong=not (all if asked else any)(healthy)))


def _check_start(choice: BackendChoice, settings: Settings) -> bool:
    try:
        with Connection(choice, settings) as connection:
            driver, found = connection.driver, _declared(connection)
    except SetupError as error:
        _show("FAILED", choice.label, str(error).removeprefix(f"{choice.label}: "))
        return False
    facts = {
        "binding": f"{driver.binding} {driver.binding_version or ''}".strip(),
        "TFLite": driver.runtime_version,
        "library": driver.library,
        "routes": ", ".join(driver.routes),
        "notes": driver.notes,
    }
    _show("ok", choice.label, "\n".join(f"{key}: {text}" for key, text in facts.items() if text))
    return _report(choice, found, quietly=True)


def _check_driver(choice: BackendChoice, settings: Settings) -> bool:
    healthy = True
    for check in check_protocol(launch_for(choice, settings.heap_check), settings.trace):
        _show("FAILED" if check.problem else "ok", f"{choice.label}: {check.name}", check.problem)
        healthy = healthy and not check.problem
    if not healthy:
        return False
    with Connection(choice, settings) as connection:
        return _report(choice, _declared(connection), quietly=False)


def _declared(connection: Connection) -> dict[str, str]:
    """The problems with each thing that the driver declares."""
    checks = {
        "declarations": wrong_declarations(connection),
        **{f"route {each}": route_problems(connection, each) for each in connection.driver.routes},
        "metadata": description_problems(connection),
    }
    return {name: "\n".join(problems) for name, problems in checks.items()}


def _report(choice: BackendChoice, found: dict[str, str], *, quietly: bool) -> bool:
    for name, problems in found.items():
        if problems or not quietly:
            _show("FAILED" if problems else "ok", f"{choice.label}: {name}", problems)
    return not any(found.values())


def _show(status: str, subject: str, details: str | None) -> None:
    click.echo(printable(f"{status:7} {subject}"))
    if details:
        click.echo(printable(textwrap.indent(details, " " * 10)))
