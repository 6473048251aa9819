"""What is known about a graph's memory. The runtime does not track any of this."""

import enum
import weakref
from collections.abc import Callable
from typing import Any, TypeGuard

import numpy as np

from ._handle import Memory
from ._values import Array, Shape

# Up to this size, going through `bytes` is quicker than numpy's own assignment.
_SMALL_BYTES = 1024

WHOLE = slice(None)
"""`[:]` would build one each time."""


class Role(enum.Enum):
    CONSTANT = "a constant"
    INPUT = "an input"
    OUTPUT = "an output"
    VARIABLE = "a variable"
    INTERMEDIATE = "an intermediate"


class Slot:
    """The state of one tensor."""

    __slots__ = (
        "array",
        "dtype",
        "earlier",
        "filled",
        "index",
        "role",
        "shape",
        "small",
        "writable",
    )

    def __init__(self, index: int, role: Role) -> None:
        self.index = index
        self.role = role
        self.writable = role in (Role.INPUT, Role.VARIABLE)
        # An input that was written, or an output that was computed.
        self.filled = False
        # What an input held before a resize, until it is written again: its bytes or its strings.
        self.earlier: Array | None = None
        # An array over the tensor's memory. It is set only after an access passed every check,
        # and dropped before anything could move or spoil that memory, so it needs no checks.
        self.array: Array | None = None
        # The same memory as bytes, if it is small and writable.
        self.small: memoryview | None = None
        # The array's own, which numpy is slow to give.
        self.dtype: np.dtype[Any] | None = None
        self.shape: Shape | None = None

    def remember(self, array: Array) -> None:
        is_small = self.writable and array.nbytes <= _SMALL_BYTES
        small = array.reshape(-1).view(np.uint8).data if is_small else None
        self.array, self.small, self.dtype, self.shape = array, small, array.dtype, array.shape

    def matches(self, value: object) -> TypeGuard[Array]:
        """Whether `value` is a plain array just like the remembered one."""
        return (
            self.array is not None
            and type(value) is np.ndarray
            and value.dtype == self.dtype
            and value.shape == self.shape
        )

    def can_fill(self, out: object) -> TypeGuard[Array]:
        return self.matches(out) and out.flags.writeable


class GraphState:
    def __init__(self) -> None:
        self.slots: dict[int, Slot] = {}
        self.allocated = False
        # Counts the resizes and checked invokes, each of which overwrites or loses values.
        self.changes = 0
        # Whether invoking leaves all memory in place. Only the first invoke after an allocation
        # shows this, because kernels can put off sizing their outputs until then.
        self.static: bool | None = None
        # The native invoke, while all that was checked before the last one still holds.
        self.invoke_again: Callable[[], int] | None = None
        # The memory under the views that the user still holds.
        self.views: weakref.WeakSet[Memory] = weakref.WeakSet()

    def forget_everything(self) -> None:
        """The tensors are about to move, or to be freed."""
        self.changes += 1
        self.allocated = False
        self.static = None
        self.forget_inputs_and_outputs()

    def forget_inputs_and_outputs(self) -> None:
        self.invoke_again = None
        for slot in self.slots.values():
            slot.filled = False
            slot.array = slot.small = None

    def forget_addresses(self) -> None:
        """The tensors may move, with their contents."""
        for slot in self.slots.values():
            slot.array = slot.small = None

    def forget_outputs(self) -> None:
        self.invoke_again = None
        for slot in self.slots.values():
            if slot.role is Role.OUTPUT:
                slot.filled = False
                slot.array = slot.small = None

    def fill_outputs(self) -> None:
        for slot in self.slots.values():
            if slot.role is Role.OUTPUT:
                slot.filled = True
