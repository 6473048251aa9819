"""Cutting a failing model down to the fewest operators that still fail."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from conformance.core.models import Operator, Tensor
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.subject import Activations, Cut, Subject

Item = TypeVar("Item")

# A fault that needs most of a large graph would else take a run of it for each of its operators.
# So the tries together may run only so many times the graph's operators, and so many more.
_EFFORT, _COSTLY_EFFORT, _SPARE_OPERATORS = 30, 10, 500


def fewest(items: Sequence[Item], suffices: Callable[[list[Item]], bool]) -> list[Item]:
    """Drops halves, then quarters and so on, while the rest suffices. All the items do."""
    kept, size = list(items), max(1, (len(items) + 1) // 2)
    while True:
        start = 0
        while start < len(kept):
            rest = kept[:start] + kept[start + size :]
            if suffices(rest):
                kept = rest
            else:
                start += size
        if size == 1:
            return kept
        size = (min(size, len(kept)) + 1) // 2 or 1


def most_of(items: Sequence[Item], works: Callable[[list[Item]], bool]) -> list[Item]:
    """As many as work together, where none of them works and all of them do not."""
    taken: list[Item] = []

    def take_from(part: Sequence[Item]) -> None:
        middle = len(part) // 2
        for half in (part[:middle], part[middle:]) if middle else ():
            if works([*taken, *half]):
                taken.extend(half)
            else:
                take_from(half)

    take_from(items)
    return taken


def reduce(
    subject: Subject,
    suspects: Collection[Operator],
    shown: Collection[Tensor],
    activations: Activations,
    fault_of: Callable[[Cut], Fault | None],
    *,
    costly: bool = False,
) -> Fault | None:
    """Starts from the suspects, and takes in their surroundings until the fault shows.

    Gives None if the whole graph does not show it.
    """
    smallest: Fault | None = None
    everything = subject.graph.operators
    budget = len(everything) * (_COSTLY_EFFORT if costly else _EFFORT) + _SPARE_OPERATORS

    def fails(kept: Collection[Operator], outputs: Collection[Tensor], steps: Activations) -> bool:
        nonlocal smallest, budget
        if len(kept) > budget:
            return False
        budget -= len(kept)
        cut = subject.cut(set(kept), set(outputs), steps) if steps else None
        fault = fault_of(cut) if cut else None
        smallest = fault or smallest
        return fault is not None

    around, reach = set(suspects), 1
    while not fails(around, shown, activations):
        if len(around) == len(everything):
            return None
        before = len(around)
        for _ in range(reach):
            around = subject.wiring.with_neighbours(around)
        if len(around) == before:
            around = set(everything)
        reach *= 2

    operators = [operator for operator in everything if operator in around]
    # Dropping one operator can free another, which an earlier round had to keep.
    count = len(operators) + 1
    while len(operators) < count:
        count = len(operators)
        operators = fewest(operators, lambda rest: fails(rest, shown, activations))
    consumers = subject.wiring.consumers
    inner = [t for op in operators for t in op.outputs if set(consumers[t]) & set(operators)]
    outputs = fewest([t for t in inner if t in shown], lambda r: fails(operators, r, activations))
    fewest(activations, lambda rest: fails(operators, outputs, rest))
    return smallest
