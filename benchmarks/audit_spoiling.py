"""The ways in which kernels fail, and a backend that fails so at one chosen operator."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from conformance.core.elements import Array
from conformance.core.engine.session import Session
from conformance.core.models import Graph, Operator, Options, Tensor
from conformance.numerics.audit.runner import Runner, Seen
from conformance.numerics.audit.subject import Place, Steps, Subject
from conformance.numerics.audit.wiring import operands
from conformance.numerics.evaluator import Truth, evaluate
from conformance.numerics.evaluator.call import is_quantized, spread
from conformance.numerics.evaluator.truth import limits

# A vector kernel leaves fewer elements than this to its last, partial round.
_VECTOR = 8


@dataclass(frozen=True)
class Site:
    """An operator, with the tensors of a run in which it was right."""

    operator: Operator
    values: Mapping[Tensor, Array]

    @property
    def output(self) -> Tensor:
        return self.operator.outputs[0]

    @property
    def right(self) -> Array:
        return self.values[self.output]

    def truth(self, **changes: Any) -> Truth:
        inputs = [self.values.get(tensor) if tensor else None for tensor in self.operator.inputs]
        return evaluate(replace(self.operator, **changes), inputs)[0]


def wrong_border(site: Site, random: np.random.Generator) -> Array | None:
    """The first or last row or column comes from its neighbour, as with padding off by one."""
    axes = [axis for axis in range(1, site.right.ndim - 1) if site.right.shape[axis] > 1]
    if not axes:
        return None
    spoiled = site.right.copy()
    lines = np.moveaxis(spoiled, random.choice(axes), 0)[:: random.choice([1, -1])]
    lines[0] = lines[1]
    return spoiled


def wrong_scale(site: Site, random: np.random.Generator) -> Array | None:
    """One channel has another's scale or, where there is only one, a scale off by 1% to 100%."""
    if not site.right.ndim or not (is_quantized(site.output) or site.right.dtype.kind == "f"):
        return None
    channels = site.right.shape[-1]
    channel, factor = random.integers(channels), 1 + 10 ** random.uniform(-2, 0)
    for tensor in operands(site.operator):
        if tensor.quantization and len(scales := tensor.quantization.scales) == channels > 1:
            factor = scales[channel - 1] / scales[channel]
    zero = spread(site.output, 1)[1].item()
    spoiled = site.right.astype(np.float64)
    spoiled[..., channel] = (spoiled[..., channel] - zero) * factor + zero
    if is_quantized(site.output):
        spoiled = np.rint(spoiled).clip(*limits(site.output.dtype))
    return spoiled.astype(site.right.dtype)


def no_saturation(site: Site, _: np.random.Generator) -> Array | None:
    """The fused activation is skipped, and a quantized result wraps around."""
    changes: dict[str, Any] = {}
    if (options := site.operator.options) and "fused_activation_function" in options.fields:
        fields = {**options.fields, "fused_activation_function": "NONE"}
        changes["options"] = Options(options.table, fields)
    truth = site.truth()
    if is_quantized(site.output) and truth.bound.any():
        changes["outputs"] = [replace(site.output, dtype="int32")]
    if not changes:
        return None
    unclamped = site.truth(**changes).nearest()
    clamped = np.abs(unclamped - truth.value) > (0.5 if is_quantized(site.output) else truth.bound)
    return np.where(clamped, unclamped.astype(site.right.dtype), site.right)


def unwritten_tail(site: Site, random: np.random.Generator) -> Array | None:
    """The last few elements are left as zero bytes."""
    spoiled = site.right.copy()
    spoiled.reshape(-1)[-random.integers(1, _VECTOR) :] = 0
    return spoiled


SPOILERS: dict[str, Callable[[Site, np.random.Generator], Array | None]] = {
    "wrong border": wrong_border,
    "wrong channel's scale": wrong_scale,
    "no saturation": no_saturation,
    "unwritten tail": unwritten_tail,
}


class SpoiledRunner(Runner):
    """In any model that has the operator at `place`, what follows it is given `result` instead."""

    def __init__(self, session: Session, place: Place, result: Array) -> None:
        super().__init__(session)
        self.place, self.result = place, result
        self._spoiled: dict[Subject, Subject] = {}

    def run(
        self, subject: Subject, steps: Steps, shown: Sequence[Tensor] = (), **options: Any
    ) -> Iterator[Seen]:
        if any(subject.places[operator] == self.place for operator in subject.graph.operators):
            if subject not in self._spoiled:
                self._spoiled[subject] = self._bypassed(subject)
            subject, steps = self._spoiled[subject], [[*inputs, self.result] for inputs in steps]
        return super().run(subject, steps, shown, **options)

    def _bypassed(self, subject: Subject) -> Subject:
        original = subject.graph
        graph = Graph([*original.tensors], [], [*original.inputs], original.outputs)
        for operator in original.operators:
            if subject.places[operator] != self.place:
                graph.operators.append(operator)
                continue
            output, shape = operator.outputs[0], self.result.shape
            unused = graph.tensor("unused", output.dtype, shape, quantization=output.quantization)
            given = graph.input("spoiled", output.dtype, shape, quantization=output.quantization)
            graph.operators.append(replace(operator, outputs=[unused, *operator.outputs[1:]]))
            graph.add("RESHAPE", [given, graph.constant("shape", np.array(shape, "i4"))], [output])
        return Subject.of([graph, *subject.graphs[1:]])
