import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conformance.core.differences.movement import measure, tensor_movement
from conformance.core.elements import numpy_type, string_array
from tests.upgrade.reports import values


def moved(old, new, dtype, **others):
    target = numpy_type(dtype)
    return measure(np.array(old, target), np.array(new, target), dtype=dtype, **others)


@given(
    st.sampled_from(["float16", "float32", "float64"]),
    st.floats(-1000, 1000, width=16),
    st.integers(1, 40),
)
def test_ulps_count_the_floats_between(dtype, start, steps):
    end = np.array(start, dtype)
    for _ in range(steps):
        end = np.nextafter(end, np.array(np.inf, dtype))
    movement = moved([7, start], [7, end], dtype)
    assert (movement.count, movement.total, movement.max_ulps) == (1, 2, steps)
    assert movement.max_abs_error == float(end) - start
    assert movement.first[0].index == [1]


@pytest.mark.parametrize(
    ("dtype", "old", "new", "summary"),
    [
        ("int64", -(2**63), 2**63 - 1, f"by up to {2**64 - 1}"),
        ("uint8", 0, 255, "by up to 255"),
        ("float32", 0.0, -0.0, "by up to 0 (0 ULPs)"),
        ("float32", 1, np.nan, "1 became NaN"),
        ("bfloat16", 1, 1.0078125, "by up to 0.00781 (1 ULP)"),
        ("complex64", 1 + 1j, 1 + 1.5j, "by up to 0.5 (4,194,304 ULPs)"),
        ("bool", True, False, "1 of 1 bool elements differ"),
    ],
)
def test_each_type_has_its_measure(dtype, old, new, summary):
    assert moved(old, new, dtype).summary.endswith(summary)
    assert moved(new, new, dtype) is None


def test_quantized_values_move_in_steps():
    assert moved([-128, 5], [-126, 6], "int8", quantized=True).max_steps == 2


def test_strings_are_counted():
    old, new = string_array([b"a", b"b"], [2]), string_array([b"a", b"b\0"], [2])
    assert measure(old, new, dtype="string").count == 1


def test_a_large_tensor_is_measured_to_its_end():
    old = np.zeros((3, 300_000), np.float32)
    new = old.copy()
    new[0, 1], new[2, -1] = 1, 4
    movement = measure(old, new, dtype="float32")
    assert (movement.count, movement.max_abs_error) == (2, 4)
    assert movement.first[1].index == [2, 299_999]


def test_a_hash_alone_still_shows_a_change():
    old, new = (values([n]).tensors[0].model_copy(update={"data": None}) for n in (1, 2))
    assert "only a hash" in tensor_movement(old, new).summary
