"""A difference is laid on chance only where it did vary, in runs made now.

`old` and `new` are all the runs of one case on the two sides of a comparison.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

Run = TypeVar("Run")

Relation = Callable[[Run, Run], bool]

# Take two sides that are alike, and a case that fails at random at the least convenient rate.
STEADY_RUNS = 6
"""NEW fails in all of so many runs, and OLD in none, once in 4,096 comparisons."""
MANY_RUNS = 300
"""NEW fails in its first run, and OLD in none of so many, once in 800."""
RATE_RUNS = 20
"""NEW fails in all of so many runs, and OLD in at most half, once in 20,000."""
_FEW_RUNS = 2


def worse_run(old: Sequence[Run], new: Sequence[Run], is_worse: Relation[Run]) -> Run | None:
    """A run of NEW that is worse than every run of OLD, or any if all are worse than most."""
    for run in new:
        if all(is_worse(each, run) for each in old):
            return run
    is_rate_known = min(len(old), len(new)) >= RATE_RUNS
    return new[0] if is_rate_known and _all_worse_than_most(old, new, is_worse) else None


def varied(runs: Sequence[Run], differ: Relation[Run]) -> bool:
    return any(differ(runs[0], each) for each in runs[1:])


def runs_needed(old: Sequence[Run], new: Sequence[Run], is_worse: Relation[Run]) -> tuple[int, int]:
    """How many runs of OLD and of NEW would settle what these suggest."""
    worse = [all(is_worse(each, run) for each in old) for run in new]
    if all(worse) and len(new) >= min(len(old), STEADY_RUNS):
        return STEADY_RUNS, STEADY_RUNS
    if any(worse):
        return MANY_RUNS, _FEW_RUNS
    if _all_worse_than_most(old, new, is_worse):
        return RATE_RUNS, RATE_RUNS
    return _FEW_RUNS, _FEW_RUNS


def _all_worse_than_most(old: Sequence[Run], new: Sequence[Run], is_worse: Relation[Run]) -> bool:
    return all(2 * sum(is_worse(each, run) for each in old) >= len(old) for run in new)
