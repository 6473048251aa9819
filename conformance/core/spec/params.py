"""Parameter tables: one case as written becomes one case for each row."""

import re
from collections.abc import Iterator
from typing import Any

from conformance.core import limits
from conformance.core.errors import FileError
from conformance.core.spec.checking import Checker, unknown, wrong_type
from conformance.core.spec.text import flow_text
from conformance.core.spec.yaml_tree import Map, Seq, line_of, new_node

_WHOLE = re.compile(r"\$(\w+)")
_INSIDE = re.compile(r"\$\$|\$\{(\w+)\}")


class Expander:
    """Expands the tables of one file, within one budget."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker
        self.values = 0
        self.row: dict[str, Any] = {}
        self.used: set[str] = set()
        self.constant: set[int] = set()
        """The `id` of each part of the present case that holds no parameter."""

    def expand(self, case: Map) -> Iterator[tuple[Map, int]]:
        """Each case and its line."""
        if "params" not in case:
            yield case, case.line
            return
        table, table_line = case["params"], case.lines["params"]
        if not isinstance(table, Map) or not table:
            self.checker.note(table_line, f"params: {wrong_type(table, 'a mapping of named rows')}")
            return
        template = new_node(Map, case.line)
        template.update({key: value for key, value in case.items() if key != "params"})
        template.lines = case.lines
        self.spend(_size(template) * len(table), table_line)
        self.constant = set()
        for part in template.values():
            self.note_constant(part)

        for name, row in table.items():
            line = table.lines[name]
            if not isinstance(row, Map):
                self.checker.note(line, f"row {name!r}: {wrong_type(row, 'a mapping')}")
                continue
            self.row, self.used, before = row, set(), len(self.checker.mistakes)
            expanded = self.substitute(template, case.line)
            for column in row.keys() - self.used:
                self.checker.note(line_of(row, column, line), f"the case never uses ${column}")
            if isinstance(expanded.get("id"), str):
                expanded["id"] += f"/{name}"
            if len(self.checker.mistakes) == before:
                yield expanded, line

    def spend(self, values: int, line: int) -> None:
        self.values += values
        if self.values > limits.YAML_NODES:
            self.checker.note(line, f"params expand past the limit of {limits.YAML_NODES:,} values")
            raise FileError(self.checker.mistakes)

    def note_constant(self, node: Any) -> bool:
        if not isinstance(node, Map | Seq):
            return not (isinstance(node, str) and "$" in node)
        parts = [
            self.note_constant(part) for part in (node.values() if isinstance(node, Map) else node)
        ]
        if all(parts):
            self.constant.add(id(node))
        return all(parts)

    def substitute(self, node: Any, line: int) -> Any:
        if isinstance(node, str) and "$" in node:
            if whole := _WHOLE.fullmatch(node):
                return self.column(whole[1], line)
            return _INSIDE.sub(lambda found: self.text(found[1], line), node)
        if not isinstance(node, Map | Seq) or id(node) in self.constant:
            return node
        copy = new_node(type(node), node.line)
        copy.lines = node.lines
        if isinstance(node, Map):
            copy.update({k: self.substitute(item, node.lines[k]) for k, item in node.items()})
        else:
            copy.extend(self.substitute(item, node.lines[i]) for i, item in enumerate(node))
        return copy

    def column(self, name: str, line: int) -> Any:
        if name not in self.row:
            self.checker.note(line, unknown("parameter", name, self.row))
            return None
        self.used.add(name)
        self.spend(_size(self.row[name]), line)
        return self.row[name]

    def text(self, name: str | None, line: int) -> str:
        value = self.column(name, line) if name else "$"
        text = value if isinstance(value, str) else flow_text(value)
        self.spend(len(text) // 8, line)
        return text


def _size(node: Any) -> int:
    if isinstance(node, dict):
        return 1 + sum(map(_size, node.values()))
    return 1 + sum(map(_size, node)) if isinstance(node, list) else 1
