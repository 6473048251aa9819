"""Undoing a `run` that fails after it has begun to change things."""

from ._data import TensorData
from ._graph import Graph, shape_of
from ._state import Role


class Checkpoint:
    """The inputs' shapes, and each value that a new allocation would lose."""

    def __init__(self, graph: Graph, *, with_inputs: bool) -> None:
        self._graph, self._changes = graph, graph.state.changes
        self._allocated, self._static = graph.state.allocated, graph.state.static
        inputs = [graph.slot(index) for index in graph.native.outline.inputs]
        self._shapes = {slot: shape_of(graph.native.tensor(slot.index)) for slot in inputs}
        kept = graph.variables() if self._allocated else []
        if with_inputs:
            # Where outputs get their memory only in an invoke, there is none to put them back in.
            roles = (Role.INPUT, Role.OUTPUT) if self._static else (Role.INPUT,)
            filled = [slot for slot in graph.state.slots.values() if slot.filled]
            kept += [slot for slot in filled if slot.role in roles]
        self._contents = {slot: TensorData(graph, slot).raw().copy() for slot in kept}

    def restore(self) -> None:
        graph = self._graph
        if graph.state.changes == self._changes:
            return
        for slot, shape in self._shapes.items():
            graph.resize(slot, shape, strict=False)
        if self._allocated:
            graph.allocate()
        graph.state.forget_inputs_and_outputs()
        for slot, content in self._contents.items():
            TensorData(graph, slot).put_back(content)
        graph.state.static = self._static
