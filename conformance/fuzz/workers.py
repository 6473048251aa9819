"""Sharing a search among processes, each with drivers of its own."""

import multiprocessing
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TypeVar

from conformance.engine.suite import Suite
from conformance.errors import ConformanceError
from conformance.interrupts import signals_interrupt
from conformance.results.model import Incident
from conformance.settings import Settings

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


Job = Callable[[Suite, Share], Iterator[Event]]


def shared(
    job: Job[Event], suite: Suite, workers: int, seconds: float | None
) -> Generator[Event, None, None]:
    """The events of all workers, as they come. Their incidents are added to the suite's."""
    deadline = None if seconds is None else time.time() + seconds
    if workers <= 1:
        yield from job(suite, Share(0, 1, deadline))
        return
    context, running = multiprocessing.get_context("spawn"), {}
    try:
        for position in range(workers):
            receiver, sender = context.Pipe(duplex=False)
            arguments = job, suite.settings, Share(position, workers, deadline), sender
            running[receiver] = context.Process(target=_work, args=arguments)
            running[receiver].start()
            sender.close()
        while running:
            for ready in wait(list(running)):
                assert isinstance(ready, Connection)
                try:
                    message = ready.recv()
                except EOFError:
                    _finish(running.pop(ready))
                    continue
                if isinstance(message, _Failed):
                    raise ConformanceError(message.cause)
                if isinstance(message, Incident):
                    _note(suite, message)
                else:
                    yield message
    finally:
        for receiver, process in running.items():
            process.terminate()
            receiver.close()
        for process in running.values():
            process.join()


@dataclass(frozen=True)
class _Failed:
    cause: str


def _work(job: Job[Event], settings: Settings, share: Share, sender: Connection) -> None:
    # A parent that has gone, or has been interrupted too, wants nothing more.
    with suppress(KeyboardInterrupt, BrokenPipeError), signals_interrupt():
        try:
            with Suite(settings) as suite:
                for event in job(suite, share):
                    sender.send(event)
            for incident in suite.incidents:
                sender.send(incident)
        except ConformanceError as error:
            sender.send(_Failed(str(error)))


def _finish(process: BaseProcess) -> None:
    process.join()
    if process.exitcode:
        raise ConformanceError(f"a worker ended with status {process.exitcode}")


def _note(suite: Suite, incident: Incident) -> None:
    [session] = (each for each in suite.sessions if each.choice.label == incident.backend)
    session.incidents.append(incident)
