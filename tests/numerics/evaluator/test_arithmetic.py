"""The meanings that round, on examples small enough to work out on paper."""

import math

import numpy as np
import pytest
from scipy.special import ndtr

from conformance.core.models import Graph, Options, Quantization
from conformance.numerics.evaluator import Context, Truth, Uncovered, Undefined, evaluate

STEP = {"stride_h": 1, "stride_w": 1}
# Broadcast against its transpose, it is larger than any address space.
COLUMN = np.broadcast_to(np.float32(1), (1 << 23, 1))
BY_INPUT = np.ones((2, 2), np.int8), Quantization([1, 2], [0, 0], axis=1)


def floats(values):
    return np.array(values, np.float32)


def ints(values):
    return np.array(values, np.int32)


def row(*pixels):
    """An image that is one pixel high."""
    return floats(pixels).reshape(1, 1, len(pixels), -1)


def quantized(values, scale, zero_point=0, dtype="int8"):
    return np.array(values, dtype), Quantization.per_tensor(scale, zero_point)


def operator_on(name, operands, output=None, **options):
    """An operand is an array, an array with its quantization, or the shape of a variable."""
    graph = Graph()

    def tensor(operand):
        if isinstance(operand, list):
            return graph.tensor(None, "float32", operand, variable=True)
        data, quantization = operand if isinstance(operand, tuple) else (operand, None)
        return None if data is None else graph.constant(None, data, quantization=quantization)

    inputs = [tensor(operand) for operand in operands]
    dtype, quantization = output or ("float32", None)
    outputs = [graph.output(None, dtype, [], quantization=quantization)]
    return graph.add(name, inputs, outputs, Options.of(name, **options))


def truth_of(name, operands, output=None, **options):
    [truth] = evaluate(operator_on(name, operands, output, **options), [])
    return truth


def values(name, operands, output=None, **options):
    truth = truth_of(name, operands, output, **options)
    assert truth.settled.all()
    return truth.value.ravel().tolist()


def int8(scale, zero_point=0):
    return "int8", Quantization.per_tensor(scale, zero_point)


@pytest.mark.parametrize(
    ("padding", "stride", "dilation", "expected"),
    [
        ("VALID", 1, 1, [21, 32, 43, 54]),
        ("VALID", 2, 1, [21, 43]),
        ("VALID", 1, 3, [41, 52]),
        ("SAME", 1, 1, [21, 32, 43, 54, 5]),
        ("SAME", 1, 2, [20, 31, 42, 53, 4]),
        ("SAME", 3, 1, [21, 54]),
    ],
)
def test_a_filter_slides_with_the_odd_padding_last(padding, stride, dilation, expected):
    options = {"padding": padding, "stride_h": 1, "stride_w": stride, "dilation_w_factor": dilation}
    assert values("CONV_2D", [row(1, 2, 3, 4, 5), row(1, 10)], **options) == expected


def test_groups_and_depth_multipliers_keep_channels_apart():
    filters = floats([[1, 10], [100, 1000]]).reshape(2, 1, 1, 2)
    assert values("CONV_2D", [row([1, 2, 3, 4]), filters], **STEP) == [21, 4300]
    assert values("DEPTHWISE_CONV_2D", [row([1, 10]), row([1, 2, 3, 4])], **STEP) == [1, 2, 30, 40]


@pytest.mark.parametrize(
    ("padding", "expected"), [("VALID", [1, 2, 13, 20, 30]), ("SAME", [1, 2, 13, 20])]
)
def test_a_transposed_convolution_spreads_each_pixel(padding, expected):
    operands = [ints([1, 1, len(expected), 1]), row(1, 2, 3), row(1, 10)]
    assert values("TRANSPOSE_CONV", operands, padding=padding, stride_h=1, stride_w=2) == expected


def test_a_convolution_in_many_blocks_is_the_same_as_a_direct_sum():
    random = np.random.default_rng(0)
    image, filters = floats(random.random((2, 70, 70, 16))), floats(random.random((3, 3, 3, 16)))
    windows = np.lib.stride_tricks.sliding_window_view(image.astype(float), (3, 3), (1, 2))
    truth = truth_of("CONV_2D", [image, filters], padding="VALID", **STEP)
    assert np.allclose(truth.value, np.einsum("byxchw,ohwc->byxo", windows, filters), 1e-12)


