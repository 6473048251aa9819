"""The page of a report."""

from conformance.report.causes import group_by_cause, label
from conformance.report.html.page import Json, Listing, Section, render
from conformance.report.tally import Matrix, figures, verdict_word
from conformance.results.model import Report, Result

_SECTIONS = {
    "failed": Section("Failures", "bad"),
    "advisory": Section("Advisory failures", "known"),
    "warning": Section("Warnings", "known"),
    "known": Section("Known failures", "known"),
    "unstable": Section("Known failures, unstable", "known"),
    "unsupported": Section("Unsupported", "plain"),
    "passed": Section("Passed", "good"),
}


def report_page(report: Report) -> str:
    listing = Listing(_SECTIONS)

    def entry(result: Result) -> Json:
        about = result.model_dump(include={"id", "backend", "route", "level", "outcome"})
        return {**about, "views": [listing.view(result, report.cases[result.id])]}

    for cause in group_by_cause(report):
        entries = list(map(entry, cause.results))
        listing.add(cause.label, cause.title, entries, backend=cause.backend, note=cause.pattern)
    passes = [result for result in report.results if label(result) == "passed"]
    for backend in report.backends:
        if entries := [entry(result) for result in passes if result.backend == backend.name]:
            listing.add("passed", "Passed", entries, backend=backend.name)
    return render(
        __package__,
        "report.html",
        listing,
        report=report,
        matrix=Matrix(report),
        good=report.conforms,
        verdict=verdict_word(report),
        figures=figures(report),
        tool_version=report.tool_version,
    )
