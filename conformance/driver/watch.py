"""What a binding has changed that is not its own: the caller's buffers, and the process."""

import ctypes
import gc
import locale
import mmap
import os
import pickle
import signal
import sys
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from conformance.core.elements import Array

Change = dict[str, str]

_MOST_KEPT = 8
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Buffers:
    """Each is watched through its call, and afterwards for as long as the binding keeps it."""

    def __init__(self) -> None:
        self._given: list[tuple[str, Any, object]] = []
        self._kept: deque[tuple[weakref.ref[Array], bytes]] = deque(maxlen=_MOST_KEPT)

    def watch(self, name: str, buffer: Any, original: Any = None) -> None:
        """`original` is a copy, for a buffer that the binding has had already."""
        self._given.append((name, buffer, _contents(buffer if original is None else original)))

    def forget(self) -> None:
        """The caller is about to change a buffer itself."""
        self._kept.clear()

    def changes(self) -> list[Change]:
        if not (self._given or self._kept):
            return []
        names = [name for name, buffer, before in self._given if _contents(buffer) != before]
        if any((kept := ref()) is not None and kept.tobytes() != old for ref, old in self._kept):
            names.append("the buffer of an earlier call")
            self.forget()
        # A strong reference would hide a binding's use of a buffer that has been freed.
        blocks = [_block(buffer) for _, buffer, _ in self._given]
        self._given.clear()
        for ref in filter(None, blocks):
            if (block := ref()) is not None:
                self._kept.append((ref, block.tobytes()))
        return [{"what": "buffer", "detail": name} for name in names]


def _contents(buffer: Any) -> object:
    if isinstance(buffer, np.ndarray):
        elements = buffer.tolist() if buffer.dtype.hasobject else buffer.tobytes()
        return buffer.shape, buffer.dtype, buffer.flags.writeable, elements
    try:
        is_raw = isinstance(buffer, memoryview | mmap.mmap | bytearray)
        return bytes(buffer) if is_raw else pickle.dumps(buffer)
    except (ValueError, TypeError, pickle.PicklingError):
        return None  # It has been released, or holds what no caller put there.


def _block(buffer: Any) -> "weakref.ref[Array] | None":
    """The array that owns the memory, which any view that the binding has made keeps alive."""
    with suppress(ValueError):
        array = buffer.obj if isinstance(buffer, memoryview) else buffer
        if isinstance(array, np.ndarray):
            return weakref.ref(array.base if isinstance(array.base, np.ndarray) else array)
    return None


class Process:
    def __init__(self) -> None:
        self._environment, self._settings = _environment(), _settings()

    def changes(self) -> list[Change]:
        """Since the last call."""
        environment, settings = _environment(), _settings()
        found = [{"what": what} for what, old in self._settings.items() if settings[what] != old]
        if differing := environment ^ self._environment:
            # The values may be secrets.
            names = {each.partition(b"=")[0].decode(errors="replace") for each in differing}
            found.append({"what": "environment", "detail": ", ".join(sorted(names))})
        self._environment, self._settings = environment, settings
        return found


def _settings() -> dict[str, object]:
    return {
        "working folder": _unless_gone(os.getcwd),
        "floating-point mode": (_roundings(), np.geterr()),
        "locale": locale.setlocale(locale.LC_ALL),
        "file mode mask": _umask(),
        "signal handlers": list(map(signal.getsignal, _SIGNALS)),
        "garbage collector": gc.isenabled(),
    }


def _unless_gone(look: Callable[[], str]) -> str | None:
    with suppress(OSError):
        return look()
    return None


def _roundings(one: float = 1.0, small: float = 1e-30, least: float = 5e-324) -> tuple[bool, ...]:
    """Arguments, since the compiler would work constants out in advance."""
    return least * one != 0, one + small == one, one - small == one, -one - small == -one


def _umask() -> int:
    mask = os.umask(0o077)
    os.umask(mask)
    return mask


def _environment() -> set[bytes]:
    """`os.environ` does not see what native code sets."""
    entries = _environ()
    if entries is None:
        return {os.fsencode(f"{name}={value}") for name, value in os.environ.items()}
    found: list[bytes] = []
    while entries and (entry := entries[len(found)]) is not None:
        found.append(entry)
    return set(found)


@cache
def _environ() -> Any:
    if sys.platform != "win32":
        with suppress(ValueError, OSError):
            return ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    return None
