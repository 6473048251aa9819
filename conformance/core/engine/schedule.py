"""Running the chosen cases on every backend, shared among processes.

A backend's cases are cut into parts, each of which gets a fresh driver. So what ran before a case
does not depend on which process takes its part, nor on how many cores there are.
"""

import math
import os
import random
import sys
import traceback
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from conformance.backends.descriptions import BUNDLED
from conformance.core.engine.selection import Selection
from conformance.core.engine.session import Session
from conformance.core.engine.suite import Suite, is_chosen, routes_to_run
from conformance.core.engine.workers import Send, Workers
from conformance.core.errors import ConformanceError
from conformance.core.known import KnownFailures
from conformance.core.results.describing import describe_case
from conformance.core.results.model import Incident, Result
from conformance.core.settings import BackendChoice, Settings
from conformance.core.spec import Case, load_specs
from conformance.core.vocabulary import Route

_PART_CASES = 250
# Each has drivers of its own, and some cases take much memory.
_MOST_WORKERS = 4

Part = list[Case]


@dataclass(frozen=True)
class Schedule:
    settings: Settings
    selection: Selection
    workers: int = 0
    """With 0, the bundled backends are run on all cores, and any other by one process."""
    exit_first: bool = False
    isolates_suspects: bool = False
    """A case that may corrupt its process gets a fresh one, as its reruns will."""

    def is_shared(self, backend: BackendChoice) -> bool:
        """A user's driver may hold a device or a port."""
        return self.workers > 1 or (backend.command is None and backend.name in BUNDLED)

    def parts(self, backend: BackendChoice, cases: Sequence[Case]) -> list[Part]:
        chosen = [
            case
            for case in cases
            if is_chosen(case, self.settings)
            and any(self.selection.wants(case, r, backend.label) for r in case.allowed_routes())
        ]
        if self.settings.shuffle is not None:
            random.Random(self.settings.shuffle).shuffle(chosen)
        if not (chosen and self.is_shared(backend)):
            return [chosen]
        count = min(max(math.ceil(len(chosen) / _PART_CASES), self.workers), len(chosen))
        cuts = (len(chosen) * number // count for number in range(count + 1))
        return [chosen[start:end] for start, end in pairwise(cuts)]

    def processes(self, parts: list[list[Part]]) -> int:
        every = [part for of_backend in parts for part in of_backend]
        if self.workers:
            return min(self.workers, len(every))
        if self.exit_first or self.settings.trace:
            return 1
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        return min(cores, _MOST_WORKERS, math.ceil(sum(map(len, every)) / _PART_CASES))


@dataclass
class Ran:
    suite: Suite
    """It is closed, and holds the incidents of all processes."""
    results: list[Result]
    complete: bool


def run_cases(
    schedule: Schedule, cases: Sequence[Case], on_result: Callable[[Result, int], None]
) -> Ran:
    """`cases` are of the settings' specs. An interrupt leaves the results so far.

    `on_result` is also told how many will come.
    """
    settings, by_id = schedule.settings, {case.id: case for case in cases}
    parts = [schedule.parts(backend, cases) for backend in settings.backends]
    results: list[Result] = []
    incidents: list[Incident] = []
    suite, total = None, 0

    def receive(message: Result | Incident) -> None:
        if isinstance(message, Incident):
            incidents.append(message)
        else:
            results.append(message)
            on_result(message, total)
            # The report needs it, and now the other cores are busy too.
            describe_case(by_id[message.id])

    def keep(result: Result) -> None:
        receive(result)
        workers.take()

    try:
        with Workers(receive) as workers:
            count = schedule.processes(parts)
            queue = _Queue(schedule, parts, workers.context if count > 1 else None)
            for number in range(1, count):
                workers.start(partial(_help, queue, number))
            with Suite(settings) as suite:
                total = sum(
                    len(_jobs(schedule, session, part))
                    for session, of_backend in zip(suite.sessions, parts, strict=True)
                    for part in of_backend
                )
                for backend, part in queue.taken_by(0):
                    _run_part(queue, suite.sessions[backend], part, keep)
            workers.finish()
        complete = len(results) == total
    except KeyboardInterrupt:
        if suite is None:
            raise
        complete = False
    suite.add_incidents(incidents)
    return Ran(suite, results, complete)


class _Queue:
    """The parts that no process has taken yet."""

    def __init__(self, schedule: Schedule, parts: list[list[Part]], context: Any) -> None:
        self.schedule, self._parts = schedule, parts
        counts = [0] * len(parts)
        self._taken: MutableSequence[int] = context.RawArray("i", counts) if context else counts
        self._lock = context.Lock() if context else ExitStack()
        self._stopped: MutableSequence[int] = context.RawArray("i", 1) if context else [0]

    def __getstate__(self) -> dict[str, Any]:
        """A worker that is no fork reads the specs itself, as a pickled case is not the same."""
        ids = [[[case.id for case in part] for part in parts] for parts in self._parts]
        return vars(self) | {"_parts": ids}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        settings = self.schedule.settings
        by_id = {case.id: case for case in load_specs(settings.specs, settings.cases)}
        self._parts = [[[by_id[key] for key in ids] for ids in each] for each in state["_parts"]]

    @property
    def is_stopped(self) -> bool:
        return bool(self._stopped[0])

    def stop(self) -> None:
        self._stopped[0] = 1

    def taken_by(self, worker: int) -> Iterator[tuple[int, Part]]:
        """Each begins with another backend and stays with it, since a driver is dear to start."""
        backends = self.schedule.settings.backends
        shared = [n for n, backend in enumerate(backends) if self.schedule.is_shared(backend)]
        own = [n for n in range(len(backends)) if n not in shared] if worker == 0 else []
        first = worker % max(len(shared), 1)
        for backend in (*own, *shared[first:], *shared[:first]):
            while not self.is_stopped:
                with self._lock:
                    position = self._taken[backend]
                    self._taken[backend] += 1
                if position >= len(self._parts[backend]):
                    break
                yield backend, self._parts[backend][position]


def _help(queue: _Queue, worker: int, send: Send) -> None:
    settings = queue.schedule.settings
    sessions: dict[int, Session] = {}
    try:
        with ExitStack() as started:
            for backend, part in queue.taken_by(worker):
                if backend not in sessions:
                    choice = settings.backends[backend]
                    known = KnownFailures.chosen(settings.known_failures, [choice.name])
                    sessions[backend] = started.enter_context(Session(choice, settings, known))
                _run_part(queue, sessions[backend], part, send)
    finally:
        for session in sessions.values():
            for incident in session.incidents:
                send(incident)


def _jobs(schedule: Schedule, session: Session, part: Part) -> list[tuple[Case, Route]]:
    return [
        (case, route)
        for case in part
        for route in routes_to_run(session, case)
        if schedule.selection.wants(case, route, session.choice.label)
    ]


def _run_part(queue: _Queue, session: Session, part: Part, keep: Callable[[Result], None]) -> None:
    schedule = queue.schedule
    jobs = _jobs(schedule, session, part)
    session.restart()
    for position, (case, route) in enumerate(jobs, start=1):
        if queue.is_stopped:
            return
        if schedule.isolates_suspects and session.known.may_corrupt(case, route):
            session.restart()
        if position < len(jobs):
            session.comes_next(*jobs[position])
        try:
            result = session.run(case, route)
        except (ConformanceError, OSError, MemoryError):
            raise
        except Exception as error:
            # A traceback would exit with 1, which blames the binding.
            raise ConformanceError(f"{case.id}: {traceback.format_exc()}") from error
        if schedule.exit_first and result.fails_run:
            queue.stop()
        keep(result)
