"""What is known about a graph's memory. The runtime does not track any of this."""

import enum
from collections.abc import Callable

from ._values import Array


class Role(enum.Enum):
    CONSTANT = "a constant"
    INPUT = "an input"
    OUTPUT = "an output"
    VARIABLE = "a variable"
    INTERMEDIATE = "an intermediate"


class Slot:
    """The state of one tensor."""

    __slots__ = ("array", "filled", "index", "role")

    def __init__(self, index: int, role: Role) -> None:
        self.index = index
        self.role = role
        # An input that was written, or an output that was computed.
        self.filled = False
        # An array over the tensor's memory. It is set only after an access passed every check,
        # and dropped before anything could move or spoil that memory, so it needs no checks.
        self.array: Array | None = None


class GraphState:
    def __init__(self) -> None:
        self.slots: dict[int, Slot] = {}
        self.allocated = False
        # Whether invoking leaves all memory in place. Only the first invoke after an allocation
        # shows this, because kernels can put off sizing their outputs until then.
        self.static: bool | None = None
        # The native invoke, while all that was checked before the last one still holds.
        self.invoke_again: Callable[[], int] | None = None

    def forget_everything(self) -> None:
        """The tensors are about to move, or to be freed."""
        self.allocated = False
        self.static = None
        self.invoke_again = None
        for slot in self.slots.values():
            slot.filled = False
            slot.array = None

    def forget_addresses(self) -> None:
        """The tensors may move, with their contents."""
        for slot in self.slots.values():
            slot.array = None

    def forget_outputs(self) -> None:
        self.invoke_again = None
        for slot in self.slots.values():
            if slot.role is Role.OUTPUT:
                slot.filled = False
                slot.array = None

    def fill_outputs(self) -> None:
        for slot in self.slots.values():
            if slot.role is Role.OUTPUT:
                slot.filled = True
