"""The closer bound of a long sum sees a small fault, and allows every order of adding."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.audit_layers import FILLS, LAYERS, drawn_layer
from benchmarks.audit_spoiling import Site, coarse_operands, dropped_term
from conformance.numerics.audit.worth import JUDGED, WEAK, worth_of
from conformance.numerics.evaluator import FP16, FP32, evaluate, evaluate_graph
from conformance.numerics.recipes import RECIPES
from tests.numerics.evaluator.test_arithmetic import floats, ints, operator_on, quantized, truth_of
from tests.numerics.evaluator.test_recipes import examples

WEIGHTED = [name for name, layer in LAYERS.items() if layer.weights]


def spoiled(layer, spoil, *fills):
    """The spoiled result's error over its bound."""
    drawn = drawn_layer(LAYERS[layer], *fills)
    [graph] = drawn.graphs
    truths = evaluate_graph(graph, drawn.inputs)
    site = Site(graph.operators[0], {tensor: each.nearest() for tensor, each in truths.items()})
    truth = truths[graph.outputs[0]]
    assert truth.worst(site.right) < 1
    return truth.worst(spoil(site, np.random.default_rng(1)))


@pytest.mark.parametrize("layer", [name for name in LAYERS if "softmax" not in name])
def test_a_dropped_term_is_seen(layer):
    assert spoiled(layer, dropped_term) > 1


@pytest.mark.parametrize("layer", ["a vocabulary's softmax", "a vocabulary's log softmax"])
def test_a_sum_of_powers_that_lacks_its_last_vector_is_seen(layer):
    def without_last(site, _):
        x = site.given(site.operator.inputs[0])
        lacking = site.result({site.operator.inputs[0]: x[:, :-16]})
        return np.concatenate([floats(lacking), site.right[:, -16:]], -1)

    assert spoiled(layer, without_last) > 1


@pytest.mark.parametrize("fill", ["positive", "pixels", "ones"])
def test_a_dropped_row_is_seen_in_the_mean_of_an_image(fill):
    assert spoiled("the mean of an image", dropped_term, fill) > 1


@pytest.mark.parametrize("layer", WEIGHTED)
@pytest.mark.parametrize("fill", ["normal", "rectified"])
def test_operands_in_float16_are_seen(layer, fill):
    assert spoiled(layer, coarse_operands, fill) > 1


def test_a_dropped_term_is_seen_with_int8_weights():
    random = np.random.default_rng(0)
    x, steps = floats(random.uniform(-1, 1, (1, 25088))), random.integers(-127, 128, (32, 25088))
    rounded = np.rint(x * 127 / np.abs(x).max()) * np.abs(x).max() / 127
    truth = truth_of("FULLY_CONNECTED", [x, quantized(steps, 2.0**-7)])
    assert truth.worst(floats(rounded @ steps.T / 128)) <= 1
    assert truth.worst(floats(rounded[:, 1:] @ steps.T[1:] / 128)) > 1


def in_lanes(terms, lanes):
    return np.cumsum(np.cumsum(terms.reshape(-1, lanes), 0)[-1])[-1]


def in_blocks(terms, length):
    return np.cumsum(np.cumsum(terms.reshape(-1, length), 1)[:, -1])[-1]


@pytest.mark.parametrize("fill", FILLS)
@pytest.mark.parametrize(
    ("precision", "dtype", "count"),
    [(FP32, "f4", 53760), (FP32, "f4", 672), (FP16, "f2", 672), (FP16, "f2", 2688)],
)
def test_any_order_of_adding_is_allowed(fill, precision, dtype, count):
    random = np.random.default_rng(count)
    for _ in range(1 if count > 10_000 else 2):
        x = floats(FILLS[fill](random, (count,)))
        [truth] = evaluate(operator_on("MEAN", [x, ints([0])]), [], precision=precision)
        terms = x.astype(dtype)
        share = terms.dtype.type(1 / count)
        sums = [
            *(in_lanes(terms, lanes) for lanes in (1, 2, 3, 4, 8, 32)),
            *(in_blocks(terms, length) for length in (4, 7, 96)),
            in_lanes(terms[::-1], 1),
            in_lanes(random.permutation(terms), 1),
        ]
        means = [float(each) / count for each in sums]
        means += [in_lanes(terms * share, 1)] if precision is FP32 else []
        assert max(truth.worst(floats(mean)) for mean in means) <= 1


