"""What a report says, apart from how it looks. The terminal, Markdown and pages each draw these."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal

from conformance.core.printable import one_line, printable

Tone = Literal["bad", "known", "good", "plain"]
Details = dict[str, str]
Table = list[list[str]]
"""Its first row is the heading."""

VERBATIM = ("rerun", "stderr", "steps", "model", "tensors")
"""Wrapping would break a command that is pasted, and a trace that is read by its columns."""


@dataclass(frozen=True)
class Card:
    tag: str
    tone: Tone
    title: str
    text: str = ""
    facts: Details = field(default_factory=dict)
    parts: Sequence["Card | Table"] = ()


def given(facts: Mapping[str, str | None]) -> Details:
    return {label: text for label, text in facts.items() if text}


def fact_lines(facts: Details, width: int | None) -> Iterator[tuple[str, str]]:
    """A line at a time, with each label on its first, padded so that the texts line up."""
    indent = max(map(len, facts), default=0) + 2
    for label, text in facts.items():
        lines = printable(text).split("\n")
        if label not in VERBATIM and width:
            lines = [piece for line in lines for piece in wrapped(line, width - indent)]
        for name, line in zip_longest([label], lines, fillvalue=""):
            yield name.ljust(indent), line


def wrapped(text: str, width: int | None, indent: str = "") -> list[str]:
    """Ids and paths stay whole, so that they can be copied."""
    if width is None:
        return [one_line(text)]
    return textwrap.wrap(
        one_line(text),
        max(width, 20),
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
