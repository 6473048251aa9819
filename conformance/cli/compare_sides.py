"""The two sides that `compare` is given: backends, each with flags of its own, or saved reports."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from conformance.backends.descriptions import Option
from conformance.backends.registry import known_backends
from conformance.cli.options import (
    EXISTING_FILE,
    EXISTING_FOLDER,
    PRECISION,
    THREADS,
    chosen_delegate,
    delegate_options,
    make_settings,
    refuse_idle_precision,
    stacked,
)
from conformance.cli.samples import is_model
from conformance.core.errors import ConformanceError
from conformance.core.project import Project
from conformance.core.report.storage import read_report
from conformance.core.results.model import Report, Result
from conformance.core.run_options import KERNELS, RunOptions
from conformance.core.settings import BackendChoice, Settings, command_line

SIDES = ("old", "new")
_PATHS: dict[Option, click.Path] = {
    "library": EXISTING_FILE,
    "binding_source": EXISTING_FOLDER,
    "python": EXISTING_FILE,
}
_CHOICES = {"kernels": click.Choice(list(KERNELS)), "precision": PRECISION, "threads": THREADS}

side_options = stacked(
    *(
        click.option(
            f"--{side}-{key}".replace("_", "-"), type=kind, help=f"For {side.upper()} alone."
        )
        for key, kind in (*_PATHS.items(), *_CHOICES.items())
        for side in SIDES
    ),
    *map(delegate_options, SIDES),
)


def is_report(text: str) -> bool:
    """A backend's name wins over a file that happens to have it."""
    if text.partition("==")[0] in known_backends():
        return False
    path = Path(text)
    if is_model(path):
        meant = command_line("compare", "litert==2.1.4", "litert", "--model", text)
        raise click.UsageError(
            f"{text} is a model, but OLD and NEW are backends or saved reports.\n"
            f"To run one model on two backends: {meant}\n"
            "To hold a model to another's outputs, use audit --expect, or record the first."
        )
    return path.suffix == ".json" or path.name != text or path.is_file()


def unnamed_side(named: str | None, flags: dict[str, Any]) -> str:
    """The backend of both sides, where only the GPU, fp16 or a delegate sets them apart."""
    sides = (RunOptions(**{key: flags[f"{side}_{key}"] for key in _CHOICES}) for side in SIDES)
    if not any(options.needs_compiled_model for options in sides):
        if any(flags[f"{side}_delegate"] for side in SIDES):
            return named or "ctypes"
        raise click.UsageError(f"Missing argument '{'NEW' if named else 'OLD'}'.")
    return named or Project().accelerated_backends[0]


def saved_side(text: str, case_ids: tuple[str, ...]) -> Report:
    """With `case_ids`, only those cases."""
    report = read_report(Path(text))
    if not report.complete:
        raise ConformanceError(f"{text} is from a run that stopped early, so it may hide a change")
    return narrowed(report, lambda result: result.id in case_ids) if case_ids else report


def narrowed(report: Report, is_wanted: Callable[[Result], bool]) -> Report:
    results = list(filter(is_wanted, report.results))
    keys = {None, *(result.key for result in results)}
    return report.model_copy(
        update={
            "cases": {result.id: report.cases[result.id] for result in results},
            "results": results,
            "incidents": [each for each in report.incidents if each.case in keys],
        }
    )


def live_settings(named: dict[str, str], flags: dict[str, Any]) -> Settings:
    """With a backend for each side of `named`, which holds those that are no saved report."""
    flags, project = dict(flags), Project()
    own = {side: {key: flags.pop(f"{side}_{key}") for key in _PATHS} for side in SIDES}
    options = {
        side: RunOptions(**{key: flags.pop(f"{side}_{key}") for key in _CHOICES}) for side in SIDES
    }
    for side in SIDES:
        library, pairs = flags.pop(f"{side}_delegate"), flags.pop(f"{side}_delegate_option")
        if library is not None or pairs:
            library = flags["delegate"] if library is None else library
            delegate = chosen_delegate(library, [*flags["delegate_option"], *pairs])
            options[side] = replace(options[side], delegate=delegate)
    shared = {key: flags.pop(key) for key in _PATHS}
    flags["level"] = flags["level"] or "advisory"
    for side in SIDES:
        if side not in named and (options[side].given or any(own[side].values())):
            raise click.UsageError(
                f"{side.upper()} is a saved report, so it takes no --{side}- flag"
            )
    project.refuse_unused(shared, list(dict.fromkeys(named.values())))

    choices: list[BackendChoice] = []
    for side, text in named.items():
        project.refuse_unused(own[side], [text], prefix=f"{side}-")
        paths: dict[str, Any] = project.taken_by(
            text, {key: own[side][key] or shared[key] for key in _PATHS}
        )
        settings = make_settings(backends=[text], **(flags | paths))
        label = f"{text} ({side})" if named.get("old") == named.get("new") else text
        choice = settings.backends[0].model_copy(update={"label": label, "options": options[side]})
        refuse_idle_precision(options[side].over(replace(settings.options, precision=None)))
        choices.append(choice)
    return settings.model_copy(update={"backends": tuple(choices)})
