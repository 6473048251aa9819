"""Bringing a known-failures file in line with a run. Comments, and cases that did not run, stay."""

import io
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from conformance.files import replace_file
from conformance.known.format import FORMAT_VERSION
from conformance.known.matching import BackendFailures
from conformance.printable import printable
from conformance.results.model import Report, Result
from conformance.settings import BackendChoice
from conformance.spec import Case
from conformance.vocabulary import Route

EMPTY_FILE = f"version: {FORMAT_VERSION}\nfailures: []\n"

_INCIDENTS = "Not yet explained: a case damages the process that it runs in."


class Tested(Protocol):
    """A backend that took part in the run."""

    choice: BackendChoice
    known: BackendFailures

    def routes(self, case: Case) -> list[Route]: ...


def rewrite_known_failures(
    path: Path, report: Report, sessions: Sequence[Tested], cases: Sequence[Case]
) -> tuple[int, int]:
    """Returns how many results and incidents were added to the file, and how many taken off."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 100
    yaml.indent(mapping=2, sequence=4, offset=2)
    content = path.read_bytes()
    document = yaml.load(content)
    failures, by_id = document["failures"], {case.id: case for case in cases}

    new_entries: list[dict[str, object]] = []
    added = removed = 0
    for session in sessions:
        label, name = session.choice.label, session.choice.name
        results = [r for r in report.results if r.backend == label and _ran(r)]
        for result in results:
            if result.surprise and (entry := session.known.entry(result.id, result.route)):
                _unlist(failures[entry.position], result, session.routes(by_id[result.id]))
                removed += 1
        unlisted = [r for r in results if r.failed and not r.known and r.level != "advisory"]
        for reason, group in _by_cause(unlisted, report).items():
            listed = list(_listing(group, session, by_id))
            entry_keys = {"backend": name, "outcomes": _flow([group[0].outcome])}
            new_entries.append({"reason": reason, **entry_keys, "cases": listed})
        incidents = [each for each in report.incidents if each.backend == label and not each.known]
        if incidents:
            new_entries.append({"reason": _INCIDENTS, "backend": name, "incidents": True})
        added += len(unlisted) + len(incidents)
        _note_specs(document, path, (by_id[result.id] for result in unlisted))

    for position in reversed(range(len(failures))):
        if not (failures[position].get("cases") or failures[position].get("incidents")):
            del failures[position]
    failures.extend(new_entries)
    if failures:
        failures.fa.set_block_style()
    if added or removed:
        text = io.StringIO()
        yaml.dump(document, text)
        # Comments keep the line endings that they were read with.
        ending = "\r\n" if b"\r" in content else "\n"
        replace_file(path, text.getvalue().replace("\r\n", "\n").replace("\n", ending))
    return added, removed


def left_over(report: Report) -> Report:
    """What still fails the run once the file has been rewritten."""
    never_ran = [result for result in report.results if not _ran(result)]
    return report.model_copy(update={"results": never_ran, "incidents": []})


def _ran(result: Result) -> bool:
    return result.code not in ("not-run", "other-model")


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _flow(items: list[str]) -> CommentedSeq:
    sequence = CommentedSeq(items)
    sequence.fa.set_flow_style()
    return sequence


def _unlist(entry: Any, result: Result, routes: Sequence[str]) -> None:
    listed = entry["cases"] = _as_list(entry["cases"])
    key = f"{result.id}@{result.route}"
    if key in listed:
        listed.remove(key)
    elif result.id in listed:
        position = listed.index(result.id)
        del listed[position]
        for route in reversed([route for route in routes if route != result.route]):
            listed.insert(position, f"{result.id}@{route}")


def _by_cause(results: Iterable[Result], report: Report) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        steps = report.cases[result.id].steps
        where = steps[result.step - 1].verb if result.step else "the end of the case"
        cause = f"{result.kind or result.outcome} at {where}"
        if result.misuse:
            cause += f" ({result.misuse})"
        elif result.blame == "runtime":
            cause += ", in the runtime"
        groups[printable(f"Not yet explained: {cause}.")].append(result)
    return groups


def _listing(group: list[Result], session: Tested, by_id: dict[str, Case]) -> Iterator[str]:
    routes = defaultdict(list)
    for result in group:
        routes[result.id].append(result.route)
    for case_id, failed in routes.items():
        everywhere = len(failed) == len(session.routes(by_id[case_id]))
        yield from [case_id] if everywhere else [f"{case_id}@{route}" for route in failed]


def _note_specs(document: Any, path: Path, cases: Iterable[Case]) -> None:
    """Name the user's own spec files, so that a run without them does not call their ids stale."""
    files = {case.path for case in cases if not case.bundled}
    for file in sorted(files):
        name = Path(os.path.relpath(file, path.parent)).as_posix()
        if "specs" not in document:
            document.insert(1, "specs", [])
        listed = document["specs"] = _as_list(document["specs"])
        if name not in listed:
            listed.append(name)
