"""Where to divide a graph that is too large to have all its tensors opened at once."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import accumulate, chain

from conformance.core.elements import Array, buffer_type, numpy_type
from conformance.core.limits import MIB
from conformance.core.models import Operator, Tensor
from conformance.numerics.audit.subject import Activations, Cut, Steps, Subject
from conformance.numerics.audit.wiring import OPAQUE, called, operands

# The driver and the runner each hold a part's tensors, and its weights are copied several times.
PART_BYTES, _SHARE_OF_WEIGHTS = 40 * MIB, 1 / 10
_MOST_UNDIVIDED_WEIGHTS = 128 * MIB
# Attention is a few huge tensors between small ones, and costs least if it stays whole.
_BULGE = 4
# A fault may hide at every border within a part's size. Trying one costs a run of the whole graph.
_NEAR_CHOICES, _FAR_CHOICES = 4, 8
_HANDLES = {"VAR_HANDLE": ("container", "shared_name"), "HASHTABLE": ("table_id",)}
_SET_UP = (*_HANDLES, "CALL_ONCE")


class Division:
    """A border is the position of the operator after it."""

    def __init__(self, subject: Subject, steps: Steps, closed: Collection[Tensor] = ()) -> None:
        """No border is crossed by a tensor that must stay `closed`."""
        self.subject, graph, wiring = subject, subject.graph, subject.wiring
        self._growth = max(_growth(graph.inputs, inputs) for inputs in steps)
        self._open_axes = max([1, *map(_open_axes, graph.inputs)])
        operators, inner = graph.operators, set(wiring.openable())
        constants = {t for each in operators for t in operands(each) if t.data is not None}
        weights = sum(map(self._bytes, constants))
        self._limit = PART_BYTES + weights * _SHARE_OF_WEIGHTS
        is_large = sum(map(self._bytes, inner)) > self._limit or weights > _MOST_UNDIVIDED_WEIGHTS
        self.is_needed = is_large and all(each.writable for each in operators)
        self.last = len(operators)
        self._repeated = wiring.folded | {each for each in operators if each.name in _SET_UP}
        """Each part that needs one of these has it too."""
        self._crossing: dict[int, list[Tensor]] = {}
        if self.is_needed:
            self._find_borders(inner.difference(closed).union(graph.outputs))
            self._before = [0.0, *accumulate(map(self._cost, operators))]
            self.is_needed = self.borders_after(0)[0] < self.last

    @property
    def crossing_tensors(self) -> set[Tensor]:
        return {tensor for tensors in self._crossing.values() for tensor in tensors}

    def avoid(self, dtypes: Collection[str]) -> None:
        """Gives up the borders that tensors of these types cross."""
        for border, tensors in list(self._crossing.items()):
            if any(tensor.dtype in dtypes for tensor in tensors):
                del self._crossing[border]

    def crossing(self, border: int) -> list[Tensor]:
        """What is computed before it and used after it."""
        return self._crossing[border]

    def borders_after(self, start: int) -> list[int]:
        """Those at which a part from there may end, the best first."""
        later = [border for border in self._crossing if border > start]

        def size(border: int) -> float:
            return self._before[border] - self._before[start]

        near = [border for border in later if size(border) <= self._limit] or later[:1]
        near.sort(key=lambda border: (self._width(border) / (size(border) or 1), -border))
        if (width := self._width(near[0])) > self._limit / 2:
            past = (each for each in later if size(each) <= _BULGE * width and each not in near)
            near[:0] = [each for each in past if self._width(each) <= width / _BULGE][:1]
        return near[:_NEAR_CHOICES] + [each for each in later if each not in near][:_FAR_CHOICES]

    def is_oversized(self, start: int, end: int) -> bool:
        return self._before[end] - self._before[start] > 2 * self._limit

    def steps_at_once(self) -> int:
        """How many samples' crossing tensors can be held."""
        start, widest = 0, 1.0
        while start < self.last:
            start = self.borders_after(start)[0]
            widest = max(widest, self._width(start))
        return max(1, int(self._limit / 4 / widest))

    def part(self, start: int, end: int, values: Activations) -> Cut | None:
        graph, wiring = self.subject.graph, self.subject.wiring
        own = [
            each
            for each in graph.operators[start:end]
            if each not in self._repeated or not self._is_only_a_step(each)
        ]
        if any(map(self._resources, own)):
            own += [each for each in graph.operators if each.name == "CALL_ONCE"]
        computed = (t for t, producer in wiring.producer.items() if producer not in self._repeated)
        kept = wiring.needed_for(own, computed)
        return self.subject.cut(kept, {*self._crossing[end], *graph.outputs}, values)

    def _is_only_a_step(self, operator: Operator) -> bool:
        consumers, outputs = self.subject.wiring.consumers, self.subject.graph.outputs
        return all(consumers[tensor] and tensor not in outputs for tensor in operator.outputs)

    def _find_borders(self, passable: Collection[Tensor]) -> None:
        subject, wiring = self.subject, self.subject.wiring
        barred = self._within_state()
        live: dict[Tensor, None] = {}
        for border, operator in enumerate(subject.graph.operators, start=1):
            if operator not in self._repeated:
                live |= dict.fromkeys(
                    [*operator.outputs, *(t for t in operands(operator) if t.variable)]
                )
            for tensor in (*operands(operator), *operator.outputs):
                if wiring.consumers[tensor][-1:] in ([], [operator]):
                    live.pop(tensor, None)
            can_pass = all(t in passable and not t.variable and t.dtype not in OPAQUE for t in live)
            if can_pass and border not in barred and operator not in self._repeated:
                self._crossing[border] = list(live)
        self._crossing[self.last] = []

    def _within_state(self) -> set[int]:
        """The borders between the uses of a resource, which no tensor need join."""
        uses, barred = defaultdict[str | None, list[int]](list), set[int]()
        for at, operator in enumerate(self.subject.graph.operators):
            for resource in () if operator in self._repeated else self._resources(operator):
                uses[resource].append(at)
            if not operator.outputs and operator not in self._repeated:
                # On its own it would make a part with nothing to read.
                barred.add(at)
        for positions in [[*chain(*uses.values())]] if None in uses else uses.values():
            barred.update(range(min(positions) + 1, max(positions) + 1))
        return barred

    def _resources(self, operator: Operator) -> set[str | None]:
        """Those that it uses, by name. None may be any."""
        graphs, producer = self.subject.graphs, self.subject.wiring.producer
        inner = (each for index in called(graphs, [operator]) for each in graphs[index].operators)
        sources = [producer.get(t) for t in operands(operator) if t.dtype == "resource"]
        sources += [each for each in inner if each.name in _HANDLES]
        return {_resource_of(each) for each in sources}

    def _cost(self, operator: Operator) -> float:
        made = () if operator in self.subject.wiring.folded else operator.outputs
        return sum(
            map(self._bytes, (*made, *(t for t in operands(operator) if t.data is not None)))
        )

    def _width(self, border: int) -> float:
        return sum(map(self._bytes, self._crossing[border] or self.subject.graph.outputs))

    def _bytes(self, tensor: Tensor) -> float:
        """A computed tensor is taken to grow with the inputs."""
        if tensor.data is not None:
            return tensor.data.nbytes
        if tensor.dtype in OPAQUE or tensor.unread:
            return 0
        growth: float = self._growth ** max(1, _open_axes(tensor) / self._open_axes)
        return math.prod(tensor.shape) * numpy_type(buffer_type(tensor.dtype)).itemsize * growth


def _resource_of(source: Operator | None) -> str | None:
    if source is None or source.name not in _HANDLES:
        return None
    return repr([source.option(key) or "" for key in _HANDLES[source.name]])


def _growth(declared: Sequence[Tensor], arrays: Sequence[Array]) -> float:
    pairs = zip(declared, arrays, strict=True)
    return max([1, *(array.size / (math.prod(tensor.shape) or 1) for tensor, array in pairs)])


def _open_axes(tensor: Tensor) -> int:
    return list(tensor.signature or ()).count(-1)
