"""The operators that round nothing, on examples worked out from their definitions."""

import numpy as np
import pytest

from conformance.core.models import Graph, Options, Quantization
from conformance.numerics.evaluator import Truth, Uncovered, evaluate

SIX = [[1, 2, 3], [4, 5, 6]]
IMAGE = [[[[1], [2]], [[3], [4]]]]


def operator_on(name, operands, dtypes=("int32",), quantization=None, **options):
    graph = Graph()
    arrays = [
        each if isinstance(each, np.ndarray) else np.array(each, np.int32) for each in operands
    ]
    inputs = [graph.constant(None, array) for array in arrays]
    inputs[0].quantization = quantization
    outputs = [graph.output(None, dtype, [], quantization=quantization) for dtype in dtypes]
    return graph.add(name, inputs, outputs, Options.of(name, **options))


def results(name, operands, dtypes=("int32",), **options):
    truths = evaluate(operator_on(name, operands, dtypes, **options), [])
    assert not any(truth.bound.any() for truth in truths)
    return [truth.value.tolist() for truth in truths]


def bools(*values):
    return np.array(values, bool)


@pytest.mark.parametrize(
    ("name", "operands", "options", "expected"),
    [
        ("RESHAPE", [SIX, [-1, 2]], {}, [[1, 2], [3, 4], [5, 6]]),
        ("RESHAPE", [[[7]]], {"new_shape": [0]}, 7),
        ("SQUEEZE", [[[[1, 2]]]], {"squeeze_dims": [-2]}, [[1, 2]]),
        ("SQUEEZE", [[[[1, 2]]]], {}, [1, 2]),
        ("EXPAND_DIMS", [[1, 2], -1], {}, [[1], [2]]),
        ("SHAPE", [SIX], {}, [2, 3]),
        ("RANK", [SIX], {}, 2),
        ("FILL", [[2, 1], 9], {}, [[9], [9]]),
        ("ZEROS_LIKE", [[4, 5]], {}, [0, 0]),
        ("RANGE", [7, 0, -3], {}, [7, 4, 1]),
        ("BROADCAST_TO", [[1, 2], [2, 2]], {}, [[1, 2], [1, 2]]),
        ("BROADCAST_ARGS", [[3, 1], [2, 1, 4]], {}, [2, 3, 4]),
        ("ONE_HOT", [[1, -1], 3, 8, 5], {"axis": 0}, [[5, 5], [8, 5], [5, 5]]),
        ("BITCAST", [np.array([[1, 1, 0, 0]], np.uint8)], {}, [257]),
        ("CONCATENATION", [SIX, [[7], [8]]], {"axis": -1}, [[1, 2, 3, 7], [4, 5, 6, 8]]),
        ("PACK", [[1, 2], [3, 4]], {"axis": 1}, [[1, 3], [2, 4]]),
        ("PADV2", [[1, 2], [[1, 2]], 9], {}, [9, 1, 2, 9, 9]),
        ("MIRROR_PAD", [[1, 2, 3], [[2, 1]]], {"mode": "REFLECT"}, [3, 2, 1, 2, 3, 2]),
        ("MIRROR_PAD", [[1, 2, 3], [[2, 1]]], {"mode": "SYMMETRIC"}, [2, 1, 1, 2, 3, 3]),
        ("DILATE", [[1, 2], [3], 9], {}, [1, 9, 9, 2]),
        (
            "STABLEHLO_PAD",
            [[1, 2, 3], 9],
            {"edge_padding_low": [-1], "edge_padding_high": [1], "interior_padding": [1]},
            [9, 2, 9, 3, 9],
        ),
        ("TRANSPOSE", [SIX, [-1, 0]], {}, [[1, 4], [2, 5], [3, 6]]),
        ("TILE", [[[1, 2]], [2, 2]], {}, [[1, 2, 1, 2], [1, 2, 1, 2]]),
        ("REVERSE_V2", [SIX, [-1]], {}, [[3, 2, 1], [6, 5, 4]]),
        ("REVERSE_SEQUENCE", [SIX, [2, 0]], {"seq_dim": 1}, [[2, 1, 3], [4, 5, 6]]),
        ("SPACE_TO_DEPTH", [IMAGE], {"block_size": 2}, [[[[1, 2, 3, 4]]]]),
        ("DEPTH_TO_SPACE", [[[[[1, 2, 3, 4]]]]], {"block_size": 2}, IMAGE),
        ("SPACE_TO_BATCH_ND", [SIX, [2], [[1, 0]]], {}, [[0, 2], [0, 5], [1, 3], [4, 6]]),
        ("BATCH_TO_SPACE_ND", [[[0, 2], [0, 5], [1, 3], [4, 6]], [2], [[1, 0]]], {}, SIX),
        ("MATRIX_DIAG", [[1, 2]], {}, [[1, 0], [0, 2]]),
        ("MATRIX_SET_DIAG", [SIX, [8, 9]], {}, [[8, 2, 3], [4, 9, 6]]),
        ("SLICE", [SIX, [1, 1], [1, -1]], {}, [[5, 6]]),
        ("STRIDED_SLICE", [SIX, [1, 0], [2, 0], [1, -2]], {"begin_mask": 2}, [[6]]),
        ("STRIDED_SLICE", [SIX, [-1], [0], [1]], {"shrink_axis_mask": 1}, [4, 5, 6]),
        (
            "STRIDED_SLICE",
            [SIX, [0, 0, 2], [0, 0, 3], [1, 1, 1]],
            {"new_axis_mask": 1, "ellipsis_mask": 2},
            [[[3], [6]]],
        ),
        ("STRIDED_SLICE", [[1, 2, 3, 4], [1], [2], [1]], {"offset": True}, [2, 3]),
        ("GATHER", [SIX, [2, 0]], {"axis": 1}, [[3, 1], [6, 4]]),
        ("GATHER", [SIX, [2, 0]], {"axis": 1, "batch_dims": 1}, [3, 4]),
        ("GATHER_ND", [SIX, [[1, 2], [0, 0]]], {}, [6, 1]),
        ("GATHER_ND", [SIX, [1]], {}, [4, 5, 6]),
        ("SCATTER_ND", [[[2], [0], [2]], [1, 2, 3], [4]], {}, [2, 0, 4, 0]),
        ("SPARSE_TO_DENSE", [[[0, 1]], [2, 2], 7, -1], {}, [[-1, 7], [-1, -1]]),
        ("DYNAMIC_UPDATE_SLICE", [SIX, [[8, 9]], [-4, 7]], {}, [[1, 8, 9], [4, 5, 6]]),
        ("SELECT", [bools(0, 1), SIX, [[0] * 3] * 2], {}, [[0, 0, 0], [4, 5, 6]]),
        ("SELECT_V2", [bools(0, 1, 0), SIX, 0], {}, [[0, 2, 0], [0, 5, 0]]),
        ("WHERE", [bools([0, 1], [1, 0])], {}, [[0, 1], [1, 0]]),
    ],
)
def test_one_result(name, operands, options, expected):
    assert results(name, operands, **options) == [expected]


