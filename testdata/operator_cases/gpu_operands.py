"""What single operators get wrong on the GPU, for a form of their operands."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .gpu import UNIT_STEPS, gpu_sketch, image, looked_up
from .nodes import Node, const, fed, in_blocks, ints, op

_SAME = 1
_ONE_MORE_CHANNEL = ints([[0, 0]] * 3 + [[0, 1]])
_TAPS = (1, 10, 100)


def position_of_largest(row: Sequence[int]) -> Node:
    found = fed([int(np.argmax(row))], "int32")
    return op("ARG_MAX", fed([row]), ints([1]), gives=found, output_type="INT32")


def position_of_ones(length: int, *ones: int) -> Node:
    return position_of_largest([int(at in ones) for at in range(length)])


def larger_batch(raised_by: int) -> Node:
    """Two rows of 1 to 9 in each, in steps of a tenth. The second batch is raised."""
    rows = np.resize(np.arange(1, 10), (2, 1, 9))
    batches = fed([rows, rows + raised_by], "int8", 0.1, 1)
    found = fed(batches.data.argmax(0), "int32")
    return op("ARG_MAX", batches, ints([0]), gives=found, output_type="INT32")


def mirrored_by_nothing(x: ArrayLike) -> Node:
    return op("MIRROR_PAD", fed(x), ints([[0, 0]] * np.ndim(x)), gives=x, mode="REFLECT")


def second_replaced(axes: int, by: int) -> Node:
    """Along the first axis, of 1 and 2."""
    ones = [1] * (axes - 1)
    given, result = (np.reshape(each, (2, *ones)) for each in ([1, 2], [1, by]))
    update, start = fed(np.full([1, *ones], by)), fed([1] + [0] * len(ones), "int32")
    return op("DYNAMIC_UPDATE_SLICE", fed(given), update, start, gives=result)


def followed_by(value: float) -> Node:
    return op("PADV2", fed(image([1])), _ONE_MORE_CHANNEL, const(value), gives=image([1, value]))


def less_than_raised(by: int) -> Node:
    """1 to 8 against the same, raised by so many steps of a tenth."""
    steps = image(np.arange(1, 9))
    operands = const(steps, "int8", 0.1, 1), fed(steps + by, "int8", 0.1, 1)
    return op("LESS", *operands, gives=fed(steps < steps + by, "bool"))


def chosen(condition: ArrayLike) -> Node:
    """The first of 1 and 2, and the second of 3 and 4."""
    return op(
        "SELECT_V2", fed(condition, "bool"), fed([[1, 2]]), fed([[3, 4]]), gives=fed([[1, 4]])
    )


def chosen_by_column(condition: ArrayLike) -> Node:
    given, others = fed([[1, 2], [3, 4]]), fed([[5, 6], [7, 8]])
    return op("SELECT_V2", fed(condition, "bool"), given, others, gives=fed([[1, 6], [3, 8]]))


def pooled_alone(x: float) -> Node:
    window = {"filter_height": 1, "filter_width": 1, **UNIT_STEPS}
    return op("MAX_POOL_2D", fed(image([x])), gives=image([x]), **window)


def summed_over_batches(*batches: float) -> Node:
    given = np.reshape(batches, (-1, 1, 1, 1))
    return op("CUMSUM", fed(given), ints(0), gives=given.cumsum(0))


def widened_pixel(dtype: str) -> Node:
    return op("PAD", fed(image([1]), dtype), _ONE_MORE_CHANNEL, gives=image([1, 0]))


def spread_with_bias(x: Sequence[int]) -> Node:
    """MediaPipe's operator, on a row: each pixel becomes 1, 10 and 100 times itself, plus 1."""
    given, result = (np.reshape(each, (1, 1, -1, 1)) for each in (x, np.outer(x, _TAPS) + 1))
    operands = fed(given), const(np.reshape(_TAPS, (1, 1, 3, 1))), const([1])
    options = np.array([_SAME, 3, 1], "<i4").tobytes()
    return op("Convolution2DTransposeBias", *operands, gives=result, custom_options=options)


