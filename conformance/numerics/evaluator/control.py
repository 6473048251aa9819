"""Operators that run other graphs. They add no error to that of the graphs' own operators."""

from collections.abc import Sequence

from conformance.numerics.evaluator.call import Call, Value
from conformance.numerics.evaluator.evaluation import as_truth, run_subgraph
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.truth import Uncovered

MOST_ROUNDS = 10_000


def _decision(value: Value) -> int:
    truth = as_truth(value)
    if truth.bound.any():
        raise Uncovered("its condition depends on rounding")
    return int(truth.value.item())


@meaning("IF", carry=Carry.OWN)
def branch(call: Call) -> Sequence[Value]:
    chosen = "then_subgraph_index" if _decision(call[0].value) else "else_subgraph_index"
    return run_subgraph(call, call.option(chosen), [each.value for each in call.inputs[1:]])


@meaning("STABLEHLO_CASE", carry=Carry.OWN)
def case(call: Call) -> Sequence[Value]:
    """An index that is out of range takes the last branch."""
    branches, index = call.option("branch_subgraph_indices"), _decision(call[0].value)
    chosen = branches[index if 0 <= index < len(branches) else -1]
    return run_subgraph(call, chosen, [each.value for each in call.inputs[1:]])


@meaning("WHILE", carry=Carry.OWN)
def loop(call: Call) -> Sequence[Value]:
    values: Sequence[Value] = [each.value for each in call.inputs]
    for _ in range(MOST_ROUNDS):
        (condition,) = run_subgraph(call, call.option("cond_subgraph_index"), values)
        if not _decision(condition):
            return values
        values = run_subgraph(call, call.option("body_subgraph_index"), values)
    raise Uncovered(f"it runs for more than {MOST_ROUNDS:,} rounds")


@meaning("CALL_ONCE", carry=Carry.OWN)
def call_once(call: Call) -> Sequence[Value]:
    index = call.option("init_subgraph_index")
    if ("has run", index) not in call.context.resources:
        run_subgraph(call, index, [])
        call.context.resources["has run", index] = True
    return []


@meaning("STABLEHLO_COMPOSITE", carry=Carry.OWN)
def composite(call: Call) -> Sequence[Value]:
    index = call.option("decomposition_subgraph_index")
    return run_subgraph(call, index, [each.value for each in call.inputs])
