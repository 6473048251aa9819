"""What the loop asks of an adapter."""

import os
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import ContextDecorator
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, TypeVar

import numpy as np

_Item = TypeVar("_Item")
# The first hex digit of Windows' codes for a hardware fault, and for an uncaught C++ exception.
_FAULT_CODE_CLASSES = (0xC, 0xE)


class UnsupportedError(Exception):
    """The binding has no public call for this."""


class RefusedError(Exception):
    """The binding has refused, by an exception in `binding_call` or by an error value."""


class NoInterpreterError(Exception):
    """An `open` that was refused has left nothing to call."""


class binding_call(ContextDecorator):
    """An exception in this block is the binding's refusal; one outside is the driver's error."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, UnsupportedError | RefusedError):
            die_of_native_fault(error)
            raise RefusedError(f"{type(error).__name__}: {error}") from None


def die_of_native_fault(error: BaseException) -> None:
    """On Windows, ctypes turns what is a crash everywhere else into an OSError."""
    seen = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        if _is_native_fault(cause):
            traceback.print_exception(error)
            sys.stderr.flush()
            os.abort()
        seen.append(cause)
        cause = cause.__cause__ or cause.__context__


def _is_native_fault(error: BaseException) -> bool:
    """ctypes words the faults that it knows, and gives the system's code for the others."""
    if not isinstance(error, OSError):
        return False
    code = (getattr(error, "winerror", None) or 0) & 0xFFFFFFFF
    return str(error).startswith("exception: ") or code >> 28 in _FAULT_CODE_CLASSES


def item_of(items: Sequence[_Item], position: int) -> _Item:
    """From a plain list that the binding gave. Python's IndexError would be no refusal of its."""
    if position not in range(len(items)):
        raise UnsupportedError("the binding gives a list, and has no call that takes a position")
    return items[position]


@dataclass
class Opened:
    """An interpreter, and the objects that it was made from."""

    interpreter: Any
    model: Any = None
    options: Any = None
    bytes: Any = None
    delegates: list[Any] | None = None
    """The caller's list of external delegates, as the binding was given it."""
    witness: Any = None
    gpu: dict[str, Any] | None = None
    """What the GPU took of the model, if it was asked for."""


@dataclass
class Typed:
    """A result that the binding gives only to a caller who names its element type."""

    read: Callable[[np.dtype[Any]], Any]


@dataclass
class Shaped:
    """A flat result, with the shape that the binding states for it, however impossible."""

    elements: Any
    shape: list[int]


class Adapter:
    """Override the methods that the binding has calls for; the loop declares just those.

    Each is named for its request in docs/protocol.md. A `tensor` is whatever `Adapter.tensor`
    returned, and a `buffer` or `into` is a numpy array, nested lists or a memoryview, by route.
    The attributes are the keys of `hello`.
    """

    binding: str
    binding_version: str | None = None
    runtime_version: str | None = None
    library: str | None = None
    notes: str | None = None
    routes: Sequence[str] = ("array",)
    features: Sequence[str] = ()
    route_features: Mapping[str, Sequence[str]] = MappingProxyType({})
    reference_kernels: bool = False
    delegates: bool = False
    gpu: bool = False
    xnnpack_fp16: bool = False
    limits: Sequence[Mapping[str, Any]] = ()
    preconditions: Sequence[Mapping[str, str]] = ()
    impossible: Sequence[Mapping[str, str]] = ()

    def version(self) -> str:
        raise UnsupportedError

    def open(self, request: dict[str, Any], shared: Opened | None) -> Opened:
        raise UnsupportedError

    def release(self, opened: Opened, what: str) -> None:
        """Release the "model" or "options". The loop then drops its own reference."""
        raise UnsupportedError(f"the binding has no {what} object")

    def close(self, interpreter: Any) -> None:
        raise UnsupportedError

    def counts(self, interpreter: Any) -> tuple[int, int]:
        raise UnsupportedError

    def find(self, interpreter: Any, side: str, name: str) -> int:
        raise UnsupportedError

    def tensor(self, interpreter: Any, kind: str, number: int) -> Any:
        """The "input" or "output" at a position, or the tensor with an "index"."""
        raise UnsupportedError

    def handle(self, tensor: Any) -> Any:
        """What a user would keep in order to reach this tensor later."""
        raise UnsupportedError

    def info(self, tensor: Any, field: str) -> Any:
        """One field, or None where the binding has no call for it."""
        raise UnsupportedError

    def resize(self, interpreter: Any, position: int, shape: list[int], strict: bool) -> None:
        raise UnsupportedError

    def allocate(self, interpreter: Any) -> None:
        raise UnsupportedError

    def renew(self, interpreter: Any, side: str) -> None:
        """Where buffers are objects that the caller keeps: make new ones for one side alone."""
        raise UnsupportedError

    def invoke(self, interpreter: Any) -> None:
        raise UnsupportedError

    def reset(self, interpreter: Any) -> None:
        raise UnsupportedError

    def write(self, tensor: Any, route: str, buffer: Any) -> None:
        raise UnsupportedError

    def read(self, tensor: Any, route: str, into: Any, dequantize: bool) -> Any:
        raise UnsupportedError

    def run(self, interpreter: Any, inputs: list[Any], into: dict[int, Any]) -> Sequence[Any]:
        """All the outputs, by position."""
        raise UnsupportedError

    def run_async(self, interpreter: Any, inputs: list[Any], into: dict[int, Any]) -> Any:
        """Begin a run without waiting: a `Future` or an awaitable of what `run` would give."""
        raise UnsupportedError

    def signatures(self, interpreter: Any) -> dict[str, dict[str, list[str]]]:
        raise UnsupportedError

    def call(self, interpreter: Any, key: str, inputs: dict[str, Any]) -> dict[str, Any]:
        raise UnsupportedError
