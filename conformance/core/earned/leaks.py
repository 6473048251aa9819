"""A leak case passes only if the same measure has seen a planted leak of that size and kind.

A leak that is seen needs no such proof. Nothing is presumed of a backend from its name.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Literal

Held = dict[str, float]
"""How much the driver holds, by each measure. The runner takes the `watched` ones itself."""

Kind = Literal["native memory", "the caller's buffers", "open files", "threads", "process"]
"""What a plant leaves behind. `process` is memory that shows which processes are the driver."""

_MEASURES: dict[Kind, tuple[str, ...]] = {
    "native memory": ("allocated bytes", "bytes"),
    "the caller's buffers": ("allocated bytes", "bytes"),
    "open files": ("open files", "watched open files"),
    "threads": ("threads", "watched threads"),
    "process": ("watched bytes",),
}


def limits(size: float, *, exact: bool) -> Held:
    """The growth in a cycle that counts as a leak of this size, by each measure."""
    counts = dict.fromkeys((*_MEASURES["open files"], *_MEASURES["threads"]), 0.5)
    return {"allocated bytes": size / 2, **counts, **({} if exact else {"bytes": size / 2})}


def growth(before: Held, after: Held, cycles: int) -> Held:
    return {key: (after[key] - before[key]) / cycles for key in after if key in before}


def is_seen(kind: Kind, readings: Sequence[Held], cycles: int, limit: Mapping[str, float]) -> bool:
    """One measure must show the plant in every window, for one that misses it passes a leak."""
    windows = [growth(before, after, cycles) for before, after in pairwise(readings)]
    return bool(windows) and any(
        all(window.get(key, 0) >= limit[key] for window in windows)
        for key in _MEASURES[kind]
        if key in limit
    )
