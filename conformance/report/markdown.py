"""A summary in GitHub's Markdown, for a job's page or a pull request."""

from collections.abc import Iterator

from conformance.report.causes import Cause, group_by_cause
from conformance.report.explain import explain, explain_incident
from conformance.report.markup import code_block, escape_markdown, markdown_table
from conformance.report.tally import STANDING_NAMES, Matrix, Tally, backend_summary, plural, verdict
from conformance.results.model import Incident, Report

# GitHub drops a step's whole summary past 1 MiB, and other commands may add to it too.
_SECTION_BYTES = 150_000
_HEADINGS = {
    "failed": "Failures",
    "advisory": "Advisory failures",
    "warning": "Warnings",
    "known": "Known failures",
    "unstable": "Known failures, unstable",
}


def markdown_summary(report: Report) -> str:
    matrix, causes = Matrix(report), group_by_cause(report)
    blocks = ["## TFLite conformance", f"**{verdict(report)}**", _totals(report, matrix)]
    blocks += [_folded("Passed/run in each area", _areas(matrix))]
    blocks += _section("Problems", [f"- {escape_markdown(each)}" for each in report.problems])
    for label, heading in _HEADINGS.items():
        chosen = [cause for cause in causes if cause.label == label]
        blocks += _section(heading, [_cause(cause, report) for cause in chosen])
    blocks += _section("Incidents", list(map(_incident, report.incidents)))
    notes = [f"{backend.name}: {backend.notes}" for backend in report.backends if backend.notes]
    blocks += _section("Drivers' notes", [f"- {escape_markdown(note)}" for note in notes])
    return "\n\n".join(blocks) + "\n"


def _totals(report: Report, matrix: Matrix) -> str:
    rows = [
        [
            escape_markdown(backend.name),
            escape_markdown(backend_summary(backend)),
            *(f"{matrix.totals[backend.name][each]:,}" for each in matrix.standings),
        ]
        for backend in report.backends
    ]
    return markdown_table(
        ["backend", "binding", *map(STANDING_NAMES.__getitem__, matrix.standings)], rows
    )


def _areas(matrix: Matrix) -> str:
    rows = [
        [escape_markdown(area), *(_cell(matrix.cells[area, name]) for name in matrix.backends)]
        for area in matrix.areas
    ]
    return markdown_table(["area", *map(escape_markdown, matrix.backends)], rows)


def _cell(counts: Tally) -> str:
    fraction = f"{counts['passed']}/{counts.total()}" if counts else "-"
    return f"{fraction} **({counts['failed']} failed)**" if counts["failed"] else fraction


def _cause(cause: Cause, report: Report) -> str:
    count = plural(len(cause.results), "result")
    line = f"**{escape_markdown(cause.backend)}, {count}:** {escape_markdown(cause.title)}"
    if cause.label in ("known", "unstable"):
        return f"- {line}"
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
