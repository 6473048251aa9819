"""A comparison as Markdown, short enough for a comment on a pull request."""

from collections.abc import Iterator

from conformance.core.differences.changes import HEADINGS, WORSE, Change
from conformance.core.report.markup import escape_markdown, markdown_table
from conformance.core.wording import shortened
from conformance.numerics.comparing.results import ModelComparison
from conformance.upgrade.model_text import model_facts, output_rows, summary_rows, worst_first
from conformance.upgrade.results import Comparison, Group
from conformance.upgrade.summary import change_name, conclusion, pair_title, remarks

# GitHub refuses a comment of more than 65,536 characters.
_BUDGET = 55_000
_ROWS = 8
_LONGEST_CELL = 300


def comparison_markdown(comparison: Comparison) -> str:
    titles = "; ".join(map(pair_title, comparison.pairs))
    blocks = [f"## From {_cell(titles)}", f"**{escape_markdown(conclusion(comparison))}**"]
    if len(comparison.models) > 1:
        blocks.append(_table(summary_rows(comparison.models)))
    closing = list(map(escape_markdown, remarks(comparison)))
    left = _BUDGET - sum(map(len, closing))
    for number, model in enumerate(worst_first(comparison.models)):
        section = "\n\n".join(_model(model))
        if len(section) > left:
            blocks.append(f"{len(comparison.models) - number} more models are in the JSON output.")
            break
        left -= len(section)
        blocks.append(section)
    for category, groups in comparison.sections().items():
        tables: list[str] = []
        for group in groups:
            table = "\n\n".join(_group(group, comparison))
            if len(table) > left:
                tables.append(f"{len(groups) - len(tables)} more causes are in the JSON output.")
                break
            left -= len(table)
            tables.append(table)
        count = sum(len(group.changes) for group in groups)
        opening = "<details open>" if category in WORSE else "<details>"
        blocks += [f"{opening}<summary>{HEADINGS[category]}: {count}</summary>", *tables]
        blocks.append("</details>")
    return "\n\n".join([*blocks, *closing]) + "\n"


def _model(model: ModelComparison) -> Iterator[str]:
    yield f"### {_cell(model.model)}: {model.verdict}"
    if model.verdict != "error":
        yield _cell(model.summary)
    facts = model_facts(model).items()
    yield "\n".join(f"- **{label}**: {'<br>'.join(map(_cell, texts))}" for label, texts in facts)
    if any(output.moved for output in model.outputs):
        yield _table(output_rows(model))


def _table(rows: list[list[str]]) -> str:
    return markdown_table(rows[0], [list(map(_cell, row)) for row in rows[1:]])


def _group(group: Group, comparison: Comparison) -> Iterator[str]:
    shown = group.changes[: 1 if group.category == "wording" else _ROWS]
    yield f"#### {_cell(group.cause)}"
    yield markdown_table(["case", "old", "new"], [_row(change, comparison) for change in shown])
    if len(shown) < len(group.changes):
        yield f"And {len(group.changes) - len(shown)} more."


def _row(change: Change, comparison: Comparison) -> list[str]:
    name, new = _cell(change_name(change, comparison)), _cell(change.new)
    if change.id and change.subject:
        name += f"<br>{_cell(change.subject)}"
    if change.movement:
        new += f"<br>{_cell(change.movement.summary)}"
    if change.seen:
        new += f"<br>{_cell(change.seen)}"
    return [name, _cell(change.old), new]


def _cell(text: str) -> str:
    return escape_markdown(shortened(text, _LONGEST_CELL))
