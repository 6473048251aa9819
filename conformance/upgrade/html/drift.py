"""The plot of numeric drift: each tensor that moved, on a logarithmic scale of its own unit."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from conformance.core.differences.changes import WORSE, Category, Change, Movement
from conformance.core.wording import counted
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
    rows: list[tuple[Category, Change, Mark]]
    """Regressions first, and then the largest."""
    left_out: int


def drift_panels(comparison: Comparison) -> list[Panel]:
    """A fix moves a value from wrong to right, often far, and that is no drift."""
    by_unit = defaultdict(list)
    for group in (group for group in comparison.groups if group.category != "fix"):
        for change in group.changes:
            for unit, size in _sizes(change.movement):
                by_unit[unit].append((group.category, change, size))
    return [_panel(unit, sizes) for unit, sizes in sorted(by_unit.items())]


def unplotted_regressions(comparison: Comparison) -> str:
    changes = [c for group in comparison.sections().get("regression", []) for c in group.changes]
    count = sum(not any(_sizes(change.movement)) for change in changes)
    return counted(count, "regression") if count else ""


def _sizes(movement: Movement | None) -> Iterator[tuple[str, float]]:
    if movement is None:
        return
    if movement.max_steps is not None:
        yield "Quantized: the largest move, in steps", movement.max_steps
    elif movement.max_ulps is not None:
        yield "Floats: the largest move, in units in the last place", movement.max_ulps
    elif movement.max_abs_error is not None:
        yield "Integers: the largest move", movement.max_abs_error
    if movement.non_finite:
        yield "To or from NaN or infinity: how many elements", movement.non_finite


def _panel(title: str, sizes: list[tuple[Category, Change, float]]) -> Panel:
    sizes = sorted(sizes, key=lambda each: (each[0] not in WORSE, -each[2]))
    decades = math.ceil(math.log10(max(10, *(size for _, _, size in sizes[:_ROWS]))))

    def mark(size: float) -> Mark:
        place = max(math.log10(size) + _MARGIN_DECADES, 0) if size else 0
        text = f"{size:,}" if size < 10_000 else f"{size:.3g}".replace("e+0", "e").replace("+", "")
        return Mark(text, round(100 * place / (decades + _MARGIN_DECADES), 2))

    powers = range(0, decades + 1, math.ceil(decades / (_MOST_TICKS - 1)))
    rows = [(category, change, mark(size)) for category, change, size in sizes[:_ROWS]]
    return Panel(title, [mark(10**power) for power in powers], rows, len(sizes) - len(rows))
