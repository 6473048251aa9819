"""Ownership of native objects."""

import weakref
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentTypeError, StateError

# What abandoned objects point to, which must not be deleted either.
_ABANDONED: list[object] = []


class Native:
    """Something that stands for memory of this process."""

    def __reduce__(self) -> NoReturn:
        raise ArgumentTypeError(
            "a library, model, interpreter or tensor cannot be pickled or deep-copied:"
            " pass the model's path or bytes, and open it again"
        )


class Handle(Native):
    """A native object, deleted when the last reference to this goes.

    `needs` are the things that it points to. They are released only after it is deleted.
    """

    def __init__(self, pointer: int, delete: Callable[[int], None], *needs: object) -> None:
        self.pointer, self.needs = pointer, needs
        # The cycle collector runs weak reference callbacks before `__del__` methods that may
        # still use this object. It ignores numpy arrays, so one of them marks the real end.
        self._lifetime = np.empty(0)
        self._finalizer = weakref.finalize(self._lifetime, _delete, delete, pointer, needs)
        # At exit, a daemon thread may still be inside the runtime.
        self._finalizer.atexit = False

    def abandon(self) -> None:
        """Leak an object that cannot safely be deleted."""
        if detached := self._finalizer.detach():
            _ABANDONED.append(detached[1:])


def _delete(delete: Callable[[int], None], pointer: int, needs: tuple[object, ...]) -> None:
    delete(pointer)


class Owner:
    """The user's reference to a handle: access is checked, and closing is repeatable."""

    def __init__(self, handle: Handle, what: str) -> None:
        self._handle: Handle | None = handle
        self._why_closed = f"the {what} is closed"

    @property
    def closed(self) -> bool:
        return self._handle is None

    def get(self) -> Handle:
        handle = self._handle
        if handle is None:
            raise StateError(self._why_closed)
        return handle

    def close(self) -> None:
        self._handle = None

    def abandon(self, why: str) -> None:
        """Close it without deleting it."""
        if self._handle is not None:
            self._handle.abandon()
            self._handle, self._why_closed = None, why


class Memory:
    """A stretch of native memory. Arrays over it keep it, and so its handle, alive."""

    def __init__(self, handle: Handle, address: int | None, size: int, *, writable: bool) -> None:
        self._handle = handle
        self.__array_interface__ = {
            "version": 3,
            "typestr": "|u1",
            "shape": (size,),
            # numpy rejects NULL even for no bytes, and any other address will do for those.
            "data": (address or handle.pointer, not writable),
        }

    def array(self) -> NDArray[Any]:
        return np.asarray(self)