SKETCHES = (
    gpu_sketch(
        "quantized-lower-rank",
        "SUB broadcasts a quantized vector",
        "10 less 1, and 20 less 2.",
        op("SUB", fed([[10, 20]], "int8", 1.0), fed([1, 2], "int8", 1.0), gives=[[9, 18]]),
    ),
    gpu_sketch(
        "bool-lower-rank",
        "EQUAL broadcasts a constant vector of bools",
        "The two rows are the same.",
        op("EQUAL", fed([[True, False]], "bool"), const([True, False], "bool"), gives=[[True] * 2]),
    ),
    gpu_sketch(
        "dense-quantized-rows",
        "FULLY_CONNECTED with quantized weights makes a row of each pixel",
        "1 and 2, each times 10.",
        op(
            "FULLY_CONNECTED",
            *(fed(image([1], [2])), const([[20]], "int8", 0.5), None),
            gives=[[10], [20]],
        ),
        within=0.1,
    ),
    gpu_sketch(
        "dense-runtime-weights",
        "FULLY_CONNECTED adds its bias if its weights are no constant",
        "2 times 10, plus 1.",
        op("FULLY_CONNECTED", fed([[2]]), fed([[10]]), const([1]), gives=[[21]]),
    ),
    gpu_sketch(
        "dense-runtime-scales",
        "FULLY_CONNECTED takes weights with a scale for each channel that are no constant",
        "2 times 3 steps of 1, and times 5 steps of 2.",
        op(
            "FULLY_CONNECTED",
            *(fed([[2]], "int8", 1.0), fed([[3], [5]], "int8", [1.0, 2.0], axis=0), None),
            gives=[[6, 20]],
        ),
    ),
    gpu_sketch(
        "embedding-blocks",
        "EMBEDDING_LOOKUP takes a table with a scale for each block",
        "The second row is 2 steps of a half.",
        looked_up(in_blocks(const([[1] * 32, [2] * 32], "int4"), [[0.5], [0.5]]), fed([[1] * 32])),
    ),
    gpu_sketch(
        "arg-max-negative",
        "ARG_MAX finds the largest of negative numbers",
        "Of -3 and -2 it is the second.",
        position_of_largest([-3, -2]),
    ),
    gpu_sketch(
        "cumsum-first-axis",
        "CUMSUM runs along a vector",
        "1, and 1 plus 2.",
        op("CUMSUM", fed([1, 2]), ints(0), gives=[1, 3]),
    ),
    gpu_sketch(
        "mirror-pad-rank-3",
        "MIRROR_PAD takes a tensor of three axes",
        "With no padding it only copies.",
        mirrored_by_nothing([[[1]], [[2]]]),
    ),
    gpu_sketch(
        "update-slice-rank-3",
        "DYNAMIC_UPDATE_SLICE takes a tensor of three axes",
        "The 9 takes the place of the second element.",
        second_replaced(3, 9),
    ),
    gpu_sketch(
        "padv2-value-rounded",
        "PADV2 pads with a small number",
        "2 to the power of -24 follows the 1.",
        followed_by(2.0**-24),
    ),
    gpu_sketch(
        "compare-quantized",
        "LESS is false of equal quantized numbers",
        "Both have the same steps, scale and zero point.",
        less_than_raised(0),
    ),
    gpu_sketch("pad-int32", "PAD takes int32", "A zero follows the 1.", widened_pixel("int32")),
    gpu_sketch(
        "select-lower-rank",
        "SELECT_V2 broadcasts a condition of fewer axes",
        "True takes the 1, and false the 4. What the GPU cannot take is left to the CPU.",
        chosen([True, False]),
        optional=False,
    ),
    gpu_sketch(
        "select-condition-misread",
        "SELECT_V2 repeats a condition of one axis for each row",
        "The first column is from the first operand, and the second from the other.",
        chosen_by_column([True, False]),
    ),
    gpu_sketch(
        "arg-max-long-tie",
        "ARG_MAX gives the first of two largest numbers in a long row",
        "All are 0 but for a 1 at 8 and at 256.",
        position_of_ones(257, 8, 256),
    ),
    gpu_sketch(
        "arg-max-quantized-tie",
        "ARG_MAX gives the first of two equal quantized numbers",
        "Both batches are the same.",
        larger_batch(0),
    ),
    gpu_sketch(
        "max-pool-floor",
        "MAX_POOL_2D takes a number far below zero",
        "The largest of one number is itself.",
        pooled_alone(-20_000),
    ),
    gpu_sketch(
        "cumsum-single-batch",
        "CUMSUM runs along a batch of one",
        "The sum of one number is itself.",
        summed_over_batches(3),
    ),
    gpu_sketch("pad-bool", "PAD takes bools", "A false follows the true.", widened_pixel("bool")),
    gpu_sketch(
        "transpose-bias-same",
        "Convolution2DTransposeBias with SAME padding triples a width of one",
        "2 times 1, 10 and 100, each plus 1.",
        spread_with_bias([2]),
    ),
)
