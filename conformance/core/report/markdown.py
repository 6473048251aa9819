"""A summary in GitHub's Markdown, for a job's page or a pull request."""

from collections.abc import Iterator

from conformance.core.report.causes import Cause, causes_in_words, group_by_cause, group_warnings
from conformance.core.report.explain import documented_in_words, explain, explain_incident
from conformance.core.report.markup import code_block, escape_markdown, markdown_table
from conformance.core.report.tally import (
    STATUSES,
    Matrix,
    Tally,
    backend_summary,
    counts_in_words,
    plural,
    verdict,
)
from conformance.core.results.model import Incident, Report

# GitHub drops a step's whole summary past 1 MiB, and other commands may add to it too.
_SECTION_BYTES = 75_000


def markdown_summary(report: Report) -> str:
    matrix, causes = Matrix(report), group_by_cause(report)
    blocks = ["## TFLite conformance", f"**{verdict(report)}: {counts_in_words(report)}**"]
    blocks += [_totals(report, matrix)]
    blocks += [_folded("The figure of each area", _areas(matrix))]
    blocks += _section("Problems", [f"- {escape_markdown(each)}" for each in report.problems])
    counted = {name: causes_in_words(name, causes) for name in matrix.backends}
    lines = [f"- {escape_markdown(f'{name}: {text}')}" for name, text in counted.items() if text]
    blocks += _section("Likely causes", lines)
    for status, wording in STATUSES.items():
        chosen = [cause for cause in causes if cause.status == status and _is_listed(cause)]
        blocks += _section(wording.heading, [_cause(cause, report) for cause in chosen])
    blocks += _section("Warnings", [_cause(cause, report) for cause in group_warnings(report)])
    blocks += _section("Incidents", list(map(_incident, report.incidents)))
    notes = [f"{backend.name}: {backend.notes}" for backend in report.backends if backend.notes]
    blocks += _section("Drivers' notes", [f"- {escape_markdown(note)}" for note in notes])
    return "\n\n".join(blocks) + "\n"


def _totals(report: Report, matrix: Matrix) -> str:
    rows = [
        [
            escape_markdown(backend.name),
            escape_markdown(backend_summary(backend)),
            matrix.totals[backend.name].figure,
            *(f"{matrix.totals[backend.name][each]:,}" for each in matrix.statuses),
        ]
        for backend in report.backends
    ]
    return markdown_table(
        ["backend", "binding", "figure", *(STATUSES[each].many for each in matrix.statuses)], rows
    )


def _areas(matrix: Matrix) -> str:
    rows = [
        [escape_markdown(area), *(_cell(matrix.cells[area, name]) for name in matrix.backends)]
        for area in matrix.areas
    ]
    return markdown_table(["area", *map(escape_markdown, matrix.backends)], rows)


def _cell(counts: Tally) -> str:
    fraction = counts.figure if counts else "-"
    return f"{fraction} **({counts['failed']} failed)**" if counts["failed"] else fraction


def _is_listed(cause: Cause) -> bool:
    """The calls that a binding lacks would fill the summary; its documented limits are few."""
    return cause.status != "unsupported" or cause.example.code == "limit"


def _cause(cause: Cause, report: Report) -> str:
    count = plural(len(cause.results), "result")
    line = f"**{escape_markdown(cause.backend)}, {count}:** {escape_markdown(cause.title)}"
    if cause.status not in ("failed", "runtime-failed", "advisory"):
        return f"- {line} {escape_markdown(documented_in_words(cause.example) or '')}".rstrip()
    example = code_block(explain(cause.example, report.cases[cause.example.id]))
    return "\n\n".join(filter(None, [line, escape_markdown(cause.pattern or ""), example]))


def _incident(incident: Incident) -> str:
    if incident.known:
        return f"- Known, on {escape_markdown(f'{incident.backend}: {incident.message}')}"
    return code_block(explain_incident(incident))


def _section(heading: str, entries: list[str]) -> Iterator[str]:
    if entries:
        yield f"### {heading}"
    size = 0
    for shown, entry in enumerate(entries):
        size += len(entry.encode())
        if size > _SECTION_BYTES:
            yield f"And {len(entries) - shown:,} more, which the HTML report lists."
            return
        yield entry


def _folded(summary: str, content: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{content}\n\n</details>"
