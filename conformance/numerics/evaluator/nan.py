"""A NaN that goes in must come out, as it does of TensorFlow's operators."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, Context, Operand
from conformance.numerics.evaluator.truth import Truth, is_float
from conformance.numerics.evaluator.unsettled import Unsettled

# Neither the order of the terms nor their errors can take a NaN out of a result.
_NO_MATTER = {Unsettled.OVERFLOW, Unsettled.CARRIED}


def with_nan_settled(
    call: Call, truths: list[Truth], meaning: Callable[[Call], list[Truth]]
) -> list[Truth]:
    """Settles the open elements that are NaN because an operand holds one."""
    if call.operator.subgraphs or not any(map(_may_be_settled, truths)):
        return truths
    if not any(each and _is_real(each) and np.isnan(each.real).any() for each in call.operands):
        return truths

    def nan_without(odd: Callable[[Array], Array]) -> list[Array]:
        operands = [each and _without(each, odd) for each in call.operands]
        # The state of the real context has moved on already.
        trial = replace(call, operands=operands, context=Context(call.context.graphs), shown=())
        return [np.isnan(truth.value) for truth in meaning(trial)]

    # One that comes of an infinity or of 0 / 0 depends on the order, or on a rounding.
    kept, anyway = nan_without(np.isinf), nan_without(lambda x: ~np.isfinite(x))
    return [
        replace(truth, bound=np.where(np.isnan(truth.value) & due & ~other, 0, truth.bound))
        if _may_be_settled(truth)
        else truth
        for truth, due, other in zip(truths, kept, anyway, strict=True)
    ]


def _may_be_settled(truth: Truth) -> bool:
    is_real = is_float(truth.dtype) and truth.value.dtype.kind == "f"
    return is_real and truth.open_for <= _NO_MATTER and bool(np.isinf(truth.bound).any())


def _is_real(operand: Operand) -> bool:
    return is_float(operand.dtype) and operand.data.dtype.kind != "c"


def _without(operand: Operand, odd: Callable[[Array], Array]) -> Operand:
    if not _is_real(operand):
        return operand
    data = np.where(odd(operand.real), np.ones((), operand.data.dtype), operand.data)
    return Operand(operand.tensor, data)
