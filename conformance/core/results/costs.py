"""What a route's calls cost. A time never decides an outcome."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from conformance.core.results.model import Cost
from conformance.core.vocabulary import Route

# Fresh memory and a checked conversion cost tens of copies. A loop over the elements costs more.
_SLOW = 100
# Ten times the size may leave a cache, and so cost some times more than ten.
_STEEP = 5


class Timing(NamedTuple):
    call: str
    bytes: int
    seconds: float
    copy_seconds: float


def costs_of(timings: Iterable[Timing], route: Route) -> Iterator[Cost]:
    by_call = defaultdict(list)
    for timing in timings:
        by_call[timing.call].append(timing)
    for call, timed in by_call.items():
        small, *_, large = sorted([*timed, *timed], key=lambda each: each.bytes)
        copies = large.seconds / large.copy_seconds
        has_sizes = large.bytes > small.bytes > 0 and small.seconds > 0
        growth = large.seconds / small.seconds if has_sizes else None
        is_steep = growth is not None and growth > _STEEP * large.bytes / small.bytes
        yield Cost(
            call=call,
            bytes=large.bytes,
            seconds=large.seconds,
            copies=round(copies, 2),
            smaller_bytes=small.bytes if has_sizes else None,
            growth=growth and round(growth, 2),
            # Nested arrays can only be walked.
            slow=copies > _SLOW and (route != "nested" or is_steep),
        )