def test_padding_does_not_count_in_a_pool():
    options = {"padding": "SAME", "filter_height": 1, "filter_width": 3, **STEP}
    assert values("AVERAGE_POOL_2D", [row(-2, -4, -9)], **options) == [-3, -5, -6.5]
    assert values("MAX_POOL_2D", [row(-2, -4, -9)], **options) == [-2, -2, -4]


@pytest.mark.parametrize(
    ("options", "bilinear", "nearest"),
    [
        ({}, [0, 6, 12, 12], [0, 0, 12, 12]),
        ({"align_corners": True}, [0, 4, 8, 12], [0, 0, 12, 12]),
        ({"half_pixel_centers": True}, [0, 3, 9, 12], [0, 0, 12, 12]),
    ],
)
def test_resizing_places_its_samples(options, bilinear, nearest):
    operands = [row(0, 12), ints([1, 4])]
    assert values("RESIZE_BILINEAR", operands, **options) == pytest.approx(bilinear)
    assert values("RESIZE_NEAREST_NEIGHBOR", operands, **options) == nearest


def test_softmax_takes_beta_and_a_mask_of_minus_infinity():
    x = floats([0, math.log(3), -math.inf])
    assert values("SOFTMAX", [x], beta=2.0) == pytest.approx([0.1, 0.9, 0])


def test_integers_divide_and_shift_as_tensorflow_does():
    operands, output = [ints([7, -7, 7]), ints([2, 2, -2])], ("int32", None)
    assert values("DIV", operands, output) == [3, -3, -3]
    assert values("FLOOR_DIV", operands, output) == [3, -4, -4]
    assert values("FLOOR_MOD", operands, output) == [1, 1, -1]
    assert values("RIGHT_SHIFT", [ints([-7]), ints([1])], output) == [-4]


def test_int64_is_exact_past_what_a_float_holds():
    truth = truth_of("ADD", [np.array([2**60, 2**62]), np.array([1, 2**62])], ("int64", None))
    assert truth.settled.tolist() == [True, False]
    assert truth.worst(np.array([2**60 + 1, 0])) == 0
    assert truth.worst(np.array([2**60, 0])) == math.inf


def test_a_quantized_result_may_be_the_step_on_either_side_but_must_saturate():
    x, y = quantized([13, 127], 0.5, 10), quantized([1, 127], 0.25)
    truth = truth_of("ADD", [x, y], int8(0.5, -3))
    assert truth.value.tolist() == [0.5, 127]
    allowed = [step for step in range(-3, 4) if truth.worst(np.array([step, 127])) <= 1]
    assert allowed == [0, 1]
    assert truth.worst(np.array([0, 126])) > 1


def test_each_channel_has_its_own_scale_and_bias():
    weights = np.array([[1, 2], [3, 4]], np.int8), Quantization([0.5, 0.25], [0, 0])
    bias = ints([10, -10]), Quantization([1.0, 0.5], [0, 0])
    operands = [quantized([[6, 7]], 2, 5), weights, bias]
    assert values("FULLY_CONNECTED", operands, int8(0.5, 1)) == [31, 2]


def test_a_long_int16_sum_is_settled_unless_its_bias_asks_for_32_bits():
    x, weights = quantized([[30000] * 1024], 1, dtype="int16"), quantized([[120] * 1024], 1)
    output = "int16", Quantization.per_tensor(2.0**18)
    assert values("FULLY_CONNECTED", [x, weights], output) == [14062.5]
    assert not truth_of("FULLY_CONNECTED", [x, weights, ints([0])], output).settled.any()


def test_dynamic_range_allows_rounding_the_input_but_not_a_wrong_scale():
    random = np.random.default_rng(1)
    x, steps = floats(random.normal(size=(1, 2048))), random.integers(-127, 128, (64, 2048))
    truth = truth_of("FULLY_CONNECTED", [x, quantized(steps, 2.0**-7)])
    for step in (np.abs(x).max() / 127, np.ptp(x) / 255):
        assert truth.worst(floats(np.rint(x / step) * step @ steps.T / 128)) <= 1
    assert truth.worst(floats(truth.value * 1.05)) > 1


def test_a_sum_in_float32_is_within_its_bound_in_any_order():
    random = np.random.default_rng(2)
    x = floats(random.normal(size=300) * 10.0 ** random.integers(-3, 4, 300))
    truth = truth_of("SUM", [x, ints([0])])
    for order in (x, np.sort(x), np.sort(x)[::-1], random.permutation(x)):
        assert truth.worst(np.asarray(np.cumsum(order)[-1])) <= 1
    assert truth.worst(floats(truth.value - np.sort(np.abs(x))[-20])) > 1


