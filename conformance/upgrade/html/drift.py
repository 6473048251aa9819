"""The plot of numeric drift: each tensor that moved, on a logarithmic scale of its own unit."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from conformance.core.differences.changes import Change, Movement
from conformance.upgrade.results import Comparison

_ROWS = 15
_MOST_TICKS = 5
# The scale starts below 1, the smallest real distance, so that its bar can be seen.
_MARGIN_DECADES = 0.25


@dataclass(frozen=True)
class Mark:
    text: str
    percent: float


@dataclass(frozen=True)
class Panel:
    title: str
    ticks: list[Mark]
    rows: list[tuple[Change, Mark]]
    """The largest first."""
    left_out: int


def drift_panels(comparison: Comparison) -> list[Panel]:
    by_unit = defaultdict(list)
    groups = (group for section in comparison.sections().values() for group in section)
    for change in (change for group in groups for change in group.changes):
        for unit, size in _sizes(change.movement) if change.movement else ():
            by_unit[unit].append((change, size))
    return [_panel(unit, sizes) for unit, sizes in sorted(by_unit.items())]


def _sizes(movement: Movement) -> Iterator[tuple[str, float]]:
    if movement.max_steps is not None:
        yield "Quantized: the largest move, in steps", movement.max_steps
    elif movement.max_ulps is not None:
        yield "Floats: the largest move, in units in the last place", movement.max_ulps
    elif movement.max_abs_error is not None:
        yield "Integers: the largest move", movement.max_abs_error
    if movement.non_finite:
        yield "To or from NaN or infinity: how many elements", movement.non_finite


def _panel(title: str, sizes: list[tuple[Change, float]]) -> Panel:
    sizes = sorted(sizes, key=lambda each: -each[1])
    decades = math.ceil(math.log10(max(sizes[0][1], 10)))

    def mark(size: float) -> Mark:
        place = max(math.log10(size) + _MARGIN_DECADES, 0) if size else 0
        text = f"{size:,}" if size < 10_000 else f"{size:.3g}".replace("e+0", "e").replace("+", "")
        return Mark(text, round(100 * place / (decades + _MARGIN_DECADES), 2))

    powers = range(0, decades + 1, math.ceil(decades / (_MOST_TICKS - 1)))
    rows = [(change, mark(size)) for change, size in sizes[:_ROWS]]
    return Panel(title, [mark(10**power) for power in powers], rows, len(sizes) - len(rows))
