"""What the GPU gets wrong as it rewrites a graph, or as it takes one over from the CPU."""

from collections.abc import Sequence

import numpy as np
from flatbuffers import flexbuffers

from .gpu import UNIT_STEPS, convolved, gpu_sketch, image
from .nodes import Built, Node, const, fed, ints, op, several, sparse


def half_weighted(x: Sequence[int], stored: Node) -> Node:
    """One pixel times weights that are stored in float16."""
    weights = op("DEQUANTIZE", stored, gives=fed(stored.data))
    return convolved(fed(image(x)), weights, const([0]), [np.dot(x, weights.data.ravel())])


def after_a_zero(*pixels: Sequence[int]) -> Node:
    margins = ints([[0, 0], [0, 0], [1, 0], [0, 0]])
    return op("PAD", fed(image(*pixels)), margins, gives=image([0], *pixels))


def larger_neighbour(row: Node, gives: Sequence[int]) -> Node:
    window = {"filter_height": 1, "filter_width": 2, **UNIT_STEPS}
    return op("MAX_POOL_2D", row, gives=np.reshape(gives, (1, 1, -1, 1)), **window)


def negated_and_sliced(x: Sequence[int], size: int) -> tuple[Node, Node]:
    negated = op("NEG", fed([x]), gives=np.negative([x]))
    kept = negated.data[:, :size]
    return negated, op("SLICE", negated, ints([0, 0]), ints([1, size]), gives=kept)


def halves(first: int, second: int) -> list[Node]:
    parts = [fed([[first]]), fed([[second]])]
    return several("SPLIT", ints(1), fed([[first, second]]), gives=parts, num_splits=2)


def added_and_summed(x: Sequence[int]) -> tuple[Node, Node]:
    added = op("ADD", fed([x]), fed([[10, 10]]), gives=np.add([x], 10))
    return added, op("SUM", added, ints([1]), gives=[[added.data.sum()]], keep_dims=True)


def second_and_sliced_first(x: Sequence[int], size: int) -> tuple[Node, Node]:
    parts = [fed([x[:2]]), fed([x[2:]])]
    first, second = several("SPLIT", ints(1), fed([x]), gives=parts, num_splits=2)
    return second, op("SLICE", first, ints([0, 0]), ints([1, size]), gives=[x[:size]])


def sum_of_halves(x: Sequence[int]) -> Node:
    quotients = op("DIV", fed([x]), fed([[2] * len(x)]), gives=np.divide([x], 2))
    return op("FULLY_CONNECTED", quotients, const([[1] * len(x)]), None, gives=[[sum(x) / 2]])


def summed_and_doubled(x: Sequence[int]) -> tuple[Node, Node]:
    total = op("FULLY_CONNECTED", fed([x]), const([[1, 1]]), None, gives=[[sum(x)]])
    return total, op("MUL", total, const(2), gives=2 * total.data)


def times_stored(x: Sequence[int], stored: Node) -> Node:
    """The stored weights stand for [1, 2] and [3, 4]."""
    weights = op("DEQUANTIZE", stored, gives=fed([[1, 2], [3, 4]]))
    return op("FULLY_CONNECTED", fed([x]), weights, None, gives=[weights.data @ x])


def padded_at_end(axes: int, x: int) -> Node:
    given, margins = np.full([1] * axes, x), [[0, 0]] * (axes - 1) + [[0, 1]]
    return op("PAD", fed(given), ints(margins), gives=np.pad(given, margins))


def normalized(weights: Node) -> Node:
    """1 and 7, whose root mean square is 5, by a composite that the converter writes."""
    return op(
        "STABLEHLO_COMPOSITE",
        *(fed([[1, 7]]), weights),
        gives=[[0.2, 1.4] * weights.data],
        name="odml.rms_norm",
        decomposition_subgraph_index=1,
        composite_attributes=bytes(flexbuffers.Dumps({"epsilon": 0.0})),
    )


