"""The bounds follow the precision that the evaluator is given."""

import numpy as np
import pytest

from conformance.core.models import Graph
from conformance.numerics.evaluator import (
    FP16,
    FP16_WITH_FP32_SUMS,
    FP32,
    Context,
    Precision,
    evaluate,
    evaluate_graph,
)
from conformance.numerics.evaluator.precision import FLOAT16, FLOAT32
from tests.numerics.evaluator.test_arithmetic import floats, operator_on
from tests.numerics.evaluator.test_recipes import examples


def truth_of(name, operands, precision):
    return evaluate(operator_on(name, operands), [], precision=precision)[0]


@pytest.mark.parametrize(("floats", "dtype"), [(FLOAT32, np.float32), (FLOAT16, np.float16)])
def test_a_format_has_the_limits_of_its_type(floats, dtype):
    limits = np.finfo(dtype)
    assert floats.unit == float(limits.eps) / 2
    assert (floats.tiny, floats.largest) == (float(limits.tiny), float(limits.max))


def test_each_part_of_a_precision_widens_the_bound_of_a_sum():
    x, weights = np.random.default_rng(0).uniform(0.5, 1, (2, 1, 64)).astype(np.float32)
    precisions = [
        FP32,
        Precision(FLOAT16, FLOAT32, FLOAT32),
        FP16_WITH_FP32_SUMS,
        FP16,
    ]
    truths = [truth_of("FULLY_CONNECTED", [x, weights], each) for each in precisions]
    assert (np.diff([truth.bound.item() for truth in truths]) > 0).all()
    in_halves = np.cumsum(x.astype("f2") * weights.astype("f2"))[-1].astype("f4").reshape(1, 1)
    assert truths[0].worst(in_halves) > 1 >= truths[-1].worst(in_halves)
    assert truths[-1].worst(in_halves * np.float32(1.1)) > 1


def test_operands_are_rounded_as_they_are_stored():
    x, y = floats([1.0003]), floats([1])
    assert truth_of("SUB", [x, y], FP32).worst(floats([0])) > 1
    assert truth_of("SUB", [x, y], FP16).worst(floats([0])) <= 1


def test_a_number_that_the_format_holds_is_moved_exactly():
    moved = truth_of("SQUEEZE", [floats([0, 1.5, np.inf, 0.1])], FP16)
    assert (moved.bound > 0).tolist() == [False, False, False, True]


def test_what_may_overflow_the_format_is_not_settled():
    x = floats([300, 3])
    assert truth_of("MUL", [x, x], FP32).settled.tolist() == [True, True]
    assert truth_of("MUL", [x, x], FP16).settled.tolist() == [False, True]


@pytest.mark.parametrize("operator", ["SOFTMAX", "GELU", "LSTM", "SVDF", "CONV_2D"])
def test_the_precision_reaches_operators_of_many_stages(operator):
    def widest(drawn, precision):
        graph, context = drawn.graphs[0], Context(drawn.graphs)
        truths = evaluate_graph(graph, drawn.inputs, context, precision=precision)
        return truths[graph.outputs[0]].bound.max()

    # Operands and results are stored alike, so only the arithmetic within can differ.
    stored_only = Precision(FLOAT16, FLOAT32, FLOAT32)
    drawn = examples(operator, 2, ordinary=True)
    assert any(widest(each, FP16) > 1.05 * widest(each, stored_only) > 0 for each in drawn)


def test_the_precision_reaches_subgraphs():
    body = Graph()
    body.add("TANH", [body.input("x", "float32", [1])], [body.output("y", "float32", [1])])
    composite = operator_on("STABLEHLO_COMPOSITE", [floats([0])], decomposition_subgraph_index=0)
    [truth] = evaluate(composite, [], Context([body]), precision=FP16)
    assert truth.bound.item() == pytest.approx(16 * FLOAT16.unit, rel=0.05)


def test_sums_coarser_than_products_are_refused():
    with pytest.raises(ValueError, match="sums must hold"):
        Precision(FLOAT16, FLOAT32, FLOAT16)
