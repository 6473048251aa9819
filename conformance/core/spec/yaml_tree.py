"""Strict YAML 1.2 to plain values that know their lines.

The tree is built from the parser's events. PyYAML's own loaders follow YAML 1.1, keep the last of
two equal keys, and recurse without limit.
"""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from conformance.core import limits
from conformance.core.errors import FileError, Mistake
from conformance.core.spec.other_files import other_kind

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), math.nan),
    **{
        sign + word: float(sign + "inf")
        for sign in ("", "+", "-")
        for word in (".inf", ".Inf", ".INF")
    },
}
_DECIMAL = re.compile(r"[-+]?[0-9]{1,400}")
_OTHER_BASE = re.compile(r"0o[0-7]{1,400}|0x[0-9a-fA-F]{1,400}")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_FRACTION = re.compile(r"[0-9]+([eE][-+]?[0-9]+)?")
_NO_KEY = object()


class Map(dict[str, Any]):
    line: int
    lines: dict[Any, int]


class Seq(list[Any]):
    line: int
    lines: dict[Any, int]


def new_node(kind: type[Map] | type[Seq], line: int) -> Any:
    node = kind()
    node.line, node.lines = line, {}
    return node


def line_of(node: Any, key: Any, default: int) -> int:
    """The line of `node[key]`. Values that were not read from a file have none."""
    return node.lines.get(key, default) if isinstance(node, Map | Seq) else default


@lru_cache(maxsize=2048)
def plain_scalar(text: str) -> Any:
    """What unquoted text means in YAML 1.2."""
    if text in _WORDS:
        return _WORDS[text]
    if _DECIMAL.fullmatch(text):
        return int(text)
    if _OTHER_BASE.fullmatch(text):
        return int(text, 0)
    if _FLOAT.fullmatch(text) and math.isfinite(float(text)):
        return float(text)
    return text


