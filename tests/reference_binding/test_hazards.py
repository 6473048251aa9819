"""Hazards share a process, which prints each one's name: the last one printed has failed."""

import sys

import pytest

from tests.reference_binding.child import run_module


def test_the_process_survives():
    run_module(
        "hazards",
        "model_source_changes",
        "objects_dropped_in_every_order",
        "finalizer_in_a_cycle_uses_the_interpreter",
        "close_during_invoke",
        "threads_share_an_interpreter",
        "cancel_during_invoke",
        "close_from_a_signal_handler",
        "close_while_a_value_is_converted",
        "a_loop_of_fast_calls_lets_other_threads_in",
        "high_rank_under_xnnpack",
        "damaged_models",
        "exit_during_invoke",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs timers")
@pytest.mark.parametrize("attempts", [400, pytest.param(5_000, marks=pytest.mark.deep)])
def test_signals(attempts):
    run_module("hazards", f"interrupted_anywhere={attempts}", "run_from_a_signal_handler")


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_forked_child_works_or_is_refused():
    # glibc's checking malloc stays locked in the child if another thread was in it at the fork.
    run_module("hazards", "forked_child", malloc_checking=False)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_running_out_of_memory_is_an_error():
    run_module("hazards", "out_of_memory")


@pytest.mark.parametrize(
    "cycle",
    [
        "open_run_close_cycles=500",
        pytest.param("open_run_close_cycles=10000", marks=pytest.mark.deep),
        "large_models_are_freed",
    ],
)
def test_memory_stays_flat(cycle):
    run_module("hazards", cycle, malloc_checking=False)
