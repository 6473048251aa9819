"""Resize, allocate, write and invoke as one step."""

from collections.abc import Sequence
from typing import Any

from ._errors import TFLiteError
from ._graph import Graph
from ._tensor import Tensor


def run(graph: Graph, inputs: Sequence[tuple[Tensor, Any]], *, strict: bool) -> None:
    """Callers hold `Session.use` until they have read the outputs."""
    if all(tensor._slot.matches(value) for tensor, value in inputs) and graph.state.allocated:
        _write_and_invoke(graph, inputs)
        return
    values = [(tensor, tensor._convert(value)) for tensor, value in inputs]
    was_allocated = graph.state.allocated
    resized = []
    try:
        for tensor, value in values:
            shape = tensor.shape
            # Raw bytes have no shape of their own.
            if not isinstance(value, memoryview) and value.shape != shape:
                graph.resize(tensor._slot, value.shape, strict=strict)
                resized.append((tensor, shape))
        graph.allocate()
        _write_and_invoke(graph, values)
    except TFLiteError:
        # The caller did not ask for the resize, so a failure must not leave it behind.
        if not graph.session.owner.closed:
            for tensor, shape in reversed(resized):
                graph.resize(tensor._slot, shape, strict=False)
            if was_allocated:
                graph.allocate()
        raise


def _write_and_invoke(graph: Graph, inputs: Sequence[tuple[Tensor, Any]]) -> None:
    for tensor, value in inputs:
        tensor.write(value)
    graph.invoke()
