"""Judging a leak by the driver's growth from window to window, against a control."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal

import psutil

from conformance.core.earned.leaks import Held, Kind, growth, is_seen, limits
from conformance.core.engine.plan import Block, Exchange, Item, Lanes, Overlapping
from conformance.core.engine.verdict import Mismatch
from conformance.core.protocol.replies import Memory
from conformance.core.protocol.requests import Message
from conformance.core.spec import actions
from conformance.core.spec.case import opens

WINDOWS = 4
_SHORTER = 8
_OF_THE_CALLER = ("layout", "hold", "reuse")
# A collected heap can climb for several windows before it levels off: V8's by about 70 MB.
_HEAP_SLACK = 128 * 2**20

PLANTED = "planted"
"""The name of what a plant keeps."""

Window = Callable[[int], Held]
"""Runs so many cycles, collects, and measures."""


class Plant(actions.Leak):
    """A leak made on purpose, which has to be seen."""

    kind: Kind
    windows: int
    asks: Literal["file", "thread"] | None = None
    """What each cycle asks the driver itself to leave behind."""

    def is_seen(self, window: Window) -> bool:
        readings = [window(self.cycles) for _ in range(1 + self.windows)]
        limit = limits(self.bytes, exact=self.exact) | {"watched bytes": self.bytes / 2}
        return is_seen(self.kind, readings, self.cycles, limit)


def measure(family: Sequence[psutil.Process]) -> Held:
    held = dict.fromkeys(("bytes", "open files", "threads"), 0.0)
    for member in family:
        with suppress(psutil.Error):
            held["bytes"] += member.memory_info().rss
            held["threads"] += member.num_threads()
            if sys.platform == "win32":
                held["open files"] += member.num_handles()
            else:
                held["open files"] += member.num_fds()
    return held


def watched(family: Sequence[psutil.Process]) -> Held:
    """Apart from the driver's own counts, so that a wrong one hides nothing."""
    held = measure(family)
    return {"bytes": held["bytes"], **{f"watched {key}": amount for key, amount in held.items()}}


def reported(memory: Memory) -> Held:
    held = {
        "allocated bytes": memory.allocated,
        "bytes": memory.resident,
        "open files": memory.files,
        "threads": memory.threads,
    }
    return {key: amount for key, amount in held.items() if amount is not None}


def shortest_window(leak: actions.Leak, *, counts_allocations: bool) -> int:
    is_short = counts_allocations and not leak.exact
    return max(leak.cycles // _SHORTER, 4) if is_short else leak.cycles


def find_leak(
    leak: actions.Leak, window: Window, control: Window, *, counts_allocations: bool
) -> Mismatch | None:
    """Heaps and caches grow for a while and then level off; only a leak grows in every window."""
    cycles, allowed = leak.cycles, limits(leak.bytes, exact=leak.exact)

    def judged(before: Held, after: Held, cycles: int) -> Held:
        grown = growth(before, after, cycles)
        return {key: grown[key] for key in allowed if key in grown}

    if counts_allocations and not leak.exact:
        # A count is exact, so a few cycles that change nothing settle it. A fall could hide a leak.
        few = shortest_window(leak, counts_allocations=True)
        changes = judged(window(few), window(few), few)
        if all(abs(change) < allowed[key] for key, change in changes.items()):
            return None

    least: Held = {}
    first = before = window(cycles)

    def still_growing(cycles: int) -> set[str]:
        """Runs one more window. Names what has grown in all of them."""
        nonlocal before
        after = window(cycles)
        for key, amount in judged(before, after, cycles).items():
            least[key] = min(amount, least.get(key, amount))
        before = after
        return {key for key in least if least[key] >= allowed[key]}

    for _ in range(WINDOWS):
        if not (growing := still_growing(cycles)):
            return None
    may_be_slack = growing == {"bytes"} and before["bytes"] - first["bytes"] < _HEAP_SLACK
    if may_be_slack and not still_growing(WINDOWS * cycles):
        return None

    # Like a leak, the driver's own growth counts only as far as it recurs.
    controls = [control(cycles) for _ in range(3)]
    own = [judged(before, after, cycles) for before, after in pairwise(controls)]
    for key, amount in least.items():
        beyond_control = amount - max(0, min(each.get(key, 0) for each in own))
        if beyond_control >= allowed[key]:
            what = key.removeprefix("allocated ").removeprefix("watched ")
            left = f"{beyond_control:,.0f} {what}"
            return Mismatch(
                "leak",
                f"each cycle leaves {what} behind",
                f"under {allowed[key]:,.1f} {what} a cycle",
                f"at least {left} a cycle, in each of {WINDOWS} windows of {cycles} cycles",
                subject=what,
            )
    return None


def with_own_names(block: Block, cycle: int) -> Sequence[Item]:
    """The cycle with names of its own for what it opens, so that the driver keeps every object."""
    names = {each.name: f"{each.name} {cycle}" for each in opens(block.step.steps)}

    def exchange(old: Exchange) -> Exchange:
        request = old.request
        renamed = {key: names[request[key]] for key in ("on", "share") if request.get(key) in names}
        request = request | renamed
        if isinstance(block.action, Plant):
            request = _with_own_plant(request, cycle)
        return replace(old, request=request)

    def item(old: Item) -> Item:
        if isinstance(old, Block):
            return replace(old, items=tuple(map(item, old.items)))
        if isinstance(old, Lanes):
            return replace(old, lanes=tuple(tuple(map(exchange, lane)) for lane in old.lanes))
        if isinstance(old, Overlapping):
            return replace(old, runs=tuple(map(exchange, old.runs)))
        return exchange(old) if isinstance(old, Exchange) else old

    return list(map(item, block.items))


def _with_own_plant(value: Any, cycle: int) -> Any:
    if isinstance(value, dict):
        return {key: _with_own_plant(part, cycle) for key, part in value.items()}
    if isinstance(value, list):
        return [_with_own_plant(part, cycle) for part in value]
    return f"{PLANTED} {cycle}" if value == PLANTED else value


def control_requests(items: Sequence[Item]) -> Iterator[Message]:
    """One cycle's buffers, sent past the binding: what the driver itself costs."""
    for item in items:
        if isinstance(item, Block):
            yield from list(control_requests(item.items)) * actions.rounds(item.action)
        elif isinstance(item, Lanes):
            yield from control_requests([exchange for lane in item.lanes for exchange in lane])
        elif isinstance(item, Overlapping):
            yield from control_requests(item.runs)
        elif isinstance(item, Exchange):
            for buffer in _buffers(item.request):
                plain = {key: part for key, part in buffer.items() if key not in _OF_THE_CALLER}
                yield {"op": "echo", "buffer": plain}


def _buffers(value: object) -> Iterator[Message]:
    if isinstance(value, dict) and isinstance(value.get("dtype"), str) and "shape" in value:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _buffers(part)
