"""Choosing shapes, elements and quantization.

Every choice is from a list that starts with the simplest, and that repeats what should be common.
So corner cases are reached by construction, and at a known rate.
"""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from hypothesis import strategies as st

from conformance.elements import Array
from conformance.fuzz.ops.operation import Operand, output
from conformance.models import Quantization

Choice = TypeVar("Choice")
Shape = tuple[int, ...]

SIZES = (1, 1, 1, 2, 2, 3, 3, 4, 5, 7)
# Kernels work on 4 to 64 elements at a time, with other code for what is left over.
WIDTHS = (1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8, 9, 16, 17, 32, 33, 67)
ELEMENTS = 400

# Each is a float32, as the model stores it. Powers of two make ties, and the others do not.
_SCALES = tuple(float(np.float32(scale)) for scale in (1, 0.5, 0.1, 0.0625, 0.047, 0.02, 0.0078125))
_ZERO_POINTS = (0, 0, 1, -1, -7, 30, -128, 127)
_SEEDS = 255

TAPES = st.binary(min_size=64, max_size=64)
"""A byte for each choice of an example; smaller bytes choose simpler things.

Given a draw for each choice, Hypothesis would spend most of its budget on near copies of a few
examples, and would favour the numbers in whatever modules happen to be imported.
"""


class Chooser:
    """Chooses the parts of one operation, whose main operands have the element type `dtype`."""

    def __init__(self, tape: bytes, dtype: str) -> None:
        self._tape, self.dtype = iter(tape), dtype
        self.quantized = dtype == "int8"
        # One seed stands for all the elements, so that shrinking need not visit each.
        seed = self.number(0, _SEEDS)
        self._random = np.random.RandomState(seed) if seed else None

    def one_of(self, choices: Sequence[Choice]) -> Choice:
        return choices[next(self._tape, 0) * len(choices) // 256]

    def number(self, low: int, high: int) -> int:
        """Both ends are included."""
        return self.one_of(range(low, high + 1))

    def flag(self, one_in: int = 2) -> bool:
        return self.number(1, one_in) == one_in

    def shape(self, ranks: Sequence[int] = (1, 2, 3, 4, 4, 5), limit: int = ELEMENTS) -> Shape:
        """One axis, most often the last, may be wide."""
        rank = self.one_of(ranks)
        if rank == 0:
            return ()
        sizes = [self.one_of(WIDTHS)]
        for _ in range(rank - 1):
            sizes.insert(0, min(self.one_of(SIZES), max(1, limit // math.prod(sizes))))
        if self.flag(one_in=4):
            sizes.insert(self.number(0, rank - 1), sizes.pop())
        return tuple(sizes)

    def broadcast_from(self, shape: Shape) -> Shape:
        """A shape that broadcasts to this one."""
        kept = shape[self.number(0, len(shape)) if self.flag() else 0 :]
        return tuple(1 if self.flag(one_in=3) else size for size in kept)

    def axis(self, rank: int) -> int:
        return self.number(0, rank - 1) - (rank if self.flag(one_in=3) else 0)

    def integers(self, shape: Shape, low: int, high: int) -> Array:
        """Both ends are included. The simplest count up from 1, wrapping at 9."""
        if self._random:
            return np.asarray(self._random.randint(low, high + 1, shape, np.int64))
        counted = np.arange(math.prod(shape)).reshape(shape) % 9 + 1
        return np.asarray((counted - low) % (high - low + 1) + low)

    def floats(self, shape: Shape, low: float = -10, high: float = 10) -> Array:
        """Whole numbers at the simplest, and else thousandths, which fill a float32's digits."""
        parts = 1000 if self._random else 1
        counts = self.integers(shape, math.ceil(low * parts), math.floor(high * parts))
        return np.asarray(counts / parts, np.float32)

    def zero_point(self) -> int:
        return self.one_of(_ZERO_POINTS)

    def quantization(self) -> Quantization:
        return Quantization.per_tensor(self.one_of(_SCALES), self.zero_point())

    def channel_scales(self, count: int) -> list[float]:
        """From 1 to 9 times one scale."""
        scales = self.integers((count,), 1, 9) * self.one_of(_SCALES) / 8
        return [float(scale) for scale in scales.astype(np.float32)]

    def operand(
        self, name: str, shape: Shape, *, like: Operand | None = None, constant: bool = False
    ) -> Operand:
        """It shares the quantization of `like`, as many int8 operators demand."""
        if not self.quantized:
            return Operand(name, self.floats(shape), constant=constant)
        quantization = like.quantization if like else self.quantization()
        return Operand(
            name, self.integers(shape, -128, 127).astype(np.int8), quantization, constant
        )

    def parameter(self, name: str, values: object, dtypes: Sequence[str] = ("int32",)) -> Operand:
        """An operand such as axes. It is mostly constant, since XNNPACK takes no other."""
        data = np.array(values, self.one_of(dtypes))
        return Operand(name, data, constant=not self.flag(one_in=5))

    def calibrated(self, real: Array, finest: float, coarsest: float = math.inf) -> Operand:
        """The output for these numbers. In int8 its range is theirs, or narrower or wider."""
        if not self.quantized:
            return output(real)
        low, high = min(float(np.min(real)), 0), max(float(np.max(real)), 0)
        fitted = (high - low) / 255 * self.one_of((1, 1, 0.6, 1.7))
        scale = float(np.float32(min(max(fitted, finest), coarsest)))
        zero_point = int(np.clip(round(-(low + high) / 2 / scale), -128, 127))
        return output(real, Quantization.per_tensor(scale, zero_point))

    def activation(self) -> str:
        return self.one_of(("NONE", "NONE", "NONE", "NONE", "RELU", "RELU6", "RELU_N1_TO_1"))
