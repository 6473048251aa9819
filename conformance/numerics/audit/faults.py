"""What an examination finds."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from conformance.core.models import Graph, Operator, Tensor
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.vocabulary import Effect
from conformance.numerics.audit.deviation import Deviation
from conformance.numerics.audit.subject import Place, Steps, Subject
from conformance.numerics.audit.wiring import called, operands
from conformance.numerics.evaluator import Truth


@dataclass(eq=False)
class Fault:
    """The smallest model that was found to show it, and the inputs on which it does."""

    effect: Effect
    subject: Subject
    steps: Steps
    message: str
    deviation: Deviation | None = None
    unreduced: list[Place] | None = None
    """Where it showed, if no part of the model shows it alone, so that `subject` is the whole."""
    elsewhere: list[Place] = field(default_factory=list)
    """Other operators of the model that fail in the same way."""
    may_be_refused: bool = False
    """It crashes or hangs where the builtin kernels refuse, so a refusal would cure it."""
    by_delegate: bool = False
    """It is a refusal of operators that the delegate should have left to the builtin kernels."""
    options: RunOptions = UNCHOSEN
    own_options: RunOptions | None = None
    """Those that it needs, if they are not the examination's."""
    agreed: Sequence[Mapping[Tensor, Truth]] = ()
    """What each step gave in another run, for an operator that has no meaning."""
    lacks_code: bool = False
    """The runtime refuses any file that lists its operator."""
    lacks: Sequence[str] = ()

    @property
    def kind(self) -> Literal[Effect, "delegate refusal"]:
        """As reports spell it."""
        return "delegate refusal" if self.by_delegate else self.effect

    @property
    def graphs(self) -> Sequence[Graph]:
        return self.subject.graphs

    @property
    def culprits(self) -> list[Operator]:
        operators, places = self.subject.graph.operators, self.subject.places
        if self.unreduced is None:
            return operators
        return [operator for operator in operators if places[operator] in self.unreduced]

    @property
    def operators(self) -> list[str]:
        return [operator.name for operator in self.culprits]

    @property
    def places(self) -> list[Place]:
        return [self.subject.places[operator] for operator in self.culprits]

    def overlaps(self, other: "Fault") -> bool:
        return self.kind == other.kind and not set(self.places).isdisjoint(other.places)

    def follows_from(self, other: "Fault") -> bool:
        """It runs the subgraph that has the other, or it fails on the other's wrong result."""
        theirs = {*other.places, *other.elsewhere}
        if self.deviation is None and other.deviation and theirs.intersection(self.places[:-1]):
            return True
        inner = called(self.graphs, self.culprits) - {place.subgraph for place in self.places}
        return other is not self and any(place.subgraph in inner for place in theirs)


class Faults:
    """Those of one cause are kept as one, which names the places of the others."""

    def __init__(self, options: RunOptions, *, set_aside: bool = False) -> None:
        """With `set_aside`, faults that need further outputs are kept apart, in `of_opening`."""
        self._options = options
        self.of_opening = Faults(options) if set_aside else None
        self._by_cause: dict[Hashable, Fault] = {}

    def add(self, fault: Fault) -> Fault:
        """Gives the first fault of its cause."""
        fault.options = fault.own_options or self._options
        # A kernel that writes past its tensor is a part of the fault of each that it spoils.
        sharing = (each for each in self._by_cause.values() if each.overlaps(fault))
        cause = fault.kind, *map(form, fault.culprits)
        first = next(sharing, None) or self._by_cause.setdefault(cause, fault)
        named = {*first.places, *first.elsewhere}
        first.elsewhere += [place for place in fault.places[-1:] if place not in named]
        return first

    def root_causes(self) -> list[Fault]:
        faults = self._by_cause.values()
        roots = [fault for fault in faults if not any(map(fault.follows_from, faults))]
        return roots or list(faults)


def form(operator: Operator) -> tuple[str, ...]:
    """Operators of one form run the same kernel, so their faults most likely have one cause."""
    return operator.name, *(tensor.dtype for tensor in (*operands(operator), *operator.outputs))