def read_yaml(path: Path, mistakes: list[Mistake]) -> Any:
    """The file's one document. Mistakes that let the reading go on are appended; others raise."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.YAML_BYTES + 1)
    except OSError as error:
        raise FileError([Mistake(path, 1, f"cannot be read: {error.strerror}")]) from None
    return parse_yaml(data, path, mistakes)


def parse_yaml(data: bytes, path: Path, mistakes: list[Mistake]) -> Any:
    builder = _TreeBuilder(path, mistakes)
    if mistaken := other_kind(data):
        raise builder.fatal(1, mistaken)
    if len(data) > limits.YAML_BYTES:
        raise builder.fatal(1, f"is larger than the limit of {limits.YAML_BYTES // limits.MIB} MiB")
    try:
        for event in yaml.parse(data, Loader=yaml.CSafeLoader):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        raise builder.fatal(*_syntax_error(error, data)) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise builder.fatal(line, f"is not UTF-8 or UTF-16 text: {error.reason}") from None
    if builder.document is None:
        raise builder.fatal(1, "the file is empty")
    return builder.document


def _syntax_error(error: yaml.MarkedYAMLError, data: bytes) -> tuple[int, str]:
    line = error.problem_mark.line if error.problem_mark else 0
    text = b"".join(data.replace(b"\0", b"").splitlines()[line : line + 1])
    if re.match(rb"[ -]*\t", text):
        return line + 1, "a tab is used to indent; YAML needs spaces"
    if spaced := re.search(rb"(?m)(^ *|[:,-])\xc2\xa0", data):
        return data.count(b"\n", 0, spaced.start()) + 1, "a non-breaking space stands for a space"
    begun = (
        f" ({error.context} from line {error.context_mark.line + 1})" if error.context_mark else ""
    )
    return line + 1, f"invalid YAML: {error.problem}{begun}"


@dataclass
class _Open:
    """A collection that is being read."""

    node: Any
    anchor: str | None
    nodes_before: int
    depth: int = 0
    key: Any = _NO_KEY
    key_line: int = 0
    merged: Any = None
    tight_comma: tuple[int, str] | None = None
    spaced_comma: bool = False


class _TreeBuilder:
    def __init__(self, path: Path, mistakes: list[Mistake]) -> None:
        self.path, self.mistakes = path, mistakes
        self.document: Any = None
        self.stack: list[_Open] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.nodes = 0
        self.previous: Any = None

    def note(self, line: int, cause: str) -> None:
        self.mistakes.append(Mistake(self.path, line, cause))

    def fatal(self, line: int, cause: str) -> FileError:
        return FileError([*self.mistakes, Mistake(self.path, line, cause)])

    def take(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if getattr(event, "tag", None):
            self.note(line, f"tags such as {event.tag} are not allowed")
        if isinstance(event, yaml.ScalarEvent):
            self.scalar(event, line)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fatal(line, f"*{event.anchor} has no complete anchor before it")
            value, nodes, depth = self.anchors[event.anchor]
            self.count(nodes, depth, line)
            self.place(value, depth, line)
        elif isinstance(event, yaml.CollectionStartEvent):
            node = new_node(Map if isinstance(event, yaml.MappingStartEvent) else Seq, line)
            self.stack.append(_Open(node, event.anchor, self.nodes))
            self.count(1, 0, line)
        elif isinstance(event, yaml.CollectionEndEvent):
            self.finish(self.stack.pop())
        self.previous = event

    def count(self, nodes: int, depth: int, line: int) -> None:
        self.nodes += nodes
        if self.nodes > limits.YAML_NODES:
            raise self.fatal(line, f"holds more than the limit of {limits.YAML_NODES:,} values")
        if len(self.stack) + depth > limits.YAML_DEPTH:
            raise self.fatal(line, f"is nested deeper than the limit of {limits.YAML_DEPTH}")

    def scalar(self, event: Any, line: int) -> None:
        self.count(1, 0, line)
        parent = self.stack[-1] if self.stack else None
        is_key = parent is not None and isinstance(parent.node, Map) and parent.key is _NO_KEY
        if parent and isinstance(self.previous, yaml.ScalarEvent):
            self.look_at_comma(parent, event, line)
        value = event.value if is_key or event.style else plain_scalar(event.value)
        if event.anchor:
            self.anchors[event.anchor] = value, 1, 0
        self.place(value, 0, line)

    def look_at_comma(self, parent: _Open, event: Any, line: int) -> None:
        """[1,8,8,3] is a list of four, but [1,5, 2,5] and {abs: 0,5} hold decimal commas."""
        before = self.previous
        if event.start_mark.index != before.end_mark.index + 1:
            parent.spaced_comma = True
        elif (
            not (before.style or event.style)
            and _DECIMAL.fullmatch(before.value)
            and _FRACTION.fullmatch(event.value)
        ):
            parent.tight_comma = line, f"{before.value},{event.value}"

    def finish(self, closed: _Open) -> None:
        if closed.tight_comma and (closed.spaced_comma or isinstance(closed.node, Map)):
            line, text = closed.tight_comma
            self.note(line, f"{text} may be a decimal comma; write a point, or a space after it")
        if closed.merged is not None:
            self.merge(closed.node, closed.merged)
        depth = closed.depth + 1
        if closed.anchor:
            self.anchors[closed.anchor] = closed.node, self.nodes - closed.nodes_before, depth
        self.place(closed.node, depth, closed.node.line)

    def merge(self, node: Map, merged: Any) -> None:
        for source in merged if isinstance(merged, Seq) else [merged]:
            if not isinstance(source, Map):
                raise self.fatal(node.line, "<< takes a mapping or a list of mappings")
            for key in [key for key in source if key not in node]:
                node[key], node.lines[key] = source[key], source.lines[key]

    def place(self, value: Any, depth: int, line: int) -> None:
        if not self.stack:
            if value is not None and self.document is not None:
                raise self.fatal(line, "a second YAML document starts here; a file holds one")
            self.document = self.document if value is None else value
            return
        parent = self.stack[-1]
        parent.depth = max(parent.depth, depth)
        if isinstance(parent.node, Seq):
            parent.node.lines[len(parent.node)] = line
            parent.node.append(value)
        elif parent.key is _NO_KEY:
            if not isinstance(value, str):
                raise self.fatal(line, "a key must be a word")
            parent.key, parent.key_line = value, line
        else:
            self.assign(parent, value)

    def assign(self, parent: _Open, value: Any) -> None:
        key, parent.key = parent.key, _NO_KEY
        if key in parent.node.lines:
            first = parent.node.lines[key]
            self.note(parent.key_line, f"duplicate key {key!r}; the first is on line {first}")
            return
        parent.node.lines[key] = parent.key_line
        if key == "<<":
            parent.merged = value
        else:
            parent.node[key] = value
