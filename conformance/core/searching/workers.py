"""Sharing a search among processes, each with drivers of its own."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeVar

from conformance.core.engine.suite import Suite
from conformance.core.engine.workers import Send, Workers
from conformance.core.interrupts import held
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

    def take(message: Event | Incident) -> None:
        if isinstance(message, Incident):
            suite.add_incidents([message])
        else:
            receive(message)

    with Workers(take) as others:
        for position in range(workers):
            others.start(partial(_work, job, suite.settings, Share(position, workers, deadline)))
        others.finish()


def _uninterrupted(use: Callable[[Item], None]) -> Callable[[Item], None]:
    def call(item: Item) -> None:
        with held():
            use(item)

    return call


def _work(job: Job[Event], settings: Settings, share: Share, send: Send) -> None:
    suite = Suite(settings)
    try:
        with suite:
            job(suite, share, send)
    finally:
        for incident in suite.incidents:
            send(incident)
