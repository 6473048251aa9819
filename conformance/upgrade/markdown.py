"""A comparison as Markdown, short enough for a comment on a pull request."""

from conformance.core.differences.changes import HEADINGS, WORSE
from conformance.core.report.markup import escape_markdown, markdown_block, markdown_document
from conformance.upgrade.model_text import model_card, summary_rows, worst_first
from conformance.upgrade.results import Comparison
from conformance.upgrade.summary import conclusion, group_card, pair_title, remarks


def comparison_markdown(comparison: Comparison) -> str:
    lead = list(map(escape_markdown, remarks(comparison)))
    if len(comparison.models) > 1:
        lead.append(markdown_block(summary_rows(comparison.models)))
    sections, closed = {"Models": list(map(model_card, worst_first(comparison.models)))}, []
    for category, groups in comparison.sections().items():
        heading = f"{HEADINGS[category]}: {sum(len(group.changes) for group in groups)}"
        sections[heading] = [group_card(group, comparison) for group in groups]
        closed += [] if category in WORSE else [heading]
    title = f"From {'; '.join(map(pair_title, comparison.pairs))}"
    return markdown_document(title, conclusion(comparison), lead, sections, closed=closed)
