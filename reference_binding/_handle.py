"""Ownership of native objects."""

import weakref
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentTypeError, StateError


class Handle:
    """A native object, deleted when the last reference to this goes.

    `needs` are the things that it points to. They are released only after it is deleted.
    """

    def __init__(self, pointer: int, delete: Callable[[int], None], *needs: object) -> None:
        self.pointer = pointer
        # The cycle collector runs weak reference callbacks before `__del__` methods that may
        # still use this object. It ignores numpy arrays, so one of them marks the real end.
        self._lifetime = np.empty(0)
        self._finalizer = weakref.finalize(self._lifetime, _delete, delete, pointer, needs)
        # At exit, a daemon thread may still be inside the runtime.
        self._finalizer.atexit = False

    def abandon(self) -> None:
        """Leak an object that cannot safely be deleted."""
        self._finalizer.detach()

    def __reduce__(self) -> NoReturn:
        raise ArgumentTypeError("a native object cannot be copied or pickled")


def _delete(delete: Callable[[int], None], pointer: int, needs: tuple[object, ...]) -> None:
    delete(pointer)


class Owner:
    """The user's reference to a handle: access is checked, and closing is repeatable."""

    def __init__(self, handle: Handle, what: str) -> None:
        self._handle: Handle | None = handle
        self._what = what

    @property
    def closed(self) -> bool:
        return self._handle is None

    def get(self) -> Handle:
        handle = self._handle
        if handle is None:
            raise StateError(f"the {self._what} is closed")
        return handle

    def close(self) -> None:
        self._handle = None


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
