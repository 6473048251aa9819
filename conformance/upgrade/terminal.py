"""A comparison for the terminal. Colour only repeats what the words say."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from conformance.core.differences.changes import HEADINGS, WORSE, Change
from conformance.core.printable import printable
from conformance.core.wording import shortened
from conformance.numerics.comparing.results import ModelComparison
from conformance.upgrade.model_text import model_facts, output_rows, summary_rows, tone, worst_first
from conformance.upgrade.results import Comparison, Group
from conformance.upgrade.summary import (
    TONES,
    change_name,
    conclusion,
    overall_tone,
    pair_title,
    remarks,
)

_STYLES = {"bad": "bold red", "known": "bold yellow", "good": "bold green", "plain": "bold"}
_CHANGES_SHOWN = 4
_OTHERS_NAMED = 12
_WORDINGS_SHOWN = 5
_LONGEST_LINE = 400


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
    for model in comparison.models:
        yield "", ""
        yield from _model(model)
    for category, groups in comparison.sections().items():
        yield "", ""
        yield HEADINGS[category].upper(), _STYLES[TONES[category]]
        shown = groups if verbose or category != "wording" else groups[:_WORDINGS_SHOWN]
        for group in shown:
            yield f"  {group.cause}", "bold"
            yield from ((line, "") for line in _group(group, comparison, verbose))
        if len(shown) < len(groups):
            yield f"  and {len(groups) - len(shown)} more (-v lists them)", "dim"
    yield "", ""
    if len(comparison.models) > 1:
        yield "MODELS", "bold"
        lines = _aligned(summary_rows(comparison.models))
        styles = ["dim", *(_STYLES[tone(model)] for model in worst_first(comparison.models))]
        yield from zip(lines, styles, strict=True)
        yield "", ""
    yield from ((remark, "") for remark in remarks(comparison))
    yield conclusion(comparison), _STYLES[overall_tone(comparison)]


def _model(model: ModelComparison) -> Iterator[tuple[str, str]]:
    yield f"{model.model}: {model.verdict.upper()}", _STYLES[tone(model)]
    if model.verdict != "error":
        yield f"  {model.summary}", ""
    for label, texts in model_facts(model).items():
        for number, text in enumerate(texts):
            yield f"  {'' if number else label:8}{text}", ""
    if any(output.moved for output in model.outputs):
        heading, *rows = _aligned(output_rows(model))
        yield heading, "dim"
        yield from ((row, "") for row in rows)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [("  " + "  ".join(map(str.ljust, row, widths))).rstrip() for row in rows]


def _group(group: Group, comparison: Comparison, verbose: bool) -> Iterator[str]:
    brief = 1 if group.category == "wording" else _CHANGES_SHOWN
    shown = group.changes if verbose else group.changes[:brief]
    for change, following in zip(shown, [*shown[1:], None], strict=True):
        yield f"    {change_name(change, comparison)}"
        # Cases that changed alike share one description.
        if not following or _details(following) != _details(change):
            for label, text in _details(change).items():
                yield f"      {label:6}{text if verbose else shortened(text, _LONGEST_LINE)}"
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
        "seen": change.seen,
        "moved": change.movement and change.movement.summary,
    }
    return {label: text for label, text in rows.items() if text}
