"""The order of calls on one subgraph: resize, allocate, write, invoke, read.

Callers have the interpreter's turn.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ._capi import READ_ONLY, CTensor, read_array
from ._errors import ArgumentValueError, StateError
from ._session import Session
from ._shapes import check_memory, check_signature
from ._state import GraphState, Role, Slot
from ._subgraph import MainSubgraph, SignatureSubgraph
from ._types import TensorType, element_size
from ._values import Shape

Method = TypeVar("Method", bound=Callable[..., Any])


def name_of(tensor: CTensor) -> str:
    name: bytes = tensor.name or b""
    return name.decode(errors="replace")


def shape_of(tensor: CTensor) -> Shape:
    return read_array(tensor.dims)


def shape_signature_of(tensor: CTensor) -> Shape:
    return read_array(tensor.dims_signature) or shape_of(tensor)


def in_turn(method: Method) -> Method:
    """For the public methods of whatever has a `_graph`. One of them cannot call another."""
    return _taking_turns(method, may_nest=False)


def peeking(method: Method) -> Method:
    """The same for one that changes nothing, which may run inside another."""
    return _taking_turns(method, may_nest=True)


def _taking_turns(method: Method, *, may_nest: bool) -> Method:
    @functools.wraps(method)
    def call(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        bound = functools.partial(method, self, *arguments, **keywords)
        return self._graph.session.use(bound, may_nest=may_nest)

    return cast(Method, call)


class Graph:
    def __init__(
        self, session: Session, native: MainSubgraph | SignatureSubgraph, state: GraphState
    ) -> None:
        self.session = session
        self.native = native
        self.state = state

    def slot(self, index: int) -> Slot:
        if index not in self.state.slots:
            self.state.slots[index] = Slot(index, self._role(index))
        return self.state.slots[index]

    def _role(self, index: int) -> Role:
        tensor = self.native.tensor(index)
        if tensor.allocation_type == READ_ONLY:
            return Role.CONSTANT
        if index in self.native.outline.inputs:
            return Role.INPUT
        if index in self.native.outline.outputs:
            return Role.OUTPUT
        return Role.VARIABLE if tensor.is_variable else Role.INTERMEDIATE

    def variables(self) -> list[Slot]:
        return [self.slot(index) for index in self.native.stateful.variables]

    def output_sizes_are_known(self) -> bool:
        """Only an invoke proves it. One that changes a resource cannot be undone, so then a look
        at the tensors must do."""
        if self.state.static is None and self.native.stateful.has_resources:
            return self.native.is_static()
        return bool(self.state.static)

    def resize(self, slot: Slot, shape: Shape, *, strict: bool) -> None:
        tensor = self.native.tensor(slot.index)
        name, current = name_of(tensor), shape_of(tensor)
        if shape == current:
            return
        if slot.role is not Role.INPUT:
            raise ArgumentValueError(f"cannot resize {slot.role.value}", tensor=name)
        if strict:
            check_signature(shape, shape_signature_of(tensor), name)
        check_memory(shape, element_size(TensorType(tensor.type)), name)
        self._check_no_views("resize")
        if len(shape) > len(current):
            self.session.admit_rank(len(shape), name)
        self.state.forget_everything()
        self.session.check(self.native.resize(slot.index, shape), "resize", name)

    def allocate(self) -> None:
        if self.state.allocated:
            return
        self.session.apply_xnnpack()
        self.session.check(self.native.allocate(), "allocate")
        self.state.allocated = True

    def invoke(self) -> None:
        self.check_allocated("invoke")
        for index in self.native.outline.inputs:
            self.check_written(self.slot(index))
        self.check_can_invoke()
        self.state.changes += 1
        if not self.state.static:
            self.state.forget_addresses()
        try:
            self.session.check(self.native.invoke(), "invoke")
        except BaseException:
            self.state.forget_outputs()
            raise
        self.state.fill_outputs()
        if isinstance(self.native, MainSubgraph):
            self._note_if_static(self.native)

    def _note_if_static(self, native: MainSubgraph) -> None:
        if self.state.static is None:
            self.state.static = native.is_static()
        if self.state.static and self.state.invoke_again is None:
            self.state.invoke_again = native.quick_invoke()

    def _check_no_views(self, action: str) -> None:
        if self.state.views:
            raise StateError(
                f"cannot {action} while a view of a tensor is alive, since its memory could move:"
                " delete the view, or use read() to get a copy"
            )

    def check_can_invoke(self) -> None:
        if not self.state.static:
            self._check_no_views("invoke")

    def check_allocated(self, action: str, tensor: str | None = None) -> None:
        if not self.state.allocated:
            raise StateError(
                f"cannot {action} while the tensors are not allocated:"
                " call allocate() first, and again after a resize",
                tensor=tensor,
            )

    def check_written(self, slot: Slot) -> None:
        if slot.role is Role.INPUT and not slot.filled:
            raise StateError(
                "this input has not been written since the tensors were allocated",
                tensor=self._name(slot),
            )

    def check_writable(self, slot: Slot, name: str) -> None:
        if not slot.writable:
            raise ArgumentValueError(
                f"cannot write to {slot.role.value}, only to inputs and variables", tensor=name
            )
        self.check_allocated("write", name)

    def check_readable(self, slot: Slot, name: str) -> None:
        if slot.role is Role.CONSTANT:
            return
        if slot.role is Role.INTERMEDIATE:
            raise ArgumentValueError(
                "cannot read an intermediate, because the runtime reuses its memory", tensor=name
            )
        self.check_allocated("read", name)
        self.check_written(slot)
        if slot.role is Role.OUTPUT and not slot.filled:
            raise StateError(
                "this output has no value until a call of invoke() succeeds", tensor=name
            )

    def _name(self, slot: Slot) -> str:
        return name_of(self.native.tensor(slot.index))
