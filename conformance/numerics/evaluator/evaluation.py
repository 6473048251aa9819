"""Evaluating one operator, or a whole graph with the bounds carried through it."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.core.closeness import widened
from conformance.core.elements import Array, type_name
from conformance.core.models.graph import Graph, Operator, Tensor
from conformance.numerics.evaluator.call import Call, Context, Operand, Value, spread
from conformance.numerics.evaluator.half_steps import by_floats, require_room
from conformance.numerics.evaluator.ignored_options import ignored_option
from conformance.numerics.evaluator.nan import with_nan_settled
from conformance.numerics.evaluator.precision import (
    FLOAT16,
    FLOAT32,
    FP16,
    FP32,
    GPU_FP16,
    FloatFormat,
    Precision,
)
from conformance.numerics.evaluator.registry import Carry, Meaning, meaning_of
from conformance.numerics.evaluator.shaders import by_shader
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined, is_float, limits
from conformance.numerics.evaluator.uncovered import UNCOVERED
from conformance.numerics.evaluator.unsettled import Unsettled

_RANGES = {"float32": FLOAT32, "bfloat16": FLOAT32, "float16": FLOAT16}
_CARRIED = " The inputs are themselves known only within bounds, which are carried through."


def evaluate(
    operator: Operator,
    inputs: Sequence[Value | None],
    context: Context | None = None,
    shown: Sequence[Array | None] = (),
    *,
    precision: Precision = FP32,
) -> list[Truth]:
    """The truth of each output. An input may be `None` if it is constant, variable or left out.

    A recurrent operator feeds each step's output to the next. Given the outputs that the backend
    has `shown`, each step is judged on what it really got, and the bounds do not grow.
    """
    if (meaning := meaning_of(operator)) is None:
        if operator.custom:
            raise Uncovered("it is a custom operator with no meaning, which --meanings can give")
        raise Uncovered(UNCOVERED.get(operator.name, "the evaluator has no meaning for it"))
    if operator.unread:
        raise Uncovered(f"it has {operator.unread}")
    for tensor in (*operator.inputs, *operator.outputs, *operator.intermediates):
        # A variant says itself which kinds of quantization it takes.
        if tensor and (tensor.unread if meaning.when else tensor.unexplained):
            raise Uncovered(f"a tensor has {tensor.unexplained}")
    context = context or Context()
    if operator.fp16 or _is_in_float16(operator):
        precision = GPU_FP16 if operator.on_gpu else FP16
    operands = [
        None
        if tensor is None
        else _operand(tensor, value, context, meaning.carry, precision.storage)
        for tensor, value in itertools.zip_longest(operator.inputs, inputs)
    ]
    call = Call(operator, operands, context, precision, shown)
    try:
        with np.errstate(all="ignore"):
            truths = with_nan_settled(call, _carried(meaning, call), partial(_truths, meaning))
            if precision is GPU_FP16:
                require_room(call)
                if meaning.carry is Carry.ENDS and len(truths) == 1:
                    truths = [by_floats(call, truths[0], evaluate)]
            truths = [by_shader(call, truth) for truth in truths] if operator.on_gpu else truths
    except (ValueError, TypeError, LookupError, ArithmeticError) as error:
        raise Undefined(f"its operands and options do not fit together ({error})") from error
    if ignored := ignored_option(operator, call.consulted):
        raise Uncovered(f"the evaluator has no meaning for its option {ignored}")
    return [_explained(_as_stored(truth, precision.storage), inputs) for truth in truths]


def evaluate_graph(
    graph: Graph,
    inputs: Sequence[Value],
    context: Context | None = None,
    *,
    precision: Precision = FP32,
) -> dict[Tensor, Truth]:
    """The truth of every input, output and computed tensor. Bounds widen with each operator."""
    context = context or Context([graph])
    truths = {tensor: as_truth(value) for tensor, value in zip(graph.inputs, inputs, strict=True)}
    for operator in graph.operators:
        known = [truths.get(tensor) if tensor else None for tensor in operator.inputs]
        results = evaluate(operator, known, context, precision=precision)
        truths.update(zip(operator.outputs, results, strict=True))
    for tensor in graph.outputs:
        if tensor not in truths:
            truths[tensor] = as_truth(_held(tensor, context))
    return truths


def run_subgraph(call: Call, index: int, inputs: Sequence[Value]) -> Sequence[Value]:
    context = call.context
    if context.run_subgraph:
        return context.run_subgraph(index, inputs)
    graph = context.graphs[index]
    truths = evaluate_graph(graph, inputs, context, precision=call.precision)
    return [truths[tensor] for tensor in graph.outputs]


def as_truth(value: Value) -> Truth:
    return value if isinstance(value, Truth) else Truth.exact(value)


def _is_in_float16(operator: Operator) -> bool:
    """A kernel for such tensors may do all of its arithmetic in their type."""
    computes = operator.name != "CAST" and not operator.subgraphs
    return computes and any(tensor.dtype == "float16" for tensor in operator.outputs)


def _held(tensor: Tensor, context: Context) -> Value:
    if tensor in context.variables:
        return context.variables[tensor]
    if tensor.variable:
        zero_point = spread(tensor, len(tensor.shape))[1]
        return np.broadcast_to(zero_point, tuple(tensor.shape)).astype(tensor.dtype)
    if tensor.data is None:
        raise Uncovered(f"nothing gives tensor {tensor.index} a value")
    return tensor.data


def _operand(
    tensor: Tensor, value: Value | None, context: Context, carry: Carry, storage: FloatFormat
) -> Operand:
    value = _held(tensor, context) if value is None else value
    data, doubt = _centred(value) if isinstance(value, Truth) else (np.asarray(value), None)
    if data.dtype == np.float32 and not storage.holds(FLOAT32):
        doubt = storage.doubt(data, 0 if doubt is None else doubt)
        doubt = doubt if doubt.any() else None
    elif carry in (Carry.ENDS, Carry.OWN) and (floats := _RANGES.get(type_name(data.dtype))):
        doubt = _with_subnormals(floats, data, doubt)
    return Operand(tensor, data, doubt)


def _as_stored(truth: Truth, storage: FloatFormat) -> Truth:
    if truth.dtype != "float32" or storage.holds(FLOAT32):
        return truth
    why = f"{truth.why} Operands and results are held with {storage.digits} bits."
    return replace(truth, bound=storage.doubt(truth.value, truth.bound), why=why)


def _explained(truth: Truth, inputs: Sequence[Value | None]) -> Truth:
    """What is open because an input was, is so for that input's reasons."""
    if not np.isinf(truth.bound).any():
        return replace(truth, open_for=frozenset()) if truth.open_for else truth
    given = [value.without_choice() for value in inputs if isinstance(value, Truth)]
    if inherited := frozenset[Unsettled]().union(*(each.open_for for each in given)):
        return replace(truth, open_for=inherited)
    otherwise = Unsettled.CARRIED if any(each.bound.any() for each in given) else Unsettled.OVERFLOW
    return replace(truth, open_for=truth.open_for or frozenset([otherwise]))


