"""The tolerance that an output gets when the user sets none."""

import numpy as np
import pytest

from conformance.core.closeness import is_within
from conformance.core.models import TensorSummary
from conformance.numerics.recording.tolerances import Tolerances

TENSOR = TensorSummary("y", "float32", (), (), None)
LOGITS = [0.7, -2.5, 1.25]
NOISE = np.random.default_rng(0).normal(size=(40, 5))
SPREAD = np.geomspace(1e5, 1e9, 50).tolist()


def passes(expected, observed, dtype="float32"):
    expected, observed = np.asarray(expected, dtype), np.asarray(observed, dtype)
    return is_within(expected, observed, Tolerances().of(TENSOR, expected, None))


@pytest.mark.parametrize(
    ("small", "others"),
    [
        (LOGITS, [-1e9]),
        (LOGITS, [-1e9] * 500),
        (LOGITS, [-1e4, -10001.5]),
        (LOGITS, [np.finfo("f4").min, -1e9, -1e4]),
        (LOGITS, [-np.inf, np.inf, np.nan, 1e30]),
        (LOGITS, SPREAD),
        (LOGITS, [0] * 500 + [1e6]),
        ([5.0], [-1e4] * 7),
        ([1e-6, -3e-6], [-1e9]),
        (NOISE[:, 0] / 10, NOISE[:, 1] * 3e4),
    ],
)
def test_huge_values_do_not_hide_a_change_in_the_others(small, others):
    assert passes([*small, *others], [*np.multiply(small, 1 + 1e-6), *others])
    assert not passes([*small, *others], [*np.multiply(small, 1.002), *others])


def test_a_zero_among_masks_must_stay_near_zero():
    assert not passes([0, 0, 0, -1e9], [0, 1e-3, 0, -1e9])
    assert not passes([0, 2, 0, -1e9], [1e-3, 2, 0, -1e9])


def test_a_column_of_scores_is_not_judged_by_the_boxes_beside_it():
    detections = np.abs(NOISE) * [600, 600, 600, 600, 0.3]
    assert not passes(detections, np.add(detections, [0, 0, 0, 0, 1e-3]))


@pytest.mark.parametrize(
    ("dtype", "mask"), [("float16", -65504), ("float64", -1e300), ("complex64", -1e9)]
)
def test_masks_of_other_types(dtype, mask):
    assert passes([1, 2, mask], [1, 2, mask], dtype)
    assert not passes([1, 2, mask], [1.1, 2, mask], dtype)


@pytest.mark.parametrize("shape", [(), (0,), (10,), (3, 50), (20, 20, 4)])
@pytest.mark.parametrize("scale", [1e-3, 1, 100, 1e5])
def test_sums_in_another_order_pass(shape, scale):
    random = np.random.default_rng(1)
    for _ in range(10):
        terms = (random.normal(size=(*shape, 256)) * scale).astype("f4")
        sums = terms.sum(-1), terms.cumsum(-1)[..., -1]
        assert passes(*sums)
        assert passes(*np.maximum(sums, 0))
