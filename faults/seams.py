"""Where a seeded fault can stand without depending on the binding's private text.

This file is copied into each faulty binding, and the fault's `code` runs at its end. There it can
wrap the public API from above, or the C API from below. Each wrapper is given the real thing first.
"""

import ctypes
import functools
import inspect
import sys
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reference_binding import Interpreter, StateError, Tensor

Wrapper = Callable[..., Any]

_BELOW: dict[str, Wrapper] = {}
_NOTES: "weakref.WeakKeyDictionary[object, dict[Any, Any]]" = weakref.WeakKeyDictionary()
_INTERPRETERS: "weakref.WeakSet[Interpreter]" = weakref.WeakSet()


def above(owner: type, name: str) -> Callable[[Wrapper], None]:
    """Wrap a method or a property of a public class."""
    member = inspect.getattr_static(owner, name)
    is_property = isinstance(member, property)
    real = member.fget if is_property else member

    def install(wrapper: Wrapper) -> None:
        def wrapped(self: object, /, *arguments: Any, **keywords: Any) -> Any:
            return wrapper(real, self, *arguments, **keywords)

        setattr(owner, name, property(wrapped) if is_property else wrapped)

    return install


def below(name: str) -> Callable[[Wrapper], None]:
    """Wrap a function of the C API."""
    return functools.partial(_BELOW.__setitem__, name)


def crash() -> None:
    """Stands for a use of freed memory, which could pass by luck."""
    ctypes.string_at(8)


def notes(owner: object) -> dict[Any, Any]:
    """What a fault remembers of an interpreter, a tensor or a signature runner."""
    return _NOTES.setdefault(owner, {})


def is_closed(interpreter: Interpreter) -> bool:
    try:
        len(interpreter.inputs)
    except StateError:
        return True
    return False


def interpreters() -> list[Interpreter]:
    return [each for each in _INTERPRETERS if not is_closed(each)]


def called_by_user() -> bool:
    """In a wrapper: whether the call comes from outside the binding, which has its own uses."""
    caller = sys._getframe(3).f_globals["__name__"]
    return not caller.startswith("reference_binding")


def interpreter_of(tensor: Tensor) -> Interpreter:
    """The open interpreter that has this input; for any other tensor, any open one."""
    return max(interpreters(), key=lambda each: tensor in each.inputs)


def native(tensor: Tensor) -> NDArray[Any]:
    """An array over the tensor's own memory that the binding knows nothing of."""
    view = tensor.view()
    memory = (ctypes.c_uint8 * view.nbytes).from_address(view.ctypes.data)
    return np.asarray(np.ctypeslib.as_array(memory).view(view.dtype).reshape(view.shape))


def stretched(buffer: NDArray[Any], size: int) -> NDArray[Any]:
    """The buffer and whatever lies after it."""
    return np.lib.stride_tricks.as_strided(buffer, (size,), (buffer.itemsize,))


def filling(read: Wrapper, tensor: Tensor, out: object) -> tuple[Any, Any]:
    """The caller's buffer, if there is one, and what it is to be filled with, flat."""
    if isinstance(out, memoryview):
        return np.asarray(out), np.frombuffer(tensor.read_bytes(), np.uint8)
    return (out, read(tensor).ravel()) if isinstance(out, np.ndarray) else (None, None)


@above(Interpreter, "__init__")
def _note_interpreter(real: Wrapper, self: Interpreter, *arguments: Any, **keywords: Any) -> None:
    real(self, *arguments, **keywords)
    _INTERPRETERS.add(self)


class _Wrapped:
    """A C function, whose prototype the binding can still set."""

    def __init__(self, real: Any, wrapper: Wrapper) -> None:
        vars(self).update(real=real, wrapper=wrapper)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(vars(self)["real"], name, value)

    def __call__(self, *arguments: Any) -> Any:
        return vars(self)["wrapper"](vars(self)["real"], *arguments)


@above(ctypes.CDLL, "__getitem__")
def _look_up(real: Wrapper, library: ctypes.CDLL, name: str) -> Any:
    function = real(library, name)
    return _Wrapped(function, _BELOW[name]) if name in _BELOW else function
