import itertools

import numpy as np
import pytest

from conformance.core.run_options import RunOptions
from conformance.core.spec import load_spec
from conformance.numerics.audit import save_fault
from conformance.numerics.audit.runner import Runner, Seen
from conformance.numerics.evaluator.registry import MEANINGS
from tests.numerics.audit.examining import blamed, examined
from tests.numerics.audit.graphs import chain


class Unsteady(Runner):
    """Adds `error(threads)` to what TANH gives."""

    def __init__(self, session, error, threads=None):
        super().__init__(session, RunOptions(threads=threads))
        self.error = error

    def run(self, subject, steps, shown=(), *, options=None, **more):
        error = np.float32(self.error((options or self.options).threads or 1))
        for seen in super().run(subject, steps, shown, options=options, **more):
            names = {tensor: subject.wiring.producer[tensor].name for tensor in seen.arrays}
            yield Seen({t: x + error * (names[t] == "TANH") for t, x in seen.arrays.items()})


@pytest.fixture(autouse=True)
def tanh_has_no_meaning(monkeypatch):
    monkeypatch.delitem(MEANINGS, "TANH")


def test_a_result_that_moves_with_the_threads_is_a_finding_with_a_spec(session, tmp_path):
    found = examined(Unsteady(session, lambda threads: threads == 4), chain("NEG", "TANH"))

    assert blamed(found) == [("wrong values", ["TANH"])]
    assert "on 4 threads" in found.faults[0].message
    (case,) = load_spec(save_fault(found.faults[0], tmp_path, "m"))
    assert (case.steps[0].action.threads, bool(case.steps[-1].expect)) == (4, True)
    assert session.run(case, "array").outcome == "pass"


def test_so_is_one_that_moves_when_it_is_repeated(session):
    runs = itertools.count()
    (fault,) = examined(Unsteady(session, lambda _: next(runs), 1), chain("NEG", "TANH")).faults
    assert "when it is run again" in fault.message


@pytest.mark.parametrize(("error", "threads"), [(1e-6, None), (1, 1)])
def test_a_rounding_is_none_nor_are_threads_that_the_user_rules_out(session, error, threads):
    found = examined(Unsteady(session, lambda n: error * (n > 1), threads), chain("NEG", "TANH"))
    assert (found.faults, len(found.tally.checked)) == ([], 1)
