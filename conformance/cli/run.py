"""`run`: the suite on one or more backends."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from conformance.cli.options import (
    EXISTING,
    choice_options,
    driver_options,
    known_options,
    make_settings,
    selection_options,
    workers_option,
)
from conformance.cli.outputs import Outputs, output_options
from conformance.core import interrupts
from conformance.core.earned.exits import Exit, exit_status
from conformance.core.engine.schedule import Schedule, run_cases
from conformance.core.engine.selection import Selection
from conformance.core.engine.suite import check_case_ids
from conformance.core.files import check_writable, replace_file
from conformance.core.results.model import Report, Result
from conformance.core.settings import Settings
from conformance.core.spec import Case, load_specs
from conformance.core.spec.loader import without_collecting
from conformance.core.wording import counted

_BETWEEN_FULL_COLLECTIONS = 100


@click.command("run")
@click.argument("specs", nargs=-1, type=EXISTING, metavar="[SPEC_PATH]...")
@choice_options
@driver_options
@selection_options
@click.option("-k", "keyword", metavar="EXPR", help="Only cases that match, as in pytest.")
@workers_option
@click.option("-x", "--exitfirst", is_flag=True, help="Stop at the first failure.")
@click.option("--shuffle", type=int, metavar="SEED", help="Run in a random order.")
@known_options
@click.option("--update-known-failures", is_flag=True, help="Rewrite that file from this run.")
@output_options
def run(
    specs: tuple[Path, ...],
    keyword: str | None,
    workers: int,
    exitfirst: bool,
    update_known_failures: bool,
    **flags: Any,
) -> None:
    """Run specs on backends. With no path, the bundled specs and the fuzz corpus."""
    outputs = Outputs.take(flags)
    with outputs.tensor_folder() as tensor_folder:
        settings = make_settings(specs=specs, tensor_folder=tensor_folder, **flags)
        known_file = _file_to_rewrite(settings) if update_known_failures else None
        schedule = Schedule(settings, Selection(keyword=keyword), workers, exitfirst)
        with without_collecting():
            cases = load_specs(settings.specs, needed=settings.cases)
            # All this lasts to the end, and a search for garbage would copy it into every fork.
            gc.freeze()
        # Results and descriptions only pile up, so a full search would find next to nothing.
        gc.set_threshold(*gc.get_threshold()[:2], _BETWEEN_FULL_COLLECTIONS)
        check_case_ids(cases, settings.cases)
        with _progress(is_shown=sys.stderr.isatty() and not settings.trace) as advance:
            ran = run_cases(schedule, cases, advance)
        with interrupts.held():
            report = ran.suite.report(cases, ran.results, complete=ran.complete)
            outputs.write(report)

    stopped_at_failure = exitfirst and any(result.fails_run for result in report.results)
    if not (report.complete or stopped_at_failure):
        raise SystemExit(Exit.INTERRUPTED)
    if known_file:
        report = _rewrite(known_file, report, settings, cases)
    raise SystemExit(exit_status(wrong=not report.conforms))


@contextmanager
def _progress(*, is_shown: bool) -> Iterator[Callable[[Result, int], None]]:
    if not is_shown:
        yield lambda result, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns()[:2], MofNCompleteColumn()
    progress = Progress(*columns, console=Console(stderr=True), transient=True)
    task = progress.add_task("")

    def advance(result: Result, total: int) -> None:
        progress.update(task, advance=1, total=total, description=f"{result.area:14}")
        # Not before now, since its thread would keep the workers from being forked.
        progress.start()

    try:
        yield advance
    finally:
        progress.stop()


def _file_to_rewrite(settings: Settings) -> Path:
    from conformance.core.known.rewrite import EMPTY_FILE

    if not settings.known_failures or len(settings.known_failures) > 1:
        raise click.UsageError("--update-known-failures needs exactly one --known-failures FILE")
    (path,) = settings.known_failures
    check_writable(path)
    if not path.exists():
        replace_file(path, EMPTY_FILE)
    return path


def _rewrite(path: Path, report: Report, settings: Settings, cases: list[Case]) -> Report:
    """Returns the report without the results that the file now accounts for."""
    from conformance.bindings.listing import update_list
    from conformance.core.known.rewrite import left_over

    if not report.conforms:
        click.echo("Running the new failures again, to see which vary.", err=True)
    done = update_list(path, report, settings, cases)
    varying = f" ({done.varying} unstable)" if done.varying else ""
    advice = " Confirm each new failure, and write its reason." if done.added else ""
    symptoms = f", {counted(done.symptoms, 'symptom')} recorded" if done.symptoms else ""
    click.echo(f"{path}: {done.added} added{varying}, {done.removed} removed{symptoms}.{advice}")
    return left_over(report)
