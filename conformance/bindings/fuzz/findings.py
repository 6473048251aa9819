"""Failures as spec files that `run` replays, one file for each distinct symptom."""

import dataclasses
import itertools
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from conformance.bindings.fuzz.search import Trial
from conformance.core.files import replace_file
from conformance.core.settings import Settings, command_line
from conformance.core.spec import load_spec, spec_text
from conformance.core.spec.case import walk


def save_findings(trials: Iterable[Trial], folder: Path, settings: Settings) -> list[Trial]:
    """Returns the trials with their cases and rerun commands pointing at the saved files."""
    by_file = defaultdict(list)
    for trial in trials:
        by_file[stem_of(trial)].append(trial)
    return [
        saved for stem, group in by_file.items() for saved in _save(group, folder, stem, settings)
    ]


def stem_of(trial: Trial) -> str:
    result = trial.result
    verb = next((s.verb for s in walk(trial.case.steps) if s.number == result.step), "end")
    words = f"{verb} {result.kind or result.outcome}"
    return "-".join(words.split())


def save_spec(group: list[Trial], folder: Path, stem: str) -> Path:
    """An earlier finding, which the user may have edited, is never overwritten."""
    for name in itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2))):
        file, text = folder / f"{name}.yaml", _text(group, f"{name}.")
        if not os.path.lexists(file) or (file.is_file() and file.read_bytes() == text.encode()):
            break
    for trial in group:
        trial.example.write_files(folder, f"{name}.")
    replace_file(file, text)
    return file


def _text(group: list[Trial], prefix: str) -> str:
    cases = {}
    for trial in group:
        case_id = trial.case.id
        routes = sorted({other.result.route for other in group if other.case.id == case_id})
        cases[case_id] = trial.example.written(case_id, prefix) | {"routes": routes}

    backends = ", ".join(dict.fromkeys(trial.result.backend for trial in group))
    return spec_text(list(cases.values()), f"Found by fuzzing {backends}.")


def _save(group: list[Trial], folder: Path, stem: str, settings: Settings) -> list[Trial]:
    file = save_spec(group, folder, stem)
    loaded = {case.id: case for case in load_spec(file)}
    saved = []
    for trial in group:
        backend = next(each for each in settings.backends if each.label == trial.result.backend)
        selection = ["--case", trial.case.id, "--route", trial.result.route]
        rerun = command_line(
            "run", str(file.absolute()), *settings.rerun_arguments(backend), *selection
        )
        result = trial.result.model_copy(update={"rerun": rerun})
        saved.append(dataclasses.replace(trial, case=loaded[trial.case.id], result=result))
    return saved
