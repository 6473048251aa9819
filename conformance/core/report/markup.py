"""Writing any text into GitHub's Markdown so that it stays text."""

import re
from collections.abc import Collection, Mapping, Sequence

from conformance.core.printable import printable
from conformance.core.report.outline import Card, Table, fact_lines

# What means something anywhere in a line, and then what starts a list or a rule.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=\S)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
# GitHub refuses a comment of more than 65,536 characters, and wraps no line of a code block.
_COMMENT_BYTES = 55_000
_WIDTH = 110


def escape_markdown(text: str) -> str:
    """One line, fit for a paragraph, a heading, a list item or a table's cell."""
    line = _ACTIVE.sub(r"\\\g<0>", printable(" ".join(text.split())))
    return _NUMBERED.sub(r"\1\\\2", line)


def code_block(text: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}text\n{printable(text)}\n{fence}"


def markdown_block(block: Card | Table) -> str:
    if not isinstance(block, Card):
        header, *rows = (list(map(escape_markdown, row)) for row in block)
        rule = ["---"] * len(header)
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
    title, text = escape_markdown(block.title), escape_markdown(block.text)
    tag = f"**{block.tag.capitalize()}:** " if block.tag else ""
    if not (block.facts or block.parts):
        return f"- {tag}{title} {text}".rstrip()
    facts = "\n".join(map("".join, fact_lines(block.facts, _WIDTH)))
    pieces = [tag + title if tag else f"**{title}**", text, facts and code_block(facts)]
    return "\n\n".join(filter(None, [*pieces, *map(markdown_block, block.parts)]))


def folded(summary: str, blocks: list[str]) -> list[str]:
    return [f"<details><summary>{summary}</summary>", *blocks, "</details>"]


def markdown_document(
    title: str,
    conclusion: str,
    lead: list[str],
    sections: Mapping[str, Sequence[Card]],
    budget: int = _COMMENT_BYTES,
    closed: Collection[str] = (),
) -> str:
    """`lead` is Markdown already. The sections come worst first, and share `budget` bytes."""
    blocks = [f"## {escape_markdown(title)}", f"**{escape_markdown(conclusion)}**", *lead]
    budget -= sum(len(block.encode()) for block in blocks)
    for heading, cards in sections.items():
        shown: list[str] = []
        for block in map(markdown_block, cards):
            if len(block.encode()) > budget:
                shown.append(f"And {len(cards) - len(shown):,} more, which the HTML report lists.")
                break
            budget -= len(block.encode())
            shown.append(block)
        if shown:
            blocks += folded(heading, shown) if heading in closed else [f"### {heading}", *shown]
    return "\n\n".join(blocks) + "\n"
