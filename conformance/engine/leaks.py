"""Judging a leak by the driver's growth from window to window, against a control."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import psutil

from conformance.engine.plan import Block, Exchange, Item
from conformance.engine.verdict import Mismatch
from conformance.protocol.requests import Message
from conformance.spec import actions

WINDOWS = 4

Usage = dict[str, float]


def measure(family: Sequence[psutil.Process]) -> Usage:
    usage = dict.fromkeys(("bytes", "open files", "threads"), 0.0)
    for member in family:
        with suppress(psutil.Error):
            usage["bytes"] += member.memory_info().rss
            usage["threads"] += member.num_threads()
            if sys.platform == "win32":
                usage["open files"] += member.num_handles()
            else:
                usage["open files"] += member.num_fds()
    return usage


def find_leak(
    leak: actions.Leak, window: Callable[[], Usage], control: Callable[[], Usage]
) -> Mismatch | None:
    """`window` and `control` each run one window's cycles, collect, and measure.

    Heaps and caches grow for a while and then level off; only a leak grows in every window.
    """
    cycles = leak.cycles
    allowed = {"bytes": leak.bytes / 2, "open files": 0.5, "threads": 0.5}
    least = dict.fromkeys(allowed, float("inf"))
    before = window()
    for _ in range(WINDOWS):
        after = window()
        least = {key: min(least[key], (after[key] - before[key]) / cycles) for key in least}
        before = after
        if all(least[key] < allowed[key] for key in least):
            return None

    before, after = control(), control()
    for key, growth in least.items():
        beyond_control = growth - max(0, (after[key] - before[key]) / cycles)
        if beyond_control >= allowed[key]:
            left = f"{beyond_control:,.0f} {key}"
            return Mismatch(
                "leak",
                f"each cycle leaves {key} behind",
                f"under {allowed[key]:,.1f} {key} a cycle",
                f"at least {left} a cycle, in each of {WINDOWS} windows of {cycles} cycles",
                subject=key,
            )
    return None


def control_requests(items: Sequence[Item]) -> Iterator[Message]:
    """One cycle's buffers, sent past the binding: what the driver itself costs."""
    for item in items:
        if isinstance(item, Block):
            yield from list(control_requests(item.items)) * actions.rounds(item.action)
        elif isinstance(item, Exchange):
            for buffer in _buffers(item.request):
                yield {"op": "echo", "buffer": _without(buffer, "layout", "hold")}


def _buffers(value: object) -> Iterator[Message]:
    if isinstance(value, dict) and isinstance(value.get("dtype"), str) and "shape" in value:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _buffers(part)


def _without(message: Message, *keys: str) -> Message:
    return {key: value for key, value in message.items() if key not in keys}
