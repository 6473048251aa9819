"""Sharing a search among processes, each with drivers of its own."""

import multiprocessing
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TypeVar

from conformance.core.earned.exits import Exit
from conformance.core.engine.suite import Suite
from conformance.core.errors import ConformanceError
from conformance.core.interrupts import held, signals_interrupt
from conformance.core.results.model import Incident
from conformance.core.settings import Settings

Item = TypeVar("Item")
Event = TypeVar("Event")


@dataclass(frozen=True)
class Share:
    """One worker's part of a search."""

    position: int
    workers: int
    deadline: float | None
    """By `time.time`, which processes have in common."""

    @property
    def is_over(self) -> bool:
        return self.deadline is not None and time.time() >= self.deadline

    def of(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in islice(items, self.position, None, self.workers):
            if self.is_over:
                return
            yield item


Job = Callable[[Suite, Share, Callable[[Event], None]], None]
"""It sends each event as soon as it has it."""


def shared(
    job: Job[Event],
    suite: Suite,
    workers: int,
    seconds: float | None,
    receive: Callable[[Event], None],
) -> None:
    """An interrupt loses no event that was sent. Workers' incidents are added to the suite's."""
    deadline = None if seconds is None else time.time() + seconds
    if workers <= 1:
        job(suite, Share(0, 1, deadline), _uninterrupted(receive))
        return
    context = multiprocessing.get_context("spawn")
    running: dict[Connection, BaseProcess] = {}

    def take(receiver: Connection) -> None:
        try:
            message = receiver.recv()
        except (EOFError, OSError):
            _finish(running.pop(receiver))
            return
        if isinstance(message, _Failed):
            raise ConformanceError(message.cause)
        if isinstance(message, Incident):
            _note(suite, message)
        else:
            receive(message)

    try:
        for position in range(workers):
            receiver, sender = context.Pipe(duplex=False)
            arguments = job, suite.settings, Share(position, workers, deadline), sender
            process = context.Process(target=_work, args=arguments)
            process.start()
            running[receiver] = process
            sender.close()
        while running:
            for ready in wait(list(running)):
                assert isinstance(ready, Connection)
                _uninterrupted(take)(ready)
    finally:
        for each in running.values():
            each.terminate()
        while running:
            # The error that ended the search is the one to tell.
            with suppress(ConformanceError, OSError):
                take(next(iter(running)))


@dataclass(frozen=True)
class _Failed:
    cause: str


def _uninterrupted(use: Callable[[Item], None]) -> Callable[[Item], None]:
    def call(item: Item) -> None:
        with held():
            use(item)

    return call


def _work(job: Job[Event], settings: Settings, share: Share, sender: Connection) -> None:
    send = _uninterrupted(sender.send)
    try:
        with signals_interrupt():
            try:
                suite = Suite(settings)
                try:
                    with suite:
                        job(suite, share, send)
                finally:
                    for incident in suite.incidents:
                        send(incident)
            except ConformanceError as error:
                send(_Failed(str(error)))
    except (KeyboardInterrupt, BrokenPipeError):
        # Its share is not done, which the parent must not take for a search that found nothing.
        raise SystemExit(Exit.INTERRUPTED) from None


def _finish(process: BaseProcess) -> None:
    process.join()
    if process.exitcode:
        raise ConformanceError(f"a worker ended with status {process.exitcode}")


def _note(suite: Suite, incident: Incident) -> None:
    [session] = (each for each in suite.sessions if each.choice.label == incident.backend)
    session.incidents.append(incident)
