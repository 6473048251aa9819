"""A driver's stdin. Writing to it never blocks, even if the driver has stopped reading."""

import os
import queue
import select
import sys
import threading
from contextlib import suppress
from typing import IO

# A pipe cannot be written without blocking on Windows.
_WRITES_AT_ONCE = sys.platform != "win32"


class InputPipe:
    """What the pipe has room for goes at once, so that the driver works while the runner does.

    A thread writes the rest. It would not run until the runner next waited.
    """

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream, self._descriptor = stream, stream.fileno()
        self._backlog: queue.SimpleQueue[memoryview | None] = queue.SimpleQueue()
        self._queued = self._written = 0
        if _WRITES_AT_ONCE:
            os.set_blocking(self._descriptor, False)
        self.thread = threading.Thread(target=self._write_backlog, daemon=True)
        self.thread.start()

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        if _WRITES_AT_ONCE and self._queued == self._written:
            with suppress(OSError):
                rest = rest[os.write(self._descriptor, rest) :]
        if rest:
            self._queue(rest)

    def close(self) -> None:
        """After all that has been written."""
        self._queue(None)

    def _queue(self, item: memoryview | None) -> None:
        self._queued += 1
        self._backlog.put(item)

    def _write_backlog(self) -> None:
        with suppress(OSError), self._stream:
            while rest := self._backlog.get():
                while rest:
                    self._wait_for_room()
                    with suppress(BlockingIOError):
                        rest = rest[os.write(self._descriptor, rest) :]
                self._written += 1

    def _wait_for_room(self) -> None:
        if _WRITES_AT_ONCE:
            room = select.poll()
            room.register(self._descriptor, select.POLLOUT)
            room.poll()
