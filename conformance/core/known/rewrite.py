"""Bringing a known-failures file in line with a run. Cases that did not run stay as they are."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from conformance.core.earned.known_failures import Symptom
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


def rewrite_known_failures(
    path: Path, report: Report, sessions: Sequence[Tested], cases: Sequence[Case]
) -> Rewritten:
    file, done = EditedFile(path), Rewritten()
    by_id = {case.id: case for case in cases}
    for session in sessions:
        label, name = session.choice.label, session.choice.name
        results = [r for r in report.results if r.backend == label and _ran(r)]
        routes = {result.id: session.routes(by_id[result.id]) for result in results}
        unlisted = _update_listed(file, results, session.known, routes, done)
        for (reason, outcome), group in _by_cause(unlisted, report).items():
            listed = _keyed({(r.id, r.route): "" for r in group}, routes)
            position = file.add(reason, name, outcome, list(listed))
            seen = {(r.id, r.route): symptom_text(_symptom(r)) for r in group}
            file.record(position, _keyed(seen, routes))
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
    results: Iterable[Result],
    known: BackendFailures,
    routes: dict[str, list[Route]],
    done: Rewritten,
) -> list[Result]:
    """Returns the failures that need a new entry."""
    unlisted = []
    symptoms: dict[int, dict[tuple[str, str], str]] = defaultdict(dict)
    for result in results:
        if listed := known.entry(result.id, result.route):
            entry, seen = listed.entry, _symptom(result)
            recorded = entry.symptoms_of(result.id, result.route)
            is_lacking = result.known and not (recorded or result.surprise)
            has_varied = entry.unstable and result.surprise and not result.known
            if result.outcome in entry.outcomes and (is_lacking or has_varied):
                text = symptom_text(covering([*recorded, seen]))
                symptoms[listed.position][result.id, result.route] = text
                done.symptoms += 1
                continue
            if result.surprise:
                file.unlist(listed.position, result.id, result.route, routes[result.id])
                done.removed += 1
        if result.failed and not result.known and result.level != "advisory":
            unlisted.append(result)
    for position, texts in symptoms.items():
        file.record(position, _keyed(texts, routes))
    return unlisted


def _update_incidents(
    file: EditedFile, incidents: Iterable[Incident], session: Tested, done: Rewritten
) -> None:
    codes: dict[KnownFailure | None, set[str]] = defaultdict(set)
    for incident in incidents:
        if incident.code:
            codes[session.known.incident_entry(incident.code)].add(incident.code)
    for listed, seen in codes.items():
        if listed is None:
            file.record_incidents(file.add(_INCIDENTS, session.choice.name, None, []), seen)
            done.added += len(seen)
        elif listed.entry.incidents is True:
            file.record_incidents(listed.position, seen)
            done.symptoms += len(seen)


def _ran(result: Result) -> bool:
    return result.code not in ("not-run", "other-model")


def _symptom(result: Result) -> Symptom:
    return Symptom(result.outcome, result.seen_at or result.step, result.code)


def _by_cause(results: Iterable[Result], report: Report) -> dict[tuple[str, str], list[Result]]:
    groups = defaultdict(list)
    for result in results:
        steps = report.cases[result.id].steps
        where = steps[result.step - 1].verb if result.step else "the end of the case"
        cause = f"{result.kind or result.outcome} at {where}"
        if result.misuse:
            cause += f" ({result.misuse})"
        elif result.blame == "runtime":
            cause += ", in the runtime"
        groups[printable(f"Not yet explained: {cause}."), str(result.outcome)].append(result)
    return groups


def _keyed(texts: dict[tuple[str, str], str], routes: dict[str, list[Route]]) -> dict[str, str]:
    """By `ID` where all of a case's routes have one text, and otherwise by `ID@ROUTE`."""
    keyed = {}
    for (case_id, route), text in texts.items():
        everywhere = all(texts.get((case_id, other)) == text for other in routes[case_id])
        keyed[case_id if everywhere else f"{case_id}@{route}"] = text
    return keyed
