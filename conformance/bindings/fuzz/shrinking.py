"""Drawing examples with Hypothesis until one fails, and shrinking that one."""

import time
from collections.abc import Callable, Hashable

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky
from hypothesis.strategies import SearchStrategy

from conformance.bindings.fuzz.example import Example
from conformance.core.paths import cache_folder

SHRINK_SECONDS = 30.0


class _FoundError(Exception):
    pass


def draw_examples(
    strategy: SearchStrategy[Example], seed: int, count: int, use: Callable[[Example], None]
) -> None:
    """Pass up to `count` examples to `use`. If that raises, Hypothesis shrinks and raises too."""
    set_hypothesis_home_dir(cache_folder() / "hypothesis")

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def search(example: Example) -> None:
        use(example)

    search()


def find_failures(
    strategy: SearchStrategy[Example],
    seed: int,
    count: int,
    symptom_of: Callable[[Example, bool], Hashable | None],
) -> list[Example]:
    """Examples with the symptom of the first that fails, the smallest last; none if all pass.

    `symptom_of` is told whether the search has turned to shrinking.
    """
    failing: list[Example] = []
    symptom: Hashable | None = None
    deadline = 0.0

    def fails(example: Example) -> bool:
        nonlocal symptom, deadline
        if failing:
            return time.monotonic() < deadline and symptom_of(example, True) == symptom
        symptom = symptom_of(example, False)
        deadline = time.monotonic() + SHRINK_SECONDS
        return symptom is not None

    def use(example: Example) -> None:
        if example in failing or fails(example):
            failing.append(example)
            raise _FoundError

    try:
        draw_examples(strategy, seed, count, use)
    except (_FoundError, Flaky):
        if not failing:
            raise
    return failing
