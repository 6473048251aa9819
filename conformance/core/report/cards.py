"""What the terminal, the Markdown summary and the page all say of a run."""

from collections import Counter

from conformance.core.report.causes import Cause, causes_in_words
from conformance.core.report.explain import incident_details, location, result_details
from conformance.core.report.outline import Card, given
from conformance.core.report.tally import STATUSES, Status
from conformance.core.results.model import Cost, Incident, Report
from conformance.core.wording import counted

NEW: tuple[Status, ...] = ("failed", "advisory", "delegate-failed", "runtime-failed")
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


def cost_cards(report: Report) -> list[Card]:
    found = []
    for backend in report.backends:
        timed = [each for each in report.results if each.costs and each.backend == backend.name]
        is_one_case = len({each.id for each in timed}) == 1
        facts = {
            each.route if is_one_case else each.key: ", ".join(map(_cost, each.costs))
            for each in timed
        }
        title = f"{backend.name}: a call's time in plain copies, and its growth with the size"
        is_slow = any(cost.slow for each in timed for cost in each.costs)
        found += [Card("cost", "known" if is_slow else "plain", title, facts=facts)] * bool(facts)
    return found


def _cost(cost: Cost) -> str:
    text = f"{cost.call} {_figure(cost.copies)}{' SLOW' * cost.slow}"
    if cost.growth is None or not cost.smaller_bytes:
        return text
    return f"{text} (x{_figure(cost.growth)} at x{_figure(cost.bytes / cost.smaller_bytes)})"


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 9.95 else f"{number:.1f}"


def count_cards(report: Report, causes: list[Cause]) -> list[Card]:
    counts = given({each.name: causes_in_words(each.name, causes) for each in report.backends})
    return [Card("causes", "plain", f"{name}: {text}") for name, text in counts.items()]
