"""A model under examination: the user's own, or a part cut from it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from conformance.core.elements import Array
from conformance.core.limits import MIB
from conformance.core.models import Graph, Model, Operator, Tensor, build_model, with_outputs
from conformance.core.models.opening import with_main_graph
from conformance.numerics.audit.wiring import OPAQUE, Wiring, called, operands, reaches_state

Steps = Sequence[Sequence[Array]]
"""The inputs of each invoke of one interpreter."""

Activations = Sequence[Mapping[Tensor, Array]]
"""The values of a graph's tensors in each invoke."""


class Place(NamedTuple):
    """Where an operator stands in the user's model."""

    subgraph: int
    position: int


@dataclass(frozen=True, eq=False)
class Subject:
    graphs: Sequence[Graph]
    """The first is the one that is run."""
    places: Mapping[Operator, Place]
    file: bytes | None = None
    """The user's own bytes, which may hold more than the graphs do."""
    is_cut: bool = False
    _subgraphs: dict[int, "Subject"] = field(default_factory=dict)

    @classmethod
    def of(cls, graphs: Sequence[Graph], file: bytes | None = None) -> "Subject":
        places = {
            operator: Place(number, position)
            for number, graph in enumerate(graphs)
            for position, operator in enumerate(graph.operators)
        }
        return cls(graphs, places, file)

    @classmethod
    def of_model(cls, model: Model) -> "Subject":
        return cls.of(model.graphs, model.content)

    @property
    def graph(self) -> Graph:
        return self.graphs[0]

    @cached_property
    def wiring(self) -> Wiring:
        return Wiring(self.graph)

    @cached_property
    def stateful(self) -> bool:
        return any(reaches_state(self.graphs, operator) for operator in self.graph.operators)

    @cached_property
    def has_content(self) -> bool:
        """A copy cannot be written if it would lose something that went unread."""
        return self.file is not None or all(map(_is_writable, self.graphs))

    @cached_property
    def content(self) -> bytes:
        return self.file or build_model(*self.graphs, names=_told_apart(self.graph))

    def is_resized_by(self, steps: Steps) -> bool:
        declared = [tuple(tensor.shape) for tensor in self.graph.inputs]
        return any([array.shape for array in inputs] != declared for inputs in steps)

    def showing(self, shown: Sequence[Tensor]) -> bytes:
        """The model with these tensors as further outputs."""
        if not shown:
            return self.content
        graph = replace(self.graph, outputs=[*self.graph.outputs, *shown])
        apart = list(filter(self.wiring.is_rounded_apart, shown))
        if (apart or _told_apart(graph)) and all(map(_is_writable, self.graphs)):
            graphs = [_through_copies(graph, apart), *self.graphs[1:]]
            graphs = [replace(each, signature=None) for each in graphs]
            return build_model(*graphs, names=_told_apart(graphs[0]))
        return with_outputs(self.content, {0: [t.index for t in shown]})

    def opened(self, shown: Sequence[Tensor]) -> "Subject":
        graph = replace(self.graph, outputs=[*self.graph.outputs, *shown])
        return Subject([graph, *self.graphs[1:]], self.places, self.showing(shown))

    def subgraph(self, index: int) -> "Subject":
        """A subgraph as a model of its own, which any binding can run and open."""
        if index not in self._subgraphs:
            graph = replace(self.graphs[index], signature=None)
            needs_state = any(reaches_state(self.graphs, each) for each in graph.operators)
            if needs_state and not _initializers(graph):
                graph.operators = [*_initializers(self.graph), *graph.operators]
            self._subgraphs[index] = self._around(graph, self.places)
        return self._subgraphs[index]

    def in_file(self, subject: "Subject") -> "Subject":
        """One of its subgraphs as a patch of its file, which takes less memory than a copy."""
        numbers = (
            n for n, each in enumerate(self.graphs) if each.operators is subject.graph.operators
        )
        number = next(numbers, 0)
        if not (self.file and number):
            return subject
        return replace(subject, file=with_main_graph(self.file, number))

    def cut(
        self, kept: Collection[Operator], shown: Collection[Tensor], activations: Activations
    ) -> "Cut | None":
        """The kept operators alone.

        None if one cannot be written, or needs what cannot be an input, like a resource.
        """
        operators = [operator for operator in self.graph.operators if operator in kept]
        made = {tensor for operator in operators for tensor in operator.outputs}
        used = {tensor for operator in operators for tensor in operands(operator)}
        values, graph = activations[0], Graph(allows_fp16=self.graph.allows_fp16)
        # A delegate may take an operator of the part that it leaves out of the whole.
        fp16 = any(operator.fp16 for operator in self.graph.operators)
        on_gpu = any(operator.on_gpu for operator in self.graph.operators)
        copies: dict[Tensor, Tensor] = {}
        fed = []
        involved = (t for op in operators for t in (*operands(op), *op.outputs, *op.intermediates))
        for tensor in dict.fromkeys(involved):
            copies[tensor] = copy = replace(tensor, index=len(copies))
            graph.tensors.append(copy)
            if tensor in values:
                _give_shape(copy, values[tensor].shape)
            if tensor in made or tensor.variable:
                if tensor.dtype not in OPAQUE and (tensor not in used or tensor in shown):
                    graph.outputs.append(copy)
            elif tensor in used and tensor.data is None:
                if tensor not in values:
                    return None
                if self.wiring.producer.get(tensor) in self.wiring.folded:
                    copy.data = values[tensor]
                else:
                    graph.inputs.append(copy)
                    fed.append(tensor)
        places = dict(self.places)
        for operator in operators:
            graph.operators.append(
                replace(
                    operator,
                    inputs=[tensor and copies[tensor] for tensor in operator.inputs],
                    outputs=[copies[tensor] for tensor in operator.outputs],
                    intermediates=[copies[tensor] for tensor in operator.intermediates],
                    fp16=fp16,
                    on_gpu=on_gpu,
                )
            )
            places[graph.operators[-1]] = self.places[operator]
        part = replace(self._around(graph, places), is_cut=True)
        if not (graph.outputs and part.has_content):
            return None
        originals = {copy: tensor for tensor, copy in copies.items() if copy in graph.outputs}
        return Cut(part, [[step[tensor] for tensor in fed] for step in activations], originals)

    def _around(self, graph: Graph, places: Mapping[Operator, Place]) -> "Subject":
        """Subgraphs keep their numbers, so all stay if any is called, or are left blank."""
        needed = called(self.graphs, graph.operators)
        others = [
            replace(each, signature=None) if number in needed or _is_light(each) else Graph()
            for number, each in enumerate(self.graphs[1:] if needed else (), start=1)
        ]
        return Subject([graph, *others], places)


