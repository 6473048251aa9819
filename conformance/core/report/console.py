"""Drawing an outline in the terminal. Colour only repeats what the words say."""

from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.text import Text

from conformance.core.printable import one_line
from conformance.core.report.outline import Card, Table, Tone, fact_lines, wrapped

STYLES: dict[Tone, str] = {
    "bad": "bold red",
    "known": "bold yellow",
    "good": "bold green",
    "plain": "bold",
}


def print_paragraphs(paragraphs: Iterable[Iterable[Text]], console: Console) -> None:
    joined = (Text("\n").join(map(_inert, lines)) for lines in paragraphs)
    text = Text("\n\n").join(filter(None, joined))
    # A pipe on Windows has a legacy encoding.
    text.plain = text.plain.encode(console.encoding, "replace").decode(console.encoding)
    console.print(text, soft_wrap=True)


def _inert(line: Text) -> Text:
    """GitHub Actions obeys a line that starts with `::`, however far it is indented."""
    return Text.assemble("|", line) if line.plain.lstrip().startswith("::") else line


def drawn(*blocks: Card | Table, width: int | None = None) -> Iterator[Text]:
    """Without a `width`, the terminal wraps the lines."""
    for block in blocks:
        yield from _card(block, width) if isinstance(block, Card) else _table(block)


def _card(card: Card, width: int | None) -> Iterator[Text]:
    first, *others = map(Text, wrapped(f"{card.tag.upper()} {card.title}", width, indent="  "))
    first.stylize(STYLES[card.tone], 0, len(card.tag))
    yield from (first, *others)
    inner = width and width - 2
    body = [Text(line) for line in wrapped(card.text, inner) if line]
    body += [Text.assemble((label, "dim"), line) for label, line in fact_lines(card.facts, inner)]
    yield from (Text.assemble("  ", line) for line in (*body, *drawn(*card.parts, width=inner)))


def _table(table: Table) -> Iterator[Text]:
    rows = [list(map(one_line, row)) for row in table]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        yield Text("  ".join(map(str.ljust, row, widths)).rstrip(), "" if number else "dim")
