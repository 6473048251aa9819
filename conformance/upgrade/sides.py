"""The two sides of a comparison that is run live, both at once."""

import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from conformance.engine.session import Session
from conformance.engine.suite import Suite
from conformance.known import KnownFailures
from conformance.results.model import Report, Result
from conformance.settings import BackendChoice, Settings
from conformance.spec import Case
from conformance.upgrade.selection import Selection

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def at_once(work: Callable[[Item], Answer], items: Sequence[Item]) -> list[Answer]:
    """Threads will do, as the work is mostly waiting for drivers."""
    # Unlike concurrent.futures, this pool does not make Ctrl-C wait for its threads.
    with ThreadPool(len(items)) as pool:
        return pool.map(work, items, chunksize=1)


def both_sessions(stack: ExitStack, settings: Settings) -> list[Session]:
    """With no known failures. They last as long as `stack`."""

    def start(choice: BackendChoice) -> Session:
        return stack.enter_context(Session(choice, settings, KnownFailures(())))

    return at_once(start, settings.backends)


def run_cases(
    settings: Settings,
    cases: Sequence[Case],
    selection: Selection,
    drivers_a_side: int,
    on_result: Callable[[Result], None],
) -> list[Report]:
    """A report for each backend of `settings`."""
    stop = threading.Event()

    def run(share: tuple[Suite, Sequence[Case]]) -> list[Result]:
        suite, results = share[0], []
        for case in share[1]:
            for session, route in suite.jobs(case):
                if not stop.is_set() and selection.wants(case, route, session.choice.label):
                    results.append(session.run(case, route))
                    on_result(results[-1])
        return results

    with ExitStack() as stack:

        def start(side: Settings) -> list[Suite]:
            return [stack.enter_context(Suite(side)) for _ in range(drivers_a_side)]

        alone = [settings.model_copy(update={"backends": (each,)}) for each in settings.backends]
        sides = at_once(start, alone)
        stack.callback(stop.set)
        shares = [
            (suite, cases[n::drivers_a_side]) for side in sides for n, suite in enumerate(side)
        ]
        results = [result for share in at_once(run, shares) for result in share]
    return [
        first.report(
            cases,
            [result for result in results if result.backend == choice.label],
            other_incidents=[incident for suite in others for incident in suite.incidents],
        )
        for choice, (first, *others) in zip(settings.backends, sides, strict=True)
    ]


class Reruns(ExitStack):
    """Runs single cases again, in drivers of their own that start only if they are needed."""

    def __init__(self, settings: Settings, cases: Sequence[Case]) -> None:
        super().__init__()
        self._settings = settings
        names = [choice.name for choice in settings.backends]
        self._known = KnownFailures.chosen(settings.known_failures, names)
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
