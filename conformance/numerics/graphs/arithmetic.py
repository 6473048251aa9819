"""Operators that work element by element, reductions, and the way in and out of quantization."""

import math
from collections.abc import Sequence
from typing import Any

from conformance.core.models import Quantization
from conformance.numerics.graphs.draft import FREE, NOTABLE, Draft, Node, broadcast
from conformance.numerics.graphs.moves import BYTES, FLOAT, SIGNED, move

# Past this, products soon overflow, and bounds grow too wide to tell anything.
_LARGE = 300
_FUSING = ("ADD", "SUB", "MUL", "DIV")
_CLAMPS = {"RELU6": 6, "RELU_N1_TO_1": 1}
_UNIT_RANGE = {"int8": (2**-8, -128), "uint8": (2**-8, 0), "int16": (2**-15, 0)}
_SIGNED_UNIT_RANGE = {"int8": (2**-7, 0), "uint8": (2**-7, 128), "int16": (2**-15, 0)}


def combine(d: Draft, name: str, x: Node, y: Node, activation: str = "NONE") -> Node:
    dims = broadcast(x.dims, y.dims)
    if name in ("MAXIMUM", "MINIMUM"):
        return d.add(name, x, y, dims=dims, size=None if x.quantized else max(x.size, y.size))
    total = x.size + y.size
    size = {"MUL": x.size * y.size, "DIV": x.size, "SQUARED_DIFFERENCE": total**2}.get(name, total)
    # An output far finer than its inputs would make every bound carried past it useless.
    size = max(size, total / 50)
    options: dict[str, Any] = {"fused_activation_function": activation} if name in _FUSING else {}
    if name in ("ADD", "SUB") and x.dtype == "int16":
        options["pot_scale_int16"] = False
    return d.add(name, x, y, dims=dims, size=size, **options)


def other_operand(d: Draft, x: Node, *, shared: bool = False) -> Node:
    """A tensor that broadcasts with `x`. With `shared`, it has the same quantization."""

    def suits(y: Node) -> bool:
        dims = broadcast(x.dims, y.dims)
        alike = not shared or y.tensor.quantization == x.tensor.quantization
        return alike and dims is not None and d.fits(dims)

    way = d.random.random()
    if way < 0.45:
        return d.partner(x, suits) or x
    if way < 0.72:
        return d.scalar(d.one_of(NOTABLE), x, shared=shared)
    dims = tuple(1 if d.chance(0.3) else length for length in x.dims[d.number(0, x.rank) :])
    if way < 0.8:
        return d.input(dims, x.dtype, like=x)
    if d.chance(0.15) and d.fits((2, *x.dims)):
        dims = (d.number(1, 2), *x.dims)
    return d.constant(tuple(max(length, 1) for length in dims), x, shared=shared)


@move(14)
def binary(d: Draft, x: Node) -> None:
    name = d.one_of(("ADD", "ADD", "SUB", "MUL", "MUL", "MAXIMUM", "MINIMUM"))
    if x.dtype in ("float32", "int8") and d.chance(0.07):
        name = "SQUARED_DIFFERENCE"
    y = other_operand(d, x, shared=name in ("MAXIMUM", "MINIMUM"))
    if max(x.size, y.size) > _LARGE:
        name = name if name in ("MAXIMUM", "MINIMUM") else "SUB"
    operands = (y, x) if d.chance(0.3) else (x, y)
    combine(d, name, *operands, d.activation())


@move(2, FLOAT)
def divide(d: Draft, x: Node) -> None:
    if d.chance(0.6):
        combine(d, "DIV", x, d.scalar(d.one_of(NOTABLE) or 4, x), d.activation())
    else:
        combine(d, "DIV", other_operand(d, x), positive(d, x), d.activation())


def positive(d: Draft, x: Node) -> Node:
    if x.size < 4 and d.chance(0.5):
        return d.add("EXP", x, size=math.exp(x.size))
    return combine(d, "ADD", d.add("ABS", x), d.scalar(d.one_of((1, 0.5)), x))


@move(2, FLOAT)
def of_positive(d: Draft, x: Node) -> None:
    name = d.one_of(("SQRT", "SQRT", "RSQRT", "LOG", "POW"))
    x = positive(d, x)
    if name == "POW":
        d.add(name, x, d.scalar(d.one_of((0.5, 1, -1, -0.5, 0)), x))
    else:
        d.add(name, x, size=max(2, math.sqrt(x.size)))


