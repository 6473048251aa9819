"""The two sides of a comparison that is run live, both at once."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

from conformance.core.engine.both_sides import at_once
from conformance.core.engine.session import Session
from conformance.core.engine.suite import Suite
from conformance.core.known import KnownFailures
from conformance.core.results.model import Incident, Report, Result
from conformance.core.settings import BackendChoice, Settings
from conformance.core.spec import Case
from conformance.upgrade.evidence import Rerun, Runner
from conformance.upgrade.selection import Selection


def run_cases(
    settings: Settings,
    cases: Sequence[Case],
    selection: Selection,
    drivers_a_side: int,
    on_result: Callable[[Result], None],
) -> list[Report]:
    """A report for each backend of `settings`. After an interrupt, they are not `complete`."""
    stop = threading.Event()
    results: list[Result] = []

    def run(share: tuple[Suite, Sequence[Case]]) -> None:
        suite = share[0]
        for case in share[1]:
            for session, route in suite.jobs(case):
                if not stop.is_set() and selection.wants(case, route, session.choice.label):
                    if session.known.may_corrupt(case, route):
                        # Its effect may rest on what the heap holds, which a rerun must match.
                        session.restart()
                    result = session.run(case, route)
                    results.append(result)
                    on_result(result)

    def reports(sides: list[list[Suite]], *, complete: bool) -> list[Report]:
        return [
            first.report(
                cases,
                [result for result in results if result.backend == choice.label],
                complete=complete,
                other_incidents=[incident for suite in others for incident in suite.incidents],
            )
            for choice, (first, *others) in zip(settings.backends, sides, strict=True)
        ]

    with ExitStack() as stack:

        def start(side: Settings) -> list[Suite]:
            return [stack.enter_context(Suite(side)) for _ in range(drivers_a_side)]

        alone = [settings.model_copy(update={"backends": (each,)}) for each in settings.backends]
        sides = at_once(start, alone)
        stack.callback(stop.set)
        shares = [
            (suite, cases[n::drivers_a_side]) for side in sides for n, suite in enumerate(side)
        ]
        try:
            at_once(run, shares)
        except KeyboardInterrupt:
            stop.set()
            # Before the drivers are killed, which would look like their crash.
            so_far = reports(sides, complete=False)
            for suite, _ in shares:
                suite.close(abort=True)
            stack.pop_all()
            return so_far
    return reports(sides, complete=True)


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
