"""Seeded values for the inputs that the user does not give."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from conformance.core.elements import Array, string_array
from conformance.core.errors import ConformanceError
from conformance.numerics.samples.request import Input, Shape

Pattern = Literal["uniform", "mirrored", "edges", "rescaled"]
"""`mirrored` is `uniform` reflected, so that every element has been on both sides of the middle."""

PATTERNS: tuple[Pattern, ...] = get_args(Pattern)

_WORDS = (b"alpha", b"two words", "naïve".encode(), b"7", b"", b"Lite")
_RESCALE = 8


@dataclass(frozen=True)
class Seeder:
    target: Input
    position: int
    seed: int
    reals: tuple[float, float] | None
    indices: range | None
    """For an input of indices or counts, which the type's own edges would not suit."""

    def array(self, number: int, pattern: Pattern) -> Array:
        target, shape = self.target, self._shape(number)
        drawn_as = number - 1 if pattern == "mirrored" else number
        random = np.random.default_rng([self.seed, drawn_as, self.position])
        if target.dtype.hasobject:
            picks = random.integers(len(_WORDS), size=shape) + (pattern == "mirrored")
            return string_array([_WORDS[pick % len(_WORDS)] for pick in np.ravel(picks)], shape)
        if self.indices:
            low, high = self.indices[0], self.indices[-1]
            drawn = random.integers(low, high, shape, endpoint=True)
            if pattern == "edges":
                drawn = random.choice([low, high], shape)
            return np.asarray(low + high - drawn if pattern == "mirrored" else drawn, target.dtype)
        if target.dtype.kind in "biu":
            return np.asarray(self._integers(shape, random, pattern), target.dtype)
        reals = self._reals(shape, random, pattern)
        if target.dtype.kind == "c":
            reals = reals + 1j * self._reals(shape, random, pattern)
        return np.asarray(reals, target.dtype)

    def _shape(self, number: int) -> Shape:
        target, tensor = self.target, self.target.tensor
        if tensor.dtype in ("resource", "variant") or tensor.dtype.startswith("type "):
            raise ConformanceError(f"{target} is of type {tensor.dtype}: no data fits it")
        shapes = target.shapes or [tensor.shape]
        shape = shapes[number % len(shapes)]
        if min(shape, default=0) < 0:
            raise ConformanceError(f"{target} has no fixed shape; give one with --shape")
        target.check_size(shape)
        return shape

    def _integers(self, shape: Shape, random: np.random.Generator, pattern: Pattern) -> Array:
        """A quantized type's whole range is the range of reals that it was calibrated for."""
        low, high = self.target.integer_range
        quantization = self.target.tensor.quantization
        zero = quantization.zero_points[0] if quantization and quantization.zero_points else 0
        zero = min(max(zero, low), high)
        if pattern == "edges":
            edges = np.array([low, max(zero - 1, low), zero, min(zero + 1, high), high])
            return np.asarray(random.choice(edges, shape))
        if pattern == "rescaled" and high - low > _RESCALE:
            low, high = zero - (zero - low) // _RESCALE, zero + (high - zero) // _RESCALE
        drawn = np.asarray(random.integers(low, high, shape, self.target.dtype, endpoint=True))
        return low + high - drawn.astype(np.int64) if pattern == "mirrored" else drawn

    def _reals(self, shape: Shape, random: np.random.Generator, pattern: Pattern) -> Array:
        if pattern == "edges":
            signed = np.asarray(random.integers(-1, 2, shape, np.int8), np.float32)
        else:
            signed = np.asarray(random.random(shape, np.float32)) * np.float32(2) - np.float32(1)
        if pattern == "mirrored":
            signed = -signed
        if pattern == "rescaled":
            # The usual range is a guess, which may be too narrow; the user's is not to be left.
            signed = signed / _RESCALE if self.reals else signed * _RESCALE
        if self.reals is None:
            return np.asarray(signed)
        low, high = self.reals
        return np.asarray(signed * ((high - low) / 2) + (high + low) / 2)
