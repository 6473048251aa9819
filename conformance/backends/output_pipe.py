"""A driver's stdout: its replies, and whatever else it prints."""

import os
import queue
import select
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import IO

from conformance.core import limits
from conformance.core.protocol.framing import MARKER
from conformance.core.protocol.replies import GarbageError

_CHUNK_BYTES = 2**16
# A pipe cannot be read with a timeout on Windows.
_READS_AT_ONCE = sys.platform != "win32"


class OutputPipe:
    """It is read only when a reply is wanted, since a thread would be woken for each."""

    def __init__(self, stream: IO[bytes], keep: Callable[[bytes], None]) -> None:
        """`keep` gets the lines that are no replies."""
        self._stream, self._descriptor, self._keep = stream, stream.fileno(), keep
        self.replies = deque[bytes | GarbageError]()
        self.reply_limit = limits.REPLY_BYTES
        self.due = 0
        """How many more replies have been asked for."""
        self.has_ended = False
        self._line = bytearray()
        if _READS_AT_ONCE:
            self._ready = select.poll()
            self._ready.register(self._descriptor, select.POLLIN)
        else:
            self._chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
            threading.Thread(target=self._queue_chunks, daemon=True).start()

    def read(self, timeout: float) -> bool:
        """Takes in what comes next, and says whether anything did."""
        if self.has_ended or (chunk := self._chunk(timeout)) is None:
            return False
        *lines, rest = chunk.split(b"\n")
        if lines and self._line:
            lines[0], self._line = b"".join((self._line, lines[0])), bytearray()
        for line in lines:
            if line.startswith(MARKER):
                self._take_reply(line)
            elif line.strip(b"\r"):
                self._keep(line + b"\n")
        self._line += rest
        if len(self._line) >= self.reply_limit:
            self._drop_unfinished_line()
        if not chunk:
            self.close()
        return bool(chunk)

    def read_to_end(self, timeout: float, pause: float) -> None:
        """It gives up at a `pause`, since a grandchild can keep the pipe open."""
        deadline = time.monotonic() + timeout
        while self.read(pause) and time.monotonic() < deadline:
            pass

    def close(self) -> None:
        self.has_ended = True
        self._drop_unfinished_line()
        if _READS_AT_ONCE:
            self._stream.close()

    def _take_reply(self, line: bytes | bytearray) -> None:
        self.due -= 1
        if self.due < 0:
            self._give_up("the driver sent more replies than requests")
        elif len(line) >= self.reply_limit:
            self._give_up(f"a reply is past the limit of {self.reply_limit // limits.MIB} MiB")
        else:
            self.replies.append(bytes(line[len(MARKER) :]))

    def _give_up(self, cause: str) -> None:
        self.replies.append(GarbageError(cause))
        self.close()

    def _drop_unfinished_line(self) -> None:
        line, self._line = self._line, bytearray()
        if not line.startswith(MARKER):
            self._keep(bytes(line))
        elif len(line) >= self.reply_limit:
            self._take_reply(line)

    def _chunk(self, timeout: float) -> bytes | None:
        if _READS_AT_ONCE:
            is_ready = self._ready.poll(timeout * 1000)
            return os.read(self._descriptor, _CHUNK_BYTES) if is_ready else None
        try:
            return self._chunks.get(timeout=timeout)
        except queue.Empty:
            return None

    def _queue_chunks(self) -> None:
        with self._stream:
            while chunk := os.read(self._descriptor, _CHUNK_BYTES):
                self._chunks.put(chunk)
        self._chunks.put(b"")
