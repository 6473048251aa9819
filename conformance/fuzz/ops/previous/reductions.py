"""Operators that combine the elements along some axes."""

import math
from functools import partial

import numpy as np

from conformance.fuzz.ops import tolerances
from conformance.fuzz.ops.choices import Chooser
from conformance.fuzz.ops.operation import Operand, Operation, output
from conformance.models import Options


def _axes(choose: Chooser, rank: int) -> tuple[Operand, tuple[int, ...]]:
    """The operand, whose axes may be negative, repeated and in any order, and those it means."""
    # Pooling over height and width has kernels of its own.
    if rank == 4 and choose.flag(one_in=3):
        listed = choose.one_of(([1, 2], [2, 1]))
    elif choose.flag(one_in=16):
        listed = []
    else:
        listed = [choose.axis(rank) for _ in range(choose.number(1, rank))]
    scalar = len(listed) == 1 and choose.flag(one_in=4)
    operand = choose.parameter("axes", listed[0] if scalar else listed)
    return operand, tuple({axis % rank for axis in listed})


def _summed(choose: Chooser, name: str) -> Operation:
    x = choose.operand("input", choose.shape())
    operand, axes = _axes(choose, x.data.ndim)
    keep_dims = choose.flag()
    terms = math.prod(x.data.shape[axis] for axis in axes)
    shares = x.real / terms if name == "MEAN" else x.real
    real = shares.sum(axes, keepdims=keep_dims)
    alike = choose.quantized and choose.flag(one_in=3)
    result = output(real, x.quantization) if alike else choose.calibrated(real, x.scale / 4)
    summed = tolerances.summation(terms, np.abs(shares).sum(axes))
    return Operation(
        name,
        [x, operand],
        [result],
        tolerances.ONE_STEP if choose.quantized else summed,
        Options("ReducerOptions", {"keep_dims": keep_dims}),
    )


def _extreme(choose: Chooser, name: str) -> Operation:
    x = choose.operand("input", choose.shape())
    operand, axes = _axes(choose, x.data.ndim)
    keep_dims = choose.flag()
    real = (np.max if name == "REDUCE_MAX" else np.min)(x.real, axis=axes, keepdims=keep_dims)
    options = Options("ReducerOptions", {"keep_dims": keep_dims})
    return Operation(name, [x, operand], [output(real, x.quantization)], tolerances.EXACT, options)


def arg_max(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape())
    axis, dtype = choose.axis(x.data.ndim), choose.one_of(("int32", "int64"))
    return Operation(
        "ARG_MAX",
        [x, choose.parameter("axis", [axis], ("int32", "int64"))],
        [Operand("output", np.asarray(np.argmax(x.data, axis), dtype))],
        tolerances.Tolerance("Nothing is rounded, and the first of equal elements counts."),
        Options("ArgMaxOptions", {"output_type": dtype.upper()}),
    )


total = partial(_summed, name="SUM")
mean = partial(_summed, name="MEAN")
reduce_max = partial(_extreme, name="REDUCE_MAX")
reduce_min = partial(_extreme, name="REDUCE_MIN")
