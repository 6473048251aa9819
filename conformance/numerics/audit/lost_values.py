"""Where a model's values do not fit a narrow float. The kernels are right, and the model is not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from conformance.core.closeness import distance, widened
from conformance.core.elements import Array
from conformance.core.models import Graph, Operator, Tensor
from conformance.numerics.audit.walk import Walk
from conformance.numerics.audit.wiring import Wiring, operands
from conformance.numerics.evaluator import FP16, Precision
from conformance.numerics.evaluator.precision import FloatFormat

LOST_SHARE = 0.1
"""A tensor has lost its values if its error is this share of it, both as root mean squares."""

Cause = Literal["overflow", "underflow", "digits"]


@dataclass(frozen=True)
class Loss:
    operator: Operator
    cause: Cause
    message: str
    """Follows the operator's name."""


def first_loss(
    graphs: Sequence[Graph],
    inputs: Sequence[Array],
    seen: Mapping[Tensor, Array],
    precision: Precision = FP16,
) -> Loss | None:
    """The first operator whose loss of values reaches an output, in a model's first invoke.

    `seen` is from a run in `precision` that was judged right, with tensors exposed. An overflow
    that does no harm, as in the mask of a SOFTMAX, is passed over.
    """
    graph = graphs[0]
    wiring = Wiring(graph)
    walk = Walk(graphs, wiring)
    wide = walk.activations(inputs, {})
    # What follows an operator with no meaning has only made-up values to be compared with.
    unknown = set[Tensor]()
    for operator in graph.operators:
        if operator in walk.uncovered or unknown.intersection(operands(operator)):
            unknown.update(operator.outputs)
    lost = {t for t in seen.keys() & wide.keys() - unknown if _is_lost(t, wide[t], seen[t])}
    last = [wiring.producer[t] for t in graph.outputs if t in lost and t in wiring.producer]
    harmful = wiring.needed_for(last, seen.keys() - lost)
    for operator in graph.operators:
        for tensor in lost.intersection(operator.outputs) if operator in harmful else ():
            before = wiring.needed_for([operator], seen)
            involved = [t for each in before for t in (*operands(each), *each.outputs)]
            given = (wide.get(t, t.data) for t in involved if t.dtype == "float32")
            sizes = [_largest(array) for array in given if array is not None]
            loss = Loss(operator, *_cause(sizes, seen[tensor], precision.storage))
            # Quantized operators amplify a step's difference, in any precision.
            return None if tensor.quantization and loss.cause == "digits" else loss
    return None


def _is_lost(tensor: Tensor, right: Array, got: Array) -> bool:
    if right.shape != got.shape or right.dtype.kind not in "biuf":
        return False
    error, right = distance(widened(right), widened(got)), widened(right)
    if tensor.quantization and tensor.quantization.zero_points:
        right = right - tensor.quantization.zero_points[0]
    return bool(np.linalg.norm(error) > LOST_SHARE * np.linalg.norm(right[np.isfinite(right)]))


def _largest(array: Array) -> float:
    return float(np.abs(array).max(initial=0, where=np.isfinite(array)))


def _cause(sizes: Sequence[float], got: Array, floats: FloatFormat) -> tuple[Cause, str]:
    """`sizes` has the largest magnitude of each operand and result, in fp32."""
    largest, least = max(sizes, default=0), min(filter(None, sizes), default=1)
    limit = f"the format ends at {floats.largest:,.0f}"
    if largest > floats.largest:
        return "overflow", f"overflows: its values reach {largest:.3g}, and {limit}"
    if least < floats.tiny:
        return "underflow", (
            f"loses its values: one of its tensors has none above {least:.3g}, and what is below "
            f"{floats.tiny:.3g} loses digits or becomes zero"
        )
    if not np.isfinite(got).all():
        return "overflow", f"overflows: it gives infinity or NaN where fp32 does not, as {limit}"
    return "digits", (
        f"loses its values: with {floats.digits} bits its result is off by more than "
        f"{LOST_SHARE:.0%}"
    )
