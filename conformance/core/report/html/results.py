"""The page of a report."""

from conformance.core.report import cards
from conformance.core.report.causes import group_by_cause, group_warnings, only_warns
from conformance.core.report.html.page import Json, Listing, Section, render
from conformance.core.report.html.terms import RUN_TERMS
from conformance.core.report.tally import (
    STATUSES,
    Matrix,
    counts_in_words,
    status,
    verdict,
    verdict_tone,
)
from conformance.core.results.model import Report, Result

_NO_FAULT = ("unsupported", "impossible", "passed")
_OF_STATUSES = {
    str(key): Section(
        each.heading, each.tone, each.meaning, "" if key in _NO_FAULT else "likely cause"
    )
    for key, each in STATUSES.items()
}
_SECTIONS = {
    **{key: section for key, section in _OF_STATUSES.items() if key != "passed"},
    "warning": Section(
        "Warnings", "known", "A known-failures list expects these to fail, but they did not."
    ),
    "incident": Section(
        "Passed only when run alone",
        "known",
        "Each went wrong after other cases in one process. See Incidents, above.",
    ),
    "passed": _OF_STATUSES["passed"],
}


def report_page(report: Report) -> str:
    listing, causes = Listing(_SECTIONS), group_by_cause(report)
    incidents = {(each.backend, each.case): each for each in report.incidents}

    def entry(result: Result) -> Json:
        about = result.model_dump(include={"id", "backend", "route", "level", "outcome"})
        view = listing.view(result, report.cases[result.id])
        if incident := incidents.get((result.backend, result.key)):
            tag = {"text": f"{result.outcome} only alone", "tone": "known"}
            view |= {"incident": incident.message, "stderr": incident.stderr, "tag": tag}
        return {**about, "views": [view]}

    for cause in causes:
        entries = list(map(entry, cause.results))
        listing.add(cause.status, cause.title, entries, backend=cause.backend, note=cause.pattern)
    for cause in group_warnings(report):
        # The others are listed under their own status, with the surprise among their facts.
        if entries := [entry(result) for result in cause.results if only_warns(result)]:
            listing.add("warning", cause.title, entries, backend=cause.backend)
    passes = [entry(r) for r in report.results if status(r) == "passed" and not only_warns(r)]
    for backend in report.backends:
        own = [each for each in passes if each["backend"] == backend.name]
        sections = {
            "incident": [each for each in own if "incident" in each["views"][0]],
            "passed": [each for each in own if "incident" not in each["views"][0]],
        }
        for key, entries in sections.items():
            if entries:
                listing.add(key, _SECTIONS[key].heading, entries, backend=backend.name)
    return render(
        __package__,
        "report.html",
        listing,
        report=report,
        matrix=Matrix(report),
        notices=[
            *cards.problem_cards(report),
            *cards.count_cards(report, causes),
            *cards.cost_cards(report),
        ],
        terms=RUN_TERMS,
        tone=verdict_tone(report),
        verdict=verdict(report),
        figures=counts_in_words(report),
        tool_version=report.tool_version,
    )
