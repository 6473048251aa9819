"""Letting one call at a time use an interpreter.

Ctrl-C and signal handlers can come between any two calls, even between `lock.acquire()` and the
`try` after it. So the turn is a token, taken by `del turn.free` and given back by an assignment:
neither is a call, and only one thread's `del` can succeed. It is also several times as fast as a
lock, which the fast paths need.
"""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from ._errors import StateError

Result = TypeVar("Result")

_POLL_SECONDS = 0.0002


class Turn:
    __slots__ = ("_queue", "free", "holder", "wanted")

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        # Threads wait here without polling, except the first, if a fast path has the token.
        self._queue = threading.RLock()
        self.free = True
        self.holder: int | None = None
        # Sends the fast paths to the queue too, or a loop of them could keep the token for ever.
        self.wanted = False

    def take(self, call: Callable[[], Result], *, may_nest: bool) -> Result:
        """`may_nest` lets it run inside another call of this thread, as a signal handler does."""
        me = threading.get_ident()
        if self.holder == me:
            if may_nest:
                return call()
            raise StateError(
                "this thread is already in a call on the interpreter:"
                " a signal handler or a finalizer can only describe, cancel or close it"
            )
        with self._queue:
            try:
                self.wanted = True
                return self._with_token(me, call)
            finally:
                self.wanted = False

    def _with_token(self, me: int, call: Callable[[], Result]) -> Result:
        while True:
            try:
                del self.free
            except AttributeError:
                time.sleep(_POLL_SECONDS)
            else:
                try:
                    self.holder = me
                    return call()
                finally:
                    self.holder = None
                    self.free = True

    def is_with_another_thread(self) -> bool:
        return not hasattr(self, "free") and self.holder != threading.get_ident()
