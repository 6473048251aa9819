"""Error over bound along a graph, in one line of text."""

import math
from collections.abc import Sequence

from conformance.numerics.audit.results import Audit, OperatorResult

WRONG, UNCHECKED = "X", "?"
BARS, ASCII_BARS = "▁▂▃▅▇", "_.-=^"
# An operator has the next bar once it is past each of these.
_LEVELS = (0, 0.001, 0.01, 0.1)


def text_plot(audit: Audit, bars: str = BARS, columns: int = 60) -> str:
    """A character for each run of operators, which shows the worst of them."""
    results = audit.results
    size = math.ceil(len(results) / columns)
    return "".join(_mark(results[at : at + size], bars) for at in range(0, len(results), size))


def _mark(results: Sequence[OperatorResult], bars: str) -> str:
    statuses = {result.status for result in results}
    if "wrong" in statuses:
        return WRONG
    if "unchecked" in statuses:
        return UNCHECKED
    excess = max(result.excess or 0 for result in results)
    return bars[sum(excess > level for level in _LEVELS)]
