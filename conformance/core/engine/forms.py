"""Whether a driver passes data as each of its routes prescribes, seen on the plainest model.

One reply cannot tell a binding that mistakes a type from a driver that mistakes the protocol. But
no binding is released that gives four floats as something else, so there it is the driver.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from conformance.core.elements import BufferType
from conformance.core.engine.computed import Computed
from conformance.core.engine.connection import Connection
from conformance.core.engine.received import Received
from conformance.core.engine.verdict import Mismatch, Verdict
from conformance.core.paths import TESTDATA
from conformance.core.spec import Case, parse_case
from conformance.core.vocabulary import ReasonCode, Route

_MODEL = TESTDATA / "add_one.bin"
_GIVEN = {"dtype": "float32", "values": [1, 2, 3, 4]}
_SUMS = {"values": [2, 3, 4, 5]}
_SUM_BYTES = 16
_CALLS: dict[str, list[Any]] = {
    "read": [{"write": {"input": 0, **_GIVEN}}, "invoke", {"read": {"output": 0}, "expect": _SUMS}],
    "run": [{"run": {"inputs": [_GIVEN]}, "expect": {"outputs": [_SUMS]}}],
}
_OF_DATA: tuple[ReasonCode, ...] = ("element-type", "size", "shape", "values", "accepted")


class Forms:
    """For one backend. A route is tried once, when a failure first needs it."""

    def __init__(self, backend: Connection) -> None:
        self._backend = backend
        self._wrong: dict[Route, str | None] = {}

    def laid_on_driver(self, verdict: Verdict, route: Route) -> Verdict | None:
        """The driver's error that this failure comes to, if the route's replies are malformed."""
        if verdict.outcome != "fail" or verdict.code not in _OF_DATA:
            return None
        if route not in self._wrong:
            forms = (_wrong_form(computed) for _, computed in _tried(self._backend, route))
            self._wrong[route] = next(filter(None, forms), None)
        if (form := self._wrong[route]) is None:
            return None
        mismatch = Mismatch("garbage", f"on the route {route}, {form}")
        return replace(verdict, outcome="error", mismatch=mismatch, kind=None)


def route_problems(backend: Connection, route: Route) -> Iterator[str]:
    """What keeps a declared route from carrying four floats, with a remedy."""
    is_carried = False
    for op, computed in _tried(backend, route):
        verdict = computed.verdict
        is_carried |= verdict.outcome != "unsupported"
        if form := _wrong_form(computed):
            yield f"`{op}`: {form}."
        elif verdict.failed and verdict.mismatch:
            yield (
                f"`{op}`: {verdict.mismatch.message} ({verdict.mismatch.observed or 'no result'}). "
                "See that the adapter takes and gives this route's kind of buffer."
            )
    if not is_carried:
        yield "four floats are unsupported on it. Fill it in, or do not declare it."


def description_problems(backend: Connection) -> Iterator[str]:
    """Metadata in the binding's own words would fail every case that asks for it."""
    asked: list[dict[str, Any]] = [
        {"counts": {}, "expect": {"inputs": 1, "outputs": 1}},
        {"info": {"input": 0}, "expect": {"dtype": "float32"}},
        {"info": {"input": 0}, "expect": {"shape": [4]}},
    ]
    for step in asked:
        verdict = backend.compute(_case([step])).verdict
        if verdict.failed and (said := verdict.mismatch):
            yield (
                f"{said.message}: {said.observed or 'nothing'} for one input of four floats. "
                "Put what the binding says into the protocol's words."
            )


def _tried(backend: Connection, route: Route) -> Iterator[tuple[str, Computed]]:
    for op, steps in _CALLS.items():
        if op in backend.driver.ops:
            yield op, backend.compute(_case(steps), route)


def _case(steps: list[Any]) -> Case:
    opening = [{"open": str(_MODEL)}, "allocate"]
    return parse_case({"id": "form", "title": "Four floats", "steps": opening + steps}, _MODEL)


def _wrong_form(computed: Computed) -> str | None:
    results = (result for wrong in computed.deviations for result in wrong.tensors.values())
    return next(filter(None, map(_wrong_in, results)), None)


def _wrong_in(result: Received) -> str | None:
    if isinstance(result.content, list):
        return "the driver gives numbers as `strings`. Give them as `data`"
    if result.dtype not in (None, *get_args(BufferType)):
        return f"the driver calls float32 {result.dtype!r}. Use the protocol's names of types"
    if len(result.content) != _SUM_BYTES:
        return None
    if result.dtype in ("uint8", "int8"):
        return (
            "the driver gives floats as bytes. This route is for elements of the tensor's type; "
            "untyped memory is the route `bytes`"
        )
    if result.shape is not None and math.prod(result.shape) == _SUM_BYTES:
        return "the driver's `shape` counts bytes. Give the binding's shape, or none"
    return None
