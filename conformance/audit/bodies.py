"""The subgraphs that control flow runs. No binding can open them, so each runs as a model."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from conformance.audit.faults import Fault
from conformance.audit.runner import RunFailed, Runner
from conformance.audit.subject import Place, Steps, Subject
from conformance.audit.walk import Walk
from conformance.audit.wiring import OPAQUE, reaches_state
from conformance.elements import Array
from conformance.evaluator import Context, Uncovered, Value, evaluate
from conformance.evaluator.evaluation import as_truth
from conformance.models import Operator

_MOST_ROUNDS = 1000


@dataclass(frozen=True)
class Bodies:
    model: Subject
    caller: Subject
    walk: Walk
    """It has followed the caller."""

    @classmethod
    def of_failure(cls, model: Subject, fault: Fault) -> "Bodies":
        walk = Walk(fault.graphs)
        for inputs in fault.steps:
            walk.judge(inputs, {})
        return cls(model, fault.subject, walk)

    def __iter__(self) -> Iterator[tuple[Subject, Steps, bool]]:
        """Each with its inputs, and whether the model runs it on them, or only might have."""
        done = set()
        for operator, (operands, _) in self.walk.controls.items():
            for index in operator.subgraphs:
                graph = self.model.graphs[index]
                if index in done or not index or not graph.outputs:
                    continue
                done.add(index)
                if any(tensor.dtype in OPAQUE for tensor in graph.inputs):
                    continue
                # The condition of an IF comes before the inputs of its branches.
                offered = operands[len(operands) - len(graph.inputs) :]
                known = [array for array in offered if array is not None]
                if calls := self.walk.calls.get(index):
                    yield self.model.subgraph(index), calls, True
                elif len(known) == len(graph.inputs):
                    yield self.model.subgraph(index), [known], False

    def confirmed(self, runner: Runner, checked: Collection[Place]) -> Iterator[Place]:
        """Bounds carried round a loop soon say nothing.

        But an operator is right if it gives just what its subgraphs give when run one by one.
        """
        for operator, (operands, outputs) in self.walk.controls.items():
            place = self.caller.places[operator]
            if place in checked or reaches_state(self.caller.graphs, operator):
                continue
            replayed = self._replay(runner, operator, operands)
            if outputs and len(replayed) == len(outputs):
                pairs = zip(replayed, outputs, strict=True)
                if all(np.array_equal(a.ravel(), b.ravel()) for a, b in pairs):
                    yield place

    def _replay(
        self, runner: Runner, operator: Operator, operands: Sequence[Array | None]
    ) -> list[Array]:
        rounds = iter(range(_MOST_ROUNDS))

        def on_backend(index: int, inputs: Sequence[Value]) -> list[Array]:
            if next(rounds, None) is None:
                raise Uncovered("it loops for too long")
            body = self.model.subgraph(index)
            if not body.has_content:
                raise Uncovered("its subgraph cannot be copied")
            (seen,) = runner.run(body, [[as_truth(value).nearest() for value in inputs]])
            return [seen.arrays[tensor] for tensor in body.graph.outputs]

        try:
            truths = evaluate(operator, operands, Context(self.model.graphs, on_backend))
        except (RunFailed, Uncovered):
            return []
        return [truth.nearest() for truth in truths]
