"""A report's results by cause, so that many failures from one fault read as one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import get_args

from conformance.core.report.circumstances import element_count
from conformance.core.report.grouping import Group, likely_causes
from conformance.core.report.symptoms import Harm, harm, symptom, title
from conformance.core.report.tally import STATUSES, Status, status
from conformance.core.results.model import CaseInfo, Report, Result
from conformance.core.vocabulary import Blame
from conformance.core.wording import counted


@dataclass(frozen=True)
class Cause:
    backend: str
    status: Status
    title: str
    results: list[Result]
    """The smallest example comes first."""
    pattern: str | None = None
    """What else the results have in common."""

    @property
    def example(self) -> Result:
        return self.results[0]

    @property
    def harm(self) -> Harm:
        return min(map(harm, self.results))


def only_warns(result: Result) -> bool:
    """A list expects a failure where the case passed, and that fails nothing."""
    return bool(result.surprise) and not result.fails_run and status(result) == "passed"


def group_warnings(report: Report) -> list[Cause]:
    groups = defaultdict(list)
    for result in report.results:
        if result.surprise and not result.fails_run:
            groups[result.backend, _unexpected(result)].append(result)
    return [Cause(name, status(each[0]), text, each) for (name, text), each in groups.items()]


def causes_in_words(backend: str, causes: list[Cause]) -> str | None:
    """How many faults the backend's failures come down to."""
    own = [cause for cause in causes if cause.backend == backend]
    parts = [
        f"{counted(len(found), 'likely cause')} in the {side}, "
        f"for {counted(sum(len(cause.results) for cause in found), 'result')}"
        for side in get_args(Blame)
        if (found := [cause for cause in own if cause.example.blame == side])
    ]
    return "; ".join(parts) + "." if parts else None


def group_by_cause(report: Report) -> list[Cause]:
    """All but the passes, by status; within one, the most harmful first and then the largest."""
    by_status: dict[tuple[str, Status], list[Result]] = defaultdict(list)
    for result in report.results:
        by_status[result.backend, status(result)].append(result)
    causes = []
    for (backend, shared), results in by_status.items():
        passes = by_status.get((backend, "passed"), [])
        for group in _groups(results, passes, report.cases) if shared != "passed" else ():
            ordered = sorted(group.results, key=lambda each: _size(each, report.cases[each.id]))
            pattern = group.evidence or _route_pattern(ordered, passes)
            causes.append(Cause(backend, shared, group.title, ordered, pattern))
    order = list(STATUSES)
    return sorted(
        causes, key=lambda each: (order.index(each.status), each.harm, -len(each.results))
    )


def _groups(
    results: list[Result], passes: list[Result], cases: Mapping[str, CaseInfo]
) -> Iterator[Group]:
    """Where a list gives the cause, nothing is guessed."""
    stated, unsupported, unexplained = defaultdict(list), defaultdict(list), []
    for result in results:
        if result.known or result.fault:
            stated[result.reason or "A known failure"].append(result)
        elif result.failed:
            unexplained.append(result)
        elif result.fails_run:
            stated[_unexpected(result)].append(result)
        else:
            unsupported[symptom(result, cases[result.id])].append(result)
    yield from (Group(reason, members) for reason, members in stated.items())
    yield from (Group(title(found, members), members) for found, members in unsupported.items())
    yield from likely_causes(unexplained, passes, cases)


def _unexpected(result: Result) -> str:
    if result.fault and result.failed:
        return f"A listed failure that is the runtime's: {result.reason}"
    return f"Unexpected {result.outcome} of a known failure: {result.reason}"


def _route_pattern(results: list[Result], passes: list[Result]) -> str | None:
    route = results[0].route
    if not all(result.failed and result.route == route for result in results):
        return None
    pass_elsewhere = len({result.id for result in results} & {result.id for result in passes})
    if pass_elsewhere < 2:
        return None
    return f"All use route {route}, and {pass_elsewhere} pass on another route."


def _size(result: Result, case: CaseInfo) -> tuple[bool, int, int]:
    """A case of an unstable fault that happened to pass is no example of it."""
    return not result.failed, len(case.steps), element_count(case)
