"""What the terminal, the Markdown summary and the page all say of a run."""

from collections import Counter

from conformance.core.report.causes import Cause, causes_in_words
from conformance.core.report.explain import incident_details, location, result_details
from conformance.core.report.outline import Card, given
from conformance.core.report.tally import STATUSES, Status
from conformance.core.results.model import Incident, Report
from conformance.core.wording import counted

NEW: tuple[Status, ...] = ("failed", "advisory", "runtime-failed")
"""No list expects these, so they are shown unasked."""


def cause_card(cause: Cause, report: Report, *, whole_case: bool = False) -> Card:
    example, case = cause.example, report.cases[cause.example.id]
    areas = Counter(result.area for result in cause.results)
    spread = ", ".join(f"{area} {count}" for area, count in areas.most_common())
    facts = {
        "pattern": cause.pattern,
        "areas": spread if len(areas) > 1 else None,
        "example": f"{example.key} ({location(example, case)})",
        **result_details(example, case, whole_case=whole_case),
    }
    if example.reason and example.reason in cause.title:
        del facts["known"]
    title = f"{cause.backend}, {counted(len(cause.results), 'result')}: {cause.title}"
    return Card(cause.status, STATUSES[cause.status].tone, title, facts=given(facts))


def incident_card(incident: Incident) -> Card:
    title, facts = f"{incident.backend}: {incident.message}", incident_details(incident)
    if incident.known:
        return Card("known incident", "known", title, facts=facts)
    return Card("incident", "bad", title, facts=facts)


def problem_cards(report: Report) -> list[Card]:
    return [Card("problem", "bad", problem) for problem in report.problems]


def note_cards(report: Report) -> list[Card]:
    return [Card("note", "plain", f"{b.name}: {b.notes}") for b in report.backends if b.notes]


def count_cards(report: Report, causes: list[Cause]) -> list[Card]:
    counts = given({each.name: causes_in_words(each.name, causes) for each in report.backends})
    return [Card("causes", "plain", f"{name}: {text}") for name, text in counts.items()]
