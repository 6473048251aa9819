"""The two sides of a comparison that is run live."""

from collections.abc import Sequence
from contextlib import ExitStack

from conformance.engine.session import Session
from conformance.known import KnownFailures
from conformance.results.model import Report, Result
from conformance.settings import Settings
from conformance.spec import Case


def only_backend(report: Report, label: str, *, rerunnable: bool = True) -> Report:
    """Results are not `rerunnable` where their spec is a temporary file."""
    results = [result for result in report.results if result.backend == label]
    if not rerunnable:
        results = [result.model_copy(update={"rerun": ""}) for result in results]
    return report.model_copy(
        update={
            "backends": [backend for backend in report.backends if backend.name == label],
            "results": results,
            "incidents": [each for each in report.incidents if each.backend == label],
        }
    )


class Reruns(ExitStack):
    """Runs single cases again, in drivers of their own that start only if they are needed."""

    def __init__(self, settings: Settings, known: KnownFailures, cases: Sequence[Case]) -> None:
        super().__init__()
        self._settings, self._known = settings, known
        self._cases = {case.id: case for case in cases}
        self._sessions: dict[str, Session] = {}

    def run(self, result: Result) -> Result:
        if result.backend not in self._sessions:
            (choice,) = (each for each in self._settings.backends if each.label == result.backend)
            session = Session(choice, self._settings, self._known)
            self._sessions[result.backend] = self.enter_context(session)
        session, case = self._sessions[result.backend], self._cases[result.id]
        (route,) = (each for each in session.routes(case) if each == result.route)
        return session.run(case, route)
