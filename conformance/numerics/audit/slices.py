"""Judging a large result a slice at a time, since its truth takes many times its memory."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Operator, Tensor
from conformance.numerics.audit.deviation import Check
from conformance.numerics.audit.wiring import operands
from conformance.numerics.audit.worth import JUDGED, worth_of
from conformance.numerics.evaluator import Uncovered, Value, evaluate

SLICE_ELEMENTS = 1 << 17

_ELEMENTWISE = {
    *("ADD", "SUB", "MUL", "DIV", "MAXIMUM", "MINIMUM", "SQUARED_DIFFERENCE", "PRELU"),
    *("ABS", "NEG", "SQUARE", "SQRT", "RSQRT", "EXP", "LOG", "SIN", "COS", "LOGISTIC", "TANH"),
    *("RELU", "RELU6", "LEAKY_RELU", "HARD_SWISH", "ELU", "GELU", "QUANTIZE", "DEQUANTIZE"),
}


def right_in_slices(
    operator: Operator, values: Mapping[Tensor, Value], seen: Mapping[Tensor, Array]
) -> Check | None:
    """None if the operator must be judged whole, as it also must to describe a fault."""
    if operator.name not in _ELEMENTWISE or len(operator.outputs) != 1:
        return None
    (output,) = operator.outputs
    observed = seen.get(output)
    if observed is None or observed.size <= SLICE_ELEMENTS:
        return None
    given = [tensor and values.get(tensor, tensor.data) for tensor in operator.inputs]
    inputs = [value for value in given if isinstance(value, np.ndarray)]
    quantizations = (tensor.quantization for tensor in (*operands(operator), output))
    if len(inputs) < len(given) or any(each and len(each.scales) > 1 for each in quantizations):
        return None
    try:
        if np.broadcast_shapes(*(array.shape for array in inputs)) != observed.shape:
            return None
        excess = 0.0
        for *parts, result in _slices([*inputs, observed], observed.shape):
            (truth,) = evaluate(operator, parts)
            excess = max(excess, truth.worst(result))
            if worth_of(truth) != JUDGED:
                return None
    except (Uncovered, ValueError):
        return None
    if excess > 1:
        return None
    return Check(operator, output, frozenset([operator]), excess, True, JUDGED, None)


def _slices(arrays: Sequence[Array], shape: tuple[int, ...]) -> Iterator[list[Array]]:
    """Along the outermost axis that is long enough, where slices lie together in memory."""
    count = math.ceil(math.prod(shape) / SLICE_ELEMENTS)
    axis = next((axis for axis, size in enumerate(shape) if size >= count), int(np.argmax(shape)))
    step = max(1, shape[axis] // count)
    whole = [np.broadcast_to(array, shape) for array in arrays]
    for start in range(0, shape[axis], step):
        yield [array[(slice(None),) * axis + (slice(start, start + step),)] for array in whole]
