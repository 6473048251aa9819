"""Functions of each element, and softmax."""

from collections.abc import Callable
from functools import partial

import numpy as np

from conformance.elements import Array
from conformance.fuzz.ops import oracles, tolerances
from conformance.fuzz.ops.choices import Chooser
from conformance.fuzz.ops.operation import Operand, Operation, output
from conformance.fuzz.ops.tolerances import APPROXIMATION, ONE_STEP
from conformance.models import Options, Quantization

_RANKS = (1, 0, 2, 3, 4, 5)
_APPROXIMATED = f"A fast approximation is allowed {APPROXIMATION} roundings' worth of error."
# The quantization specification fixes these.
_ZERO_TO_ONE = Quantization.per_tensor(1 / 256, -128)
_MINUS_ONE_TO_ONE = Quantization.per_tensor(1 / 128, 0)


def _unrounded(choose: Chooser, name: str, function: Callable[[Array], Array]) -> Operation:
    x = choose.operand("input", choose.shape(_RANKS))
    result = choose.calibrated(function(x.real), finest=x.scale / 4)
    return Operation(name, [x], [result], ONE_STEP if choose.quantized else tolerances.EXACT)


def leaky_relu(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape(_RANKS))
    alpha = choose.one_of((0.5, 0.2, 0.01, 1.0, 1.5, 0.0, -0.5))
    real = np.where(x.real < 0, x.real * float(np.float32(alpha)), x.real)
    return Operation(
        "LEAKY_RELU",
        [x],
        [choose.calibrated(real, finest=x.scale / 4)],
        ONE_STEP if choose.quantized else tolerances.relative(1, "The product is rounded once."),
        Options("LeakyReluOptions", {"alpha": alpha}),
    )


def hard_swish(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape(_RANKS))
    result = choose.calibrated(x.real * np.clip(x.real + 3, 0, 6) / 6, finest=x.scale / 4)
    cause = "The input is multiplied by a factor of at most 1, which takes three roundings."
    tolerance = ONE_STEP if choose.quantized else tolerances.absolute(4, x.real, cause)
    return Operation("HARD_SWISH", [x], [result], tolerance)


def _bounded(
    choose: Chooser, name: str, function: Callable[[Array], Array], fixed: Quantization
) -> Operation:
    x = choose.operand("input", choose.shape(_RANKS))
    if choose.quantized:
        return Operation(name, [x], [output(function(x.real), fixed)], ONE_STEP)
    tolerance = tolerances.absolute(APPROXIMATION, 1, _APPROXIMATED)
    return Operation(name, [x], [output(function(x.real))], tolerance)


def _root(choose: Chooser, name: str, power: float) -> Operation:
    x = Operand("input", choose.floats(choose.shape(_RANKS), 0.001, 100))
    tolerance = tolerances.relative(APPROXIMATION, _APPROXIMATED)
    return Operation(name, [x], [output(x.real**power)], tolerance)


def exp(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape(_RANKS))
    tolerance = tolerances.relative(
        APPROXIMATION + 2 * np.ceil(np.abs(x.real).max()),
        f"{_APPROXIMATED} Changing the base rounds the exponent twice, and each counts |x| times.",
    )
    return Operation("EXP", [x], [output(np.exp(x.real))], tolerance)


def softmax(choose: Chooser) -> Operation:
    x = choose.operand("input", choose.shape((1, 2, 2, 3, 4)))
    beta = choose.one_of((1.0, 1.0, 1.0, 0.5, 2.0, 0.125))
    real = oracles.softmax(x.real, beta)
    options = Options("SoftmaxOptions", {"beta": beta})
    if choose.quantized:
        return Operation("SOFTMAX", [x], [output(real, _ZERO_TO_ONE)], ONE_STEP, options)
    exponent, terms = np.ceil(beta * np.ptp(x.real, axis=-1).max()), x.data.shape[-1]
    tolerance = tolerances.relative(
        2 * (APPROXIMATION + 4 * exponent) + terms + 1,
        f"Above and below the line, exp is allowed {APPROXIMATION} roundings, and the four of its "
        f"exponent count up to {exponent:g} times each. The sum has {terms} terms.",
    )
    return Operation("SOFTMAX", [x], [output(real)], tolerance, options)


absolute = partial(_unrounded, name="ABS", function=np.abs)
floor = partial(_unrounded, name="FLOOR", function=np.floor)
relu = partial(_unrounded, name="RELU", function=lambda x: oracles.activate(x, "RELU"))
relu6 = partial(_unrounded, name="RELU6", function=lambda x: oracles.activate(x, "RELU6"))
logistic = partial(
    _bounded, name="LOGISTIC", function=lambda x: 1 / (1 + np.exp(-x)), fixed=_ZERO_TO_ONE
)
tanh = partial(_bounded, name="TANH", function=np.tanh, fixed=_MINUS_ONE_TO_ONE)
sqrt = partial(_root, name="SQRT", power=0.5)
rsqrt = partial(_root, name="RSQRT", power=-0.5)
