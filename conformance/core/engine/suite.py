"""A whole run: its backends, the cases chosen, and the report that their results make."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from importlib.metadata import version

from conformance.core.engine.problems import untested, wrong_declarations
from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError
from conformance.core.known import KnownFailures
from conformance.core.results.describing import describe_case
from conformance.core.results.model import Incident, Report, Result
from conformance.core.settings import Settings
from conformance.core.spec import Case
from conformance.core.spec.checking import unknown
from conformance.core.vocabulary import LEVELS, Route


class Suite:
    """Starts every backend, or raises ConformanceError. Use it in a `with`, or call `close`."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        names = [choice.name for choice in settings.backends]
        self.known = KnownFailures.chosen(settings.known_failures, names)
        with ExitStack() as started:
            self.sessions = [
                started.enter_context(Session(choice, settings, self.known))
                for choice in settings.backends
            ]
            started.pop_all()

    def __enter__(self) -> "Suite":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(abort=kind is not None)

    def close(self, *, abort: bool = False) -> None:
        with ExitStack() as closing:
            for session in self.sessions:
                closing.callback(session.close, abort=abort)

    @property
    def incidents(self) -> list[Incident]:
        return [incident for session in self.sessions for incident in session.incidents]

    def add_incidents(self, incidents: Iterable[Incident]) -> None:
        """Those of other processes."""
        by_label = {session.choice.label: session for session in self.sessions}
        for incident in incidents:
            by_label[incident.backend].incidents.append(incident)

    def jobs(self, case: Case) -> Iterator[tuple[Session, Route]]:
        """Where this case is to run, if it is chosen at all."""
        for session in self.sessions if is_chosen(case, self.settings) else ():
            for route in routes_to_run(session, case):
                yield session, route

    def report(
        self,
        cases: Sequence[Case],
        results: Iterable[Result],
        *,
        complete: bool = True,
        only: Session | None = None,
    ) -> Report:
        """`cases` are all that were loaded, before any selection. Call this after `close`."""
        order = {case.id: position for position, case in enumerate(cases)}
        sessions = [only] if only else self.sessions
        labels = [session.choice.label for session in sessions]
        ordered = sorted(
            (result for result in results if result.backend in labels),
            key=lambda r: (labels.index(r.backend), order.get(r.id, len(order)), r.route),
        )
        ran = {result.id for result in ordered}
        problems = list(map(str, self.known.stale(order)))
        for session in sessions:
            label = session.choice.label
            found = list(wrong_declarations(session))
            if complete:
                found += untested(session, [r for r in ordered if r.backend == label], cases)
            problems += (f"{label}: {problem}" for problem in found)
        return Report(
            version=1,
            tool_version=version("tflite-conformance"),
            complete=complete,
            backends=[session.describe() for session in sessions],
            cases={case.id: describe_case(case) for case in cases if case.id in ran},
            results=ordered,
            incidents=[incident for session in sessions for incident in session.incidents],
            problems=problems,
        )


def is_chosen(case: Case, settings: Settings) -> bool:
    """A case that is asked for by id runs whatever its level."""
    if settings.cases:
        return case.id in settings.cases
    return LEVELS.index(case.level) <= LEVELS.index(settings.level)


def routes_to_run(session: Session, case: Case) -> list[Route]:
    asked = session.settings.routes
    return [route for route in session.routes(case) if not asked or route in asked]


def check_case_ids(cases: Sequence[Case], wanted: Iterable[str]) -> None:
    ids = [case.id for case in cases]
    for case_id in set(wanted).difference(ids):
        raise ConformanceError(unknown("case", case_id, ids).partition("; choose from")[0])
