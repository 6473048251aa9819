"""Operators on operands that broadcast."""

from collections.abc import Callable

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Tensor
from conformance.numerics.evaluator.call import scale_of
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER, QUANTIZED
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import Shape

_RANKS = (1, 0, 2, 3, 4, 4, 5)


def _shapes(draw: Draw) -> tuple[Shape, Shape, str]:
    """Those of x and y, and which of the two is constant."""
    shape = draw.shape(_RANKS)
    first = draw.broadcast_from(shape) if draw.flag() else shape
    second = draw.broadcast_from(shape) if draw.flag() else shape
    constant = draw.one_of(("", "", "y", "y", "x"))
    # XNNPACK rewrites an operator that has a constant of one element.
    if constant == "y" and draw.flag():
        rank = len(first)
        second = (1,) * draw.one_of((0, 1, rank, rank + 1, rank + 1))
    return first, second, constant


def _pair(draw: Draw, *, alike: bool = False) -> tuple[Tensor, Tensor]:
    first, second, constant = _shapes(draw)
    x = draw.operand("x", first, constant=constant == "x")
    return x, draw.operand("y", second, like=x if alike else None, constant=constant == "y")


def _plain_pair(draw: Draw, mend: Callable[[Array], Array] = np.asarray) -> list[Tensor]:
    """Not quantized, even in a type such as int8. `mend` makes y's elements valid."""
    first, second, constant = _shapes(draw)
    x, y = draw.elements(first, draw.dtype), draw.elements(second, draw.dtype)
    return [
        draw.given("x", x, constant=constant == "x"),
        draw.given("y", np.asarray(mend(y), y.dtype), constant=constant == "y"),
    ]


@recipe("ADD SUB", FLOAT, QUANTIZED, INTEGER)
def _add(draw: Draw) -> None:
    x, y = _pair(draw)
    finest = max(scale_of(x), scale_of(y)) / 16
    # Converters switch off the int16 kernel that takes only powers of two.
    options = {"pot_scale_int16": False} if draw.dtype == "int16" else {}
    draw.apply_calibrated([x, y], finest, fused_activation_function=draw.activation(), **options)


@recipe("MUL", FLOAT, QUANTIZED, INTEGER, "uint32", "complex64")
def _mul(draw: Draw) -> None:
    x, y = _pair(draw)
    activation = "NONE" if draw.dtype in ("complex64", "uint32") else draw.activation()
    finest = scale_of(x) * scale_of(y) / 4
    draw.apply_calibrated([x, y], finest, fused_activation_function=activation)


@recipe("DIV", FLOAT, QUANTIZED, "int32")
def _div(draw: Draw) -> None:
    first, second, constant = _shapes(draw)
    x, divisors = draw.operand("x", first, constant=constant == "x"), draw.elements(second)
    quantization = draw.quantization() if draw.quantized else None
    if draw.dtype != "float32":
        zero = quantization.zero_points[0] if quantization else 0
        divisors = np.where(divisors == zero, divisors ^ 1, divisors).astype(draw.dtype)
    y = draw.given("y", divisors, quantization, constant=constant == "y")
    finest = scale_of(x) / scale_of(y) / 64
    draw.apply_calibrated([x, y], finest, fused_activation_function=draw.activation())


@recipe("FLOOR_DIV", FLOAT, "int8", "int16", "int32")
@recipe("FLOOR_MOD", FLOAT, "int8", "int16", INTEGER)
def _floor_div(draw: Draw) -> None:
    draw.apply(_plain_pair(draw, lambda y: np.where(y == 0, 1, y)), [draw.result(draw.dtype)])


@recipe("MAXIMUM MINIMUM", FLOAT, QUANTIZED, INTEGER)
def _extreme(draw: Draw) -> None:
    x, y = _pair(draw, alike=True)
    draw.apply([x, y], [draw.like(x)])


@recipe("SQUARED_DIFFERENCE", FLOAT, "int8", "int32")
def _squared_difference(draw: Draw) -> None:
    x, y = _pair(draw)
    draw.apply_calibrated([x, y], max(scale_of(x), scale_of(y)) ** 2 * 16)


@recipe("POW", FLOAT, "int32")
def _pow(draw: Draw) -> None:
    def exponents(y: Array) -> Array:
        if draw.dtype == "int32":
            return y % 7
        # Kernels have code of their own for whole powers, and for the square root.
        return draw.one_of((np.rint(y / 2), y / 2, np.full_like(y, 2), np.full_like(y, 0.5)))

    draw.apply(_plain_pair(draw, exponents), [draw.result(draw.dtype)])


@recipe("PRELU", FLOAT, "int8", "uint8")
def _prelu(draw: Draw) -> None:
    x = draw.operand("input", draw.shape((1, 2, 3, 4, 4, 5)))
    shape = draw.broadcast_from(tuple(x.shape)) if draw.flag() else tuple(x.shape[-1:])
    alpha = draw.operand("alpha", shape, constant=not draw.flag(one_in=4))
    draw.apply_calibrated([x, alpha], scale_of(x) * max(1, scale_of(alpha)) / 4)


@recipe("EQUAL NOT_EQUAL", FLOAT, "int8", "uint8", INTEGER, "bool", "string")
@recipe("LESS LESS_EQUAL GREATER GREATER_EQUAL", FLOAT, "int8", "uint8", INTEGER)
@recipe("LOGICAL_AND LOGICAL_OR", "bool")
def _predicate(draw: Draw) -> None:
    first, second, constant = _shapes(draw)
    x = draw.operand("x", first, constant=constant == "x")
    y, known = draw.elements(second), draw.held[x].reshape(-1)
    if known.size:
        # Equal elements are the corner of every comparison, and chance seldom brings them.
        y = np.where(draw.integers(second, 0, 2) == 0, np.resize(known, second), y)
    quantization = draw.quantization() if draw.quantized and draw.flag() else x.quantization
    other = draw.given("y", y, quantization, constant=constant == "y")
    draw.apply([x, other], [draw.result("bool")])


@recipe("BITWISE_XOR", QUANTIZED, "uint16", "int32", "uint32")
def _xor(draw: Draw) -> None:
    draw.apply(_plain_pair(draw), [draw.result(draw.dtype)])


@recipe("RIGHT_SHIFT", QUANTIZED, "uint16", "int32", "uint32")
def _shift(draw: Draw) -> None:
    draw.apply(_plain_pair(draw, lambda y: y % (8 * y.itemsize)), [draw.result(draw.dtype)])


@recipe("ATAN2", FLOAT)
@recipe("STABLEHLO_ADD STABLEHLO_MULTIPLY STABLEHLO_MAXIMUM STABLEHLO_MINIMUM", FLOAT, "int32")
@recipe("STABLEHLO_AND", "bool", "int32")
@recipe("STABLEHLO_SHIFT_LEFT", "int32")
def _same_shapes(draw: Draw) -> None:
    shape = draw.shape(_RANKS)
    x, y = draw.operand("x", shape), draw.elements(shape)
    y = y % 32 if draw.operator == "STABLEHLO_SHIFT_LEFT" else y
    draw.apply(
        [x, draw.given("y", np.asarray(y, draw.dtype), constant=draw.flag())], [draw.like(x)]
    )


@recipe("ADD_N", FLOAT, "int32")
def _add_n(draw: Draw) -> None:
    shape, count = draw.shape(_RANKS), draw.one_of((2, 3, 4, 5, 9))
    operands = [draw.operand(f"input{number}", shape) for number in range(count)]
    draw.apply(operands, [draw.result(draw.dtype)])
