"""A lane: one input of a drawn model, the plain arithmetic on it, and what must come out."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from conformance.bindings.fuzz.elementwise import Shape
from conformance.core.elements import Array, buffer_type, numpy_type, string_array
from conformance.core.models import Quantization

Arithmetic = Literal["add", "cast", "requantize", "not", "unpack", "copy"]
Quantized = Literal["unquantized", "per-tensor", "per-channel"]


class Element(NamedTuple):
    """An input holds `start + step * n`, for `period` whole numbers n in turn, all below 83."""

    arithmetic: Arithmetic
    start: float = 0
    step: float = 1
    period: int = 23
    since: tuple[int, int] | None = None
    """The first TFLite that has the type and its casts."""
    recent: bool = False
    """A binding may refuse it, but must not mistake it."""


# Integers all need their sign or top bit. Where they can, values fit no narrower type.
ELEMENTS = {
    "float32": Element("add", -120.25, 1 + 2**-12),
    "int32": Element("add", -(2**31) + 2**20 + 1, 2**24 + 3),
    "uint8": Element("cast", 129),
    "int8": Element("copy", -100),
    "int16": Element("cast", -16001, 131),
    "int64": Element("add", -(2**62) - 1, 2**55 + 3),
    "bool": Element("not"),
    "string": Element("copy"),
    "float16": Element("cast", -110.0625, since=(2, 14)),
    "float64": Element("copy", -20.25, 1 + 2**-40),
    "uint16": Element("cast", 33001, 259, since=(2, 14)),
    "uint32": Element("copy", 2**31 + 5, 2**24 + 3),
    "uint64": Element("copy", 2**63 + 5, 2**55 + 3),
    "complex64": Element("copy", -20.25),
    "complex128": Element("copy", -20.25, 1 + 2**-40),
    "bfloat16": Element("copy", -(2.0**45), 2.0**40, recent=True),
    "float8e4m3fn": Element("copy", -3, 0.5, 13, recent=True),
    "float8e5m2": Element("copy", -5, 1, 9, recent=True),
    "int4": Element("unpack", -8, 1, 16, recent=True),
    "uint4": Element("unpack", 0, 1, 16, recent=True),
    "int2": Element("unpack", -2, 1, 4, recent=True),
}
QUANTIZED_TYPES = ("uint8", "int8", "int16")
MAX_RANK = 8
MAX_WEIGHT = 20

_OFFSETS = 59
_WORDS = ("w{}", "é{}", "{} and more", "{}")
# Of an input, and of an output before its weight. The runtime wants 0 for int16.
_ZERO_POINTS = {"uint8": (130, 40), "int8": (-60, -20), "int16": (0, 0)}


@dataclass(frozen=True)
class Lane:
    """Its outputs have the input's dimensions in reverse, and so the elements in other rows."""

    dtype: str = "float32"
    shape: Shape = (3,)
    quantized: Quantized = "unquantized"
    outputs: int = 1
    addends: int = 0
    """Further inputs of one element, for float32. Each is added a different number of times."""

    @property
    def element(self) -> Element:
        return ELEMENTS[self.dtype]

    @property
    def arithmetic(self) -> Arithmetic:
        if self.quantized == "unquantized":
            return self.element.arithmetic
        return "requantize" if self.quantized == "per-tensor" else "copy"

    @property
    def output_type(self) -> str:
        return "float32" if self.arithmetic == "unpack" else self.dtype

    @property
    def is_weighted(self) -> bool:
        if self.arithmetic == "requantize":
            return self.dtype != "int16"
        return self.arithmetic in ("add", "cast", "unpack")

    @property
    def is_resizable(self) -> bool:
        """In its first dimension. Channels are the last."""
        return len(self.shape) > (self.quantized == "per-channel")

    def quantization(self, number: int, weight: int | None = None) -> Quantization | None:
        """Of the lane with this number: its input's, or that of its output with this weight."""
        if self.quantized == "unquantized":
            return (
                Quantization.per_tensor(1) if self.arithmetic == "unpack" and not weight else None
            )
        scale = (number + 1) / (20 if weight else 10)
        zero_point = _ZERO_POINTS[self.dtype][bool(weight)]
        zero_point += (weight or number % 8) if zero_point else 0
        if self.quantized == "per-tensor":
            return Quantization.per_tensor(scale, zero_point)
        channels = range(self.shape[-1])
        return Quantization(
            [scale + channel for channel in channels],
            [zero_point and zero_point + channel for channel in channels],
            0 if weight else len(self.shape) - 1,
        )

    def values(self, shape: Shape, seed: int) -> Array:
        element, count = self.element, math.prod(shape)
        if element.period < ELEMENTS["float32"].period:
            numbers = [(at + seed) % element.period for at in range(count)]
        else:
            numbers = [at % element.period + seed % _OFFSETS for at in range(count)]
        if self.dtype == "string":
            return string_array([_WORDS[n % 4].format(n).encode() for n in numbers], shape)
        if self.dtype == "bool":
            return np.array([n.bit_count() % 2 for n in numbers], bool).reshape(shape)
        listed = [element.start + element.step * n for n in numbers]
        array = np.array(listed, numpy_type(buffer_type(self.dtype))).reshape(shape)
        if array.dtype.kind == "c":
            array.imag = array.real + 100
        return array

    def result(self, values: Array, number: int, weight: int) -> Array:
        """Every sum here is exact."""
        flat = values.reshape(-1)
        if self.arithmetic == "requantize":
            given, taken = self.quantization(number), self.quantization(number, weight)
            assert given and taken  # noqa: PT018
            flat = 2 * (flat.astype(int) - given.zero_points[0]) + taken.zero_points[0]
        elif self.arithmetic == "not":
            flat = ~flat
        elif self.is_weighted:
            flat = flat + weight
        return flat.astype(numpy_type(self.output_type)).reshape(values.shape[::-1])
