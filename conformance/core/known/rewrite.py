"""Bringing a known-failures file in line with a run. Cases that did not run stay as they are."""

import operator
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from conformance.core.earned.known_failures import Symptom
from conformance.core.earned.variation import varied
from conformance.core.known.editing import EditedFile
from conformance.core.known.entries import KnownFailure
from conformance.core.known.format import FORMAT_VERSION
from conformance.core.known.matching import BackendFailures
from conformance.core.known.symptoms import covering, symptom_text
from conformance.core.printable import printable
from conformance.core.results.model import Incident, Report, Result
from conformance.core.settings import BackendChoice
from conformance.core.spec import Case
from conformance.core.vocabulary import Route

EMPTY_FILE = f"version: {FORMAT_VERSION}\nfailures: []\n"

_INCIDENTS = "Not yet explained: a case damages the process that it runs in."

Key = tuple[str, str, str]
Reruns = dict[Key, list[Result]]
Causes = Callable[[Sequence[Result]], Iterable[tuple[str, list[Result]]]]
"""Groups one backend's failures, and gives each group a title."""


class Tested(Protocol):
    """A backend that took part in the run."""

    choice: BackendChoice
    known: BackendFailures

    def routes(self, case: Case) -> list[Route]: ...


@dataclass
class Rewritten:
    """Counts of results and incidents."""

    added: int = 0
    removed: int = 0
    symptoms: int = 0
    """Of those that were listed already."""
    varying: int = 0
    """Of those that were added."""


def key_of(result: Result) -> Key:
    return result.backend, result.id, result.route


def varies(runs: Iterable[Result]) -> bool:
    return varied([_symptom(run) for run in runs if _ran(run)], operator.ne)


def rewrite_known_failures(
    path: Path,
    report: Report,
    sessions: Sequence[Tested],
    cases: Sequence[Case],
    reruns: Reruns,
    causes: Causes,
) -> Rewritten:
    file, done = EditedFile(path), Rewritten()
    by_id = {case.id: case for case in cases}
    for session in sessions:
        label, name = session.choice.label, session.choice.name
        results = [r for r in report.results if r.backend == label and _ran(r)]
        routes = {result.id: session.routes(by_id[result.id]) for result in results}
        runs = [[r, *filter(_ran, reruns.get(key_of(r), ()))] for r in results]
        needing = _update_listed(file, runs, session.known, routes, done)
        by_key = {key_of(each[0]): each for each in needing}
        unlisted = [next(run for run in each if run.failed) for each in needing]
        for title, group in causes(unlisted):
            _add(file, title, name, [by_key[key_of(result)] for result in group], routes)
        done.varying += sum(map(varies, needing))
        done.added += len(unlisted)
        _update_incidents(file, [i for i in report.incidents if i.backend == label], session, done)
        # Without them, a run of other specs would call these ids stale.
        for spec in sorted({by_id[r.id].path for r in unlisted if not by_id[r.id].bundled}):
            file.name_spec(Path(os.path.relpath(spec, path.parent)).as_posix())
    if done != Rewritten():
        file.save()
    return done


def left_over(report: Report) -> Report:
    """What still fails the run once the file has been rewritten."""
    never_ran = [result for result in report.results if not _ran(result)]
    without_code = [incident for incident in report.incidents if not incident.code]
    return report.model_copy(update={"results": never_ran, "incidents": without_code})


def _update_listed(
    file: EditedFile,
    all_runs: Iterable[list[Result]],
    known: BackendFailures,
    routes: dict[str, list[Route]],
    done: Rewritten,
) -> list[list[Result]]:
    """Takes the runs of each case, and returns those of the cases that need a new entry."""
    unlisted = []
    symptoms: dict[int, dict[tuple[str, str], str]] = defaultdict(dict)
    for runs in all_runs:
        result, failures = runs[0], [run for run in runs if run.failed]
        is_new = any(not run.known for run in failures)
        if listed := known.entry(result.id, result.route):
            entry = listed.entry
            recorded = entry.symptoms_of(result.id, result.route)
            is_lacking = result.known and not (recorded or result.surprise)
            has_varied = entry.unstable and result.surprise and not result.known
            fits = failures and all(run.outcome in entry.outcomes for run in failures)
            if fits and (is_lacking or has_varied):
                text = symptom_text(covering([*recorded, *map(_symptom, failures)]))
                symptoms[listed.position][result.id, result.route] = text
                done.symptoms += 1
                continue
            if result.surprise:
                file.unlist(listed.position, result.id, result.route, routes[result.id])
                done.removed += 1
                is_new = any(not run.fault for run in failures)
        if is_new and result.level != "advisory":
            unlisted.append(runs)
    for position, texts in symptoms.items():
        file.record(position, _keyed(texts, routes))
    return unlisted


def _add(
    file: EditedFile,
    title: str,
    backend: str,
    all_runs: Sequence[list[Result]],
    routes: dict[str, list[Route]],
) -> None:
    """Cases that vary get an entry of their own, so that the others must still fail."""
    for unstable in False, True:
        group = [[r for r in runs if r.failed] for runs in all_runs if varies(runs) == unstable]
        if not group:
            continue
        seen = {
            (runs[0].id, runs[0].route): symptom_text(covering(map(_symptom, runs)))
            for runs in group
        }
        outcomes = sorted({run.outcome for runs in group for run in runs})
        listed = list(_keyed(dict.fromkeys(seen, ""), routes))
        reason = printable(f"Not yet explained: {title}")
        position = file.add(reason, backend, outcomes, listed, unstable=unstable)
        file.record(position, _keyed(seen, routes))


def _update_incidents(
    file: EditedFile, incidents: Iterable[Incident], session: Tested, done: Rewritten
) -> None:
    codes: dict[KnownFailure | None, set[str]] = defaultdict(set)
    for incident in incidents:
        if incident.code:
            codes[session.known.incident_entry(incident.code)].add(incident.code)
    for listed, seen in codes.items():
        if listed is None:
            file.record_incidents(file.add(_INCIDENTS, session.choice.name, [], []), seen)
            done.added += len(seen)
        elif listed.entry.incidents is True:
            file.record_incidents(listed.position, seen)
            done.symptoms += len(seen)


def _ran(result: Result) -> bool:
    return result.code not in ("not-run", "other-model")


def _symptom(result: Result) -> Symptom:
    return Symptom(result.outcome, result.seen_at or result.step, result.code)


def _keyed(texts: dict[tuple[str, str], str], routes: dict[str, list[Route]]) -> dict[str, str]:
    """By `ID` where all of a case's routes have one text, and otherwise by `ID@ROUTE`."""
    keyed = {}
    for (case_id, route), text in texts.items():
        everywhere = all(texts.get((case_id, other)) == text for other in routes[case_id])
        keyed[case_id if everywhere else f"{case_id}@{route}"] = text
    return keyed
