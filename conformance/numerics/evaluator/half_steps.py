"""Quantized tensors on a GPU in fp16, which holds the numbers that their steps stand for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from conformance.core.elements import Array
from conformance.core.models.graph import Operator, Tensor
from conformance.numerics.evaluator.call import Call, Operand, Value, is_quantized, spread
from conformance.numerics.evaluator.truth import Truth, Uncovered, is_float, limits

_WHY = " The GPU computes it on floats, each a number of steps above the least of its type."


def require_room(call: Call) -> None:
    """The kernels are not at fault if the floats cannot tell the steps apart."""
    floats, operator = call.precision.storage, call.operator
    for tensor in filter(None, (*operator.inputs, *operator.outputs)):
        if tensor.data is None and is_quantized(tensor):
            (low, high), scales = limits(tensor.dtype), spread(tensor, len(tensor.shape))[0]
            fits = scales.min() >= floats.tiny and scales.max() * (high - low) <= floats.largest
            if not fits or (high - low) * floats.unit > 1:
                raise Uncovered(f"the steps of a quantized tensor do not fit {floats.digits} bits")


def by_floats(
    call: Call, truth: Truth, evaluate: Callable[[Operator, Sequence[Value | None]], list[Truth]]
) -> Truth:
    """With the error of the same operator on floats, where that is the larger."""
    output = call.output
    only_converts = call.operator.name in ("QUANTIZE", "DEQUANTIZE")
    has_steps = call.operator.name == "QUANTIZE" or any(x and x.quantized for x in call.operands)
    if not (has_steps and (is_quantized(output) or is_float(output.dtype))):
        return truth
    inputs = [_plain(each.tensor) if each else None for each in call.operands]
    twin = replace(call.operator, inputs=inputs, outputs=[_plain(output)])
    given = [_real(call, each) if each else None for each in call.operands]
    (real,) = [_as_truth(call, call[0])] if only_converts else evaluate(twin, given)
    bound = real.bound
    if is_quantized(output):
        scale, zero_point = spread(output, real.value.ndim)
        bound = (bound + _error(call, output, real.value)) / scale + 0.5
        # A result that is far past a limit is that limit.
        steps = real.value / scale + zero_point
        bound = bound - np.abs(steps - np.clip(steps, *limits(output.dtype)))
    return replace(truth, bound=np.asarray(np.fmax(truth.bound, bound)), why=truth.why + _WHY)


def _plain(tensor: Tensor) -> Tensor:
    if not is_quantized(tensor):
        return tensor
    return replace(tensor, dtype="float32", quantization=None, data=None)


def _real(call: Call, operand: Operand) -> Value:
    return _as_truth(call, operand) if operand.quantized else operand.value


def _as_truth(call: Call, operand: Operand) -> Truth:
    error = operand.error_or_zero
    if operand.quantized:
        error = error + _error(call, operand.tensor, operand.real)
    return Truth(operand.real, error, "float32", _WHY)


def _error(call: Call, tensor: Tensor, real: Array) -> Array:
    """The step, its multiple, the least number and their sum are each rounded once."""
    scale, zero_point = spread(tensor, real.ndim)
    least, most = ((end - zero_point) * scale for end in limits(tensor.dtype))
    inside = np.clip(real, least, most)
    sizes = 2 * (inside - least) + np.abs(least) + np.abs(inside)
    return np.asarray(call.floats.unit * sizes)