@pytest.mark.parametrize(
    ("name", "x", "right", "wrong"),
    [
        ("SQRT", math.inf, math.inf, math.nan),
        ("SQRT", -1, math.nan, 0),
        ("LOGISTIC", 1e30, 1, math.nan),
        ("EXP", 100, math.inf, 3e38),
        ("LOG", 0, -math.inf, math.inf),
        ("RELU", -1e-3, 0, -1e-30),
    ],
)
def test_the_ends_of_the_range_are_judged(name, x, right, wrong):
    truth = truth_of(name, [floats([x])])
    assert truth.worst(floats([right])) <= 1 < truth.worst(floats([wrong]))


def test_a_subnormal_input_may_be_read_as_zero():
    truth = truth_of("MUL", [floats([1e-39]), floats([1e38])])
    assert [truth.worst(floats([each])) <= 1 for each in (0.1, 0, 0.3)] == [True, True, False]


def test_an_overflow_may_be_clamped_and_a_nan_may_not():
    truth = truth_of("MUL", [floats([1e30, 1e30, math.nan]), floats([1e30])])
    assert truth.settled.all()
    assert truth.worst(floats([math.inf, np.finfo(np.float32).max, math.nan])) <= 1
    assert truth.worst(floats([math.inf, math.inf, 5])) > 1
    assert truth.worst(floats([math.inf, -math.inf, math.nan])) > 1


def test_a_wrong_shape_is_infinitely_wrong():
    assert Truth.exact(floats([1, 2])).worst(floats([[1, 2]])) == math.inf


def test_a_recurrent_state_lasts_from_one_invoke_to_the_next():
    rnn = operator_on("RNN", [floats([[1]]), floats([[2]]), floats([[10]]), floats([1]), [1, 1]])
    context = Context()
    assert [evaluate(rnn, [], context)[0].value.item() for _ in range(3)] == [3, 33, 333]


def test_an_infinite_input_leaves_a_cell_with_int8_weights_unsettled():
    weights = quantized([[100]], 0.01)
    operands = [floats([[math.inf]]), weights, weights, floats([1]), [1, 1]]
    assert not truth_of("RNN", operands).settled.any()


def test_an_lstm_gates_its_cell():
    gates = [floats([[each]]) for each in (0, math.log(3), 4, math.log(4))]
    recurrent, biases = [floats([[0]])] * 4, [floats([0])] * 4
    operands = [floats([[1]]), *gates, *recurrent, *[None] * 3, *biases, None, None, [1, 1], [1, 1]]
    lstm, context = operator_on("LSTM", operands), Context()
    outputs = [evaluate(lstm, [], context)[0].value.item() for _ in range(2)]
    assert outputs == pytest.approx([0.8 * 2, 0.8 * (0.75 * 2 + 2)])


def test_a_long_sequence_stays_checked_if_the_backend_shows_its_steps():
    random = np.random.default_rng(3)
    x, weights = floats(random.normal(size=(60, 1, 16))), floats(random.normal(size=(16, 16)) / 2)
    rnn = operator_on(
        "UNIDIRECTIONAL_SEQUENCE_RNN",
        [x, weights, weights, floats([0] * 16), [1, 16]],
        time_major=True,
        fused_activation_function="TANH",
    )
    shown = np.zeros_like(x)
    for time in range(60):
        shown[time] = np.tanh((x[time] + shown[time - 1]) @ weights.T)
    assert not evaluate(rnn, [])[0].settled.all()
    [truth] = evaluate(rnn, [], shown=[shown])
    assert truth.bound.max() < 1e-4
    assert truth.worst(shown) <= 1
    shown[50, 0, 3] += 0.001
    assert evaluate(rnn, [], shown=[shown])[0].excess(shown)[50, 0, 3] > 1


