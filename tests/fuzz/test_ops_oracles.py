"""The oracles and tolerances, on examples small enough to work out on paper."""

import math

import numpy as np
import pytest

from conformance.fuzz.ops import oracles, tolerances
from conformance.fuzz.ops.operation import Operand, output
from conformance.fuzz.ops.oracles import Window
from conformance.models import Quantization

POINT = Window(1)


def row(*pixels):
    """An image, or a filter, that is one pixel high."""
    return np.array(pixels, float).reshape(1, 1, len(pixels), -1)


@pytest.mark.parametrize(
    ("window", "padding", "expected"),
    [
        (Window(2), "VALID", [21, 32, 43]),
        (Window(2), "SAME", [21, 32, 43, 4]),
        (Window(2, stride=3), "VALID", [21]),
        (Window(2, stride=3), "SAME", [21, 4]),
        (Window(2, stride=4), "SAME", [21]),
        (Window(2, dilation=2), "VALID", [31, 42]),
        (Window(2, dilation=2), "SAME", [20, 31, 42, 3]),
    ],
)
def test_convolution_along_either_axis(window, padding, expected):
    image, filters = row(1, 2, 3, 4), row(1, 10)
    across = oracles.conv_2d(image, filters, POINT, window, padding)
    down = oracles.conv_2d(image.swapaxes(1, 2), filters.swapaxes(1, 2), window, POINT, padding)
    assert across[0, 0, :, 0].tolist() == down[0, :, 0, 0].tolist() == expected


def test_each_group_of_filters_sees_its_own_channels():
    filters = np.reshape([[1, 10], [10, 1], [1, 10], [10, 1]], (4, 1, 1, 2))
    result = oracles.conv_2d(row([1, 2, 3, 4]), filters, POINT, POINT, "VALID")
    assert result.tolist() == [[[[21, 12, 43, 34]]]]


def test_the_outputs_of_one_depthwise_channel_are_adjacent():
    result = oracles.depthwise_conv_2d(row([1, 10]), row([1, 2, 3, 4]), POINT, POINT, "VALID")
    assert result.tolist() == [[[[1, 2, 30, 40]]]]


@pytest.mark.parametrize(
    ("padding", "width", "expected"),
    [("VALID", 5, [1, 2, 13, 20, 30]), ("SAME", 4, [1, 2, 13, 20]), ("SAME", 3, [2, 13, 20])],
)
def test_transposed_convolution_adds_where_filters_overlap(padding, width, expected):
    window = Window(3, stride=2)
    result = oracles.transpose_conv(row(1, 10), row(1, 2, 3), POINT, window, padding, (1, width))
    assert result.ravel().tolist() == expected


def test_pooling_ignores_the_padding():
    arguments = row(-2, -4, -9), POINT, Window(3), "SAME"
    assert oracles.average_pool_2d(*arguments).ravel().tolist() == [-3, -5, -6.5]
    assert oracles.max_pool_2d(*arguments).ravel().tolist() == [-2, -2, -4]


def test_softmax_scales_by_beta():
    assert oracles.softmax(np.array([0, math.log(3)]), 2) == pytest.approx([0.1, 0.9])


def test_gather_pairs_batches_with_their_indices():
    x, indices = np.array([[1, 2, 3], [4, 5, 6]]), np.array([[2], [0]])
    assert oracles.gather(x, indices, 1, batch_dims=1).tolist() == [[3], [4]]
    assert oracles.gather(x, indices, 1, batch_dims=0).tolist() == [[[3], [1]], [[6], [4]]]


def test_depth_to_space_fills_blocks_by_rows():
    result = oracles.depth_to_space(row([1, 2, 3, 4], [5, 6, 7, 8]), 2)
    assert result[0, :, :, 0].tolist() == [[1, 2, 5, 6], [3, 4, 7, 8]]


@pytest.mark.parametrize(
    ("corners", "centres", "expected"),
    [(False, False, [0, 6, 12, 12]), (True, False, [0, 4, 8, 12]), (False, True, [0, 3, 9, 12])],
)
def test_bilinear_resizing(corners, centres, expected):
    result = oracles.resize_bilinear(row(0, 12), (1, 4), corners, centres)
    assert result.ravel() == pytest.approx(expected)


def test_quantizing_rounds_and_saturates_by_channel():
    quantization = Quantization([0.5, 2], [1, -1], axis=1)
    steps = output(np.array([[1.2, 7.2], [100, -300]]), quantization).data
    assert steps.tolist() == [[3, 3], [127, -128]]
    assert Operand("x", steps, quantization).real.tolist() == [[1, 8], [63, -254]]


def test_the_bound_on_a_sum_is_reached_by_a_bad_order():
    # Each small term is half a unit in the last place of the first, and so is lost.
    terms = np.array([1] + [2.0**-24] * 99, np.float32)
    exact = terms.sum(dtype=np.float64)
    error = exact - np.cumsum(terms, dtype=np.float32)[-1]
    assert error <= tolerances.summation(len(terms), exact).absolute < 1.05 * error
