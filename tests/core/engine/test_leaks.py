"""The verdict on a leak, given what a driver holds after so many cycles."""

import pytest

from conformance.core.engine.leaks import find_leak
from conformance.core.spec.actions import Leak

MB = 2**20
CYCLES = 16


def judged(held_after):
    """The leak that is found, if any, and how many cycles that took."""
    done = 0

    def window(cycles):
        nonlocal done
        done += cycles
        return held_after(done)

    leak = Leak(cycles=CYCLES, bytes=MB)
    found = find_leak(leak, window, lambda _: held_after(done), counts_allocations=False)
    return found and found.subject, done


@pytest.mark.parametrize("megabytes_a_cycle", [0.6, 1, 1.5])
@pytest.mark.parametrize("windows", range(1, 7))
def test_a_heap_that_climbs_and_levels_off_is_no_leak(megabytes_a_cycle, windows):
    top = min(windows * CYCLES * megabytes_a_cycle, 140) * MB
    found, _ = judged(lambda done: {"bytes": min(done * megabytes_a_cycle * MB, top)})
    assert found is None


def test_memory_that_goes_on_growing_is_a_leak():
    assert judged(lambda done: {"bytes": done * MB}) == ("bytes", 9 * CYCLES)


def test_growth_beyond_any_heaps_slack_needs_no_long_window():
    assert judged(lambda done: {"bytes": done * 4 * MB}) == ("bytes", 5 * CYCLES)


def test_a_leak_is_found_though_the_heap_gives_back_its_slack_at_the_end():
    found, _ = judged(lambda done: {"bytes": (done + (30 if done <= 5 * CYCLES else 0)) * MB})
    assert found == "bytes"


@pytest.mark.parametrize("what", ["allocated bytes", "open files", "threads"])
def test_a_count_needs_no_long_window(what):
    found = judged(lambda done: {"bytes": done * MB, what: done * MB})
    assert found == (what.removeprefix("allocated "), 5 * CYCLES)
