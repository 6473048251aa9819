"""The family `models`: an interface and calls on it, as an example."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from hypothesis import strategies as st

from conformance.bindings.fuzz.drawn.calls import ODD_BUFFERS, RIGHT_CALLS
from conformance.bindings.fuzz.drawn.interface import NAMINGS, Interface
from conformance.bindings.fuzz.drawn.lanes import ELEMENTS, MAX_RANK, QUANTIZED_TYPES, Lane
from conformance.bindings.fuzz.drawn.script import Script
from conformance.bindings.fuzz.example import PLAIN, Example, Family
from conformance.core.vocabulary import ROUTE_GROUPS, ROUTES

_CALLS = RIGHT_CALLS | ODD_BUFFERS
_WHY = "Each output is one of the inputs in the reverse shape, with at most a weight added."
_MOST_LANES, _MOST_ELEMENTS = 12, 400
_NO_HAZARDS = {"float32", "unquantized", "distinct", "again"}
_SHOW_NAMES = {"describe", "find", "signature"}
_MAY_RESIZE = ("resize", "short-write", "long-write")
_TYPES = list(ELEMENTS)
# Calls that have failed only on some types. The first of each makes the witness.
_ON_TYPES: dict[str, tuple[Sequence[str], Sequence[str]]] = {
    "describe-later-type": (["describe"], ["float64", *_TYPES[_TYPES.index("float16") :]]),
    "describe-float8": (["describe"], ["float8e4m3fn", "float8e5m2"]),
    "string-details": (["details"], ["string"]),
    "string-resize": (_MAY_RESIZE, ["string"]),
    "float16-resize": (_MAY_RESIZE, ["float16"]),
}

Move = tuple[str, int]
"""A call's name, and the lane that it is about."""


def _lane_hazards(lane: Lane) -> set[str]:
    rank = len(lane.shape)
    possible = {
        "scalar": not rank,
        "string-scalar": not rank and lane.dtype == "string",
        "matrix": rank > 1,
        "high-rank": rank > 4,
        "rank-past-6": rank > 6,
        "several-outputs": lane.outputs > 1,
        "several-inputs": lane.addends > 0,
    }
    named = {lane.dtype, lane.quantized} - _NO_HAZARDS
    return named | {hazard for hazard, present in possible.items() if present}


def _call_hazards(model: Interface, call: str) -> Iterator[str]:
    yield call
    if call in _SHOW_NAMES:
        yield model.naming
    if call == "signature" and model.signatures > 1:
        yield "several-signatures"
    for hazard, (calls, dtypes) in _ON_TYPES.items():
        if call in calls and any(lane.dtype in dtypes for lane in model.lanes):
            yield hazard


def example(
    model: Interface, moves: Sequence[Move], avoided: frozenset[str] = frozenset()
) -> Example:
    """Leaves out the moves that do not apply, or have an avoided hazard."""
    # c_api.h tells callers not to mix signatures with plain runs.
    is_signed = model.signatures and "signature" in dict(moves)
    if is_signed and not avoided.intersection(_call_hazards(model, "signature")):
        moves = [("signature", 0)]
    has_twin = "twin" in dict(moves).keys() - avoided
    if has_twin and any(lane.is_weighted for lane in model.lanes):
        model = replace(model, twin=0)
    if dict(moves).keys() & {"details", *_MAY_RESIZE} - avoided:
        model = replace(model, dynamic=True)
    hazards = set[str]().union(*map(_lane_hazards, model.lanes))
    hazards |= {"several-inputs", "several-outputs"} if len(model.lanes) > 1 else set()
    routes: list[str] = list(ROUTES)
    if any(lane.dtype == "string" or lane.arithmetic == "unpack" for lane in model.lanes):
        routes = ["array", "nested"]

    script, made = Script(model), list[str]()
    steps: list[Any] = script.open()
    for call, lane in moves:
        risks = set(_call_hazards(model, call)) - _NO_HAZARDS
        is_ended = made and made[-1] in ODD_BUFFERS
        if is_ended or risks & avoided:
            continue
        if more := _CALLS[call].steps(script, lane % len(model.lanes)):
            steps += more
            made.append(call)
            hazards |= risks
            routes = [route for route in routes if route in _CALLS[call].routes]
    steps += [] if set(made) - {"find"} else script.run()

    details: dict[str, Any] = {"why": _WHY}
    if since := [lane.element.since for lane in model.lanes if lane.element.since]:
        details["runtime"] = ">={}.{}".format(*max(since))
    if "hold" in made:
        details["unless"] = "results-are-views"
    is_recent = any(lane.element.recent for lane in model.lanes)
    return Example(
        f"{_in_words(model)} is right on: {', '.join(made) or 'one run'}",
        _in_one_attempt(steps) if is_recent else steps,
        level="safe" if is_recent or set(made) & set(ODD_BUFFERS) else "core",
        routes=next((k for k, group in ROUTE_GROUPS.items() if list(group) == routes), [*routes]),
        hazards=frozenset(hazards),
        details=details,
        files=script.files,
    )


