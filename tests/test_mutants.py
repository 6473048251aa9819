from contextlib import ExitStack

import pytest

from conformance.core.paths import SPECS
from conformance.core.spec import load_specs
from faults.mutants.score import load_labels, scores


def test_a_label_sets_aside_only_a_survivor():
    caught = {"a": True, "b": True, "c": False, "d": False, "e": False}
    lines = list(scores(caught, {"b": "same", "c": "same", "d": "no-call"}))
    assert [line.partition(" (")[0] for line in lines] == ["2 of 5", "2 of 4", "2 of 3"]


def test_each_label_is_one_that_the_manual_explains():
    assert set(load_labels().values()) == {"same", "no-call", "allowed"}


@pytest.mark.deep
def test_mutants_meet_only_the_cases_that_reach_them_and_leave_nothing_to_the_next():
    from faults.mutants.killing import Killer
    from faults.mutants.sites import mutants_of
    from faults.mutants.subjects import SUBJECTS

    subject, file = SUBJECTS[0], "_interpreter.py"
    mutants = list(mutants_of(subject, file, subject.sources()[file]))

    def changing(line):
        return next(each for each in mutants if each.change.startswith(f"- {line}"))

    with ExitStack() as owner:
        killer = Killer(subject, load_specs([SPECS / "smoke"]), owner)
        assert killer.fate(changing("if shape == tensor.shape:")).killer
        unreached = killer.fate(changing("if not self._session.cancellable:"))
        assert (unreached.killer, unreached.reaching) == (None, 0)
        harmless = killer.fate(changing("if not turn.wanted:"))
        assert harmless.killer is None
        assert harmless.tried == harmless.reaching > 0
