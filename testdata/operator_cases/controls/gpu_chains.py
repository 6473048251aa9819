"""Controls of what the GPU gets wrong in a graph."""

from ..gpu import image
from ..gpu_chains import (
    added_and_summed,
    after_a_zero,
    half_weighted,
    halves,
    larger_neighbour,
    negated_and_sliced,
    normalized,
    normalizing,
    padded_at_end,
    second_and_sliced_first,
    sum_of_halves,
    summed_and_doubled,
    times_stored,
)
from ..nodes import const, fed, ints, op
from .gpu import gpu_control

_NEGATED = op("NEG", after_a_zero([3], [4]), gives=image([0], [-3], [-4]))

CONTROLS = (
    gpu_control("sparse-float16", half_weighted([4, 5, 6], const(image([10, 0, 100]), "float16"))),
    gpu_control("pad-then-pool", larger_neighbour(_NEGATED, [0, -3])),
    gpu_control("output-sliced-whole", *negated_and_sliced([3, 4], 1)),
    gpu_control("parts-combined", op("SUB", halves(9, 2)[0], fed([[4]]), gives=[[5]])),
    gpu_control(
        "add-output-then-sum", op("NEG", fed([[2]]), gives=[[-2]]), added_and_summed([3, 4])[1]
    ),
    gpu_control(
        "operand-twice", op("BATCH_MATMUL", fed([[1, 2]]), fed([[3, 4]]), gives=[[11]], adj_y=True)
    ),
    gpu_control(
        "dequantized-weights-refused", times_stored([4, 10], const([[1, 2], [3, 4]], "float16"))
    ),
    gpu_control("division-then-sum", sum_of_halves([2, 4, 6, 8])),
    gpu_control("outputs-exchanged", *second_and_sliced_first([5, 6, 7, 8], 1)),
    gpu_control(
        "product-output-then-scaled",
        op("NEG", fed([[2]]), gives=[[-2]]),
        summed_and_doubled([3, 4])[1],
    ),
    gpu_control(
        "language-composites", normalized(fed([30, 40])), within=0.01, subgraphs=[normalizing()]
    ),
    gpu_control("rank-6-refused", padded_at_end(4, 7)),
    gpu_control(
        "late-size-refused", op("RESHAPE", fed([[[5]], [[6]]]), ints([-1, 1]), gives=[[5], [6]])
    ).resized(),
)
