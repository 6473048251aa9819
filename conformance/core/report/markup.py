"""Writing any text into GitHub's Markdown so that it stays text."""

import re
from collections.abc import Iterable, Sequence

from conformance.core.printable import printable

# What means something anywhere in a line, and then what starts a list or a rule.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=\S)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def escape_markdown(text: str) -> str:
    """One line, fit for a paragraph, a heading, a list item or a table's cell."""
    line = _ACTIVE.sub(r"\\\g<0>", printable(" ".join(text.split())))
    return _NUMBERED.sub(r"\1\\\2", line)


def code_block(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}text\n{printable(text)}\n{fence}"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
