"""A comparison for the terminal. Colour only repeats what the words say."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from conformance.printable import printable
from conformance.upgrade.changes import HEADINGS, WORSE, Category, Change, Comparison, Group
from conformance.upgrade.summary import change_name, conclusion, pair_title, remarks

_STYLES: dict[Category, str] = {
    "regression": "bold red",
    "lost": "bold red",
    "changed": "bold yellow",
    "moved": "bold yellow",
    "fix": "bold green",
    "gained": "bold green",
    "wording": "bold",
}
_CHANGES_SHOWN = 4
_OTHERS_NAMED = 12
_WORDINGS_SHOWN = 5
_LONGEST_LINE = 200


def print_comparison(comparison: Comparison, console: Console, *, verbose: bool = False) -> None:
    """Without `verbose`, long lists and texts are cut short."""
    lines = []
    for text, style in _lines(comparison, verbose):
        # A pipe on Windows has a legacy encoding.
        plain = printable(text.replace("\n", " ")).encode(console.encoding, "replace")
        lines.append(Text(plain.decode(console.encoding), style))
    console.print(Text("\n").join(lines), soft_wrap=True)


def _lines(comparison: Comparison, verbose: bool) -> Iterator[tuple[str, str]]:
    for pair in comparison.pairs:
        yield f"From {pair_title(pair)}", "bold"
    for category, groups in comparison.sections().items():
        yield "", ""
        yield HEADINGS[category].upper(), _STYLES[category]
        shown = groups if verbose or category != "wording" else groups[:_WORDINGS_SHOWN]
        for group in shown:
            yield f"  {group.cause}", "bold"
            yield from ((line, "") for line in _group(group, comparison, verbose))
        if len(shown) < len(groups):
            yield f"  and {len(groups) - len(shown)} more (-v lists them)", "dim"
    yield "", ""
    yield from ((remark, "") for remark in remarks(comparison))
    yield conclusion(comparison), "bold red" if comparison.worse else "bold green"


def _group(group: Group, comparison: Comparison, verbose: bool) -> Iterator[str]:
    brief = 1 if group.category == "wording" else _CHANGES_SHOWN
    shown = group.changes if verbose else group.changes[:brief]
    for change, following in zip(shown, [*shown[1:], None], strict=True):
        yield f"    {change_name(change, comparison)}"
        # Cases that changed alike share one description.
        if not following or _details(following) != _details(change):
            for label, text in _details(change).items():
                too_long = len(text) > _LONGEST_LINE and not verbose
                yield f"      {label:6}{text[:_LONGEST_LINE] + '...' if too_long else text}"
    if others := [change_name(change, comparison) for change in group.changes[len(shown) :]]:
        named = 0 if group.category == "wording" else _OTHERS_NAMED
        names = [*others[:named], "... (-v lists them)"] if len(others) > named else others
        yield f"    and {len(others)} more: {', '.join(names)}"
    if group.category in WORSE and shown[0].rerun:
        yield f"    rerun: {shown[0].rerun}"


def _details(change: Change) -> dict[str, str]:
    rows = {
        "at": change.id and change.subject,
        "old": change.old,
        "new": change.new,
        "moved": change.movement and change.movement.summary,
    }
    return {label: text for label, text in rows.items() if text}