@pytest.mark.parametrize(
    ("name", "operands", "output", "kind", "reason"),
    [
        ("RANDOM_UNIFORM", [ints([1])], None, Uncovered, "random"),
        ("ADD", [np.ones(1, np.float64)] * 2, ("float64", None), Uncovered, "float64"),
        ("REDUCE_PROD", [quantized([1], 1), ints([0])], int8(1), Uncovered, "no stated rule"),
        ("FULLY_CONNECTED", [floats([[1, 1]]), BY_INPUT], None, Uncovered, "another axis"),
        ("ADD", [COLUMN, COLUMN.T], None, MemoryError, "allocate"),
        ("DIV", [ints([1]), ints([0])], ("int32", None), Undefined, "by zero"),
        ("SUM", [floats([1]), ints([1])], None, Undefined, "axis 1"),
        ("ADD", [floats([1, 2]), floats([1, 2, 3])], None, Undefined, "do not fit"),
        ("MAXIMUM", [quantized([1], 1), quantized([1], 2)], int8(1), Undefined, "one scale"),
    ],
)
def test_it_declines_with_a_reason(name, operands, output, kind, reason):
    with pytest.raises(kind, match=reason):
        truth_of(name, operands, output)


@pytest.mark.parametrize("name", ["TANH", "SIN", "GELU", "NEG", "SOFTMAX"])
def test_what_is_not_settled_stays_so_in_the_next_operator(name):
    overflowed = truth_of("ADD_N", [floats([3e38]), floats([3e38]), floats([-3e38])])
    options = {"beta": 1.0} if name == "SOFTMAX" else {}
    [truth] = evaluate(operator_on(name, [floats([0])], **options), [overflowed])
    assert not truth.settled.any()


def test_a_quantized_sum_may_scale_its_zero_points_apart():
    def bound(zero_point, step):
        x = quantized([zero_point], 1, zero_point)
        return truth_of("SUM", [x, ints([0])], int8(step)).bound.item()

    assert [bound(0, 1e-6), bound(100, 0.1)] == pytest.approx([1, 1], abs=0.01)
    assert 7 < bound(100, 1e-6) < 50


def test_a_mean_of_an_image_may_round_its_zero_point_apart():
    x = quantized(np.full((1, 1, 1, 1), 10), 1.4, 1)
    truth = truth_of("MEAN", [x, ints([1, 2])], int8(1), keep_dims=True)
    assert truth.bound.item() == pytest.approx(1.4, abs=1e-3)


def test_squares_that_overflow_leave_a_normalization_unsettled():
    options = {"radius": 1, "bias": 9.0, "alpha": 1e-4, "beta": 0.5}
    truth = truth_of("LOCAL_RESPONSE_NORMALIZATION", [row(4, 7e19)], **options)
    assert truth.settled.ravel().tolist() == [True, False]


def test_hard_swish_may_flush_a_sixth_of_a_tiny_input_and_no_more():
    for x, allowed in ((2.8e-38, True), (6.9e-38, True), (8e-38, False)):
        assert (truth_of("HARD_SWISH", [floats([x])]).worst(floats([0])) <= 1) == allowed


def test_a_quantized_log_softmax_may_scale_before_it_subtracts():
    def bound(scale):
        x = quantized([127, 127, 127], scale)
        return truth_of("LOG_SOFTMAX", [x], int8(1 / 16, 127)).bound.max()

    assert bound(0.1) == pytest.approx(1, abs=0.01)
    assert 2 < bound(10_000) < 8


@pytest.mark.parametrize(
    ("name", "operands"),
    [
        ("MUL", [np.array([1 + 1e-40j], np.complex64), np.array([1e30j], np.complex64)]),
        ("CAST", [np.array([1e-40], np.complex64)]),
        ("PADV2", [floats([1]), ints([[0, 1]]), floats(1e-40)]),
    ],
)
def test_a_subnormal_number_that_would_make_the_result_jump_is_not_judged(name, operands):
    with pytest.raises(Uncovered, match="subnormal"):
        truth_of(name, operands, ("bool", None) if name == "CAST" else None)


def test_each_product_of_an_interpolation_may_be_flushed():
    truth = truth_of("RESIZE_BILINEAR", [row(1.6e-38, 1.6e-38), ints([1, 4])])
    assert truth.worst(np.zeros(truth.shape, np.float32)) <= 1


def test_a_subnormal_remainder_may_keep_its_sign():
    flushed = truth_of("FLOOR_MOD", [floats([-3.17688e-20]), floats([2.1330379e-38])])
    assert flushed.worst(floats([-9.962517e-39])) <= 1
    assert truth_of("FLOOR_MOD", [floats([-1]), floats([3])]).worst(floats([-1])) > 1


def test_gelu_is_accurate_far_into_its_tail():
    x = floats(np.linspace(-37, 9, 999)).reshape(3, -1).T
    right = x * ndtr(x.astype(float))
    np.testing.assert_allclose(truth_of("GELU", [x]).value, right, rtol=1e-12)
