"""A comparison for the terminal."""

from rich.console import Console
from rich.text import Text

from conformance.core.differences.changes import HEADINGS
from conformance.core.report.console import STYLES, drawn, print_paragraphs
from conformance.core.report.outline import Card
from conformance.upgrade import summary
from conformance.upgrade.model_text import model_card, summary_rows
from conformance.upgrade.results import Comparison

_WORDINGS_SHOWN = 5


def print_comparison(comparison: Comparison, console: Console, *, verbose: bool = False) -> None:
    """Without `verbose`, long lists and texts are cut short."""
    titles = [Card("", "plain", f"From {summary.pair_title(pair)}") for pair in comparison.pairs]
    cards = list(map(model_card, comparison.models))
    for category, groups in comparison.sections().items():
        shown = groups if verbose or category != "wording" else groups[:_WORDINGS_SHOWN]
        parts = [summary.group_card(group, comparison, verbose=verbose) for group in shown]
        if left := len(groups) - len(shown):
            parts.append(Card("", "plain", f"and {left} more (-v lists them)"))
        cards.append(Card(HEADINGS[category], summary.TONES[category], "", parts=parts))
    if len(comparison.models) > 1:
        cards.append(Card("models", "plain", "", parts=[summary_rows(comparison.models)]))
    remarks = drawn(*(Card("", "plain", remark) for remark in summary.remarks(comparison)))
    conclusion = Text(summary.conclusion(comparison), STYLES[summary.overall_tone(comparison)])
    print_paragraphs([drawn(*titles), *map(drawn, cards), [*remarks, conclusion]], console)
