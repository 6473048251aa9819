"""A small set of drawn models in which every two choices that can meet do meet."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from conformance.bindings.fuzz.drawn.calls import SAME_WIDTH
from conformance.bindings.fuzz.drawn.family import example
from conformance.bindings.fuzz.drawn.interface import NAMINGS, Interface
from conformance.bindings.fuzz.drawn.lanes import ELEMENTS, QUANTIZED_TYPES, Lane, Quantized
from conformance.bindings.fuzz.example import Example

_SHAPES = (
    *((), (3,), (2, 3), (2, 1, 3), (2, 1, 2, 3), (2, 1, 2, 1, 3)),
    *((2, 1, 1, 2, 1, 3), (2, 1, 1, 2, 1, 1, 3), (2, 1, 1, 1, 2, 1, 1, 3)),
)
# Of types that every binding takes, so that only the chosen lane can make a case unsupported.
_OTHERS = (Lane(shape=(2,)), Lane("int32", (1, 3)))
_CANDIDATES = 60


class Row(NamedTuple):
    """The choices for one case. The first three are of its chosen lane."""

    dtype: str
    rank: int
    quantized: Quantized
    place: tuple[int, int]
    """The chosen lane's position, and the number of lanes."""
    surplus: str | None
    """The side that has one tensor more than the other."""
    signatures: int
    naming: str
    call: str
    odd_buffer: str | None
    every_route: bool
    """Or else the first that the calls allow."""


# Every `run` pays for these rows. The fuzzer also draws the choices that are much like one here.
CHOICES: dict[str, tuple[Any, ...]] = {
    "dtype": tuple(each for each in ELEMENTS if each not in ("float8e5m2", "uint4", "int2")),
    "rank": tuple(range(len(_SHAPES))),
    "quantized": ("unquantized", "per-tensor", "per-channel"),
    "place": ((0, 1), (1, 2), (2, 3)),
    "surplus": (None, "inputs", "outputs"),
    "signatures": (0, 1, 3),
    "naming": tuple(NAMINGS),
    "call": (
        *("again", "describe", "details", "resize", "twin"),
        *("one-call", "into", "hold", "signature"),
    ),
    "odd_buffer": (None, "short-write", "wrong-type", "fortran", "short-read"),
    "every_route": (False, True),
}

Pair = tuple[tuple[str, Any], tuple[str, Any]]


def pairs_of(row: Row) -> Iterator[Pair]:
    return itertools.combinations(zip(Row._fields, row, strict=True), 2)


def _chosen(row: Row) -> Lane:
    return Lane(row.dtype, _SHAPES[row.rank], row.quantized, 1 + (row.surplus == "outputs"))


def is_possible(row: Row) -> bool:
    lane, is_alone, is_text = _chosen(row), row.place[1] == 1, row.dtype == "string"
    is_sized = lane.is_resizable and lane.arithmetic != "unpack"
    needs = {
        "per-tensor": row.dtype in QUANTIZED_TYPES,
        "per-channel": row.dtype in QUANTIZED_TYPES and row.rank > 0,
        "inputs": row.dtype == "float32" or not is_alone,
        "resize": lane.is_resizable,
        "twin": lane.is_weighted or not is_alone,
        "into": not is_text,
        "signature": row.signatures > 0 and not row.odd_buffer,
        "short-write": is_sized,
        "wrong-type": row.dtype in SAME_WIDTH,
        "fortran": row.rank > 1 and not is_text,
        "short-read": row.rank > 0 and not is_text,
    }
    chosen = row.quantized, row.surplus, row.call, row.odd_buffer
    return all(needs.get(each or "", True) for each in chosen)


def example_of(row: Row) -> Example:
    position, count = row.place
    lanes = list(_OTHERS[: count - 1])
    lanes.insert(position, _chosen(row))
    if row.surplus == "inputs":
        at = next(at for at, lane in enumerate(lanes) if lane.dtype == "float32")
        lanes[at] = replace(lanes[at], addends=1)
    moves = [(call, position) for call in (row.call, row.odd_buffer) if call]
    whole = example(Interface(tuple(lanes), row.naming, row.signatures, 2 * (count > 2)), moves)
    routes = [whole.routes] if isinstance(whole.routes, str) else whole.routes
    return whole if row.every_route else replace(whole, routes=["first", *routes])


def covering_rows() -> list[Row]:
    """One for each type and rank, each the best of some random ones. Then one for any pair left."""
    chance = random.Random(0)
    left = dict.fromkeys(
        ((one, first), (other, second))
        for one, other in itertools.combinations(Row._fields, 2)
        for first, second in itertools.product(CHOICES[one], CHOICES[other])
    )

    def candidates(fixed: Pair, tries: int) -> Iterator[Row]:
        for _ in range(tries):
            drawn = {name: each[int(chance.random() * len(each))] for name, each in CHOICES.items()}
            if is_possible(row := Row(**drawn | dict(fixed))):
                yield row

    def worth(row: Row) -> float:
        steps = (row.place[1] + bool(row.surplus) + 1) * (2 + bool(row.odd_buffer))
        return sum(pair in left for pair in pairs_of(row)) - steps * (1 + 2 * row.every_route) / 20

    rows = []
    while left:
        pair = next(iter(left))
        found = list(itertools.islice(candidates(pair, 12 * _CANDIDATES), _CANDIDATES))
        rows += [max(found, key=worth)] if found else []
        for each in pairs_of(rows[-1]) if found else [pair]:
            left.pop(each, None)
    return rows


def covering_examples() -> dict[str, Example]:
    examples: dict[str, Example] = {}
    for row in covering_rows():
        stem = f"{row.dtype}-rank{row.rank}"
        names = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
        examples[next(name for name in names if name not in examples)] = example_of(row)
    return examples
