"""The one judge of a tensor's elements: for specs, audits, recordings and comparisons.

- Any NaN equals any other, the two zeros are equal, and an infinity equals only itself.
- The error of a complex number is its distance in the plane.
- Integers are subtracted exactly, also those of 64 bits.
- Bools and strings are equal, or infinitely far apart.
- An infinite bound allows anything.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from conformance.core.elements import Array

_PIECE = 1 << 18


@dataclass(frozen=True)
class Allowance:
    """An element may differ by absolute + each + relative * |expected|."""

    absolute: float = 0
    relative: float | None = None
    each: Array | None = None
    """Flat."""
    unrounded: bool = False
    """The expected numbers are not yet of the tensor's type, so rounding them may overflow."""


def same(expected: Array, observed: Array) -> Array:
    """Marks the elements that are equal."""
    if "c" in (expected.dtype.kind, observed.dtype.kind):
        return np.asarray(same(expected.real, observed.real) & same(expected.imag, observed.imag))
    # A signalling NaN raises a flag as it is widened.
    with np.errstate(invalid="ignore"):
        are_nan = (expected != expected) & (observed != observed)
        return np.asarray((expected == observed) | are_nan)


def distance(expected: Array, observed: Array) -> Array:
    """Each element's error, in float64. It is never NaN."""
    kinds = {expected.dtype.kind, observed.dtype.kind}
    if kinds == {"b"} or kinds & set("OSU"):
        return np.where(expected == observed, 0.0, np.inf)
    if kinds in ({"i"}, {"u"}):
        return integer_gaps(expected, observed).astype(np.float64)
    with np.errstate(invalid="ignore", over="ignore"):
        if "c" in kinds:
            real = distance(expected.real, observed.real)
            return np.asarray(np.hypot(real, distance(expected.imag, observed.imag)))
        error = np.asarray(observed.astype(np.float64) - np.asarray(expected, np.float64))
    np.abs(error, out=error)
    if (odd := np.isnan(error)).any():
        error[odd] = np.where(same(expected[odd], observed[odd]), 0, np.inf)
    return error


def integer_gaps(first: Array, second: Array) -> Array:
    """In uint64, which holds every one, where float64 would hide the low bits."""
    high, low = np.maximum(first, second), np.minimum(first, second)
    return np.asarray(np.subtract(high, low, dtype=np.uint64, casting="unsafe"))


def excess(expected: Array, observed: Array, bound: Array, *, unrounded: bool = False) -> Array:
    """Each element's error over its bound: more than 1 is wrong. The shapes must agree."""
    if not bound.any():
        return np.where(same(expected, observed), 0.0, np.inf)
    ratio = distance(expected, observed)
    with np.errstate(all="ignore"):
        ratio /= bound
        if (odd := ~np.isfinite(ratio)).any():
            wanted, got = expected[odd], observed[odd]
            allowed = np.broadcast_to(bound, odd.shape)[odd]
            right = same(wanted, got) | np.isinf(allowed)
            if unrounded and got.dtype.kind == "f":
                may_overflow = np.abs(wanted) + allowed > np.finfo(got.dtype).max
                right |= may_overflow & (got == wanted * np.inf)
            ratio[odd] = np.where(right, 0, np.inf)
    return ratio


def wrong_places(expected: Array, observed: Array, allowance: Allowance | None) -> Iterator[Array]:
    """The flat indices of the wrong elements, a piece at a time. The sizes must agree."""
    allowance = allowance or Allowance()
    for number, (wanted, got) in enumerate(zip(pieces(expected), pieces(observed), strict=True)):
        start, bound = number * _PIECE, np.asarray(allowance.absolute, np.float64)
        if allowance.relative and wanted.dtype.kind not in "bO":
            with np.errstate(over="ignore"):
                sizes = np.abs(np.nan_to_num(widened(wanted), posinf=0, neginf=0))
                # Only `each` may allow anything.
                bound = np.nan_to_num(bound + allowance.relative * sizes)
        if allowance.each is not None:
            bound = bound + widened(allowance.each[start : start + _PIECE])
        yield start + np.flatnonzero(excess(wanted, got, bound, unrounded=allowance.unrounded) > 1)


def is_within(expected: Array, observed: Array, allowance: Allowance | None = None) -> bool:
    """With no allowance, whether they are equal."""
    if expected.shape != observed.shape:
        return False
    return not any(places.size for places in wrong_places(expected, observed, allowance))


def pieces(array: Array) -> Iterator[Array]:
    """So that arithmetic in 64 bits on a large tensor needs little memory."""
    flat = array.reshape(-1)
    return (flat[start : start + _PIECE] for start in range(0, flat.size, _PIECE))


def widened(array: Array) -> Array:
    return np.asarray(array, np.complex128 if array.dtype.kind == "c" else np.float64)
