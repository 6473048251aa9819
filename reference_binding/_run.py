"""Resize, allocate, write, invoke and read as one step. Callers have the interpreter's turn."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ._checkpoint import Checkpoint
from ._errors import TFLiteError
from ._graph import Graph
from ._tensor import Tensor
from ._values import Array

Inputs = Sequence[tuple[Tensor, Array | memoryview]]
"""Each with a value from `Tensor._convert`."""

Outputs = Sequence[tuple[Tensor, Any]]
"""Each with a buffer to fill, or None."""


def run(graph: Graph, inputs: Inputs, outputs: Outputs, *, strict: bool) -> list[Any]:
    """A refusal changes nothing: what cannot be checked first is undone."""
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
