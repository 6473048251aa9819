"""`bisect`: the released version at which a verdict changes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import click
from packaging.version import Version
from rich.console import Console

from conformance.backends.descriptions import ACCELERATED, DISTRIBUTIONS
from conformance.backends.environments import parse_version, released_versions
from conformance.backends.scratch import scratch_folder
from conformance.cli.compared_models import model_options, refuse_without_model, take_model_options
from conformance.cli.oldest import find_oldest
from conformance.cli.options import (
    EXISTING_FILE,
    kernel_options,
    make_settings,
    threads_option,
    timeout_option,
)
from conformance.cli.samples import ManyFilesCommand
from conformance.core.earned.exits import exit_status
from conformance.core.engine.suite import check_case_ids
from conformance.core.errors import ConformanceError, SetupError
from conformance.core.models.bundles import models_in
from conformance.core.printable import printable
from conformance.core.project import Project
from conformance.core.run_options import RunOptions
from conformance.core.spec import Case, load_specs
from conformance.core.vocabulary import ROUTES
from conformance.numerics.comparing.comparison import ModelRequest
from conformance.numerics.comparing.costs import CostRequest
from conformance.numerics.comparing.criteria import Criteria
from conformance.upgrade.bisection import Bisection, Boundary
from conformance.upgrade.case_releases import CaseReleases
from conformance.upgrade.model_releases import ModelReleases
from conformance.upgrade.model_text import audit_lines
from conformance.upgrade.results import Comparison
from conformance.upgrade.terminal import print_comparison


def _one(
    _context: click.Context, _option: click.Parameter, models: tuple[Path, ...]
) -> Path | None:
    if len(models) > 1:
        raise click.BadParameter("each model has its own history, so give one at a time")
    return models[0] if models else None


@click.command(
    "bisect", cls=ManyFilesCommand, short_help="Name the release at which a verdict changes."
)
@click.argument("target", required=False, metavar="[CASE_ID|SPEC_PATH]")
@click.option("--model", type=Path, multiple=True, callback=_one, help="Follow this model instead.")
@click.option("--old", "baseline", metavar="BACKEND", help="Hold the first release against this.")
@click.option("--oldest", is_flag=True, help="Name the oldest release that computes it rightly.")
@model_options
@click.option(
    "--backend",
    type=click.Choice(list(DISTRIBUTIONS)),
    help="Default: litert, if it will do.",
)
@click.option("--from", "first", metavar="VERSION", help="Default: the oldest release.")
@click.option("--to", "last", metavar="VERSION", help="Default: the newest release.")
@click.option("--case", "wanted", multiple=True, metavar="ID", help="Only this case of the spec.")
@click.option("--route", "routes", multiple=True, type=click.Choice(ROUTES), metavar="ROUTE")
@click.option("--values", is_flag=True, help="Count moved values and changed behaviour too.")
@click.option("--all", "every", is_flag=True, help="Run every version, and name each change.")
@click.option("--python", type=EXISTING_FILE, help="Make the environments from this Python.")
@kernel_options
@threads_option
@timeout_option
def bisect(
    target: str | None,
    model: Path | None,
    backend: str | None,
    first: str | None,
    last: str | None,
    wanted: tuple[str, ...],
    values: bool,
    every: bool,
    **flags: Any,
) -> None:
    """Name the first released version at which a case, a spec or a model changes.

    Exits with status 1 if it is the same in all.
    """
    asked = RunOptions(flags["kernels"], precision=flags["precision"])
    backend = backend or (ACCELERATED if asked.needs_compiled_model else "litert")
    names = set(flags)
    (samples, criteria, audit), baseline = take_model_options(flags), flags.pop("baseline")
    seeks_oldest = flags.pop("oldest")
    if bool(target) == bool(model):
        raise click.UsageError("give either a case's id, a spec's path, or --model")
    if not model:
        refuse_without_model(names - set(flags))
    elif wanted or flags["routes"]:
        raise click.UsageError("--case and --route choose among cases, so they exclude --model")
    span = _Span(backend, first, last, flags["python"], every, 1 if seeks_oldest else 2)
    if seeks_oldest and (baseline or values or not audit or criteria != Criteria()):
        raise click.UsageError("--oldest audits each release, and compares none with another")
    if model:
        with scratch_folder() as folder:
            path = _only_model(model, folder)
            if seeks_oldest:
                raise SystemExit(find_oldest(path, samples, span.labels, every, flags))
            request = ModelRequest(samples, criteria, CostRequest(rounds=0), audit)
            releases = ModelReleases(path, request, values=values)
            found = _search_model(releases, span, baseline, flags)
    else:
        found = _search_cases(_cases(target or "", wanted), span, values, flags)

    click.echo()
    oldest, newest = min(found.labels), max(found.labels)
    if found.already:
        click.echo(printable(f"The first release, {backend}=={oldest}, already {found.already}."))
    for boundary in found.boundaries:
        click.echo(_conclusion(span, boundary))
    if not found.boundaries:
        hint = "" if values else " With --values, moved values count too."
        click.echo(f"No change from {oldest} to {newest}.{hint}")
    raise SystemExit(exit_status(wrong=not (found.boundaries or found.differs_from_baseline)))


def _only_model(named: Path, folder: Path) -> Path:
    first, *others = files = models_in(named, folder)
    if others:
        names = ", ".join(file.name for file in files)
        raise click.UsageError(f"each model has its own history, so give one of {names}")
    return first.path


@dataclass(frozen=True)
class _Found:
    boundaries: list[Boundary]
    labels: dict[Version, str]
    """Of the releases that were run."""
    already: str | None = None
    """What is amiss with the first release, before any change."""
    differs_from_baseline: bool = False


@dataclass(frozen=True)
class _Span:
    backend: str
    first: str | None
    last: str | None
    python: Path | None
    every: bool
    fewest: int = 2

    @cached_property
    def versions(self) -> list[Version]:
        distribution, first, last = DISTRIBUTIONS[self.backend], self.first, self.last
        limits = {">=": first, "<=": last}
        bounds = ",".join(f"{sign}{parse_version(text)}" for sign, text in limits.items() if text)
        if first and last and parse_version(first) >= parse_version(last):
            raise click.UsageError("--from must be older than --to")
        versions = released_versions(distribution, self.python, bounds)
        if len(versions) < self.fewest:
            found = f"only {versions[0]}" if versions else "none"
            raise ConformanceError(
                f"bisect needs {'two releases' if self.fewest > 1 else 'a release'} of "
                f"{distribution}{bounds} for this Python; there is {found}"
            )
        return versions

    def labels(self) -> list[str]:
        return [f"{self.backend}=={version}" for version in self.versions]

    def search(self, add: Callable[[str], None], differ: Callable[[str, str], bool]) -> _Found:
        """Both take releases by their labels. One that `add` cannot start is skipped."""

        def run(version: Version) -> str | None:
            label = f"{self.backend}=={version}"
            try:
                add(label)
            except SetupError as error:
                click.echo(f"skipped {printable(str(error))}")
                return None
            return label

        search = Bisection(self.versions, run, differ)
        return _Found(search.every_change() if self.every else search.first_change(), search.runs)


def _search_cases(cases: list[Case], span: _Span, values: bool, flags: dict[str, Any]) -> _Found:
    def add(label: str) -> None:
        settings = make_settings(
            backends=[label],
            no_known_failures=True,
            level="advisory",
            tensor_folder=folder,
            **flags,
        )
        counts = Counter(result.outcome for result in releases.add(settings).results).items()
        click.echo(f"{label}: {', '.join(f'{count} {outcome}' for outcome, count in counts)}")

    with scratch_folder() as folder:
        releases = CaseReleases(cases, values=values)
        found = span.search(add, releases.differ)
        for boundary in found.boundaries:
            _show(releases.comparison(found.labels[boundary.before], found.labels[boundary.after]))
    if varied := releases.set_aside():
        click.echo(printable(f"Set aside where they varied from run to run: {', '.join(varied)}."))
    oldest = releases.reports[found.labels[min(found.labels)]]
    if failures := [result for result in oldest.results if result.failed]:
        differs = "fails" if cases[0].bundled else "differs from the recording or spec in"
        return replace(found, already=f"{differs} {failures[0].id}: {failures[0].message}")
    return found


def _search_model(
    releases: ModelReleases, span: _Span, baseline: str | None, flags: dict[str, Any]
) -> _Found:
    def add(label: str) -> None:
        if label not in releases.audits:
            releases.add(make_settings(backends=[label], **flags))
            click.echo(printable(f"{label}: {next(audit_lines(releases.audits[label]))}"))

    if baseline:
        add(baseline)
    found = span.search(add, releases.differ)
    releases.check_any_ran()
    oldest = found.labels[min(found.labels)]
    if baseline and baseline != oldest and releases.differ(baseline, oldest):
        _show(releases.comparison(baseline, oldest))
        found = replace(found, already=f"differs from {baseline}", differs_from_baseline=True)
    elif findings := releases.audits[oldest].findings:
        found = replace(found, already=f"has {findings[0].title}")
    for boundary in found.boundaries:
        before, after = found.labels[boundary.before], found.labels[boundary.after]
        # Small moves can add up to a change that no two neighbours show.
        _show(releases.comparison(before if releases.differ(before, after) else oldest, after))
    return found


def _show(comparison: Comparison) -> None:
    click.echo()
    print_comparison(comparison, Console())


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


def _conclusion(span: _Span, boundary: Boundary) -> str:
    text = f"{'A' if span.every else 'The first'} change is at {span.backend}=={boundary.after}"
    text += f", after {boundary.before}."
    if skipped := [str(each) for each in span.versions if boundary.before < each < boundary.after]:
        text += f" It may have come with {', '.join(skipped)}, which could not be run."
    return text
