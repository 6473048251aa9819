"""How many weights a model's operators use."""

import math
from collections.abc import Collection, Sequence

from conformance.core.models import Graph, Operator
from conformance.numerics.audit.wiring import OPAQUE, operands


def weights_of(operators: Collection[Operator], graphs: Sequence[Graph]) -> int:
    """The elements of the constants that they take, wherever and however those are stored."""
    given = {tensor for graph in graphs for tensor in graph.inputs}
    computed = {tensor for graph in graphs for each in graph.operators for tensor in each.outputs}
    taken = {tensor for operator in operators for tensor in operands(operator)}
    constants = (t for t in taken - given - computed if not t.variable and t.dtype not in OPAQUE)
    return sum(math.prod(tensor.shape) for tensor in constants)
