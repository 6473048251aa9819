"""A report for the terminal."""

from collections import Counter

from rich.console import Console

from conformance.report.explain import explain, explain_incident, printable
from conformance.report.model import Report


def print_report(report: Report, console: Console) -> None:
    blocks = [explain(r, report.cases[r.id]) for r in report.results if r.fails_run]
    blocks += [*map(explain_incident, report.incidents), *map(printable, report.problems)]
    for backend in report.backends:
        results = [result for result in report.results if result.backend == backend.name]
        counts = Counter("known" if result.known else result.outcome for result in results)
        blocks.append(f"{backend.name}: {dict(counts)}")
    console.print("\n\n".join(blocks), markup=False, highlight=False, emoji=False, soft_wrap=True)
