"""Specs, audits, saved faults and comparisons all judge an element alike, and rightly."""

import numpy as np
import pytest

from conformance.core.closeness import Allowance, distance, is_within
from conformance.core.elements import numpy_type
from conformance.core.engine.plan import Reading
from conformance.core.engine.received import Received
from conformance.core.engine.tensor_match import same_result, tensor_mismatch
from conformance.core.programs.helpers.python import same
from conformance.core.spec.data import ExpectedTensor, Tolerance
from conformance.numerics.evaluator import Truth

INF, NAN = float("inf"), float("nan")


def received(array):
    return Received(array.tobytes(), None, None, Reading(array.dtype.name))


@pytest.mark.parametrize(
    ("dtype", "expected", "observed", "bound", "right"),
    [
        ("complex64", 1 + 1j, 1.0009 + 1.0009j, 1e-3, False),
        ("complex64", 1 + 1j, 1.0007 + 1.0007j, 1e-3, True),
        ("complex64", complex(NAN, 1), complex(NAN, 1), 0, True),
        ("complex64", complex(NAN, 1), complex(NAN, 2), 0, False),
        ("complex64", complex(NAN, 1), complex(1, NAN), 9, False),
        ("complex64", complex(INF, 1), complex(INF, 1.5), 1, True),
        ("complex64", complex(INF, 1), complex(INF, 3), 1, False),
        ("float32", NAN, -NAN, 0, True),
        ("float32", NAN, NAN, 1, True),
        ("float32", NAN, 1, 1e30, False),
        ("float32", 1, NAN, 1e30, False),
        ("float32", INF, INF, 1, True),
        ("float32", INF, -INF, 1e30, False),
        ("float32", INF, 3e38, 1e300, False),
        ("float32", 1, INF, 1e30, False),
        ("float32", 0.0, -0.0, 0, True),
        ("float32", 1, 1.5, 0.5, True),
        ("float32", 1, 1.5, np.nextafter(0.5, 0), False),
        ("bfloat16", NAN, NAN, 0, True),
        ("bfloat16", 1, 2, 0.5, False),
        ("int64", 2**62, 2**62 + 1, 0, False),
        ("int64", 2**62, 2**62 + 1, 1, True),
        ("int64", 2**62, 2**62 + 2, 1, False),
        ("int64", -(2**63), 2**63 - 1, 1e19, False),
        ("uint64", 2**64 - 1, 2**64 - 3, 1, False),
        ("int8", -128, 127, 254, False),
        ("int8", -128, 127, 255, True),
        ("bool", True, False, 0.5, False),
    ],
)
def test_every_judge_gives_the_right_verdict(dtype, expected, observed, bound, right):
    wanted, got = (np.array([each], numpy_type(dtype)) for each in (expected, observed))
    tolerance = Tolerance(abs=float(bound))
    spec = ExpectedTensor.model_construct(values=wanted, dtype=dtype, tolerance=tolerance)
    assert (tensor_mismatch(spec, received(got), None) is None) == right
    assert same_result(received(wanted), received(got), tolerance) == right
    assert (Truth(wanted, np.array(bound), dtype, "").worst(got) <= 1) == right
    assert is_within(wanted, got, Allowance(bound)) == right
    # A written program stands alone, and takes a complex number with an odd part as a whole.
    if dtype != "complex64" or np.isfinite(expected):
        assert same(got, wanted, bound) == right


@pytest.mark.parametrize(("expected", "observed"), [(1.0, NAN), (NAN, INF), (True, False)])
def test_only_an_infinite_bound_allows_anything(expected, observed):
    pair = np.array([expected]), np.array([observed])
    assert is_within(*pair, Allowance(each=np.array([INF])))
    assert not is_within(*pair, Allowance(1e308, 1e308))


def test_a_relative_error_is_of_a_complex_number_s_size():
    assert is_within(np.array([3 + 4j]), np.array([3.49 + 4j]), Allowance(relative=0.1))
    assert not is_within(np.array([3 + 4j]), np.array([3.51 + 4j]), Allowance(relative=0.1))
    assert distance(np.array(1 + 1j), np.array(4 + 5j)) == 5


def test_each_bound_stays_with_its_element_in_a_large_tensor():
    zeros, last = np.zeros(300_000), np.arange(300_000) == 299_999
    assert is_within(zeros, last * 1.0, Allowance(each=last * 1.0))
    assert not is_within(zeros, last * 1.0, Allowance(each=~last * 1.0))