@dataclass(frozen=True)
class Cut:
    subject: Subject
    steps: Steps
    originals: Mapping[Tensor, Tensor]
    """What each output is a copy of."""

    def as_real(self) -> "Cut":
        """For a part whose inputs are the model's own values, so that it must take them."""
        return replace(self, subject=replace(self.subject, is_cut=False))


def _through_copies(graph: Graph, outputs: Collection[Tensor]) -> Graph:
    """In the place of each of these outputs stands what a RESHAPE makes of it."""
    graph = replace(graph, tensors=[*graph.tensors], operators=[*graph.operators])
    copies = {}
    for tensor in outputs:
        if list(sizes := tensor.signature or tensor.shape).count(-1) > 1:
            continue
        shape = graph.constant(None, np.array(sizes, np.int32))
        copies[tensor] = replace(tensor, index=len(graph.tensors))
        graph.tensors.append(copies[tensor])
        graph.add("RESHAPE", [tensor, shape], [copies[tensor]])
    return replace(graph, outputs=[copies.get(tensor, tensor) for tensor in graph.outputs])


def _told_apart(graph: Graph) -> dict[Tensor, str]:
    """New names for inputs or outputs that share one, as some bindings go by the name alone."""
    names: dict[Tensor, str] = {}
    for side in () if graph.signature else (graph.inputs, graph.outputs):
        counts = Counter(tensor.name or "" for tensor in set(side))
        names |= {t: f"{t.name or ''}#{t.index}" for t in side if counts[t.name or ""] > 1}
    return names


def _is_light(graph: Graph) -> bool:
    weights = sum(tensor.data.nbytes for tensor in graph.tensors if tensor.data is not None)
    return _is_writable(graph) and weights < MIB


def _is_writable(graph: Graph) -> bool:
    return all(t.writable for t in graph.tensors) and all(op.writable for op in graph.operators)


def _initializers(graph: Graph) -> list[Operator]:
    return [operator for operator in graph.operators if operator.name == "CALL_ONCE"]


def _give_shape(tensor: Tensor, shape: tuple[int, ...]) -> None:
    if tensor.signature is not None and len(tensor.signature) != len(shape):
        tensor.signature = None
    tensor.shape = shape
