"""How far a right kernel can be from the oracle. docs/operators.md derives each bound."""

import math
from dataclasses import dataclass

import numpy as np

from conformance.elements import Array

UNIT = 2.0**-24
"""The largest relative error of one rounding to float32."""

APPROXIMATION = 16
"""The roundings' worth of error (8 units in the last place) in a function such as exp."""


@dataclass(frozen=True)
class Tolerance:
    why: str
    absolute: float = 0
    relative: float = 0


EXACT = Tolerance("Nothing is rounded, so the result must be exact.")

ONE_STEP = Tolerance(
    "The expectation is the real result, rounded to the nearest step. A kernel rescales in fixed "
    "point or float32, which is off by less than half a step, and then rounds with ties in either "
    "direction. So it may differ by one step.",
    absolute=1,
)


def relative(roundings: float, cause: str) -> Tolerance:
    """For a result that is off by a fraction of itself."""
    return Tolerance(
        f"{cause} With that of the expectation, this makes {roundings + 1:g} roundings, each of at "
        "most 2^-24 of the result.",
        relative=_growth(roundings + 1),
    )


def absolute(roundings: float, magnitudes: Array | float, cause: str) -> Tolerance:
    """For a result that is off by a fraction of its terms, which may be far larger than itself."""
    magnitude = float(np.max(np.abs(magnitudes)))
    return Tolerance(
        f"{cause} With that of the expectation, this makes {roundings + 1:g} roundings, each of at "
        f"most 2^-24 of {magnitude:.6g}.",
        absolute=_rounded_up(_growth(roundings + 1) * magnitude),
    )


def summation(terms: int, magnitudes: Array) -> Tolerance:
    """For sums of products. `magnitudes` are the same sums over absolute values."""
    return absolute(
        terms + 1,
        magnitudes,
        f"In any order of adding {terms} terms, each is rounded at most twice as it is formed and "
        "once in each addition, and no partial sum exceeds the sum of their magnitudes.",
    )


def _growth(roundings: float) -> float:
    """Bounds (1 + UNIT) ** roundings - 1."""
    return _rounded_up(roundings * UNIT / (1 - roundings * UNIT))


def _rounded_up(bound: float) -> float:
    """To three digits, for the reader of a spec."""
    if bound == 0:
        return 0.0
    exponent = math.floor(math.log10(bound)) - 2
    return float(f"{math.ceil(bound / 10.0**exponent)}e{exponent}")
