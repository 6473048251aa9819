"""Working on the two sides of a comparison at once."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from multiprocessing.pool import ThreadPool
from typing import TypeVar

from conformance.core.engine.session import Session
from conformance.core.known import KnownFailures
from conformance.core.settings import BackendChoice, Settings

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
