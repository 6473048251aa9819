"""Choosing shapes and elements from a tape of bytes.

Every choice is from a list that starts with the simplest, and that repeats what should be common.
So corner cases are reached at a known rate, and smaller bytes make a simpler example.
"""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from conformance.core.elements import Array
from conformance.numerics.evaluator.precision import FLOAT32
from conformance.numerics.evaluator.truth import limits

Choice = TypeVar("Choice")
Shape = tuple[int, ...]

TAPE_BYTES = 96
"""One for each choice. Past a tape's end, every choice is the simplest."""

SIZES = (1, 1, 1, 2, 2, 3, 3, 4, 5, 7)
# Kernels work on 4 to 64 elements at a time, with other code for what is left over.
WIDTHS = (1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33, 67)
# Past what 16 bits, and 32 bits of 16-bit or 8-bit products, can add up.
LENGTHS = (130, 260, 600, 1030, 1030, 4100, 70_000)
ELEMENTS = 400

_ENDS = (FLOAT32.largest, -FLOAT32.largest, FLOAT32.tiny, FLOAT32.tiny / 8)
_SPECIALS = (np.inf, -np.inf, np.nan, 0.0, -0.0, 1.0, -1.0, *_ENDS)
_EXPONENTS = {"large": (1, 2.5), "huge": (8, 38), "tiny": (-45, -8), "any size": (-45, 38)}
_VALUES = (*["ordinary"] * 20, *_EXPONENTS, "halves", "special", "NaN", "extreme")
_SHAPES = (*["ordinary"] * 14, *["long"] * 3, "high rank", "high rank", "empty")


class Tape:
    def __init__(self, tape: bytes) -> None:
        self._bytes = iter(tape)
        # One seed stands for all the elements, so that shrinking need not visit each.
        seed = self.number(0, 255) * 256 + self.number(0, 255)
        self._random = np.random.RandomState(seed) if seed else None
        self.values, self.shapes = self.one_of(_VALUES), self.one_of(_SHAPES)
        if self.shapes == "long" and self.flag():
            self.values = "extreme"

    def one_of(self, choices: Sequence[Choice]) -> Choice:
        return choices[next(self._bytes, 0) * len(choices) // 256]

    def number(self, low: int, high: int) -> int:
        """Both ends are included."""
        return self.one_of(range(low, high + 1))

    def flag(self, one_in: int = 2) -> bool:
        return self.number(1, one_in) == one_in

    def axis(self, rank: int) -> int:
        return self.number(0, rank - 1) - (rank if self.flag(one_in=3) else 0)

    def width(self) -> int:
        """A number of terms or channels, which is sometimes very large."""
        return self.one_of(LENGTHS if self.shapes == "long" else WIDTHS)

    def batch(self) -> int:
        return 0 if self.shapes == "empty" else self.one_of((1, 1, 2, 3))

    def shape(
        self,
        ranks: Sequence[int] = (1, 2, 3, 4, 4, 5),
        limit: int = ELEMENTS,
        *,
        empty: bool = True,
    ) -> Shape:
        """One axis, most often the last, may be wide. Ranks that reach 5 sometimes go on to 8.

        Unless `empty` is false, an axis is sometimes 0. With the default `limit`, one may be long.
        """
        high = self.shapes == "high rank" and max(ranks) >= 5
        rank = self.one_of((6, 7, 8) if high else ranks)
        if rank == 0:
            return ()
        wide = SIZES if high else WIDTHS
        sizes = [self.width() if limit == ELEMENTS and not high else self.one_of(wide)]
        for _ in range(rank - 1):
            room = max(1, limit // math.prod(sizes), 2 if len(sizes) == 1 else 1)
            sizes.insert(0, min(self.one_of(SIZES), room))
        if self.flag(one_in=4):
            sizes.insert(self.number(0, rank - 1), sizes.pop())
        if empty and self.shapes == "empty":
            sizes[self.number(0, rank - 1)] = 0
        return tuple(sizes)

    def broadcast_from(self, shape: Shape) -> Shape:
        """A shape that broadcasts to this one."""
        kept = shape[self.number(0, len(shape)) if self.flag() else 0 :]
        return tuple(1 if self.flag(one_in=3) else size for size in kept)

    def integers(self, shape: Shape, low: int, high: int) -> Array:
        """Both ends are included. The simplest count up from 1, wrapping at 9."""
        if self._random:
            return np.asarray(self._random.randint(low, high + 1, shape, np.int64))
        counted = np.arange(math.prod(shape)).reshape(shape) % 9 + 1
        if low <= 1 and high >= 9:
            return np.asarray(counted)
        return np.asarray((counted - low) % min(high - low + 1, 2**62) + low)

    def ordinary_floats(self, shape: Shape, low: float = -10, high: float = 10) -> Array:
        """Whole numbers at the simplest, and else thousandths, which fill a float32's digits."""
        parts = 1000 if self._random else 1
        counts = self.integers(shape, math.ceil(low * parts), math.floor(high * parts))
        return np.asarray(counts / parts, np.float32)

    def floats(self, shape: Shape, low: float = -10, high: float = 10) -> Array:
        """Between the limits in most examples. In the others, only their sign is kept to."""
        floats = self.ordinary_floats(shape, low, high)
        if self.values == "halves":
            floats = np.ceil(floats * 2) / 2
        elif self.values == "extreme":
            floats = np.abs(floats)
        elif self.values == "special":
            picks = self.integers(shape, 0, 3 * len(_SPECIALS))
            special = np.take(_SPECIALS, picks, mode="clip")
            floats = np.where(picks < len(_SPECIALS), special, floats)
        elif self.values == "NaN":
            floats = np.where(self.integers(shape, 0, 7) == 1, np.nan, floats)
        elif self.values in _EXPONENTS and not self.flag(one_in=4):
            floats = np.sign(floats) * 10.0 ** self.ordinary_floats(shape, *_EXPONENTS[self.values])
        return np.asarray(np.abs(floats) if low >= 0 else floats, np.float32)

    def steps(self, shape: Shape, low: int, high: int) -> Array:
        """Quantized elements, which sometimes crowd at one end, so that sums grow."""
        if self.values == "extreme":
            below = self.integers(shape, 0, (high - low) // 16)
            return np.asarray(low + below if self.flag(one_in=3) else high - below)
        if self.values in ("special", "NaN"):
            return np.asarray(np.take((low, high, 0, low + 1), self.integers(shape, 0, 3)))
        return self.integers(shape, low, high)

    def whole_numbers(self, shape: Shape, dtype: str) -> Array:
        """Small in most examples, so that arithmetic does not overflow."""
        low, high = (int(end) for end in limits(dtype))
        if self.values in ("huge", "any size", "special", "NaN", "extreme"):
            return self.steps(shape, low, high).astype(dtype)
        reach = 40_000 if self.values == "large" else 20
        return self.integers(shape, max(low, -reach), min(high, reach)).astype(dtype)