def _centred(truth: Truth) -> tuple[Array, Array | None]:
    """The nearest array, and how far from it a right one may be."""
    truth = truth.without_choice()
    data = np.asarray(truth.nearest())
    if not truth.bound.any():
        return data, None
    with np.errstate(all="ignore"):
        offset = np.nan_to_num(np.abs(widened(data) - widened(truth.value)), posinf=np.inf)
    doubt = np.asarray(truth.bound + offset)
    if not is_float(truth.dtype):
        doubt = np.asarray(np.floor(doubt))
    elif np.isinf(doubt).any():
        # A NaN that only stands for "anything" must not pass for the exact NaN further on.
        data = np.where(np.isinf(doubt), np.zeros_like(data), data)
    return data, doubt if doubt.any() else None


def _with_subnormals(floats: FloatFormat, data: Array, doubt: Array | None) -> Array | None:
    """A processor may read a subnormal number as zero."""
    subnormal = floats.is_subnormal(data)
    if not subnormal.any():
        return doubt
    return np.asarray(np.where(subnormal, abs(widened(data)), 0) + (0 if doubt is None else doubt))


def _truths(meaning: Meaning, call: Call) -> list[Truth]:
    results = meaning.function(call)
    listed = results if isinstance(results, Sequence) else [results]
    truths = [as_truth(result) for result in listed]
    for tensor, truth in zip(call.operator.outputs, truths, strict=False):
        if truth.value.size and tensor.dtype != "resource":
            gives_strings = isinstance(truth.value.flat[0], bytes)
            if gives_strings != (tensor.dtype == "string"):
                raise Undefined(f"its result cannot be of the declared type, {tensor.dtype}")
    return truths


def _carried(meaning: Meaning, call: Call) -> list[Truth]:
    doubtful = [each for each in call.operands if each and each.doubt is not None]
    if not doubtful or meaning.carry is Carry.OWN:
        return _truths(meaning, call)
    counts = [each for each in doubtful if each.whole]
    if meaning.carry is Carry.NEVER or (counts and meaning.carry is Carry.MOVED):
        raise Uncovered("its result jumps with an input that is known only within a bound")
    if meaning.carry is Carry.MOVED:
        corners = [(-1,) * len(doubtful), (1,) * len(doubtful)]
    else:
        corners = list(itertools.product((-1, 1), repeat=len(doubtful)))
    truths = _truths(meaning, call)
    for signs in corners:
        ends = {each: _end(each, sign) for each, sign in zip(doubtful, signs, strict=True)}
        moved = replace(call, operands=[each and ends.get(each, each) for each in call.operands])
        truths = [_covering(*pair) for pair in zip(truths, _truths(meaning, moved), strict=True)]
    return [replace(truth, why=truth.why + _CARRIED) for truth in truths]


def _end(operand: Operand, sign: int) -> Operand:
    """The lowest or highest that a doubtful operand may be. What may be anything becomes NaN."""
    assert operand.doubt is not None
    end = widened(operand.data) + sign * operand.doubt
    if is_float(operand.dtype):
        end = np.where(np.isinf(operand.doubt), np.nan, end)
    else:
        end = np.clip(end, *limits(operand.dtype))
    return Operand(operand.tensor, np.asarray(end).astype(operand.data.dtype))


def _covering(truth: Truth, other: Truth) -> Truth:
    """`truth` with its bound widened to allow all that `other` allows."""
    if truth.shape != other.shape:
        raise Uncovered("its shape depends on an input that is known only within a bound")
    other = other.without_choice()
    ours, theirs = widened(truth.value), widened(other.value)
    same = (ours == theirs) | (np.isnan(ours) & np.isnan(theirs))
    distance = np.where(same, 0, np.nan_to_num(np.abs(ours - theirs), nan=np.inf, posinf=np.inf))
    return replace(truth, bound=np.asarray(np.maximum(truth.bound, distance + other.bound)))