def _in_one_attempt(steps: list[Any]) -> list[Any]:
    *first, last = steps
    return [{"attempt": first + last.get("attempt", [last])}]


def _in_words(model: Interface) -> str:
    inputs = (f"{lane.dtype}{list(lane.shape)}" for lane in map(model.lane_of, model.inputs))
    return f"A model of {', '.join(inputs)}"


def _fitted(lane: Lane, avoided: frozenset[str]) -> Lane:
    """Without the choices that its type or shape rules out, and those that are avoided."""
    sizes = list(lane.shape)
    while math.prod(sizes) > _MOST_ELEMENTS:
        sizes[sizes.index(max(sizes))] = 1
    lane = replace(lane, shape=tuple(sizes))
    has_channels = sizes and sizes[-1] > 1
    if lane.dtype not in QUANTIZED_TYPES or (lane.quantized == "per-channel" and not has_channels):
        lane = replace(lane, quantized="unquantized")
    if lane.dtype != "float32":
        lane = replace(lane, addends=0)
    for plainer in ("addends", "outputs", "quantized", "shape"):
        trial = replace(lane, **{plainer: getattr(Lane(), plainer)})
        if (_lane_hazards(lane) - _lane_hazards(trial)) & avoided:
            lane = _fitted(trial, avoided)
    return lane


def _strategy(avoided: frozenset[str]) -> st.SearchStrategy[Example]:
    types = [dtype for dtype in ELEMENTS if dtype not in avoided]
    # A binding may refuse a recent type, and with it the whole model.
    settled = [dtype for dtype in types if not ELEMENTS[dtype].recent]

    def lanes(dtypes: list[str]) -> st.SearchStrategy[Lane]:
        sizes = st.sampled_from([2, 1, 3, 1, 2, 4, 5, 17])
        return st.builds(
            Lane,
            st.sampled_from(dtypes),
            st.sampled_from([1, 0, *range(2, MAX_RANK + 1)]).flatmap(
                lambda rank: st.tuples(*[sizes] * rank)
            ),
            st.sampled_from(["unquantized", "per-tensor", "per-channel"]),
            st.sampled_from([1, 1, 1, 2, 3]),
            st.sampled_from([0, 0, 1, 2, 3]),
        ).map(lambda lane: _fitted(lane, avoided))

    most = 1 if avoided & {"several-inputs", "several-outputs"} else _MOST_LANES
    some = (st.lists(lanes(each), min_size=1, max_size=most) for each in (settled, settled, types))
    models = st.builds(
        Interface,
        st.one_of(*some).map(tuple),
        st.sampled_from(list(NAMINGS)),
        st.sampled_from([0, 1, 1, 2, 3, 5]),
        st.integers(0, _MOST_LANES),
    )
    places = st.integers(0, _MOST_LANES - 1)
    right = st.lists(st.tuples(st.sampled_from(list(RIGHT_CALLS)), places), max_size=4)
    last = st.lists(st.tuples(st.sampled_from(["signature", *ODD_BUFFERS]), places), max_size=1)
    return st.builds(lambda m, a, b: example(m, a + b, avoided), models, right, last)


def _witness(lane: Lane, *calls: str, **model: Any) -> Example:
    return example(Interface((lane,), **model), [(call, 0) for call in calls])


def _witnesses() -> dict[str, Example]:
    plain, matrix = Lane(), Lane(shape=(2, 3))
    return {
        PLAIN: _witness(plain, "again"),
        **{dtype: _witness(Lane(dtype)) for dtype in ELEMENTS if dtype != "float32"},
        "scalar": _witness(Lane(shape=())),
        "string-scalar": _witness(Lane("string", ())),
        "matrix": _witness(matrix),
        "high-rank": _witness(Lane(shape=(2, 1, 2, 1, 3))),
        "rank-past-6": _witness(Lane(shape=(2, 1, 1, 1, 2, 1, 1, 3))),
        "per-tensor": _witness(Lane("uint8", quantized="per-tensor")),
        "per-channel": _witness(Lane("uint8", quantized="per-channel")),
        "several-inputs": _witness(Lane(addends=2)),
        "several-outputs": _witness(Lane(outputs=2)),
        **{
            call: _witness(
                matrix if call == "fortran" else plain, call, signatures=int(call == "signature")
            )
            for call in _CALLS
            if call != "again"
        },
        "several-signatures": _witness(plain, "signature", signatures=3),
        **{name: _witness(Lane(on[0]), calls[0]) for name, (calls, on) in _ON_TYPES.items()},
        **{name: _witness(plain, "describe", naming=name) for name in list(NAMINGS)[1:]},
    }


MODELS = Family("models", _strategy, _witnesses())