@pytest.mark.parametrize(
    ("name", "operands", "options", "expected"),
    [
        ("UNPACK", [[7, 8]], {}, [7, 8]),
        ("SPLIT", [0, SIX], {}, [[[1, 2, 3]], [[4, 5, 6]]]),
        ("SPLIT_V", [SIX, [-1, 1], 1], {}, [[[1, 2], [4, 5]], [[3], [6]]]),
        ("UNIQUE", [[7, 2, 7, 5]], {}, [[7, 2, 5], [0, 1, 0, 2]]),
        ("TOPK_V2", [[4, 9, 1, 9, 4], 3], {}, [[9, 9, 4], [1, 3, 0]]),
        ("HASHTABLE_LOOKUP", [[20, 5], [10, 20], SIX], {}, [[[4, 5, 6], [0, 0, 0]], [1, 0]]),
    ],
)
def test_two_results(name, operands, options, expected):
    assert results(name, operands, ("int32", "int32"), **options) == expected


def test_quantized_padding_is_the_zero_point():
    operands = [np.array([1], np.int8), [[1, 1]]]
    operator = operator_on("PAD", operands, ["int8"], Quantization.per_tensor(0.5, -7))
    assert evaluate(operator, [])[0].value.tolist() == [-7, 1, -7]


def test_a_float_range_counts_its_steps_in_float32():
    operands = [np.array(number, np.float32) for number in (0, 0.3, 0.1)]
    (truth,) = evaluate(operator_on("RANGE", operands, ["float32"]), [])
    assert truth.worst(np.array([0, 0.1, 0.2], np.float32)) <= 1
    assert truth.worst(np.array([0, 0.1, 0.20001], np.float32)) > 1


def test_doubt_moves_with_its_element():
    operator = operator_on("REVERSE_V2", [np.zeros(2, np.float32), [0]], ["float32"])
    doubtful = Truth(np.array([1.0, 2.0]), np.array([0.5, 0.0]), "float32", "")
    (truth,) = evaluate(operator, [doubtful, None])
    assert truth.excess(np.array([2.25, 1.25], np.float32)).tolist() == [np.inf, 0.5]


@pytest.mark.parametrize(
    ("name", "operands", "reason"),
    [
        ("GATHER", [SIX, [-1]], "out of range"),
        ("GATHER_ND", [SIX, [[0, 3]]], "out of range"),
        ("SLICE", [SIX, [0, 2], [1, 2]], "outside"),
        ("PAD", [[1], [[-1, 0]]], "negative"),
        ("RANGE", [0, 5, -1], "does not lead"),
        ("FILL", [[2**20, 2**20], 0], "past the limit"),
        ("TOPK_V2", [np.array([np.nan], np.float32), 1], "NaN"),
    ],
)
def test_what_has_no_meaning_is_not_guessed(name, operands, reason):
    with pytest.raises(Uncovered, match=reason):
        results(name, operands)
