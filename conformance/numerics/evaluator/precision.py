"""How kernels store, multiply and sum floats. Every bound on rounding comes from here."""

import math
from dataclasses import dataclass, replace

import numpy as np

from conformance.core.elements import Array

APPROXIMATION = 16
"""The roundings' worth of error (8 units in the last place) in a function such as exp."""

# Past this the result would overflow, and it has long allowed anything.
_MOST_COMPOUNDED = 700


@dataclass(frozen=True)
class FloatFormat:
    digits: int
    """In bits, with the leading one."""
    max_exponent: int
    either_way: bool = False
    """A number that is stored may become either of its neighbours, and not only the nearer."""

    @property
    def unit(self) -> float:
        """The largest relative error of one rounding."""
        return 2.0**-self.digits

    @property
    def tiny(self) -> float:
        """The smallest normal number. A processor may flush anything smaller to zero."""
        return 2.0 ** (1 - self.max_exponent)

    @property
    def overflow(self) -> float:
        """The first power of two that it cannot hold."""
        return 2.0 ** (self.max_exponent + 1)

    @property
    def largest(self) -> float:
        return self.overflow * (1 - self.unit)

    def holds(self, other: "FloatFormat") -> bool:
        return self.digits >= other.digits and self.max_exponent >= other.max_exponent

    def is_subnormal(self, array: Array) -> Array:
        return np.asarray((array != 0) & (np.abs(array) < self.tiny))

    def roundings(self, count: float) -> float:
        """The relative error of so many roundings in a row: at least (1 + unit) ** count - 1."""
        return _compounded(count * self.unit)

    def rounded(self, value: Array) -> Array:
        """To its digits, whatever the exponent."""
        fraction, exponent = np.frexp(value)
        return np.asarray(np.ldexp(np.rint(fraction / self.unit) * self.unit, exponent))

    def doubt(self, value: Array, doubt: Array | float) -> Array:
        """After rounding to this format. It is infinite where a number may not fit."""
        with np.errstate(all="ignore"):
            size = np.abs(value, dtype=np.float64)
            reach, flushed = size + doubt, np.where(size - doubt < self.tiny, self.tiny, 0)
            known = np.where(size < self.tiny, size, np.abs(self.rounded(size) - size))
            unit = self.unit * (2 if self.either_way else 1)
            if self.either_way:
                farther = np.ldexp(self.unit, np.frexp(size)[1]) - known
                known = np.where(known > 0, np.maximum(known, farther), 0)
            rounded = np.where(doubt == 0, known, doubt + unit * reach + flushed)
            return np.where(
                np.isfinite(size), np.where(reach > self.largest, np.inf, rounded), doubt
            )


def _compounded(errors: float) -> float:
    return math.expm1(min(errors, _MOST_COMPOUNDED))


FLOAT32 = FloatFormat(digits=24, max_exponent=127)
FLOAT16 = FloatFormat(digits=11, max_exponent=15)
BFLOAT16 = FloatFormat(digits=8, max_exponent=127)

FLUSHED_CORRECTION = FLOAT32.tiny
"""exp is a power of two plus a correction, and a processor may flush that to zero on its own."""


@dataclass(frozen=True)
class Precision:
    storage: FloatFormat
    """What a float32 tensor really holds: inputs, constants and results."""
    products: FloatFormat
    """That of products, and of all other arithmetic but a long sum."""
    sums: FloatFormat

    def __post_init__(self) -> None:
        # Some meanings count a sum's roundings as those of products.
        if not (self.sums.holds(self.products) and self.products.holds(self.storage)):
            raise ValueError("sums must hold every product, and products every stored number")

    def sum_error(self, terms: int, magnitudes: Array) -> Array:
        """Of a sum in any order. `magnitudes` is the same sum over absolute values."""
        # With wider sums, a GPU still adds each four products in their own format.
        formed = self.products.roundings(2 if self.sums == self.products else 4)
        # Additions do not compound (Jeannerod and Rump), and lose no more than all the terms.
        added = min((terms - 1) * self.sums.unit, 1)
        error = np.asarray(magnitudes * (formed + added + formed * added))
        error += terms * self.products.tiny
        if not magnitudes.max(initial=0) < (safe := self.products.largest / 2):
            # Whether a partial sum overflows depends on the order.
            error = np.where(magnitudes < safe, error, np.inf)
        return error

    def why_summed(self, terms: int) -> str:
        units = sorted({f"2^-{each.digits}" for each in (self.products, self.sums)})
        return (
            f"In any order of adding {terms} terms, each is rounded at most twice as it is formed "
            f"and once in each addition, by {' or '.join(units)} of no more than the sum of their "
            "magnitudes."
        )


FP32 = Precision(storage=FLOAT32, products=FLOAT32, sums=FLOAT32)
FP16 = Precision(storage=FLOAT16, products=FLOAT16, sums=FLOAT16)
"""XNNPACK's on Arm. It allows a kernel that does any part in fp32."""
GPU_FP16 = replace(FP16, storage=replace(FLOAT16, either_way=True))
"""A GPU's default. WGSL leaves open which way a conversion rounds, and some cut off."""
FP16_WITH_FP32_SUMS = Precision(storage=FLOAT16, products=FLOAT16, sums=FLOAT32)