def normalizing() -> Built:
    x, weights = fed([[1, 7]]), fed([1, 1])
    squares = op("SQUARE", x, gives=[[1, 49]])
    mean = op("MEAN", squares, ints([1]), gives=[[25]], keep_dims=True)
    scaled = op("MUL", x, op("RSQRT", mean, gives=[[0.2]]), gives=[[0.2, 1.4]])
    return Built([op("MUL", scaled, weights, gives=scaled.data)], [x, weights])


_WEIGHTS = image([10, 0, 100])
_TWICE = fed([[1, 2]])

SKETCHES = (
    gpu_sketch(
        "sparse-float16",
        "CONV_2D takes sparse weights in float16",
        "1 times 10, plus 3 times 100.",
        half_weighted([1, 2, 3], op("DENSIFY", sparse(_WEIGHTS, "float16"), gives=_WEIGHTS)),
    ),
    gpu_sketch(
        "pad-then-pool",
        "A pool counts the zeros of a PAD before it",
        "The larger of 0 and -1, and of -1 and -2.",
        larger_neighbour(after_a_zero([-1], [-2]), [0, -1]),
    ),
    gpu_sketch(
        "output-sliced-whole",
        "A tensor can be an output as well as the operand of a SLICE that keeps all of it",
        "Both are the negatives of 1 and 2.",
        *negated_and_sliced([1, 2], 2),
    ),
    gpu_sketch(
        "parts-combined",
        "SUB takes two results of one SPLIT",
        "5 less 2.",
        op("SUB", *halves(5, 2), gives=[[3]]),
    ),
    gpu_sketch(
        "add-output-then-sum",
        "A sum can be an output as well as the operand of SUM",
        "1 and 2, each plus 10, and the two together.",
        *added_and_summed([1, 2]),
    ),
    gpu_sketch(
        "division-then-sum",
        "FULLY_CONNECTED takes three quotients",
        "The halves of 2, 4 and 6, added.",
        sum_of_halves([2, 4, 6]),
    ),
    gpu_sketch(
        "outputs-exchanged",
        "Outputs keep their order when a SLICE keeps all of a SPLIT's result",
        "The second half, and then the first.",
        *second_and_sliced_first([1, 2, 3, 4], 2),
    ),
    gpu_sketch(
        "product-output-then-scaled",
        "A product can be an output as well as the operand of MUL",
        "1 and 2 added, and twice that.",
        *summed_and_doubled([1, 2]),
    ),
    gpu_sketch(
        "language-composites",
        "The composite odml.rms_norm takes constant weights",
        "1 and 7, each divided by 5, times 10 and 20.",
        normalized(const([10, 20])),
        within=0.01,
        subgraphs=[normalizing()],
    ),
    gpu_sketch(
        "operand-twice",
        "BATCH_MATMUL takes one tensor as both operands",
        "The squares of 1 and 2, added.",
        op("BATCH_MATMUL", _TWICE, _TWICE, gives=[[5]], adj_y=True),
    ),
    gpu_sketch(
        "dequantized-weights-refused",
        "FULLY_CONNECTED takes weights that a DEQUANTIZE makes of int8",
        "3 and 10, times 1 and 2, and times 3 and 4.",
        times_stored([3, 10], const([[2, 4], [6, 8]], "int8", 0.5)),
        optional=False,
    ),
    gpu_sketch(
        "rank-6-refused",
        "A model of six axes that XNNPACK runs also runs with the GPU",
        "A zero follows the 1. What the GPU cannot take is left to the CPU.",
        padded_at_end(6, 1),
        optional=False,
    ),
    gpu_sketch(
        "late-size-refused",
        "A model with a tensor that is sized as it runs also runs with the GPU",
        "The second column. What the GPU cannot take is left to the CPU.",
        op("SLICE", fed([[1, 2], [3, 4]]), ints([0, 1]), ints([-1, 1]), gives=[[2], [4]]),
        optional=False,
    ).resized(),
)
