"""`compare`: what changes between two backends or saved reports."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from conformance.backends.registry import known_backends
from conformance.cli.options import (
    EXISTING,
    EXISTING_FILE,
    EXISTING_FOLDER,
    FILE,
    driver_options,
    known_options,
    make_settings,
    stacked,
)
from conformance.cli.outputs import write_markdown
from conformance.cli.record import recording_options, take_request, warn
from conformance.cli.runner import run_suite
from conformance.errors import ConformanceError
from conformance.files import check_writable, replace_file
from conformance.pytest_suite.suite_plugin import SuitePlugin
from conformance.report.storage import read_report
from conformance.results.model import Report
from conformance.settings import BackendChoice, Settings
from conformance.upgrade.changes import Comparison
from conformance.upgrade.comparison import compare_reports
from conformance.upgrade.markdown import comparison_markdown
from conformance.upgrade.recording import record_model
from conformance.upgrade.sides import Reruns, only_backend
from conformance.upgrade.terminal import print_comparison
from conformance.vocabulary import LEVELS

_SIDES = ("old", "new")
_PER_SIDE = {"library": EXISTING_FILE, "binding_source": EXISTING_FOLDER, "python": EXISTING_FILE}

_side_options = stacked(
    *(
        click.option(
            f"--{side}-{key}".replace("_", "-"), type=kind, help=f"For {side.upper()} alone."
        )
        for key, kind in _PER_SIDE.items()
        for side in _SIDES
    )
)


@click.command("compare")
@click.argument("old")
@click.argument("new")
@click.argument("specs", nargs=-1, type=EXISTING, metavar="[SPEC_PATH]...")
@click.option("--json", "json_file", type=FILE, help="Write the comparison as JSON.")
@click.option("--markdown", "markdown_file", type=FILE, help="Write it for a pull request.")
@click.option("--html", "html_file", type=FILE, help="Write a page that works offline.")
@click.option("-v", "--verbose", is_flag=True, help="List every change in full.")
@click.option("--model", type=EXISTING_FILE, help="Record this model on OLD, and compare that.")
@recording_options
@click.option("--level", type=click.Choice(LEVELS), help="Up to this level. Default: advisory.")
@click.option("--case", "cases", multiple=True, metavar="ID", help="Only this case.")
@click.option("-k", "keyword", metavar="EXPR", help="Only cases that match, as in pytest.")
@click.option(
    "-n", "workers", type=click.IntRange(0), default=0, metavar="N", help="Run N at a time."
)
@driver_options
@_side_options
@known_options
def compare(
    old: str,
    new: str,
    json_file: Path | None,
    markdown_file: Path | None,
    html_file: Path | None,
    verbose: bool,
    model: Path | None,
    keyword: str | None,
    workers: int,
    **flags: Any,
) -> None:
    """List what changes from OLD to NEW. Each is a backend or a saved JSON report.

    Exits with status 1 if anything got worse.
    """
    request = take_request(model, flags)
    named = {"old": old, "new": new}
    saved = {side: _saved(text) for side, text in named.items() if _is_report(text)}
    _check_outputs([json_file, markdown_file, html_file], [model, *map(Path, named.values())])
    if request and saved:
        raise click.UsageError("--model needs two backends, not a saved report")
    if len(saved) == len(_SIDES) and (keyword or any(flags.values())):
        raise click.UsageError("two saved reports are compared whole; these flags need a backend")

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        reports, reruns = dict(saved), {}
        if live := {side: text for side, text in named.items() if side not in saved}:
            settings = _settings(live, {**flags, "tensor_folder": folder})
            if request:
                spec = folder / f"{request.model.stem}.yaml"
                warn(record_model(request, settings, spec))
                settings = settings.model_copy(update={"specs": (spec, *flags["specs"])})
            plugin = SuitePlugin(settings)
            for report in saved.values():
                plugin.cases[:] = [case for case in plugin.cases if case.id in report.cases]
            both = run_suite(plugin, keyword=keyword, workers=workers)
            if not both.complete:
                raise KeyboardInterrupt
            again = stack.enter_context(Reruns(settings, plugin.suite.known, plugin.cases))
            for side, choice in zip(live, settings.backends, strict=True):
                reports[side] = only_backend(both, choice.label, rerunnable=not request)
                reruns[side] = again.run
        comparison = compare_reports(
            reports["old"], reports["new"], reruns.get("old"), reruns.get("new")
        )
        if not any(pair.compared for pair in comparison.pairs):
            hint = "; name the report's specs after NEW" if len(saved) == 1 else ""
            raise ConformanceError(f"no case was judged on both sides{hint}")
        print_comparison(comparison, Console(), verbose=verbose)
        _write(comparison, reports, json_file, markdown_file, html_file)
    raise SystemExit(1 if comparison.worse else 0)


def _is_report(text: str) -> bool:
    """A backend's name wins over a file that happens to have it."""
    if text.partition("==")[0] in known_backends():
        return False
    path = Path(text)
    return path.suffix == ".json" or path.name != text or path.is_file()


def _saved(text: str) -> Report:
    report = read_report(Path(text))
    if not report.complete:
        raise ConformanceError(f"{text} is from a run that stopped early, so it may hide a change")
    return report


def _check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise ConformanceError(f"cannot write {path}: this command has another use for it")
        check_writable(path)
        taken.add(path.resolve())


def _settings(named: dict[str, str], flags: dict[str, Any]) -> Settings:
    """One run for both sides, so that the specs are loaded once."""
    own = {side: {key: flags.pop(f"{side}_{key}") for key in _PER_SIDE} for side in _SIDES}
    flags["level"] = flags["level"] or "advisory"
    choices: list[BackendChoice] = []
    for side, text in named.items():
        paths = {key: path for key, path in own[side].items() if path}
        settings = make_settings(backends=[text], **(flags | paths))
        label = f"{text} ({side})" if named.get("old") == named.get("new") else text
        choices.append(settings.backends[0].model_copy(update={"label": label}))
    return settings.model_copy(update={"backends": tuple(choices)})


def _write(
    comparison: Comparison,
    reports: dict[str, Report],
    json_file: Path | None,
    markdown_file: Path | None,
    html_file: Path | None,
) -> None:
    try:
        if path := json_file:
            replace_file(path, comparison.model_dump_json(indent=1) + "\n")
        if path := markdown_file:
            write_markdown(path, comparison_markdown(comparison))
        if path := html_file:
            from conformance.upgrade.html import comparison_page

            replace_file(path, comparison_page(comparison, reports["old"], reports["new"]))
    except OSError as error:
        raise ConformanceError(f"cannot write {path}: {error.strerror}") from error
