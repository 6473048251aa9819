"""Faults of quantized kernels that the one step of rescaling, or a table's error, could hide."""

import numpy as np
import pytest

from conformance.core.models import Quantization
from tests.numerics.evaluator.test_arithmetic import STEP, int8, ints, quantized, truth_of

RANDOM = np.random.default_rng(0)
IMAGE, OTHER = (quantized(each, 0.05, 3) for each in RANDOM.integers(-128, 128, (2, 1, 8, 8, 4)))
FILTERS = quantized(RANDOM.integers(-127, 128, (4, 2, 2, 4)), 0.01)
WEIGHTS = quantized(RANDOM.integers(-127, 128, (64, 256)), 0.01)
POOL = {"filter_height": 2, "filter_width": 2, "padding": "SAME", **STEP}
TRUTHS = {
    "FULLY_CONNECTED": ([IMAGE, WEIGHTS], int8(1.1, -5), {}),
    "CONV_2D": ([IMAGE, FILTERS], int8(0.3, -128), {"fused_activation_function": "RELU", **STEP}),
    "ADD": ([IMAGE, OTHER], int8(0.093), {}),
    "MUL": ([IMAGE, OTHER], int8(0.31), {}),
    "MEAN": ([IMAGE, ints([3])], int8(0.03), {}),
    "AVERAGE_POOL_2D": ([IMAGE], int8(0.05, 3), POOL),
    "LOGISTIC": ([IMAGE], int8(2**-8, -128), {}),
    "QUANTIZE": ([IMAGE], int8(0.073), {}),
}


def truth_for(name):
    operands, output, options = TRUTHS[name]
    return truth_of(name, operands, output, **options)


@pytest.mark.parametrize("name", TRUTHS)
def test_a_floor_in_place_of_rounding_is_seen(name):
    truth = truth_for(name)
    assert truth.worst(truth.nearest()) <= 1
    floor = np.floor(truth.value).astype(np.int8)
    assert truth.worst(floor) > 1
    assert "went down" in truth.closer_to(floor).pattern


@pytest.mark.parametrize(("cut", "way"), [(np.ceil, "up"), (np.trunc, "towards zero")])
def test_other_ways_of_leaning_are_named(cut, way):
    truth = truth_for("ADD")
    assert f"went {way}" in truth.closer_to(cut(truth.value).astype(np.int8)).pattern


@pytest.mark.parametrize("name", TRUTHS)
@pytest.mark.parametrize("away", [False, True])
def test_rounding_to_half_steps_and_then_to_steps_is_allowed(name, away):
    truth, zero = truth_for(name), TRUTHS[name][1][1].zero_points[0]
    halves = np.floor(2 * (truth.value - zero) + 0.5) / 2
    steps = np.sign(halves) * np.floor(np.abs(halves) + 0.5) if away else np.floor(halves + 0.5)
    assert truth.worst((steps + zero).astype(np.int8)) <= 1


def test_one_value_that_fills_a_tensor_does_not_lean():
    truth = truth_of("QUANTIZE", [quantized([19] * 100, 0.1)], int8(1))
    assert truth.worst(np.ones(100, np.int8)) <= 1


@pytest.mark.parametrize(
    ("dtype", "scale", "output"),
    [("int8", 0.1, int8(2**-8, -128)), ("int16", 2**-10, ("int16", Quantization([2**-15], [0])))],
)
def test_a_softmax_over_32000_classes_may_not_lose_a_tenth(dtype, scale, output):
    logits = np.r_[10, np.random.default_rng(1).normal(size=31999)] / scale
    truth = truth_of("SOFTMAX", [quantized(logits, scale, 0, dtype)], output, beta=1.0)
    zero = output[1].zero_points[0]
    assert truth.worst(truth.nearest()) <= 1
    assert truth.worst(np.rint((truth.value - zero) * 0.9 + zero).astype(dtype)) > 1


def test_a_multiplier_of_8_bits_may_lean():
    x = np.arange(200, 256)
    truth = truth_of("QUANTIZE", [quantized(x - 128, 64.49 / 256, -128)], int8(1))
    assert truth.worst(((x * 64 + 127) >> 8).astype(np.int8)) <= 1
