"""`compare`: what changes between two backends or saved reports."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from conformance.backends.scratch import scratch_folder
from conformance.cli.compare_sides import (
    SIDES,
    is_report,
    live_settings,
    narrowed,
    saved_side,
    side_options,
    unnamed_side,
)
from conformance.cli.compared_models import (
    activity,
    given_flags,
    model_options,
    refuse_without_model,
    remedies_option,
    take_model_options,
)
from conformance.cli.options import (
    EXISTING,
    FILE,
    driver_options,
    known_options,
    threads_option,
    workers_option,
)
from conformance.cli.outputs import take_files
from conformance.cli.samples import ManyFilesCommand
from conformance.core import interrupts
from conformance.core.earned.exits import exit_status
from conformance.core.engine.both_sides import both_sessions
from conformance.core.engine.selection import Selection
from conformance.core.engine.suite import check_case_ids
from conformance.core.errors import ConformanceError
from conformance.core.files import check_folder
from conformance.core.printable import printable
from conformance.core.report.formats import COMPARISON
from conformance.core.report.writing import OutputFiles
from conformance.core.results.model import Report
from conformance.core.settings import Settings, command_line
from conformance.core.spec import Case, load_specs
from conformance.core.vocabulary import LEVELS
from conformance.numerics.comparing.comparison import ModelRequest, ModelResult, compare_models_in
from conformance.numerics.comparing.costs import DEFAULT_ROUNDS, CostRequest
from conformance.upgrade.comparison import Command, compare_reports
from conformance.upgrade.markdown import comparison_markdown
from conformance.upgrade.results import Comparison
from conformance.upgrade.sides import rerun_of, run_sides
from conformance.upgrade.terminal import print_comparison
from conformance.upgrade.with_models import with_models

_PERCENT = click.FloatRange(0, 1e9)


@click.command("compare", cls=ManyFilesCommand)
@click.argument("old", required=False)
@click.argument("new", required=False)
@click.argument("specs", nargs=-1, type=EXISTING, metavar="[SPEC_PATH]...")
@click.option("--json", "json_file", type=FILE, help="Write the comparison as JSON.")
@click.option("--markdown", "markdown_file", type=FILE, help="Write it for a pull request.")
@click.option("--html", "html_file", type=FILE, help="Write a page that works offline.")
@click.option("-v", "--verbose", is_flag=True, help="List every change in full.")
@click.option(
    "--model",
    "models",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE...",
    help="Compare on these models, and say which side is right.",
)
@model_options
@remedies_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each finding there, as a small model and a spec.",
)
@click.option(
    "--rounds",
    type=click.IntRange(0, 1000),
    default=DEFAULT_ROUNDS,
    metavar="N",
    help=f"For measuring time and memory; 0 skips that. Default: {DEFAULT_ROUNDS}.",
)
@click.option("--max-slowdown", type=_PERCENT, metavar="PERCENT", help="Fail past this.")
@click.option("--max-memory-growth", type=_PERCENT, metavar="PERCENT", help="Fail past this.")
@click.option("--level", type=click.Choice(LEVELS), help="Up to this level. Default: advisory.")
@click.option("--case", "cases", multiple=True, metavar="ID", help="Only this case.")
@click.option("-k", "keyword", metavar="EXPR", help="Only cases that match, as in pytest.")
@workers_option
@driver_options
@threads_option
@side_options
@known_options
def compare(
    old: str | None,
    new: str | None,
    verbose: bool,
    models: tuple[Path, ...],
    keyword: str | None,
    workers: int,
    **flags: Any,
) -> None:
    """List what changes from OLD to NEW. Each is a backend or a saved JSON report.

    Exits with status 1 if anything got worse, and 3 if something went unchecked.
    """
    if old is None or new is None:
        old = new = unnamed_side(old, flags)
    files = take_files(flags, COMPARISON, [Path(old), Path(new)])
    request = _take_request(flags, has_models=bool(models))
    selection = Selection(flags["cases"], keyword)
    named = {"old": old, "new": new}
    saved = {side: saved_side(t, flags["cases"]) for side, t in named.items() if is_report(t)}
    live = {side: text for side, text in named.items() if side not in saved}
    if models and saved:
        raise click.UsageError("--model needs two backends, not a saved report")
    if not live and (keyword or flags["specs"] or given_flags().keys() & flags.keys() - {"cases"}):
        raise click.UsageError("two saved reports are compared whole; these flags need a backend")

    with scratch_folder() as folder:
        settings = live_settings(live, {**flags, "tensor_folder": folder}) if live else None
        reports, comparison = dict(saved), None
        with activity() as show:
            if not models or flags["specs"]:
                cases = _cases(settings, saved, check_ids=not models)
                if settings:
                    ran = run_sides(settings, cases, selection, workers, show)
                    reports |= dict(zip(live, ran, strict=True))
                if "old" in saved and "new" in live and _is_narrowed(flags, keyword):
                    ran_too = reports["new"].cases
                    reports["old"] = narrowed(saved["old"], lambda result: result.id in ran_too)
                show("repeating what differs")
                comparison = _compare(reports, settings, cases, live, _command(named, flags, cases))
            if settings and models and (comparison is None or comparison.complete):
                request = replace(request, is_wanted=selection.wants_id)
                comparison = _add_models(comparison, settings, models, request, show)
        if comparison is None or (comparison.complete and not _judged_anything(comparison)):
            hint = "; name the report's specs after NEW" if len(saved) == 1 else ""
            raise ConformanceError(f"no case was judged on both sides{hint}")
        with interrupts.held():
            print_comparison(comparison, Console(), verbose=verbose)
            _write(comparison, reports, files)
    for model in comparison.models:
        if model.error:
            click.echo(f"error: {printable(model.error.splitlines()[0])}", err=True)
    raise SystemExit(
        exit_status(
            wrong=comparison.worse,
            unchecked=bool(comparison.unchecked),
            set_up_failed=comparison.has_errors,
            interrupted=not comparison.complete,
        )
    )


def _is_narrowed(flags: dict[str, Any], keyword: str | None) -> bool:
    """Whether the call itself leaves cases out, so that they are not missed."""
    return bool(keyword or flags["specs"] or flags["level"])


def _take_request(flags: dict[str, Any], *, has_models: bool) -> ModelRequest:
    names = set(flags)
    samples, criteria, audit = take_model_options(flags)
    limits = flags.pop("max_slowdown"), flags.pop("max_memory_growth")
    shares = [None if percent is None else percent / 100 for percent in limits]
    costs, out = CostRequest(flags.pop("rounds"), *shares), flags.pop("out")
    remedies = flags.pop("remedies")
    if not has_models:
        refuse_without_model(names - set(flags))
    if not costs.rounds and limits != (None, None):
        raise click.UsageError("a limit on time or memory needs at least one round")
    if out and not audit:
        raise click.UsageError("--out saves the audit's findings, so it contradicts --no-audit")
    if out:
        check_folder(out)
    return ModelRequest(samples, criteria, costs, audit, out, remedies=remedies)


def _cases(settings: Settings | None, saved: dict[str, Report], *, check_ids: bool) -> list[Case]:
    """Beside a saved report, a backend runs only that report's cases."""
    if settings is None:
        return []
    cases = load_specs(settings.specs)
    if check_ids:
        check_case_ids(cases, settings.cases)
    return [case for case in cases if all(case.id in report.cases for report in saved.values())]


