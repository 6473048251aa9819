"""Editing a known-failures file so that its layout and comments stay."""

import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from conformance.core.files import replace_file
from conformance.core.known.comments import Comments, Place

# A line that the library folded could take no comment.
_NO_FOLDING = 10**6


class EditedFile:
    """Entries go by their position in the file as it was read."""

    def __init__(self, path: Path) -> None:
        self._path, content = path, path.read_bytes()
        self._encoding = yaml.reader.Reader(content).encoding or "utf-8"
        text = content.decode(self._encoding)
        self._mark = "\ufeff" if text.startswith("\ufeff") else ""
        self._ending = "\r\n" if "\r" in text else "\n"
        self._comments = Comments(io.StringIO(text.removeprefix(self._mark), newline=None).read())
        self._yaml = YAML()
        self._yaml.preserve_quotes, self._yaml.width = True, _NO_FOLDING
        self._yaml.indent(mapping=2, sequence=4, offset=2)
        self._document = self._yaml.load(self._comments.bare_text)
        self._entries = self._document["failures"]
        self._split: dict[Place, str] = {}

    def add(
        self,
        reason: str,
        backend: str,
        outcomes: Sequence[str],
        cases: Sequence[str],
        *,
        unstable: bool = False,
    ) -> int:
        """Returns the new entry's position."""
        keys = {
            "outcomes": _on_one_line(list(outcomes)),
            "unstable": unstable,
            "cases": list(cases),
        }
        given = {key: value for key, value in keys.items() if value}
        self._entries.append(CommentedMap({"reason": reason, "backend": backend, **given}))
        return len(self._entries) - 1

    def record_incidents(self, position: int, codes: Iterable[str]) -> None:
        self._entries[position]["incidents"] = _on_one_line(sorted(codes))

    def unlist(self, position: int, case_id: str, route: str, routes: Sequence[str]) -> None:
        """Take off one of the case's routes."""
        entry, key = self._entries[position], f"{case_id}@{route}"
        listed = entry["cases"] = _as_list(entry["cases"])
        if key in listed:
            listed.remove(key)
        elif case_id in listed:
            at = listed.index(case_id)
            del listed[at]
            for other in reversed([other for other in routes if other != route]):
                listed.insert(at, f"{case_id}@{other}")
                self._split["failures", position, "cases", case_id] = listed[at]

    def record(self, position: int, symptoms: Mapping[str, str]) -> None:
        """What is given for a case as a whole replaces what its routes had."""
        recorded = self._entries[position].setdefault("symptoms", CommentedMap())
        for key in [key for key in recorded if "@" in key and key.partition("@")[0] in symptoms]:
            del recorded[key]
        recorded.update(symptoms)

    def name_spec(self, name: str) -> None:
        if "specs" not in self._document:
            self._document.insert(1, "specs", [])
        listed = self._document["specs"] = _as_list(self._document["specs"])
        if name not in listed:
            listed.append(name)

    def save(self) -> None:
        entries = self._entries
        kept = [
            n for n, entry in enumerate(entries) if entry.get("cases") or entry.get("incidents")
        ]
        for position in reversed(range(len(entries))):
            if position in kept:
                _tidy(entries[position])
            else:
                del entries[position]
        if entries:
            entries.fa.set_block_style()

        def moved(place: Place) -> Place | None:
            if len(place) < 2 or place[0] != "failures":
                return place
            if place[1] not in kept:
                # What stands above an entry may be a heading for the next ones too.
                return None if place[2:] else ()
            last = (self._split[place],) if place in self._split else place[-1:]
            return ("failures", kept.index(int(place[1])), *(*place[:-1], *last)[2:])

        text = io.StringIO()
        self._yaml.dump(self._document, text)
        whole = self._mark + self._comments.put_back(text.getvalue(), moved)
        replace_file(self._path, whole.replace("\n", self._ending).encode(self._encoding))


def _tidy(entry: Any) -> None:
    cases = _as_list(entry.get("cases", []))
    ids = {case.partition("@")[0] for case in cases}
    symptoms = entry.get("symptoms", {})
    for key in list(symptoms):
        case_id = key.partition("@")[0]
        if not (key in cases or case_id in cases or key in ids):
            del symptoms[key]
    if not symptoms:
        entry.pop("symptoms", None)
    # On one line, the comments beside its cases would run together.
    if (
        isinstance(cases, CommentedSeq)
        and len({at[0] for at in (cases.lc.data or {}).values()}) > 1
    ):
        cases.fa.set_block_style()


def _on_one_line(items: list[Any]) -> CommentedSeq:
    listed = CommentedSeq(items)
    listed.fa.set_flow_style()
    return listed


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value
