"""The bundled models that work element by element, with their numpy oracles."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from conformance.core.elements import Array

Shape = tuple[int, ...]

# Small enough to list in a spec; larger tensors are written as ramps.
_LISTED = 24
# A prime, so that no shift by a row or a power of two goes unseen. 3 * (_PERIOD + MAX_SEED) fits
# a uint8.
_PERIOD = 41
MAX_SEED = 40


@dataclass(frozen=True)
class Elementwise:
    """A model whose output is a linear function of its one input, whatever the shape."""

    file: str
    dtype: str
    shape: Shape
    oracle: Callable[[Array], Array]

    @property
    def hazards(self) -> set[str]:
        return {self.dtype} - {"float32"}

    def inputs(self, shape: Shape, seed: int) -> Array:
        return (np.arange(math.prod(shape)) % _PERIOD + seed + 1).astype(self.dtype).reshape(shape)

    def run(self, shape: Shape, seed: int) -> list[Any]:
        inputs = self.inputs(shape, seed)
        write = {"write": {"input": 0, "dtype": self.dtype, **described(inputs)}}
        return [write, "invoke", {"read": {"output": 0}, "expect": described(self.oracle(inputs))}]


def described(array: Array) -> dict[str, Any]:
    """The keys of a tensor, for an array made from `Elementwise.inputs`."""
    flat = array.reshape(-1)
    if flat.size <= _LISTED:
        return {"shape": list(array.shape), "values": flat.tolist()}
    ramp = {"start": flat[0].item(), "step": (flat[1] - flat[0]).item(), "period": _PERIOD}
    return {"shape": list(array.shape), "ramp": ramp}


ADD_ONE = Elementwise("add_one.bin", "float32", (4,), lambda x: x + 1)
MODELS = (
    ADD_ONE,
    Elementwise("add_one_int32.bin", "int32", (4,), lambda x: x + 1),
    Elementwise("add_one_int64.bin", "int64", (4,), lambda x: x + 1),
    Elementwise("add.bin", "float32", (1, 8, 8, 3), lambda x: 3 * x),
    Elementwise("add_quantized.bin", "uint8", (1, 8, 8, 3), lambda x: 3 * x),
)


OTHER_TYPES = {model.dtype: model for model in MODELS if model.hazards}
