"""A report for the terminal: a screen or two, unless more is asked for."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from conformance.core.printable import one_line
from conformance.core.report import cards
from conformance.core.report.causes import Cause, group_by_cause, group_warnings
from conformance.core.report.console import STYLES, drawn, print_paragraphs
from conformance.core.report.explain import case_details
from conformance.core.report.outline import Card
from conformance.core.report.tally import STATUSES, Matrix, counts_in_words, verdict, verdict_tone
from conformance.core.results.model import BackendInfo, Incident, Report
from conformance.core.wording import counted

_MOST_EXPLAINED = 4
_MOST_FAILURES = 25
_MOST_OTHERS = 3
_GAP = 3
_WIDEST_PROSE = 120
_MORE = "-v and --html FILE show everything in full, with crashes' output and commands to rerun."


def print_report(report: Report, console: Console, *, verbose: bool = False) -> None:
    """`verbose` explains every cause in full, as does a run of one case."""
    width = min(console.width, _WIDEST_PROSE)
    causes = group_by_cause(report)
    verbose = verbose or len(report.cases) == 1
    shown = [cause for cause in causes if verbose or cause.status in cards.NEW]
    warnings = group_warnings(report)
    whole = [cards.cause_card(cause, report) for cause in shown]
    whole += [replace(cards.cause_card(c, report), tag="warning", tone="known") for c in warnings]
    is_brief = not verbose and len(whole) > _MOST_EXPLAINED
    paragraphs = [[_whole_case(report)]] if len(report.cases) == 1 else []
    if is_brief:
        paragraphs += _listed(whole, [*shown, *warnings])
    else:
        for card, cause in zip(whole, [*shown, *warnings], strict=True):
            is_dump = cause.example.outcome == "crash" and not verbose
            paragraphs.append([_without_stderr(card) if is_dump else card])
    incidents = _incidents(report.incidents, verbose)
    paragraphs.append([replace(card, facts={}) if is_brief else card for card in incidents])
    paragraphs += [cards.problem_cards(report), cards.note_cards(report), cards.cost_cards(report)]
    has_more = not verbose and (whole or report.incidents)
    more = [Card("more", "plain", _MORE)] if has_more else []
    paragraphs.append(cards.count_cards(report, causes) + more)

    # Lines break after a comma, never between a figure and its name.
    sentence = f"{verdict(report)}: {counts_in_words(report)}"
    lines = textwrap.wrap(sentence.replace(" ", "_").replace(",_", ", "), max(width, 40))
    last = [Text(line.replace("_", " "), STYLES[verdict_tone(report)]) for line in lines]
    tables = _tables(report, console.width, with_areas=not is_brief)
    print_paragraphs([*tables, *(drawn(*each, width=width) for each in paragraphs), last], console)


def _whole_case(report: Report) -> Card:
    ((case_id, case),) = report.cases.items()
    facts = case_details(case, {result.step for result in report.results})
    return Card("case", "plain", f"{case_id}: {case.title}", facts=facts)


def _listed(whole: list[Card], causes: list[Cause]) -> Iterator[list[Card]]:
    """Each cause's title and its smallest case, in a paragraph for each backend and status."""
    groups = defaultdict(list)
    for card, cause in zip(whole, causes, strict=True):
        groups[card.tag, cause.backend].append(replace(card, facts={"example": cause.example.key}))
    for (tag, backend), group in groups.items():
        yield _first(group, _MOST_FAILURES if tag == "failed" else _MOST_OTHERS, backend, "cause")


def _incidents(incidents: list[Incident], verbose: bool) -> Iterator[Card]:
    """One fault that corrupts a process causes many, so a few of each backend's stand for all."""
    groups = defaultdict(list)
    for incident in incidents:
        groups[incident.backend, incident.known].append(cards.incident_card(incident))
    for (backend, known), group in groups.items():
        count, brief = 0 if known else _MOST_OTHERS, list(map(_without_stderr, group))
        yield from group if verbose else _first(brief, count, backend, "incident")


def _first(group: list[Card], count: int, backend: str, noun: str) -> list[Card]:
    if len(group) <= count:
        return group
    left = counted(len(group) - count, f"more {noun}" if count else noun)
    return [*group[:count], replace(group[0], title=f"{backend}: {left}; -v lists them.", facts={})]


def _without_stderr(card: Card) -> Card:
    return replace(card, facts={key: text for key, text in card.facts.items() if key != "stderr"})


def _tables(report: Report, width: int, *, with_areas: bool) -> Iterator[list[Text]]:
    """Areas down and backends across, in as many tables as the width needs."""
    matrix = Matrix(report)
    names = [STATUSES[each].many for each in matrix.statuses]
    areas = matrix.areas if with_areas else []
    labels = [
        Text(one_line(each)) for each in ("", "passed/run", *(areas or ["all areas"]), *names)
    ]
    table = [labels]
    for backend in report.backends:
        column = _column(backend, matrix, areas)
        if len(table) > 1 and sum(_width(each) + _GAP for each in table) + _width(column) > width:
            yield _lay_out(table, len(names))
            table = [labels]
        table.append(column)
    yield _lay_out(table, len(names))


def _column(backend: BackendInfo, matrix: Matrix, areas: list[str]) -> list[Text]:
    totals = matrix.totals[backend.name]
    cells = [matrix.cells[area, backend.name] for area in areas] or [totals]
    return [
        Text(one_line(backend.name), "bold"),
        Text(textwrap.shorten(one_line(backend.binding_version or ""), 20, placeholder="")),
        *(Text(counts.cell, STYLES[counts.tone]) for counts in cells),
        *(
            Text(f"{totals[each]:,}", STYLES[STATUSES[each].tone] if totals[each] else "")
            for each in matrix.statuses
        ),
    ]


def _width(column: list[Text]) -> int:
    return max(cell.cell_len for cell in column)


def _lay_out(columns: list[list[Text]], footer_rows: int) -> list[Text]:
    widths = list(map(_width, columns))
    lines = []
    for label, *cells in zip(*columns, strict=True):
        line = Text.assemble(label, " " * (widths[0] - label.cell_len))
        for cell, width in zip(cells, widths[1:], strict=True):
            line.append(" " * (_GAP + width - cell.cell_len)).append(cell)
        line.rstrip()
        lines.append(line)
    rule = Text("-" * (sum(widths) + _GAP * (len(widths) - 1)), "dim")
    return [*lines[:2], rule, *lines[2:-footer_rows], rule, *lines[-footer_rows:]]
