"""What must hold in every case, though no spec states it.

A call leaves the caller's buffers as they were. What a binding says of an input or output is true.
A case leaves the process as it found it. A breach decides a case only if all its own steps pass.
"""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.core.catalogue import fault_of_case
from conformance.core.elements import numpy_type
from conformance.core.engine.plan import Check, Exchange, Item
from conformance.core.engine.truths import Truth, truths
from conformance.core.engine.verdict import Mismatch
from conformance.core.protocol.replies import Answer, Change, Handshake
from conformance.core.protocol.requests import Message
from conformance.core.protocol.tensors import decode_buffer, from_base64
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.case import walk
from conformance.core.vocabulary import Route

_LONGEST = 300
_TAKE_BUFFERS = ("open", "resize", "write", "run", "call")
# Copies would count as growth or as time, and lanes must share nothing.
_UNWATCHED = actions.Leak | actions.Threads | actions.Cost | actions.Together


class Asides:
    """What the engine adds to a case's own requests."""

    def __init__(
        self, case: Case, driver: Handshake, route: Route, described: Set[object], *, asks: bool
    ) -> None:
        """Unless it `asks`, it adds nothing that a driver could turn down.

        `described` has each `opening` that a case has passed with, which need not be asked again.
        """
        self._watches = "watch" in driver.extensions
        blocks = (step for step in walk(case.steps) if isinstance(step.action, _UNWATCHED))
        self._unwatched = {inner for block in blocks for inner in walk(block.steps)}
        # A fault of the runtime may leave a tensor in any state.
        asks = asks and not (case.bundled and fault_of_case(case.id))
        # Descriptions do not depend on the route, and asking may refresh what is stale.
        is_first = case.routes_among(driver.routes)[:1] == [route]
        self._truths: dict[Step, list[Truth]] = {}
        self.opening: object = None
        if asks and is_first and "info" in driver.ops:
            self._truths = truths(case, {*driver.ops})
            self.opening = _opening(case, self._truths)
            if self.opening and self.opening in described:
                self._truths = {}
        # To hold a buffer would hide the binding's use of one that has been freed.
        self._holds = asks and not self._watches and not case.uses("collect", "leak")

    def around(self, step: Step, items: Sequence[Item]) -> Iterator[Item]:
        """The step's own items, and what follows them."""
        for item in items:
            if not isinstance(item, Exchange) or step in self._unwatched:
                yield item
            elif self._watches and item.request["op"] in _TAKE_BUFFERS:
                item.request["watch"] = True
                yield item
            elif self._holds and not step.depth:
                yield from _held_and_recalled(item)
            else:
                yield item
        for truth in self._truths.get(step, ()):
            yield Exchange(truth.request, (Check(step),), invariant=truth.contradiction, added=True)


def _opening(case: Case, asked_at: Collection[Step]) -> object:
    """How the case opens its model, if nothing else bears on the answers, nor they on anything."""
    opened, *later = case.steps
    is_plain = case.bundled and list(asked_at) == later[:1] and not case.uses("info", "resize")
    if not (is_plain and isinstance(opened.action, actions.Open)):
        return None
    return opened.action.model, opened.action.source, opened.action.options


def _held_and_recalled(exchange: Exchange) -> Iterator[Exchange]:
    """For a driver without the extension `watch`."""
    request, recalls = dict(exchange.request), []

    def held(name: str, buffer: Message) -> Message:
        # A language may not keep the very bytes of a string, a truth value or an odd layout.
        if buffer.keys() != {"dtype", "shape", "data"} or buffer["dtype"] == "bool":
            return buffer
        recall = {"op": "recall", "name": f"the engine's {name}"}
        invariant = partial(_recalled_otherwise, name, buffer)
        recalls.append(Exchange(recall, (Check(exchange.step),), invariant=invariant, added=True))
        return buffer | {"hold": recall["name"]}

    if "buffer" in request:
        request["buffer"] = held("the buffer", request["buffer"])
    elif isinstance(inputs := request.get("inputs"), dict):
        request["inputs"] = {key: held(f"input {key}", each) for key, each in inputs.items()}
    elif inputs:
        request["inputs"] = [held(f"input {key}", each) for key, each in enumerate(inputs)]
    yield replace(exchange, request=request, added=True) if recalls else exchange
    yield from recalls


def _recalled_otherwise(name: str, given: Message, reply: Answer) -> Mismatch | None:
    if reply.tensor is None or reply.tensor.data in (None, given["data"]):
        return None
    try:
        now = np.frombuffer(from_base64(reply.tensor.data or ""), numpy_type(given["dtype"]))
    except ValueError:
        return None
    before = decode_buffer(given).reshape(-1)
    # A language may give a NaN other bits.
    if now.size != before.size or np.all((now == before) | ((now != now) & (before != before))):
        return None
    return changed([Change(what="buffer", detail=name)])


def changed(changes: Sequence[Change]) -> Mismatch:
    first = changes[0]
    if first.what == "buffer":
        observed = f"changed: {first.detail or 'a buffer'}"
        message = "the call changed a buffer that it was only to read"
        return Mismatch("changed-buffer", message, "the caller's buffers as they were", observed)
    listed = "; ".join(f"{c.what} ({c.detail})" if c.detail else c.what for c in changes)
    message = f"the case changed the process's {first.what}"
    expected, observed = "the process as it was", f"changed: {listed[:_LONGEST]}"
    return Mismatch("changed-process", message, expected, observed, subject=first.what[:_LONGEST])
