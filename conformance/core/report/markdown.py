"""A summary in GitHub's Markdown, for a job's page or a pull request."""

from dataclasses import replace

from conformance.core.report import cards
from conformance.core.report.causes import Cause, group_by_cause, group_warnings
from conformance.core.report.explain import documented_in_words
from conformance.core.report.markup import folded, markdown_block, markdown_document
from conformance.core.report.outline import Card, Table
from conformance.core.report.tally import (
    STATUSES,
    Matrix,
    backend_summary,
    counts_in_words,
    verdict,
)
from conformance.core.results.model import Report

# GitHub drops a step's whole summary past 1 MiB, and other commands may add to it too.
_BUDGET = 400_000


def markdown_summary(report: Report) -> str:
    matrix, causes = Matrix(report), group_by_cause(report)
    lead = [markdown_block(_totals(report, matrix))]
    lead += folded("The figure of each area", [markdown_block(_areas(matrix))])
    sections = {
        "Problems": cards.problem_cards(report),
        "Likely causes": cards.count_cards(report, causes),
        **{
            wording.heading: [_cause(c, report) for c in causes if c.status == key and _listed(c)]
            for key, wording in STATUSES.items()
        },
        "Warnings": [_cause(cause, report) for cause in group_warnings(report)],
        "Incidents": [
            replace(card, facts={}) if card.tone == "known" else card
            for card in map(cards.incident_card, report.incidents)
        ],
        "Cost": cards.cost_cards(report),
        "Drivers' notes": cards.note_cards(report),
    }
    conclusion = f"{verdict(report)}: {counts_in_words(report)}"
    return markdown_document("TFLite conformance", conclusion, lead, sections, _BUDGET)


def _totals(report: Report, matrix: Matrix) -> Table:
    rows = [["backend", "binding", "figure", *(STATUSES[each].many for each in matrix.statuses)]]
    for backend in report.backends:
        totals = matrix.totals[backend.name]
        counts = (f"{totals[each]:,}" for each in matrix.statuses)
        rows.append([backend.name, backend_summary(backend), totals.figure, *counts])
    return rows


def _areas(matrix: Matrix) -> Table:
    return [["area", *matrix.backends]] + [
        [area, *(matrix.cells[area, name].cell for name in matrix.backends)]
        for area in matrix.areas
    ]


def _listed(cause: Cause) -> bool:
    """The calls that a binding lacks would fill the summary; its documented limits are few."""
    return cause.status != "unsupported" or cause.example.code == "limit"


def _cause(cause: Cause, report: Report) -> Card:
    card = replace(cards.cause_card(cause, report, whole_case=True), tag="")
    if cause.status in cards.NEW:
        return card
    return replace(card, text=documented_in_words(cause.example) or "", facts={})