@move(6, FLOAT)
def unary(d: Draft, x: Node) -> None:
    name = d.one_of(("ABS", "NEG", "NEG", "SQUARE", "POW", "ELU", "GELU", "SIN", "COS", "FLOOR"))
    if name in ("SQUARE", "POW") and x.size < _LARGE:
        exponent = [d.scalar(2, x)] if name == "POW" else []
        d.add(name, x, *exponent, size=x.size**2)
    elif name == "GELU":
        d.add(name, x, approximate=d.chance(0.5))
    elif name not in ("SQUARE", "POW"):
        d.add(name, x)


@move(5)
def clamp(d: Draft, x: Node) -> Node:
    name = d.one_of(("RELU", "RELU", "RELU6", "RELU_N1_TO_1", "RELU_0_TO_1"))
    if x.dtype == "int16":
        name = "RELU"
    return d.add(name, x, size=None if d.chance(0.6) else min(x.size, _CLAMPS.get(name, x.size)))


@move(2, BYTES)
def sloped(d: Draft, x: Node) -> None:
    name = d.one_of(("LEAKY_RELU", "HARD_SWISH", "PRELU"))
    if name == "LEAKY_RELU":
        d.add(name, x, size=x.size, alpha=d.one_of((0.2, 0.5, 1.0, 2.0)))
    elif name == "HARD_SWISH":
        d.add(name, x, size=x.size)
    elif x.rank and x.dims[-1] != FREE:
        d.add(name, x, d.constant(x.dims[-1:], x), size=x.size)


@move(3)
def squash(d: Draft, x: Node, name: str | None = None) -> Node:
    """Quantized, these have an output range that the specification fixes."""
    name = name or d.one_of(("LOGISTIC", "TANH", "SOFTMAX") if x.rank else ("LOGISTIC", "TANH"))
    fixed = (_SIGNED_UNIT_RANGE if name == "TANH" else _UNIT_RANGE).get(x.dtype)
    quantization = Quantization.per_tensor(*fixed) if fixed else None
    options: dict[str, Any] = {"beta": 1.0} if name == "SOFTMAX" else {}
    return d.add(name, x, size=1, quantization=quantization, **options)


def reduced(d: Draft, name: str, x: Node, axes: Sequence[int], keep: bool) -> Node:
    dims = tuple(1 if at in axes else n for at, n in enumerate(x.dims) if keep or at not in axes)
    count = math.prod(d.shape(x.dims)[axis] for axis in axes)
    size = {"SUM": x.size * math.sqrt(count), "MEAN": x.size}.get(name)
    written = d.ints([d.axis(axis, x.rank) for axis in axes])
    return d.add(name, x, written, dims=dims, size=size, keep_dims=keep)


@move(6)
def reduce(d: Draft, x: Node) -> None:
    if x.rank:
        axes = d.random.sample(range(x.rank), min(x.rank, d.one_of((1, 1, 1, 2, 2, 6))))
        name = d.one_of(("SUM", "SUM", "MEAN", "MEAN", "REDUCE_MAX", "REDUCE_MIN"))
        reduced(d, name, x, axes, keep=d.chance(0.6))


@move(3, FLOAT)
def undelegated(d: Draft, x: Node) -> None:
    """XNNPACK takes none of these, so they cut a graph into parts."""
    way = d.number(0, 4)
    if way == 0 and x.rank:
        axis = d.ints(d.axis(d.number(0, x.rank - 1), x.rank))
        d.add("CUMSUM", x, axis, size=2 * x.size, exclusive=d.chance(0.3), reverse=d.chance(0.3))
    elif way == 1:
        terms = [d.partner(x, lambda y: y.dims == x.dims) or x for _ in range(d.number(1, 3))]
        d.add("ADD_N", x, *terms, size=2 * x.size)
    elif way == 2:
        test = d.add("GREATER", x, d.scalar(0.125, x), dtype="bool", hide=True)
        y = other_operand(d, x)
        d.add("SELECT_V2", test, x, y, dims=broadcast(x.dims, y.dims), dtype=x.dtype, size=x.size)
    elif way == 3 and x.rank:
        d.add("LOG_SOFTMAX", x, size=2 * x.size + 2)
    else:
        d.add("ZEROS_LIKE", x)


@move(2)
def change_quantization(d: Draft, x: Node) -> Node:
    if not x.quantized:
        dtype = d.one_of(("int8", "int8", "int8", "uint8", "int16"))
    elif d.chance(0.6):
        return d.add("DEQUANTIZE", x, dtype="float32")
    else:
        dtype = d.one_of((x.dtype, x.dtype, "uint8" if x.dtype == "int8" else "int8"))
    return d.add("QUANTIZE", x, dtype=dtype, size=x.size)


@move(1, SIGNED)
def absolute(d: Draft, x: Node) -> None:
    d.add("ABS", x)
