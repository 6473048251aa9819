"""Where several answers are right: NaN in an order, and picks among boxes."""

import struct
from math import inf, nan

import numpy as np
import pytest
from flatbuffers import flexbuffers

from conformance.core.models import Graph
from conformance.numerics.audit.unwritten import blanked
from conformance.numerics.evaluator import evaluate
from conformance.numerics.evaluator.unsettled import Unsettled
from tests.numerics.evaluator.test_arithmetic import STEP, floats, ints, operator_on, row, truth_of

PAIRS = {**STEP, "filter_height": 1, "filter_width": 2, "padding": "VALID"}


def accepted(truth, *candidates):
    arrays = (np.array(each, truth.dtype).reshape(truth.shape) for each in candidates)
    return [truth.worst(array) <= 1 for array in arrays]


@pytest.mark.parametrize(
    ("name", "operands", "options"),
    [
        ("RELU", [floats([nan])], {}),
        ("MAXIMUM", [floats([nan]), floats([1])], {}),
        ("ADD", [floats([nan]), floats([1])], {"fused_activation_function": "RELU6"}),
        ("FULLY_CONNECTED", [floats([[nan, inf]]), floats([[1, 1]])], {}),
        ("AVERAGE_POOL_2D", [row(nan, 1)], PAIRS),
    ],
)
def test_a_nan_must_come_out(name, operands, options):
    assert accepted(truth_of(name, operands, **options), nan, 0, -inf) == [True, False, False]


def test_a_nan_that_the_order_of_a_sum_decides_is_open():
    truth = truth_of("FULLY_CONNECTED", [floats([[inf, 1], [nan, 1]]), floats([[0, 1]])])

    assert (truth.settled.ravel().tolist(), truth.open_for) == ([False, True], {Unsettled.OVERFLOW})


def test_an_extreme_may_pass_over_nan_or_pass_it_on():
    pool = truth_of("MAX_POOL_2D", [row(nan, 9)], **PAIRS)
    place = truth_of("ARG_MIN", [floats([7, 5, nan, 1]), ints([0])], ("int32", None))

    assert accepted(pool, 9, nan, -inf) == [True, True, False]
    assert accepted(place, 3, 2, 1) == [True, True, False]
    (after,) = evaluate(operator_on("NEG", [row(0)]), [pool])
    assert after.open_for == {Unsettled.NAN_IN_ORDER}


def operator(name, operands, dtypes, options=None):
    graph = Graph()
    inputs = [graph.constant(None, each) for each in operands]
    outputs = [graph.output(None, dtype, []) for dtype in dtypes]
    graph.add(name, inputs, outputs, custom=bool(options), custom_options=options or b"")
    return graph


def is_right(graph, *shown):
    shown = [np.array(each, t.dtype) for each, t in zip(shown, graph.outputs, strict=True)]
    truths = evaluate(graph.operators[0], [], shown=shown)
    assert all(truth.settled.all() or truth.is_open_only_where_unused for truth in truths)
    return all(truth.worst(array) <= 1 for truth, array in zip(truths, shown, strict=True))


def suppression(scores, overlap):
    """The second box overlaps the first by a half, and the third by 0.8."""
    boxes = floats([[0, 0, 1, 1], [0, 0, 1, 2], [0, 0, 1, 2.5], [5, 5, 6, 6]])
    operands = boxes, floats(scores), ints(3), floats(overlap), floats(0)
    return operator("NON_MAX_SUPPRESSION_V4", operands, ["int32", "int32"])


def test_an_overlap_on_the_threshold_may_go_either_way_but_what_follows_must_fit():
    graph = suppression([0.9, 0.8, 0.7, 0.6], 0.5)

    assert is_right(graph, [0, 1, 3], 3)
    assert is_right(graph, [0, 2, 3], 3)
    assert not is_right(graph, [0, 1, 2], 3)
    assert not is_right(graph, [0, 3, 0], 2)
    assert evaluate(graph.operators[0], [])[0].settled.tolist() == [True, False, False]


def test_a_clear_overlap_and_a_clear_order_leave_no_choice():
    graph = suppression([0.9, 0.8, 0.7, 0.6], 0.51)

    assert is_right(graph, [0, 1, 3], 3)
    assert not is_right(graph, [0, 2, 3], 3)
    assert not is_right(graph, [1, 0, 3], 3)
    assert is_right(suppression([0.8, 0.8, 0.7, 0.6], 0.51), [1, 0, 3], 3)


def detector():
    options = {"max_detections": 2, "max_classes_per_detection": 1, "num_classes": 2}
    options |= {"nms_score_threshold": 0.5, "nms_iou_threshold": 0.5}
    options |= {f"{axis}_scale": 2.0 for axis in "yxhw"}
    operands = floats([[[1, 0, 0, 0]]]), floats([[[0.9, 0.75, 0.75]]]), floats([[1, 1, 2, 4]])
    content = bytes(flexbuffers.Dumps(options))
    return operator("TFLite_Detection_PostProcess", operands, ["float32"] * 4, content)


def test_a_detection_may_take_either_of_two_equal_classes_and_leave_the_rest_unwritten():
    boxes = [[[1, -1, 3, 3], [7, 7, 7, nan]]]

    assert is_right(detector(), boxes, [[0, 7]], [[0.75, 7]], [1])
    assert is_right(detector(), boxes, [[1, 7]], [[0.75, 7]], [1])
    assert not is_right(detector(), boxes, [[2, 7]], [[0.75, 7]], [1])
    assert not is_right(detector(), boxes, [[0, 7]], [[0.9, 7]], [1])
    assert not is_right(detector(), boxes, [[0, 7]], [[0.75, 7]], [2])


def test_what_one_run_left_in_unwritten_rows_is_not_expected_of_another():
    shown = [floats([[[1, -1, 3, 3], [7] * 4]]), floats([[0, 7]]), floats([[0.75, 7]]), floats([1])]

    scores = evaluate(detector().operators[0], [], shown=shown)[2]

    assert accepted(scores, [0.75, 7], [0.75, 9], [0.5, 7]) == [True, True, False]


def test_stray_memory_does_not_make_two_runs_differ():
    graph = detector()
    scores, count = graph.outputs[2:]

    assert blanked(graph, {scores: floats([[1, 7]]), count: floats([1])})[scores].tolist() == [
        [1, 0]
    ]


def test_a_pools_place_may_be_in_either_encoding():
    image, options = floats([1, 9, 2, 3]).reshape(1, 2, 2, 1), struct.pack("<6i", *[2] * 5, 0)
    graph = operator("MaxPoolingWithArgmax2D", [image], ["float32"] * 2, options)
    by_row, by_column = np.full((1, 1, 1, 1), 1.1), ints([[[[2]]]]).view(np.float32)

    assert not is_right(graph, [[[[9]]]], by_row + 1)
    for place in (by_row, by_column):
        assert is_right(graph, [[[[9]]]], place)
        undone = operator("MaxUnpooling2D", [row(9), floats(place)], ["float32"], options)
        assert is_right(undone, np.where(image == 9, 9, 0))
