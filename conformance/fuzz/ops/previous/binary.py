"""Arithmetic on two operands, which broadcast."""

from dataclasses import replace
from functools import partial

import numpy as np

from conformance.fuzz.ops import oracles, tolerances
from conformance.fuzz.ops.choices import Chooser
from conformance.fuzz.ops.operation import Operand, Operation, output
from conformance.models import Options

_ONCE = tolerances.relative(1, "The result is rounded once.")


def _pair(choose: Chooser, *, alike: bool = False) -> tuple[Operand, Operand]:
    shape = choose.shape((1, 0, 2, 3, 4, 4, 5))
    first_shape = choose.broadcast_from(shape) if choose.flag() else shape
    second_shape = choose.broadcast_from(shape) if choose.flag() else shape
    constant = choose.one_of(("", "", "y", "y", "x"))
    # XNNPACK rewrites an operator that has a constant of one element.
    if constant == "y" and choose.flag():
        second_shape = (1,) * choose.number(0, min(len(shape) + 1, 5))
    x = choose.operand("x", first_shape, constant=constant == "x")
    y = choose.operand("y", second_shape, like=x if alike else None, constant=constant == "y")
    return x, y


def _only_adds_rank(one: Operand, other: Operand) -> bool:
    return one.constant and one.data.size == 1 and one.data.ndim > other.data.ndim


def _fused(choose: Chooser, name: str, function: np.ufunc) -> Operation:
    x, y = _pair(choose)
    # An open fault (docs/operators.md): with an activation, such an int8 result loses its rank.
    avoided = choose.quantized and (_only_adds_rank(x, y) or _only_adds_rank(y, x))
    activation = "NONE" if avoided else choose.activation()
    unclamped = function(x.real, y.real)
    real = oracles.activate(unclamped, activation)
    finest = max(x.scale, y.scale) / 16
    if name == "MUL":
        # An open fault (docs/operators.md): a product past 2^15 steps wraps around.
        finest = max(x.scale * y.scale / 4, float(np.abs(unclamped).max()) / 32000)
    return Operation(
        name,
        [x, y],
        [choose.calibrated(real, finest)],
        tolerances.ONE_STEP if choose.quantized else _ONCE,
        Options(f"{name.title()}Options", {"fused_activation_function": activation}),
    )


def div(choose: Chooser) -> Operation:
    x, y = _pair(choose)
    y = replace(y, data=np.where(y.data == 0, np.float32(1), y.data))
    activation = choose.activation()
    return Operation(
        "DIV",
        [x, y],
        [output(oracles.activate(x.real / y.real, activation))],
        tolerances.relative(2, "A kernel may round a reciprocal, and then the product with it."),
        Options("DivOptions", {"fused_activation_function": activation}),
    )


def _extreme(choose: Chooser, name: str) -> Operation:
    x, y = _pair(choose, alike=True)
    real = (np.maximum if name == "MAXIMUM" else np.minimum)(x.real, y.real)
    return Operation(name, [x, y], [output(real, x.quantization)], tolerances.EXACT)


def squared_difference(choose: Chooser) -> Operation:
    x, y = _pair(choose)
    result = choose.calibrated((x.real - y.real) ** 2, finest=max(x.scale, y.scale) ** 2 * 16)
    rounded = tolerances.relative(3, "Squaring doubles the difference's rounding, and adds one.")
    tolerance = tolerances.ONE_STEP if choose.quantized else rounded
    return Operation("SQUARED_DIFFERENCE", [x, y], [result], tolerance)


def prelu(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape((1, 2, 3, 4, 4)))
    shape = choose.broadcast_from(x.data.shape) if choose.flag() else x.data.shape[-1:]
    alpha = choose.operand("alpha", shape, constant=not choose.flag(one_in=4))
    real = np.where(x.real < 0, x.real * alpha.real, x.real)
    result = choose.calibrated(real, finest=x.scale * max(1, alpha.scale) / 4)
    return Operation(
        "PRELU", [x, alpha], [result], tolerances.ONE_STEP if choose.quantized else _ONCE
    )


add = partial(_fused, name="ADD", function=np.add)
sub = partial(_fused, name="SUB", function=np.subtract)
mul = partial(_fused, name="MUL", function=np.multiply)
maximum = partial(_extreme, name="MAXIMUM")
minimum = partial(_extreme, name="MINIMUM")
