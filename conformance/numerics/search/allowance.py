"""The time that a search has. Tracing and replaying its findings must fit in too."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

_LEAST_GRACE, _GRACE_SHARE = 10, 0.05
# A finding is replayed on the backend and then, to lay the blame, on the reference binding.
_RUNS_OF_A_REPLAY = 2


class Allowance:
    def __init__(self, deadline: float | None = None) -> None:
        """`deadline` is by `time.time`."""
        self._deadline = deadline
        self._replays: dict[Hashable, float] = {}
        self.end = deadline and deadline + max(
            _LEAST_GRACE, _GRACE_SHARE * (deadline - time.time())
        )
        """When a failure that is still being traced is saved as it was drawn."""

    @property
    def is_over(self) -> bool:
        """Whether to draw and shrink no more."""
        closing = _RUNS_OF_A_REPLAY * sum(self._replays.values())
        return self._deadline is not None and time.time() + closing >= self._deadline

    def lacks_replay(self, cause: Hashable) -> bool:
        return self._deadline is not None and cause not in self._replays

    @contextmanager
    def timing_replay(self, cause: Hashable) -> Iterator[None]:
        started = time.time()
        yield
        self._replays[cause] = time.time() - started
