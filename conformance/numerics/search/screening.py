"""The quick test of a drawn model: one plain run, against bounds carried from its inputs."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from conformance.core.catalogue import Effect, Fault, Runtime
from conformance.core.elements import Array, buffer_type
from conformance.core.engine.computed import Computed
from conformance.core.models import Operator, Tensor, build_model
from conformance.core.run_options import RunOptions
from conformance.core.spec import Case, CaseBuilder
from conformance.numerics.audit.deviation import is_telling
from conformance.numerics.audit.runner import resizes
from conformance.numerics.evaluator import Context, Truth, evaluate_graph
from conformance.numerics.evaluator.truth import is_float, widened
from conformance.numerics.recipes import Drawn
from conformance.numerics.triggers.matching import matching_fault

Sign = Effect | Literal["right", "loose", "unsupported", "error"]
"""A run is loose if it kept to bounds that were too wide to tell."""

_SIGN_OF_OUTCOME: dict[str, Sign] = {
    "crash": "crash",
    "timeout": "hang",
    "unsupported": "unsupported",
    "error": "error",
}


class Solved:
    """A drawn model with its true results. Raises Uncovered if the evaluator cannot give them."""

    def __init__(self, drawn: Drawn) -> None:
        self.drawn, self.graph = drawn, drawn.graphs[0]
        context = Context(drawn.graphs)
        self.truths = [evaluate_graph(self.graph, inputs, context) for inputs in drawn.steps]

    @cached_property
    def content(self) -> bytes:
        return build_model(*self.drawn.graphs)

    @cached_property
    def expected(self) -> list[Truth]:
        """Each output of each invoke."""
        return [truths[tensor] for truths in self.truths for tensor in self.graph.outputs]

    def case(self, file: Path, options: RunOptions) -> Case:
        builder, steps = CaseBuilder(), self.drawn.steps
        builder.open(file, options)
        for number, changed in enumerate(resizes(self.graph.inputs, steps)):
            for position, shape in changed.items():
                builder.resize(position, shape)
            if changed or not number:
                builder.allocate()
            for position, array in enumerate(steps[number]):
                builder.write(position, array)
            builder.invoke()
            for position, tensor in enumerate(self.graph.outputs):
                builder.read(position, buffer_type(tensor.dtype), self.truths[number][tensor].shape)
        return builder.case()

    def sign(self, computed: Computed) -> Sign:
        verdict = computed.verdict
        if computed.ok:
            return self.compare(computed.arrays)
        # Such an end may be excused, which must not hide what was read before it.
        is_declined = verdict.outcome == "unsupported" or verdict.code == "refused"
        if is_declined and (wrong := self.wrong(computed.arrays)):
            return wrong[min(wrong)]
        if verdict.outcome in _SIGN_OF_OUTCOME:
            return _SIGN_OF_OUTCOME[verdict.outcome]
        assert verdict.mismatch is not None
        return "refusal" if verdict.mismatch.code == "refused" else "wrong shape"

    def wrong(self, outputs: Sequence[Array]) -> dict[int, Effect]:
        """By their positions. `outputs` may stop short."""
        wrong: dict[int, Effect] = {}
        for position, (truth, observed) in enumerate(zip(self.expected, outputs, strict=False)):
            if (excess := truth.worst(observed)) > 1:
                misshapen = excess == math.inf and observed.shape != truth.shape
                wrong[position] = "wrong shape" if misshapen else "wrong values"
        return wrong

    def compare(self, outputs: Sequence[Array]) -> Sign:
        assert len(outputs) == len(self.expected)
        if wrong := self.wrong(outputs):
            return wrong[min(wrong)]
        carried = len(self.graph.operators) > 1
        return "right" if all(is_telling(truth, carried) for truth in self.expected) else "loose"

    def leading_to(self, tensors: Iterable[Tensor | None]) -> list[Operator]:
        """The operators that these tensors depend on, in order."""
        needed, found = set(tensors), []
        for operator in reversed(self.graph.operators):
            if needed.intersection(operator.outputs):
                needed.update(operator.inputs)
                found.append(operator)
        return found[::-1]

    def known_fault(
        self,
        runtime: Runtime,
        options: RunOptions,
        effect: Effect | None,
        *,
        open_only: bool,
        among: Sequence[Operator] | None = None,
    ) -> Fault | None:
        graph = self.graph
        operators = graph.operators if among is None else among
        for truths in self.truths:
            arguments = graph, operators, _Nearest(truths), runtime, options, effect
            if fault := matching_fault(
                *arguments, open_only=open_only, subgraphs=self.drawn.graphs
            ):
                return fault
        return None


def allowed_error(truth: Truth) -> Array:
    """How far each element may be from the nearest that its type can hold."""
    if not truth.bound.any():
        return np.zeros(())
    with np.errstate(invalid="ignore"):
        rounded_by = np.nan_to_num(np.abs(widened(truth.nearest()) - widened(truth.value)))
    allowed = truth.bound + rounded_by
    return np.asarray(allowed if is_float(truth.dtype) else np.floor(allowed))


@dataclass(frozen=True)
class _Nearest(Mapping[Tensor, Array]):
    """Few triggers look at elements, so they are rounded only when asked for."""

    truths: Mapping[Tensor, Truth]

    def __getitem__(self, tensor: Tensor) -> Array:
        return self.truths[tensor].nearest()

    def __iter__(self) -> Iterator[Tensor]:
        return iter(self.truths)

    def __len__(self) -> int:
        return len(self.truths)
