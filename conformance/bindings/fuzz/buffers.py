"""Callers' buffers of the right size and of each kind of wrong one, written and read into."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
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

_UNTOUCHED = 99
_WHY = "c_api.h: a copy needs a buffer of the tensor's byte size; no other may be used in part."
_FILLS_BUFFERS = ["array", "bytes", "buffers"]

# The buffer's size in bytes, from the tensor's and its element's.
_SIZES: dict[str, Callable[[int, int], int]] = {
    "exact": lambda size, item: size,
    "empty": lambda size, item: 0,
    "byte-short": lambda size, item: size - 1,
    "byte-long": lambda size, item: size + 1,
    "element-short": lambda size, item: size - item,
    "element-long": lambda size, item: size + item,
    "elements-for-bytes": lambda size, item: size // item,
    "bytes-for-elements": lambda size, item: size * item,
}
_HAZARDS = [f"{verb}-{size}" for verb in ("write", "read") for size in _SIZES]
_HAZARDS.remove("write-exact")


def _example(model: Elementwise, length: int | None, hazard: str, seed: int = 0) -> Example:
    """`length` resizes the input first. A good run comes before the hazard, and another after."""
    shape = model.shape if length is None else (length,)
    steps: list[Any] = [{"open": {"model": model.file}}]
    steps += [] if length is None else [{"resize": {"input": 0, "shape": [length]}}]
    steps += ["allocate", *model.run(shape, seed)]

    verb, _, size_name = hazard.partition("-")
    item = np.dtype(model.dtype).itemsize
    exact = math.prod(shape) * item
    size = _SIZES[size_name](exact, item) if size_name else exact
    # Only raw routes can pass a count of bytes that a typed caller could not.
    raw = size_name in ("byte-short", "byte-long", "elements-for-bytes")
    routes: str | list[str] = "raw" if raw else "copying"
    if verb == "write":
        steps += _write(model, size, exact, raw)
    elif verb == "read":
        steps.append(_read_into(model, shape, seed, size, raw))
        routes = "raw" if raw else _FILLS_BUFFERS
    steps += model.run(shape, (seed + 7) % MAX_SEED)

    hazards = model.hazards | {hazard} | ({"resized"} if length else set())
    return Example(
        f"{model.dtype} {list(shape)}, of {exact} bytes, with a {size}-byte buffer ({hazard})",
        steps,
        level="core" if size == exact else "safe",
        routes=routes,
        hazards=frozenset(hazards - {PLAIN}),
        details={"why": _WHY},
    )


def _write(model: Elementwise, size: int, exact: int, raw: bool) -> list[Any]:
    if size == exact:
        return []
    if raw and size % np.dtype(model.dtype).itemsize:
        buffer = {"dtype": "uint8", "shape": [size], "fill": 1}
        return [{"write": {"input": 0, **buffer}, "expect": "refused"}]
    # A binding that resizes to fit may accept it, and must then give the resized result.
    return [{"attempt": model.run((size // np.dtype(model.dtype).itemsize,), MAX_SEED)}]


def _read_into(model: Elementwise, shape: Shape, seed: int, size: int, raw: bool) -> Any:
    result = model.oracle(model.inputs(shape, seed)).reshape(-1)
    result = result.view(np.uint8) if raw else result
    count = size // result.itemsize
    exact = count == result.size
    buffer_shape = list(shape) if exact and not raw else [count]
    into = {"dtype": result.dtype.name, "shape": buffer_shape, "fill": _UNTOUCHED}
    read: dict[str, Any] = {"read": {"output": 0, "into": into}}
    if count < result.size:
        return read | {"expect": "refused"}
    filled = {"shape": "any", "values": result.tolist() + [_UNTOUCHED] * (count - result.size)}
    return read | {"expect": filled if exact else {"any_of": ["refused", filled]}}


def _strategy(avoided: frozenset[str]) -> st.SearchStrategy[Example]:
    lengths = st.nothing() if "resized" in avoided else st.integers(1, 70)
    return st.builds(
        _example,
        st.sampled_from([model for model in MODELS if not model.hazards & avoided]),
        st.none() | lengths,
        st.sampled_from([PLAIN, *(hazard for hazard in _HAZARDS if hazard not in avoided)]),
        st.integers(0, MAX_SEED - 1),
    )


BUFFERS = Family(
    "buffers",
    _strategy,
    {
        PLAIN: _example(ADD_ONE, None, PLAIN),
        **{dtype: _example(model, None, PLAIN) for dtype, model in OTHER_TYPES.items()},
        "resized": _example(ADD_ONE, 9, PLAIN),
        **{hazard: _example(ADD_ONE, None, hazard) for hazard in _HAZARDS},
    },
)
