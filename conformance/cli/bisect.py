"""`bisect`: the released version at which a verdict changes."""

import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import click
from packaging.version import Version
from rich.console import Console

from conformance.backends.environments import DISTRIBUTIONS, parse_version, released_versions
from conformance.cli.options import EXISTING_FILE, make_settings
from conformance.engine.suite import Suite, check_case_ids
from conformance.errors import ConformanceError, SetupError
from conformance.printable import printable
from conformance.project import Project
from conformance.results.model import Report
from conformance.settings import DEFAULT_TIMEOUT
from conformance.spec import Case, load_specs
from conformance.upgrade.bisection import Bisection, Boundary
from conformance.upgrade.comparison import compare_reports
from conformance.upgrade.terminal import print_comparison
from conformance.vocabulary import ROUTES


@click.command("bisect", short_help="Name the release at which a verdict changes.")
@click.argument("target", metavar="CASE_ID|SPEC_PATH")
@click.option(
    "--backend", type=click.Choice(list(DISTRIBUTIONS)), default="litert", show_default=True
)
@click.option("--from", "first", metavar="VERSION", help="Default: the oldest release.")
@click.option("--to", "last", metavar="VERSION", help="Default: the newest release.")
@click.option("--case", "wanted", multiple=True, metavar="ID", help="Only this case of the spec.")
@click.option("--route", "routes", multiple=True, type=click.Choice(ROUTES), metavar="ROUTE")
@click.option("--values", is_flag=True, help="Count moved values and changed behaviour too.")
@click.option("--all", "every", is_flag=True, help="Run every version, and name each change.")
@click.option("--python", type=EXISTING_FILE, help="Make the environments from this Python.")
@click.option(
    "--xnnpack/--no-xnnpack", default=None, help="For cases that do not choose their kernels."
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help=f"For each step. Default: {DEFAULT_TIMEOUT:g}.",
)
def bisect(
    target: str,
    backend: str,
    first: str | None,
    last: str | None,
    wanted: tuple[str, ...],
    values: bool,
    every: bool,
    **flags: Any,
) -> None:
    """Name the first released version at which a case's or spec's verdict changes.

    Exits with status 1 if it is the same in all.
    """
    cases = _cases(target, wanted)
    versions = _versions(backend, first, last, flags["python"])
    with tempfile.TemporaryDirectory() as folder:
        search = Bisection(
            versions,
            lambda version: _run(f"{backend}=={version}", cases, Path(folder), flags),
            _behave_differently if values else _verdicts_differ,
        )
        boundaries = search.every_change() if every else search.first_change()
        for boundary in boundaries:
            click.echo()
            runs = search.runs[boundary.before], search.runs[boundary.after]
            print_comparison(compare_reports(*runs), Console())
    click.echo()
    for boundary in boundaries:
        click.echo(_conclusion(backend, boundary, versions, every))
    if not boundaries:
        hint = "" if values else " With --values, moved values count too."
        click.echo(f"No change from {min(search.runs)} to {max(search.runs)}.{hint}")
    raise SystemExit(0 if boundaries else 1)


def _cases(target: str, wanted: tuple[str, ...]) -> list[Case]:
    """A case's id also stands for the rows of its parameter table."""
    if Path(target).exists() or target.endswith((".yaml", ".yml")):
        cases = load_specs([Path(target)])
    else:
        known = load_specs(Project().specs)
        cases = [case for case in known if f"{case.id}/".startswith(f"{target}/")]
        if not cases:
            check_case_ids(known, [target])
    check_case_ids(cases, wanted)
    return [case for case in cases if case.id in wanted or not wanted]


def _versions(
    backend: str, first: str | None, last: str | None, python: Path | None
) -> list[Version]:
    distribution = DISTRIBUTIONS[backend]
    limits = {">=": first, "<=": last}
    bounds = ",".join(f"{sign}{parse_version(text)}" for sign, text in limits.items() if text)
    if first and last and parse_version(first) >= parse_version(last):
        raise click.UsageError("--from must be older than --to")
    versions = released_versions(distribution, python, bounds)
    if len(versions) < 2:
        found = f"only {versions[0]}" if versions else "none"
        raise ConformanceError(
            f"bisect needs two releases of {distribution}{bounds} for this Python; there is {found}"
        )
    return versions


def _run(label: str, cases: list[Case], folder: Path, flags: dict[str, Any]) -> Report | None:
    settings = make_settings(
        backends=[label], no_known_failures=True, level="advisory", tensor_folder=folder, **flags
    )
    try:
        with Suite(settings) as suite:
            results = [
                session.run(case, route) for case in cases for session, route in suite.jobs(case)
            ]
    except SetupError as error:
        click.echo(f"skipped {printable(str(error))}")
        return None
    if not results:
        raise ConformanceError("no case runs over the chosen routes")
    counts = Counter(result.outcome for result in results)
    click.echo(f"{label}: {', '.join(f'{count} {outcome}' for outcome, count in counts.items())}")
    return suite.report(cases, results)


def _verdicts_differ(one: Report, other: Report) -> bool:
    before, after = ([(r.id, r.route, r.outcome) for r in each.results] for each in (one, other))
    return before != after


def _behave_differently(one: Report, other: Report) -> bool:
    sections = compare_reports(one, other).sections()
    return _verdicts_differ(one, other) or any(category != "wording" for category in sections)


def _conclusion(backend: str, boundary: Boundary, versions: list[Version], every: bool) -> str:
    text = f"{'A' if every else 'The first'} change is at {backend}=={boundary.after}"
    text += f", after {boundary.before}."
    if skipped := [str(each) for each in versions if boundary.before < each < boundary.after]:
        text += f" It may have come with {', '.join(skipped)}, which could not be run."
    return text
