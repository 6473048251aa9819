"""Stopping on a signal, in good order: drivers end, and the report so far is written."""

import atexit
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP")
# CI systems send one signal after another. The later ones must not cut the clean-up short.
_GRACE_SECONDS = 10.0


@dataclass
class _State:
    first_signal: float | None = None
    held: bool = False
    pending: bool = False


_state = _State()


@contextmanager
def signals_interrupt() -> Iterator[None]:
    """In this block, the first signal that asks a program to end raises KeyboardInterrupt."""
    terminals = [number for number in (1, 2) if os.isatty(number)]

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        _silence_lost(terminals)
        first = _state.first_signal
        if first is None:
            _state.first_signal, _state.pending = time.monotonic(), _state.held
            if not _state.held:
                raise KeyboardInterrupt
        elif time.monotonic() - first > _GRACE_SECONDS:
            raise KeyboardInterrupt

    before = {number: signal.signal(number, interrupt) for number in _ours_to_handle()}
    try:
        yield
    finally:
        for number, handler in before.items():
            if _state.first_signal is None:
                signal.signal(number, handler)
            else:
                # The program is on its way out, and a later signal would change its status.
                # Python drops our handler as it shuts down, but goes on ignoring a signal.
                atexit.register(signal.signal, number, signal.SIG_IGN)


@contextmanager
def held() -> Iterator[None]:
    """An interrupt waits for the end of this block."""
    _state.held = True
    try:
        yield
    finally:
        _state.held = False
    if _state.pending:
        _state.pending = False
        raise KeyboardInterrupt


def _ours_to_handle() -> Iterator[signal.Signals]:
    """Another's handler stays, and so does the choice of `nohup`."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.Signals[name] for name in _NAMES if hasattr(signal, name)):
            handler = signal.getsignal(number)
            # A shell starts background jobs with SIGINT ignored, but xdist stops its workers by it.
            ignored_by_shell = (number, handler) == (signal.SIGINT, signal.SIG_IGN)
            if handler in (signal.SIG_DFL, signal.default_int_handler) or ignored_by_shell:
                yield number


def _silence_lost(terminals: list[int]) -> None:
    """After a hang-up, each write to the terminal would fail."""
    for number in terminals:
        if not os.isatty(number):
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), number)
