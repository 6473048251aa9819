"""The quick test of a drawn model: one plain run, against bounds carried from its inputs."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from conformance.core.catalogue import Fault, Runtime
from conformance.core.elements import Array, buffer_type
from conformance.core.engine.computed import Computed
from conformance.core.models import Operator, Tensor, build_model
from conformance.core.run_options import RunOptions
from conformance.core.spec import Case, CaseBuilder
from conformance.core.spec.model_trial import ModelTrial
from conformance.core.vocabulary import Effect
from conformance.numerics.audit.deviation import is_telling
from conformance.numerics.evaluator import Context, Truth, evaluate_graph
from conformance.numerics.recipes import Drawn
from conformance.numerics.triggers.matching import matching_fault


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
        builder = CaseBuilder()
        trial = ModelTrial(builder, file, self.graph.inputs, options)
        for inputs, truths in zip(self.drawn.steps, self.truths, strict=True):
            trial.invoke(inputs)
            for position, tensor in enumerate(self.graph.outputs):
                builder.read(position, buffer_type(tensor.dtype), truths[tensor].shape)
        return builder.case()

    @cached_property
    def has_telling_bounds(self) -> bool:
        return all(is_telling(truth, len(self.graph.operators) > 1) for truth in self.expected)

    def effect(self, computed: Computed) -> Effect | None:
        """None if all that was read is right, and the binding did not cut the run short."""
        verdict = computed.verdict
        assert not computed.ok or len(computed.reads) == len(self.expected)
        # A refusal may be excused, which must not hide what was read before it.
        is_declined = verdict.outcome == "unsupported" or verdict.stop == "refusal"
        if (computed.ok or is_declined) and (wrong := self.wrong(computed.arrays)):
            return wrong[min(wrong)]
        return verdict.stop or ("wrong shape" if verdict.outcome == "fail" else None)

    def wrong(self, outputs: Sequence[Array]) -> dict[int, Effect]:
        """By their positions. `outputs` may stop short."""
        wrong: dict[int, Effect] = {}
        for position, (truth, observed) in enumerate(zip(self.expected, outputs, strict=False)):
            if (excess := truth.worst(observed)) > 1:
                misshapen = excess == math.inf and observed.shape != truth.shape
                wrong[position] = "wrong shape" if misshapen else "wrong values"
        return wrong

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
