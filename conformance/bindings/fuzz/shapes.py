"""Shapes of rank 0 to 6, with zero and unit dimensions, one resize after another."""

import math
from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from conformance.bindings.fuzz.elementwise import (
    ADD_ONE,
    MAX_SEED,
    MODELS,
    OTHER_TYPES,
    Elementwise,
    Shape,
)
from conformance.bindings.fuzz.example import PLAIN, Example, Family

_MAX_RANK = 6
_MAX_ELEMENTS = 20_000
# Nested lists cannot say what follows a dimension of zero.
_CARRY_ANY_SHAPE = ["array", "bytes", "view", "buffers"]


def _hazards(shape: Shape) -> set[str]:
    possible = {"scalar": not shape, "zero-size": 0 in shape, "high-rank": len(shape) > 4}
    return {hazard for hazard, present in possible.items() if present}


def _example(model: Elementwise, shapes: Sequence[Shape], seed: int = 0) -> Example:
    steps: list[Any] = [{"open": {"model": model.file}}]
    for turn, shape in enumerate(shapes):
        steps += [{"resize": {"input": 0, "shape": list(shape)}}, "allocate"]
        steps += model.run(shape, (seed + turn) % MAX_SEED)
    hazards = model.hazards.union(*map(_hazards, shapes), ["repeated"] * (len(shapes) > 1))
    return Example(
        f"{model.file} is right after a resize to {', then '.join(str(list(s)) for s in shapes)}",
        steps,
        routes=_CARRY_ANY_SHAPE if "zero-size" in hazards else "all",
        hazards=frozenset(hazards),
        details={"why": "c_api.h: after a resize and an allocation, tensors have the new shape."},
    )


def _within_size(sizes: list[int]) -> Shape:
    while math.prod(filter(None, sizes)) > _MAX_ELEMENTS:
        sizes[sizes.index(max(sizes))] = 2
    return tuple(sizes)


def _strategy(avoided: frozenset[str]) -> st.SearchStrategy[Example]:
    # Mostly small sizes, and some around the widths of vector instructions.
    sizes = [2, 1, 3, 1, 2, 4, 5, 7, 8, 17, 33, 300, *([] if "zero-size" in avoided else [0])]
    shape = st.lists(
        st.sampled_from(sizes),
        min_size=int("scalar" in avoided),
        max_size=4 if "high-rank" in avoided else _MAX_RANK,
    ).map(_within_size)
    return st.builds(
        _example,
        st.sampled_from([model for model in MODELS if not model.hazards & avoided]),
        st.lists(shape, min_size=1, max_size=1 if "repeated" in avoided else 4),
        st.integers(0, MAX_SEED),
    )


SHAPES = Family(
    "shapes",
    _strategy,
    {
        PLAIN: _example(ADD_ONE, [(2, 3)]),
        **{dtype: _example(model, [(2, 3)]) for dtype, model in OTHER_TYPES.items()},
        "scalar": _example(ADD_ONE, [()]),
        "zero-size": _example(ADD_ONE, [(2, 0, 3)]),
        # Integer kernels have had a lower limit on rank than those for floats.
        "high-rank": _example(OTHER_TYPES["int32"], [(2, 1, 2, 1, 3, 2)]),
        "repeated": _example(ADD_ONE, [(7,), (2,), (3, 3)]),
    },
)