def _command(named: dict[str, str], flags: dict[str, Any], cases: Sequence[Case]) -> Command:
    """With the flags of this call that decide a case's result."""
    words = []
    for name, flag in given_flags().items():
        if name not in flags or name in ("cases", "level", "trace"):
            continue
        value = flags[name]
        if isinstance(value, bool):
            words.append(flag if value else f"--no-{flag[2:]}")
        else:
            words += [f"{flag}={each}" for each in (value if isinstance(value, tuple) else [value])]
    # An absolute path cannot be taken for a flag.
    files = {case.id: [str(case.path.absolute())] for case in cases if not case.bundled}
    return lambda case_id: command_line(
        "compare", *named.values(), *files.get(case_id, ()), *words, "--case", case_id, "-v"
    )


def _compare(
    reports: dict[str, Report],
    settings: Settings | None,
    cases: Sequence[Case],
    live: dict[str, str],
    command: Command,
) -> Comparison:
    reruns = {}
    if settings:
        choices = zip(live, settings.backends, strict=True)
        reruns = {side: rerun_of(settings, choice, cases) for side, choice in choices}
    old, new = SIDES
    return compare_reports(reports[old], reports[new], reruns.get(old), reruns.get(new), command)


def _judged_anything(comparison: Comparison) -> bool:
    """A model that one side or both cannot run has a verdict, although no result to compare."""
    has_verdict = any(model.error or model.changes for model in comparison.models)
    return has_verdict or any(pair.compared for pair in comparison.pairs)


def _add_models(
    comparison: Comparison | None,
    settings: Settings,
    models: Sequence[Path],
    request: ModelRequest,
    show: Callable[[str], None],
) -> Comparison:
    results, sessions, complete = list[ModelResult](), [], False
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        sessions = both_sessions(stack, settings)
        for named in dict.fromkeys(models):
            results += compare_models_in(sessions, named, request, show)
        complete = True
    if not sessions and comparison is None:
        raise KeyboardInterrupt
    if sessions:
        comparison = with_models(comparison, [each.describe() for each in sessions], results)
    assert comparison is not None
    return comparison.model_copy(update={"complete": complete})


def _write(comparison: Comparison, reports: dict[str, Report], files: OutputFiles) -> None:
    def page() -> str:
        from conformance.upgrade.html.comparison import comparison_page

        return comparison_page(comparison, reports.get("old"), reports.get("new"))

    files.write(
        json=lambda: comparison.model_dump_json(indent=1) + "\n",
        markdown=lambda: comparison_markdown(comparison),
        html=page,
    )