SUMS = ["FULLY_CONNECTED", "BATCH_MATMUL", "CONV_2D", "DEPTHWISE_CONV_2D", "TRANSPOSE_CONV"]
SUMS += ["CONV_3D", "CONV_3D_TRANSPOSE", "SUM", "MEAN", "CUMSUM", "AVERAGE_POOL_2D"]
SUMS += ["SEGMENT_SUM", "UNSORTED_SEGMENT_SUM"]


@pytest.mark.parametrize("operator", SUMS)
def test_the_terms_that_are_looked_at_add_up_to_the_element(operator, monkeypatch):
    monkeypatch.setattr("conformance.numerics.evaluator.long_sums._FEWEST_TERMS", 1)
    monkeypatch.setattr(
        "tests.numerics.evaluator.test_recipes.RECIPES",
        {key: each for key, each in RECIPES.items() if key[1] in ("float32", "dynamic8")},
    )
    compared = 0
    for drawn in examples(operator, 12, ordinary=True):
        [graph] = drawn.graphs
        truth = evaluate_graph(graph, drawn.inputs)[graph.outputs[0]]
        fields = graph.operators[-1].options.fields if graph.operators[-1].options else {}
        if not truth.looks or fields.get("fused_activation_function", "NONE") != "NONE":
            continue
        [look] = truth.looks
        at = np.unravel_index(np.arange(truth.value.size), truth.shape) if truth.shape else ()
        sums = look.terms(at).reshape(truth.value.size, -1).sum(-1).reshape(truth.shape)
        total = sums * look.weight + (0 if look.bias is None else look.bias)
        np.testing.assert_allclose(total, truth.value, atol=1e-6)
        compared += 1
    assert compared >= 3


def test_a_sum_that_fp16_cannot_hold_to_a_close_bound_is_unchecked():
    def worth(count, factor):
        x = floats(np.random.default_rng(0).random((4, count)))
        [truth] = evaluate(operator_on("MEAN", [x, ints([1])]), [], precision=FP16)
        return worth_of(truth.closer_to(floats(truth.value * factor)))

    assert (worth(256, 1), worth(16384, 1)) == (JUDGED, WEAK)
    assert {worth(4096, factor) for factor in np.arange(1, 1.3, 0.02)} == {WEAK}


def by_winograd(image, filters):
    """In float32, by tiles of 4 by 4, at the points that LiteRT's GPU path takes."""
    points = np.array([0, 1, -1, 2, -2]) * 0.5**0.5

    def at_points(count):
        return np.vstack([np.vander(points, count, increasing=True), np.eye(count)[-1]])

    out, taps, into = (
        floats(m) for m in (at_points(4).T, at_points(3), np.linalg.inv(at_points(6)).T)
    )
    tiles = np.lib.stride_tricks.sliding_window_view(image[0], (6, 6), (0, 1))[::4, ::4]
    weights = taps @ filters.transpose(0, 3, 1, 2) @ taps.T
    sums = np.einsum("yxcab,ocab->yxoab", into @ tiles @ into.T, weights)
    return (out @ sums @ out.T).transpose(0, 3, 1, 4, 2).reshape(1, 24, 24, -1)


def test_only_a_gpu_may_spread_errors_over_a_tile():
    random = np.random.default_rng(0)
    image = floats(FILLS["a long tail"](random, (1, 26, 26, 32)))
    filters = floats(random.normal(size=(32, 3, 3, 32)))
    conv = operator_on("CONV_2D", [image, filters], padding="VALID", stride_h=1, stride_w=1)
    [on_cpu], [on_gpu] = evaluate(conv, []), evaluate(replace(conv, on_gpu=True), [])
    tiled = by_winograd(image, filters)
    assert on_cpu.worst(tiled) > 1 >= on_gpu.worst(tiled)
    assert on_gpu.worst(tiled * np.float32(1.001)) > 1
