"""`reproduce`: a folder for a bug report about one case."""

from pathlib import Path
from typing import Any

import click

from conformance.bindings.reproduce.folder import README, Reproduction, check_readme, write_folder
from conformance.cli.options import EXISTING, choice_options, driver_options, make_settings
from conformance.core.engine.suite import Suite, check_case_ids
from conformance.core.errors import ConformanceError
from conformance.core.files import check_folder
from conformance.core.paths import SPECS
from conformance.core.printable import one_line, printable
from conformance.core.programs.subject import Subject, run_case
from conformance.core.spec import load_specs
from conformance.core.vocabulary import ROUTES


@click.command("reproduce")
@click.argument("name", metavar="ID[@ROUTE]")
@click.argument("specs", nargs=-1, type=EXISTING, metavar="[SPEC_PATH]...")
@choice_options
@driver_options
@click.option(
    "--route",
    type=click.Choice(ROUTES),
    metavar="ROUTE",
    help="Default: the first on which the case fails.",
)
@click.option(
    "--out",
    "folder",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write.",
)
def reproduce(name: str, route: str | None, folder: Path, **flags: Any) -> None:
    """Write a bug report for one case, with a program that shows it."""
    case_id, _, named_route = name.strip().partition("@")
    if route and named_route and route != named_route:
        raise click.UsageError(f"--route {route} contradicts {name}")
    settings = make_settings(no_known_failures=True, **flags)
    if len(settings.backends) != 1:
        raise click.UsageError("give exactly one --backend or --driver")
    cases = load_specs(settings.specs or [SPECS])
    check_case_ids(cases, [case_id])
    case = next(case for case in cases if case.id == case_id)
    check_folder(folder)
    check_readme(folder)
    with Suite(settings) as suite:
        subject = run_case(suite.sessions[0], case, route or named_route or None)
    try:
        reproduction = write_folder(subject, folder)
    except OSError as error:
        raise ConformanceError(f"cannot write to {folder}: {error.strerror}") from error
    click.echo(printable(_summary(subject, reproduction, folder)))


def _summary(subject: Subject, reproduction: Reproduction, folder: Path) -> str:
    result, run = subject.result, reproduction.run
    outcome = f"{result.kind or result.outcome}: {result.message}" if result.failed else "passes"
    lines = [one_line(f"{result.key} on {result.backend}: {outcome}")]
    lines += [f"Wrote {folder / README}."]
    if reproduction.kept:
        lines += [f"The one before it may hold your notes, and is now {reproduction.kept}."]
    if reproduction.why_no_program:
        lines += [f"There is no program: {reproduction.why_no_program}."]
    if run is None:
        return "\n".join(lines)
    if run.last_request:
        lines += [f"Wrote {folder / run.file_name}, which the driver replays by itself:"]
        lines += [f"    {run.command}"]
        if result.failed and not run.shows_failure:
            lines += ["The replay does not show the failure here. Try --heap-check."]
        return "\n".join(lines)
    lines += [f"Wrote {folder / run.file_name}, which {run.ending}."]
    if result.failed and run.status == 0:
        lines += [
            "So the program does not show the failure. That may depend on what is in memory (try "
            "--heap-check), or be the driver's."
        ]
    elif run.status != 0 and not result.failed:
        lines += [f"The case passes, so see the program's output in {README}."]
    return "\n".join(lines)
