"""Carrying a YAML file's comments and blank lines over to its next version.

A round trip through a YAML library hangs a comment on what precedes it, and drops it with that.
Here a comment belongs to what it stands beside or above.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

import yaml

Place = tuple[str | int, ...]
"""The keys that lead to a node. An item of a list goes by its text, or else by its position."""

_COMMENT = re.compile(r"[ \t]*#.*")


class Comments:
    def __init__(self, text: str) -> None:
        self._above: dict[int, list[str]] = defaultdict(list)
        self._beside: dict[int, str] = {}
        bare: list[str] = []
        for line, free_from in zip(text.split("\n"), _free_columns(text), strict=True):
            if free_from == 0:
                self._above[len(bare)].append(line)
                continue
            if comment := _COMMENT.search(line, free_from):
                self._beside[len(bare)], line = comment[0], line[: comment.start()]
            bare.append(line)
        self.bare_text = "\n".join([*bare, ""])

    def put_back(self, text: str, moved: Callable[[Place], Place | None]) -> str:
        """`moved` gives a place's name in `text`, or None to drop the comments that it holds."""
        lines, now = text.splitlines(), {place: span for place, *span in _places(text)}
        above: dict[int, list[str]] = defaultdict(list)
        old = [(moved(place), first, last) for place, first, last in _places(self.bare_text)]
        staying = [(now[place], first, last) for place, first, last in old if place in now]
        for number, comments in self._above.items():
            if next((place for place, first, _ in old if first >= number), ()) is not None:
                later = (span[0] for span, first, _ in staying if first >= number)
                above[next(later, len(lines)) if number else 0] += comments
        for number, comment in self._beside.items():
            if beside := [span[1] for span, _, last in staying if last == number]:
                lines[beside[-1]] += comment
            elif not any(first <= number <= last for _, first, last in old):
                # It stood beside a dash or a bracket alone.
                later = (span[0] for span, first, _ in staying if first > number)
                above[next(later, len(lines))].append(comment)
        merged = "\n".join(row for n, line in enumerate([*lines, ""]) for row in (*above[n], line))
        return merged.rstrip("\n") + "\n"


def _free_columns(text: str) -> list[int]:
    """For each line, the column after which it holds no YAML."""
    lines = text.split("\n")
    columns = [0] * len(lines)
    for token in yaml.scan(text, Loader=yaml.SafeLoader):
        start, end = token.start_mark, token.end_mark
        if start.index < end.index:
            for number in range(start.line, end.line):
                columns[number] = len(lines[number]) + 1
            columns[end.line] = end.column
    return columns


def _places(text: str) -> Iterator[tuple[Place, int, int]]:
    """In order, each with its first line and the line on which a comment may follow it."""
    seen: set[int] = set()

    def inside(node: yaml.Node, place: Place) -> Iterator[tuple[Place, int, int]]:
        # An alias gives the node of its anchor, with that one's lines.
        if id(node) in seen or isinstance(node, yaml.ScalarNode):
            seen.add(id(node))
            return
        seen.add(id(node))
        for position, item in enumerate(node.value):
            key, value = item if isinstance(node, yaml.MappingNode) else (item, item)
            here = (*place, key.value if isinstance(key, yaml.ScalarNode) else position)
            first = key.start_mark.line
            is_inline = isinstance(value, yaml.ScalarNode) and value.style not in ("|", ">")
            yield here, first, max(first, value.end_mark.line) if is_inline else first
            yield from inside(value, here)

    root = yaml.compose(text, Loader=yaml.SafeLoader)
    assert root is not None
    return inside(root, ())
