"""Judging a thread count by the threads that start."""

import os
import sys

from conformance.core.earned.leaks import growth
from conformance.core.engine.leaks import Window
from conformance.core.engine.verdict import InexpressibleError, Mismatch
from conformance.core.spec import Step, actions


def wrong_threads(
    step: Step, action: actions.Threads, window: Window, *, remote: bool
) -> Mismatch | None:
    """A language's own threads come and go, so two windows of three decide."""
    # A binding may rightly start no more threads than there are cores.
    least = min(action.count, 2 if remote else max(_cores(), 2)) - 1
    before = window(1)
    right, wrong = 0, list[float]()
    while right < 2 and len(wrong) < 2:
        after = window(action.cycles)
        grown, before = growth(before, after, action.cycles), after
        if (started := grown.get("threads")) is None:
            raise InexpressibleError("the driver counts no threads", step, "no-extension", "memory")
        if started > least - 0.5 if least else started < 0.5:
            right += 1
        else:
            wrong.append(started)
    if right == 2:
        return None
    return Mismatch(
        "no-effect",
        f"a thread count of {action.count} starts too {'few' if least else 'many'} threads",
        f"{f'at least {least}' if least else 'none'} for each interpreter, beside the caller's",
        f"{max(wrong[-1], 0):g} for each of {action.cycles} interpreters",
        subject="threads",
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
