"""Processes that work beside this one, and send it what they find."""

import multiprocessing
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from typing_extensions import Self

from conformance.core.earned.exits import Exit
from conformance.core.errors import ConformanceError
from conformance.core.interrupts import held, signals_interrupt

Send = Callable[[Any], None]


class Workers:
    """Leaving the `with` stops those that still run, and loses nothing that they have sent."""

    def __init__(self, receive: Callable[[Any], None]) -> None:
        self._receive = receive
        self._running: dict[Connection, BaseProcess] = {}
        # A fork has all that is loaded already. But it must not share a driver's pipes, which
        # threads read, and the system libraries of macOS do not survive one.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        self.context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._running.values():
            process.terminate()
        while self._running:
            # The error that ended the work is the one to tell.
            with suppress(ConformanceError, OSError, MemoryError):
                self.finish()

    def start(self, work: Callable[[Send], None]) -> None:
        receiver, sender = self.context.Pipe(duplex=False)
        inherited = [receiver, *self._running] if self.context.get_start_method() == "fork" else []
        process = self.context.Process(target=_work, args=(work, sender, inherited))
        with sender:
            process.start()
            self._running[receiver] = process

    def take(self, timeout: float | None = 0) -> None:
        """Receive what has been sent. Raises the error that has ended a worker, if one has."""
        while self._running and (ready := wait(list(self._running), timeout)):
            for receiver in ready:
                assert isinstance(receiver, Connection)
                with held():
                    self._take_one(receiver)

    def finish(self) -> None:
        self.take(None)

    def _take_one(self, receiver: Connection) -> None:
        try:
            message = receiver.recv()
        except (EOFError, OSError):
            receiver.close()
            process = self._running.pop(receiver)
            process.join()
            if process.exitcode:
                raise ConformanceError(f"a worker ended with status {process.exitcode}") from None
            return
        if isinstance(message, Exception):
            raise message
        self._receive(message)


def _work(work: Callable[[Send], None], sender: Connection, inherited: list[Connection]) -> None:
    # While the parent's ends are open here, sending would wait for a parent that has been killed.
    for receiver in inherited:
        receiver.close()
    try:
        # A thread sends, so that the work goes on while the parent is busy.
        with signals_interrupt(), ThreadPoolExecutor(1) as outbox:
            threading.Thread(target=_stop_with_parent, daemon=True).start()

            def send(message: object) -> None:
                with held():
                    outbox.submit(sender.send_bytes, pickle.dumps(message))

            try:
                work(send)
            except ConformanceError as error:
                send(ConformanceError(str(error)))
            except (OSError, MemoryError) as error:
                send(error)
    except KeyboardInterrupt:
        # Its share is not done, which the parent must not take for work that found nothing.
        raise SystemExit(Exit.INTERRUPTED) from None


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    signal.raise_signal(signal.SIGTERM)
