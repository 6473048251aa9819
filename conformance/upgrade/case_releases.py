"""Cases on many releases, each run once and compared with others as a search needs."""

from collections.abc import Sequence

from conformance.core.engine.suite import Suite
from conformance.core.errors import ConformanceError
from conformance.core.results.model import Report
from conformance.core.settings import Settings
from conformance.core.spec import Case
from conformance.upgrade.comparison import compare_reports
from conformance.upgrade.evidence import Rerun
from conformance.upgrade.results import Comparison
from conformance.upgrade.sides import rerun_of
from conformance.upgrade.transitions import symptom


class CaseReleases:
    """With `values`, moved values and changed behaviour count as changes, and not only verdicts."""

    def __init__(self, cases: Sequence[Case], *, values: bool) -> None:
        self._cases, self._values = cases, values
        self.reports: dict[str, Report] = {}
        self._reruns: dict[str, Rerun] = {}
        self._comparisons: dict[tuple[str, str], Comparison] = {}

    def add(self, settings: Settings) -> Report:
        """Its one backend is then known by its label. Raises SetupError if it does not start."""
        (choice,) = settings.backends
        with Suite(settings) as suite:
            results = [
                session.run(case, route)
                for case in self._cases
                for session, route in suite.jobs(case)
            ]
        if not results:
            raise ConformanceError("no case runs over the chosen routes")
        self.reports[choice.label] = suite.report(self._cases, results)
        self._reruns[choice.label] = rerun_of(settings, choice, self._cases)
        return self.reports[choice.label]

    def comparison(self, old: str, new: str) -> Comparison:
        if (old, new) not in self._comparisons:
            reports, reruns = self.reports, self._reruns
            comparison = compare_reports(reports[old], reports[new], reruns[old], reruns[new])
            if not comparison.complete:
                raise KeyboardInterrupt
            self._comparisons[old, new] = comparison
        return self._comparisons[old, new]

    def differ(self, old: str, new: str) -> bool:
        """A difference that did not last when the cases were run again is none."""
        before, after = (_verdicts(self.reports[label]) for label in (old, new))
        other_verdicts = {case_id for case_id, _ in before ^ after}
        if not (other_verdicts or self._values):
            return False
        groups = self.comparison(old, new).groups
        changed = {each.id for g in groups if g.category != "wording" for each in g.changes}
        return bool(changed - {None} if self._values else changed & other_verdicts)

    def set_aside(self) -> list[str]:
        return sorted({case for each in self._comparisons.values() for case in each.unstable})


def _verdicts(report: Report) -> set[tuple[str, object]]:
    verdicts: set[tuple[str, object]] = {(r.id, (r.route, symptom(r))) for r in report.results}
    keys = (incident.case for incident in report.incidents if incident.case)
    return verdicts | {(key.rpartition("@")[0], "incident") for key in keys}
