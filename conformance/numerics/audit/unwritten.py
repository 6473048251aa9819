"""Parts of a result that a right kernel leaves as the memory was."""

from conformance.core.elements import Array
from conformance.core.models import Graph, Tensor
from conformance.numerics.evaluator.detection import DETECTION, written_rows


def blanked(graph: Graph, arrays: dict[Tensor, Array]) -> dict[Tensor, Array]:
    """With zeros there, so that two runs which computed the same are equal."""
    for operator in graph.operators:
        if operator.name != DETECTION or len(operator.outputs) != 4:
            continue
        *results, count = operator.outputs
        if count not in arrays or arrays[count].size != 1:
            continue
        if (written := written_rows(operator, arrays[count].item())) is None or written.all():
            continue
        for tensor in results:
            if tensor in arrays and arrays[tensor].size % written.size == 0:
                arrays[tensor] = arrays[tensor].copy()
                arrays[tensor].reshape(written.size, -1)[~written] = 0
    return arrays
