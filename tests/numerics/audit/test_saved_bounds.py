"""A saved fault's spec allows just what the audit did."""

import numpy as np
import pytest

from conformance.core.engine.plan import Reading
from conformance.core.engine.received import Received
from conformance.core.engine.tensor_match import tensor_mismatch
from conformance.core.programs.helpers.python import same
from conformance.core.spec.data import ExpectedTensor
from conformance.core.spec.model_trial import SpecSteps
from conformance.numerics.audit.saving import tolerance_of
from conformance.numerics.evaluator import Truth

INF, NAN, LARGEST = float("inf"), float("nan"), float(np.finfo(np.float32).max)


@pytest.mark.parametrize(
    ("dtype", "value", "bound", "right", "wrong"),
    [
        ("int8", 3.4, 1, [3, 4], [2, 5]),
        ("int8", 3.0, 1, [2, 3, 4], [1, 5]),
        ("int8", 3.0001, 1.00005, [3, 4], [2, 5]),
        ("float32", 1 + 2.0**-25, 2.0**-23, [1, 1 + 2.0**-23], [1 - 2.0**-23, NAN]),
        ("float32", LARGEST, 1e31, [LARGEST, INF], [-INF, NAN, 0]),
        ("float32", 1e39, 1e32, [INF], [LARGEST, -INF, NAN]),
        ("float32", 1, INF, [NAN, -INF, 7], []),
        ("complex64", 1 + 1j, 1e-3, [1.0007 + 1.0007j], [1.0009 + 1.0009j]),
        ("bool", True, INF, [True, False], []),
        ("bool", True, 1, [True, False], []),
    ],
)
def test_a_saved_spec_judges_as_the_audit(dtype, value, bound, right, wrong, tmp_path):
    truth = Truth(np.array([value] * 2), np.array([bound, bound * 1.0005]), dtype, "")

    def store(array):
        np.save(file := tmp_path / f"{len(list(tmp_path.iterdir()))}.npy", array)
        return file.name

    saved = SpecSteps().elements(truth.nearest()) | tolerance_of(truth, store)
    expected = ExpectedTensor.model_validate(saved, context=tmp_path)
    for element in right + wrong:
        observed = np.array([element, right[0]], dtype)
        received = Received(observed.tobytes(), None, None, Reading(dtype))
        assert (truth.worst(observed) <= 1) == (element in right)
        assert (tensor_mismatch(expected, received, None) is None) == (element in right)
        tolerance = expected.tolerance
        allowed = tolerance.abs + (tolerance.of_each() if tolerance.each else 0)
        in_a_program = same(observed, expected.array(), allowed, around=tolerance.centre())
        assert in_a_program == (element in right)


def test_a_program_that_counts_from_the_rounded_numbers_allows_no_less(tmp_path):
    np.save(tmp_path / "around.npy", [3.25, 7.0])
    saved = {"values": [3, 7], "tolerance": {"abs": 1, "around": "around.npy"}}
    assert ExpectedTensor.model_validate(saved, context=tmp_path).absolute_error == 1.25
    with pytest.raises(ValueError, match="around must hold 1 numbers"):
        ExpectedTensor.model_validate({**saved, "values": [3]}, context=tmp_path)
