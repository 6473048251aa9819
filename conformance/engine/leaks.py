"""Judging a leak by the driver's growth from window to window, against a control."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import psutil

from conformance.engine.plan import Block, Exchange, Item, Lanes
from conformance.engine.verdict import Mismatch
from conformance.protocol.replies import Memory
from conformance.protocol.requests import Message
from conformance.spec import actions
from conformance.spec.case import walk

WINDOWS = 4
_SHORTER = 8
# A collected heap can climb for several windows before it levels off: V8's by about 70 MB.
_HEAP_SLACK = 128 * 2**20

Held = dict[str, float]
"""How much the driver holds of each thing that can leak."""
Window = Callable[[int], Held]
"""Runs so many cycles, collects, and measures."""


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


def reported(memory: Memory) -> Held:
    held = {
        "allocated bytes": memory.allocated,
        "bytes": memory.resident,
        "open files": memory.files,
        "threads": memory.threads,
    }
    return {key: amount for key, amount in held.items() if amount is not None}


def find_leak(
    leak: actions.Leak, window: Window, control: Window, *, counts_allocations: bool
) -> Mismatch | None:
    """Heaps and caches grow for a while and then level off; only a leak grows in every window."""
    cycles = leak.cycles
    allowed = {"allocated bytes": leak.bytes / 2, "open files": 0.5, "threads": 0.5}
    if not leak.exact:
        allowed["bytes"] = leak.bytes / 2

    def growth(before: Held, after: Held, cycles: int) -> Held:
        return {
            key: (after[key] - before[key]) / cycles
            for key in allowed
            if key in after.keys() & before
        }

    if counts_allocations and not leak.exact:
        # A count is exact, so a few cycles that change nothing settle it. A fall could hide a leak.
        few = max(cycles // _SHORTER, 4)
        changes = growth(window(few), window(few), few)
        if all(abs(change) < allowed[key] for key, change in changes.items()):
            return None

    least: Held = {}
    first = before = window(cycles)

    def still_growing(cycles: int) -> set[str]:
        """Runs one more window. Names what has grown in all of them."""
        nonlocal before
        after = window(cycles)
        for key, amount in growth(before, after, cycles).items():
            least[key] = min(amount, least.get(key, amount))
        before = after
        return {key for key in least if least[key] >= allowed[key]}

    for _ in range(WINDOWS):
        if not (growing := still_growing(cycles)):
            return None
    may_be_slack = growing == {"bytes"} and before["bytes"] - first["bytes"] < _HEAP_SLACK
    if may_be_slack and not still_growing(WINDOWS * cycles):
        return None

    drivers_own = growth(control(cycles), control(cycles), cycles)
    for key, amount in least.items():
        beyond_control = amount - max(0, drivers_own.get(key, 0))
        if beyond_control >= allowed[key]:
            what = key.removeprefix("allocated ")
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
    opened = (step.action for step in walk(block.step.steps))
    names = {each.name: f"{each.name} {cycle}" for each in opened if isinstance(each, actions.Open)}

    def exchange(old: Exchange) -> Exchange:
        request = old.request
        renamed = {key: names[request[key]] for key in ("on", "share") if request.get(key) in names}
        return replace(old, request=request | renamed)

    def item(old: Item) -> Item:
        if isinstance(old, Block):
            return replace(old, items=tuple(map(item, old.items)))
        if isinstance(old, Lanes):
            return replace(old, lanes=tuple(tuple(map(exchange, lane)) for lane in old.lanes))
        return exchange(old) if isinstance(old, Exchange) else old

    return list(map(item, block.items))


def control_requests(items: Sequence[Item]) -> Iterator[Message]:
    """One cycle's buffers, sent past the binding: what the driver itself costs."""
    for item in items:
        if isinstance(item, Block):
            yield from list(control_requests(item.items)) * actions.rounds(item.action)
        elif isinstance(item, Lanes):
            yield from control_requests([exchange for lane in item.lanes for exchange in lane])
        elif isinstance(item, Exchange):
            for buffer in _buffers(item.request):
                yield {"op": "echo", "buffer": _without(buffer, "layout", "hold", "reuse")}


def _buffers(value: object) -> Iterator[Message]:
    if isinstance(value, dict) and isinstance(value.get("dtype"), str) and "shape" in value:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _buffers(part)


def _without(message: Message, *keys: str) -> Message:
    return {key: value for key, value in message.items() if key not in keys}
