"""A report for the terminal. Colour only repeats what the words say."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from conformance.core.printable import one_line, printable
from conformance.core.report.causes import Cause, causes_in_words, group_by_cause, group_warnings
from conformance.core.report.explain import (
    Details,
    case_details,
    incident_details,
    location,
    result_details,
)
from conformance.core.report.tally import (
    STATUSES,
    Matrix,
    Status,
    Tally,
    counts_in_words,
    plural,
    verdict,
    verdict_tone,
)
from conformance.core.results.model import BackendInfo, Incident, Report

_STYLES: dict[Status, str] = {
    "passed": "green",
    "failed": "bold red",
    "known": "yellow",
    "unstable": "yellow",
    "advisory": "cyan",
    "runtime-failed": "bold red",
    "runtime": "magenta",
    "unsupported": "",
    "impossible": "",
}
_VERDICT_STYLES = {"good": "bold green", "known": "bold yellow", "bad": "bold red"}
_ALWAYS_EXPLAINED: tuple[Status, ...] = ("failed", "advisory", "runtime-failed")
_INCIDENTS_SHOWN = 3
_GAP = 3
_LABEL_WIDTH = 12
_WIDEST_PROSE = 120
# Wrapping would break a command that is pasted, and a trace that is read by its columns.
_VERBATIM = ("rerun", "stderr", "steps", "model")


def print_report(report: Report, console: Console, *, verbose: bool = False) -> None:
    """`verbose` explains known failures and unsupported cases too, as does a run of one case."""
    width = min(console.width, _WIDEST_PROSE)
    verbose = verbose or len(report.cases) == 1
    blocks = list(_tables(report, console.width))
    blocks += [_whole_case(report, width)] if len(report.cases) == 1 else []
    causes = group_by_cause(report)
    for cause in causes:
        if verbose or cause.status in _ALWAYS_EXPLAINED:
            tag = cause.status.upper()
            blocks.append(_cause(tag, _STYLES[cause.status], cause, report, width))
    blocks += [_cause("WARNING", "yellow", each, report, width) for each in group_warnings(report)]
    blocks += _incidents(report.incidents, width, verbose)
    blocks += [_heading("PROBLEM", "bold red", problem, width) for problem in report.problems]
    blocks.append(_of_backends("NOTE", {each.name: each.notes for each in report.backends}, width))
    counted = {each.name: causes_in_words(each.name, causes) for each in report.backends}
    blocks.append(_of_backends("CAUSES", counted, width))
    style = _VERDICT_STYLES[verdict_tone(report)]
    # Lines break after a comma, never between a figure and its name.
    sentence = f"{verdict(report)}: {counts_in_words(report)}"
    lines = textwrap.wrap(sentence.replace(" ", "_").replace(",_", ", "), max(width, 40))
    blocks.append([Text(line.replace("_", " "), style) for line in lines])

    text = Text("\n\n").join(Text("\n").join(map(_inert, block)) for block in blocks if block)
    # A pipe on Windows has a legacy encoding.
    text.plain = text.plain.encode(console.encoding, "replace").decode(console.encoding)
    console.print(text, soft_wrap=True)


def _inert(line: Text) -> Text:
    """GitHub Actions obeys a line that starts with `::`, however far it is indented."""
    return Text.assemble("|", line) if line.plain.lstrip().startswith("::") else line


def _tables(report: Report, width: int) -> Iterator[list[Text]]:
    """Areas down and backends across, in as many tables as the width needs."""
    matrix = Matrix(report)
    names = [STATUSES[each].many for each in matrix.statuses]
    labels = [Text(one_line(label)) for label in ("", "passed/run", *matrix.areas, *names)]
    table = [labels]
    for backend in report.backends:
        column = _column(backend, matrix)
        if len(table) > 1 and sum(_width(each) + _GAP for each in table) + _width(column) > width:
            yield _lay_out(table, len(names))
            table = [labels]
        table.append(column)
    yield _lay_out(table, len(names))


def _column(backend: BackendInfo, matrix: Matrix) -> list[Text]:
    totals = matrix.totals[backend.name]
    return [
        Text(one_line(backend.name), "bold"),
        Text(textwrap.shorten(one_line(backend.binding_version or ""), 20, placeholder="")),
        *(_cell(matrix.cells[area, backend.name]) for area in matrix.areas),
        *(
            Text(f"{totals[each]:,}", _STYLES[each] if totals[each] else "")
            for each in matrix.statuses
        ),
    ]


def _cell(counts: Tally) -> Text:
    if not counts:
        return Text("-")
    fraction = counts.figure
    if counts["failed"]:
        return Text(f"({counts['failed']} FAILED) {fraction}", _STYLES["failed"])
    if counts["known"] or counts["unstable"]:
        return Text(fraction, _STYLES["known"])
    return Text(fraction, _STYLES["passed"] if counts["passed"] == counts.of_binding else "")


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


def _of_backends(tag: str, texts: dict[str, str | None], width: int) -> list[Text]:
    given = (f"{name}: {text}" for name, text in texts.items() if text)
    return [line for text in given for line in _heading(tag, "bold", text, width)]


def _whole_case(report: Report, width: int) -> list[Text]:
    ((case_id, case),) = report.cases.items()
    details = case_details(case, {result.step for result in report.results})
    return [*_heading("CASE", "bold", f"{case_id}: {case.title}", width), *_details(details, width)]


def _cause(tag: str, style: str, cause: Cause, report: Report, width: int) -> list[Text]:
    example, case = cause.example, report.cases[cause.example.id]
    areas = Counter(result.area for result in cause.results)
    spread = ", ".join(f"{area} {count}" for area, count in areas.most_common())
    details = {
        "pattern": cause.pattern or "",
        "areas": spread if len(areas) > 1 else "",
        "example": f"{example.id}@{example.route} ({location(example, case)})",
        **result_details(example, case),
    }
    title = f"{cause.backend}, {plural(len(cause.results), 'result')}: {cause.title}"
    if example.reason and example.reason in cause.title:
        del details["known"]
    shown = {name: text for name, text in details.items() if text}
    return [
        *_heading(tag, style, title, width),
        *_details(shown, width),
    ]


def _incidents(incidents: list[Incident], width: int, verbose: bool) -> Iterator[list[Text]]:
    """One fault that corrupts a process causes many, so a few of each backend's stand for all."""
    groups = defaultdict(list)
    for incident in incidents:
        groups[incident.backend, incident.known].append(incident)
    for (backend, known), group in groups.items():
        tag, style = ("KNOWN INCIDENT", "yellow") if known else ("INCIDENT", "bold red")
        shown = group if verbose else group[: 0 if known else _INCIDENTS_SHOWN]
        for incident in shown:
            heading = _heading(tag, style, f"{backend}: {incident.message}", width)
            yield [*heading, *_details(incident_details(incident), width)]
        if left := len(group) - len(shown):
            count = plural(left, "more incident" if shown else "incident")
            yield _heading(tag, style, f"{backend}: {count}; -v lists them.", width)


def _heading(tag: str, style: str, text: str, width: int) -> list[Text]:
    first, *others = map(Text, _wrap(f"{tag} {text}", width, indent="  "))
    first.stylize(style, 0, len(tag))
    return [first, *others]


def _details(details: Details, width: int) -> Iterator[Text]:
    for name, text in details.items():
        verbatim = name in _VERBATIM
        lines = printable(text).split("\n") if verbatim else _wrap(text, width - _LABEL_WIDTH)
        for label, line in zip_longest([f"  {name} "], lines, fillvalue=""):
            yield Text.assemble((label.ljust(_LABEL_WIDTH), "dim"), line)


def _wrap(text: str, width: int, indent: str = "") -> list[str]:
    """Ids and paths stay whole, so that they can be copied."""
    return textwrap.wrap(
        one_line(text),
        max(width, 20),
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
