"""Experiments on a graph whose operators are wrong only together: which change cures it?"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from conformance.core.models import Graph, Operator, Tensor

Change = Literal["computed anew for each reader", "no output", "an output"]


@dataclass(frozen=True)
class Cure:
    change: Change
    operator: str | None
    """Whose result is changed. None if that tells nothing of the cause."""

    @property
    def in_words(self) -> str:
        result = f"the result of {self.operator}" if self.operator else "one result"
        return f"cured if {result} is {self.change}"


def first_cure(graph: Graph, is_right: Callable[[Graph], bool], *, delegated: bool) -> Cure | None:
    """A delegate rewrites particular operators, but the planner of memory treats many alike."""
    for change, producer, changed in _changes(graph):
        if is_right(changed):
            return Cure(change, producer.name if delegated else None)
    return None


def _changes(graph: Graph) -> Iterator[tuple[Change, Operator, Graph]]:
    """The narrowest first: making a tensor an output cures most such faults."""
    reads = Counter(tensor for operator in graph.operators for tensor in operator.inputs)
    inner = [(op, tensor) for op in graph.operators for tensor in op.outputs if reads[tensor]]
    for producer, tensor in inner:
        if reads[tensor] > 1:
            yield "computed anew for each reader", producer, _unshared(graph, producer, tensor)
    for producer, tensor in inner:
        if tensor in graph.outputs:
            rest = [each for each in graph.outputs if each is not tensor]
            yield "no output", producer, replace(graph, outputs=rest)
    for producer, tensor in inner:
        if tensor not in graph.outputs:
            yield "an output", producer, replace(graph, outputs=[*graph.outputs, tensor])


def _unshared(graph: Graph, producer: Operator, shared: Tensor) -> Graph:
    twin = replace(graph, tensors=list(graph.tensors), operators=[])
    copies: list[Operator] = []

    def own_result() -> Tensor:
        if not copies:
            copies.append(producer)
            return shared
        outputs = [replace(t, index=len(twin.tensors) + n) for n, t in enumerate(producer.outputs)]
        twin.tensors += outputs
        copies.append(replace(producer, outputs=outputs))
        return outputs[producer.outputs.index(shared)]

    operators = [
        replace(operator, inputs=[own_result() if t is shared else t for t in operator.inputs])
        for operator in graph.operators
    ]
    at = graph.operators.index(producer)
    twin.operators = [*operators[:at], *copies, *operators[at + 1 :]]
    return twin
