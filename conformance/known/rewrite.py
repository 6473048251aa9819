"""Bringing a known-failures file in line with a run. Comments, and cases that did not run, stay."""

import io
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from conformance.engine.session import Session
from conformance.files import replace_file
from conformance.known.format import FORMAT_VERSION
from conformance.printable import printable
from conformance.report.explain import deciding_step
from conformance.results.model import Report, Result
from conformance.spec import Case

EMPTY_FILE = f"version: {FORMAT_VERSION}\nfailures: []\n"


def rewrite_known_failures(
    path: Path, report: Report, sessions: Sequence[Session], cases: Sequence[Case]
) -> tuple[int, int]:
    """Returns how many results were added to the file, and how many were taken off it."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 100
    yaml.indent(mapping=2, sequence=4, offset=2)
    document = yaml.load(path.read_bytes())
    failures, by_id = document["failures"], {case.id: case for case in cases}

    new_entries, added, removed = [], 0, 0
    for session in sessions:
        results = [r for r in report.results if r.backend == session.choice.label]
        for result in (result for result in results if result.surprise):
            entry = session.known.entry(result.id, result.route)
            assert entry is not None
            _unlist(failures[entry.position], result, session.routes(by_id[result.id]))
            removed += 1
        unlisted = [r for r in results if r.failed and not r.known and r.level != "advisory"]
        for reason, group in _by_cause(unlisted, report).items():
            listed = list(_listing(group, session, by_id))
            entry_keys = {"backend": session.choice.name, "outcomes": _flow([group[0].outcome])}
            new_entries.append({"reason": reason, **entry_keys, "cases": listed})
        added += len(unlisted)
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
        replace_file(path, text.getvalue())
    return added, removed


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
        step = deciding_step(result, report.cases[result.id])
        cause = f"{result.kind or result.outcome} at {step.verb if step else 'the end of the case'}"
        groups[printable(f"Not yet explained: {cause}.")].append(result)
    return groups


def _listing(group: list[Result], session: Session, by_id: dict[str, Case]) -> Iterator[str]:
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
