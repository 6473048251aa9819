"""The sides of a comparison that is run live."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count

from conformance.core.engine.schedule import Schedule, run_cases
from conformance.core.engine.selection import Selection
from conformance.core.engine.session import Session
from conformance.core.known import KnownFailures
from conformance.core.results.model import Incident, Report, Result
from conformance.core.settings import BackendChoice, Settings
from conformance.core.spec import Case
from conformance.upgrade.evidence import Rerun, Runner


def run_sides(
    settings: Settings,
    cases: Sequence[Case],
    selection: Selection,
    workers: int,
    show: Callable[[str], None],
) -> list[Report]:
    """A report for each backend of `settings`. After an interrupt, they are not `complete`."""
    done = count(1)
    ran = run_cases(
        Schedule(settings, selection, workers, isolates_suspects=True),
        cases,
        lambda result, total: show(f"{next(done):,} of {total:,} results: {result.area}"),
    )
    return [
        ran.suite.report(cases, ran.results, complete=ran.complete, only=side)
        for side in ran.suite.sessions
    ]


def rerun_of(settings: Settings, choice: BackendChoice, cases: Sequence[Case]) -> Rerun:
    by_id = {case.id: case for case in cases}

    def run(
        session: Session, keys: Sequence[str], alone: bool
    ) -> tuple[list[Result], list[Incident]]:
        earlier, results = len(session.incidents), []
        if alone:
            session.restart()
        for case_id, _, name in (key.rpartition("@") for key in keys):
            # A process's history also names cases that the runner made up.
            if case := by_id.get(case_id):
                results += [
                    session.run(case, each) for each in session.routes(case) if each == name
                ]
        if alone:
            session.restart()
        return [each for each in results if each.code != "not-run"], session.incidents[earlier:]

    @contextmanager
    def start() -> Iterator[Runner]:
        known = KnownFailures.chosen(settings.known_failures, [choice.name])
        with Session(choice, settings, known) as session:
            yield partial(run, session)

    return start
