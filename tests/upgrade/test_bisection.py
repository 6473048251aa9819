import math
import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.version import Version

from conformance.core.errors import ConformanceError
from conformance.upgrade.bisection import Bisection


def search(verdicts):
    """Version N has the verdict at position N; `?` cannot be run."""
    versions = [Version(str(number)) for number in range(len(verdicts))]
    return Bisection(versions, lambda v: verdicts[v.major].strip("?") or None, operator.ne)


def numbers(boundaries):
    return [(each.before.major, each.after.major) for each in boundaries]


@given(st.integers(1, 40), st.integers(1, 40))
def test_one_change_is_found_in_few_runs(good, bad):
    bisection = search("p" * good + "f" * bad)
    assert numbers(bisection.first_change()) == [(good - 1, good)]
    assert len(bisection.runs) <= 2 + math.ceil(math.log2(good + bad))


@pytest.mark.parametrize(
    ("verdicts", "first", "every"),
    [
        ("pppp", [], []),
        ("ppfpp", [(1, 2)], [(1, 2), (2, 3)]),
        ("pfcc", [(0, 1)], [(0, 1), (1, 2)]),
        ("?p??ff?", [(1, 4)], [(1, 4)]),
        ("p?f?p", [(0, 2)], [(0, 2), (2, 4)]),
    ],
)
def test_faults_that_come_and_go_and_versions_that_do_not_run(verdicts, first, every):
    assert numbers(search(verdicts).first_change()) == first
    assert numbers(search(verdicts).every_change()) == every


@pytest.mark.parametrize("verdicts", ["??", "?p?"])
def test_two_versions_must_run(verdicts):
    with pytest.raises(ConformanceError, match="fewer than two"):
        search(verdicts).first_change()
