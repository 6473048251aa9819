from hypothesis import given
from hypothesis import strategies as st

from conformance.numerics.audit.reduction import fewest, most_of

ITEMS = list(range(100))


@given(st.sets(st.sampled_from(ITEMS), max_size=4))
def test_fewest_keeps_just_what_is_needed_in_few_tries(needed):
    tries = []

    def suffices(rest):
        tries.append(rest)
        return needed <= set(rest)

    assert fewest(ITEMS, suffices) == sorted(needed)
    assert len(tries) <= 16 * max(1, len(needed))


@given(st.sets(st.sampled_from(ITEMS), min_size=1, max_size=4))
def test_most_of_leaves_out_just_what_does_not_work(bad):
    assert most_of(ITEMS, bad.isdisjoint) == [item for item in ITEMS if item not in bad]
