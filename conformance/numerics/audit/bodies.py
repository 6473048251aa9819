"""The subgraphs that control flow runs. No binding can open them, so each runs as a model."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from conformance.core.closeness import is_within
from conformance.core.elements import Array
from conformance.core.models import Operator
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.runner import RunFailed, Runner
from conformance.numerics.audit.subject import Steps, Subject
from conformance.numerics.audit.walk import Control, Walk
from conformance.numerics.audit.wiring import OPAQUE, reaches_state
from conformance.numerics.evaluator import Context, Uncovered, Value, evaluate
from conformance.numerics.evaluator.evaluation import as_truth

_MOST_ROUNDS = 1000

OnFailure = Callable[[Subject, Steps, RunFailed], None]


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
        for operator, operands, _ in self.walk.controls.values():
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

    def confirms(self, runner: Runner, control: Control, on_failure: OnFailure) -> bool:
        """Bounds carried round a loop soon say nothing.

        But an operator is right if it gives just what its subgraphs give when run one by one.
        """
        operator, operands, outputs = control
        if reaches_state(self.caller.graphs, operator):
            return False
        replayed = self._replay(runner, operator, operands, on_failure)
        flat = map(np.ravel, replayed), map(np.ravel, outputs)
        return len(replayed) == len(outputs) and all(map(is_within, *flat))

    def _replay(
        self,
        runner: Runner,
        operator: Operator,
        operands: Sequence[Array | None],
        on_failure: OnFailure,
    ) -> list[Array]:
        rounds = iter(range(_MOST_ROUNDS))

        def on_backend(index: int, inputs: Sequence[Value]) -> list[Array]:
            if next(rounds, None) is None:
                raise Uncovered("it loops for too long")
            body = self.model.subgraph(index)
            if not body.has_content:
                raise Uncovered("its subgraph cannot be copied")
            steps = [[as_truth(value).nearest() for value in inputs]]
            try:
                (seen,) = runner.run(body, steps)
            except RunFailed as failure:
                on_failure(body, steps, failure)
                raise
            return [seen.arrays[tensor] for tensor in body.graph.outputs]

        try:
            truths = evaluate(operator, operands, Context(self.model.graphs, on_backend))
        except (RunFailed, Uncovered):
            return []
        return [truth.nearest() for truth in truths]
