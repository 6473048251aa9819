"""The register of the ways in which a graph can grow."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar

from conformance.numerics.graphs.draft import Draft, Node

Move = Callable[[Draft, Node], object]
"""Adds operators that take this tensor, or adds nothing if the tensor does not suit it."""
_Move = TypeVar("_Move", bound=Move)

FLOAT = ("float32",)
SIGNED = ("float32", "int8", "int16")
BYTES = ("float32", "int8", "uint8")
ANY = ("float32", "int8", "uint8", "int16")

SINGLE: dict[str, list[Move]] = defaultdict(list)
"""By the element type that they take, each as many times as its weight."""
PATTERNS: dict[str, list[Move]] = defaultdict(list)


def move(
    weight: int, dtypes: Sequence[str] = ANY, among: dict[str, list[Move]] = SINGLE
) -> Callable[[_Move], _Move]:
    def register(function: _Move) -> _Move:
        for dtype in dtypes:
            among[dtype] += [function] * weight
        return function

    return register
