"""Resize, allocate, write, invoke and read as one step."""

import contextlib
from collections.abc import Iterator, Sequence
from threading import get_ident
from typing import Any

import numpy as np
from numpy import ndarray

from ._checkpoint import Checkpoint
from ._errors import TFLiteError
from ._graph import Graph
from ._tensor import Tensor
from ._values import Array

Inputs = Sequence[tuple[Tensor, Array | memoryview]]
"""Each with a value from `Tensor._convert`."""

Outputs = Sequence[tuple[Tensor, Any]]
"""Each with a buffer to fill, or None."""


class Rerun:
    """The fast path of `run` (see _tensor.py), for arrays just like those of the last invoke."""

    __slots__ = ("_results", "_session", "_sources", "_state", "_turn")

    def __init__(self, graph: Graph, sources: Sequence[Tensor], results: Sequence[Tensor]) -> None:
        self._session, self._state, self._turn = graph.session, graph.state, graph.session.turn
        # Numbered once, because `zip` and `enumerate` each cost a tenth of a small model's time.
        self._sources = tuple((at, each, each._slot) for at, each in enumerate(sources))
        self._results = tuple(enumerate(results))

    def attempt(self, values: tuple[Any, ...], buffers: tuple[Any, ...] | None) -> list[Any] | None:
        """The results, or None if the call needs the full checks. The counts must be right."""
        turn, state = self._turn, self._state
        if turn.wanted:
            return None
        me = get_ident()
        try:
            del turn.free
        except AttributeError:
            return None
        try:
            turn.holder = me
            invoke = state.invoke_again
            if invoke is None or not (buffers is None or self._can_fill(buffers)):
                return None
            for at, _, slot in self._sources:
                value = values[at]
                if not (
                    type(value) is ndarray
                    and value.dtype is slot.dtype
                    and value.shape == slot.shape
                    and slot.writable
                    and slot.array is not None
                ):
                    return None
                # It may be a view of an input that is written before it.
                if at and value.base is not None and state.views:
                    return None
            for at, tensor, slot in self._sources:
                array = slot.array
                if array is None:
                    # A signal handler has closed the interpreter, so this raises.
                    tensor._write(values[at])
                else:
                    array[...] = values[at]
            try:
                status = invoke()
                if status or self._session.reporter.messages:
                    self._session.check(status, "invoke")
            except BaseException:
                state.forget_outputs()
                raise
            results = []
            for at, tensor in self._results:
                results.append(tensor._read(buffers and buffers[at]))
            return results
        finally:
            turn.holder = None
            turn.free = True

    def _can_fill(self, buffers: tuple[Any, ...]) -> bool:
        return all(
            buffers[at] is None or tensor._slot.can_fill(buffers[at])
            for at, tensor in self._results
        )


def run(graph: Graph, inputs: Inputs, outputs: Outputs, *, strict: bool) -> list[Any]:
    """A refusal changes nothing: what cannot be checked first is undone. Callers have the turn."""
    if graph.state.views:
        inputs = [(tensor, _apart_from_views(graph, value)) for tensor, value in inputs]
    # Raw bytes have no shape of their own.
    arrays = [(tensor, value) for tensor, value in inputs if isinstance(value, np.ndarray)]
    resizes = [(tensor, array.shape) for tensor, array in arrays if _needs_resize(tensor, array)]
    buffers = [(tensor, out) for tensor, out in outputs if out is not None]
    if not resizes:
        graph.allocate()
    with _undoing(graph, bool(resizes), buffers):
        for tensor, shape in resizes:
            graph.resize(tensor._slot, shape, strict=strict)
        graph.allocate()
        _check(graph, inputs, buffers)
        for tensor, value in inputs:
            tensor._write(value)
        graph.invoke()
        return [tensor._read(out) for tensor, out in outputs]


def _apart_from_views(graph: Graph, value: Array | memoryview) -> Array | memoryview:
    """Writing one input would overwrite a later argument that is a view of it."""
    if not any(np.may_share_memory(value, memory.array()) for memory in graph.state.views):
        return value
    return memoryview(value.tobytes()) if isinstance(value, memoryview) else value.copy()


def _needs_resize(tensor: Tensor, array: Array) -> bool:
    return not tensor._slot.matches(array) and array.shape != tensor.shape


def _check(graph: Graph, inputs: Inputs, buffers: Outputs) -> None:
    for tensor, value in inputs:
        if not tensor._slot.matches(value):
            tensor._data().check_fits(value)
    graph.check_can_invoke()
    if buffers and graph.output_sizes_are_known():
        for tensor, out in buffers:
            if not tensor._slot.can_fill(out):
                tensor._data().check_room(out)


@contextlib.contextmanager
def _undoing(graph: Graph, resizing: bool, buffers: Outputs) -> Iterator[None]:
    if not resizing and (graph.state.static or not buffers):
        yield
        return
    # The inputs may be large, so they are copied only where a refusal is to be expected.
    doubtful = resizing or not all(tensor._data().has_room(out) for tensor, out in buffers)
    checkpoint = Checkpoint(graph, with_inputs=doubtful)
    try:
        yield
    except TFLiteError:
        if not graph.session.owner.closed:
            checkpoint.restore()
        raise
