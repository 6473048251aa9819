"""Grouping results by likely cause, so that many failures from one bug read as one."""

from collections import defaultdict
from dataclasses import dataclass

from conformance.report.model import Report, Result
from conformance.report.tally import STANDINGS, Standing, standing


@dataclass(frozen=True)
class Cause:
    backend: str
    standing: Standing
    title: str
    results: list[Result]
    """The smallest example comes first."""
    hint: str | None = None

    @property
    def example(self) -> Result:
        return self.results[0]


def group_by_cause(report: Report) -> list[Cause]:
    groups = defaultdict(list)
    for r in report.results:
        if standing(r) != "passed" or r.surprise:
            title = r.reason or f"{r.kind or r.outcome} in {r.area}"
            groups[r.backend, standing(r), title].append(r)
    causes = [
        Cause(*key, sorted(results, key=lambda r: len(report.cases[r.id].steps)))
        for key, results in groups.items()
    ]
    return sorted(causes, key=lambda c: (STANDINGS.index(c.standing), -len(c.results)))
