"""Controls of what single operators get wrong on the GPU."""

from ..gpu import image, looked_up
from ..gpu_operands import (
    chosen,
    chosen_by_column,
    followed_by,
    larger_batch,
    less_than_raised,
    mirrored_by_nothing,
    pooled_alone,
    position_of_largest,
    position_of_ones,
    second_replaced,
    spread_with_bias,
    summed_over_batches,
    widened_pixel,
)
from ..nodes import const, fed, ints, op
from .gpu import gpu_control

CONTROLS = (
    gpu_control(
        "quantized-lower-rank",
        op("SUB", fed([[30, 40]], "int8", 1.0), fed([[1, 2]], "int8", 1.0), gives=[[29, 38]]),
    ),
    gpu_control(
        "bool-lower-rank",
        op(
            "EQUAL",
            fed([[True] * 2], "bool"),
            const([[True, False]], "bool"),
            gives=[[True, False]],
        ),
    ),
    gpu_control(
        "dense-quantized-rows",
        op(
            "FULLY_CONNECTED", fed([[3], [4]]), const([[20]], "int8", 0.5), None, gives=[[30], [40]]
        ),
        within=0.2,
    ),
    gpu_control(
        "dense-runtime-weights",
        op("FULLY_CONNECTED", fed([[3]]), const([[10]]), const([1]), gives=[[31]]),
    ),
    gpu_control(
        "dense-runtime-scales",
        op(
            "FULLY_CONNECTED",
            *(fed([[3]], "int8", 1.0), const([[3], [5]], "int8", [1.0, 2.0], axis=0), None),
            gives=[[9, 30]],
        ),
    ),
    gpu_control("embedding-blocks", looked_up(const([[1] * 32, [2] * 32]), fed([[2] * 32]))),
    gpu_control("arg-max-negative", position_of_largest([3, 2])),
    gpu_control("cumsum-first-axis", op("CUMSUM", fed([[3, 4]]), ints(1), gives=[[3, 7]])),
    gpu_control("mirror-pad-rank-3", mirrored_by_nothing(image([3], [4]))),
    gpu_control("update-slice-rank-3", second_replaced(4, 7)),
    gpu_control("padv2-value-rounded", followed_by(0.5)),
    gpu_control("compare-quantized", less_than_raised(1)),
    gpu_control(
        "pad-int32", op("PAD", fed(image([2])), ints([[0, 0]] * 3 + [[0, 1]]), gives=image([2, 0]))
    ),
    gpu_control("select-lower-rank", chosen([[True, False]])),
    gpu_control("select-condition-misread", chosen_by_column([[True, False]] * 2)),
    gpu_control("arg-max-long-tie", position_of_ones(257, 256)),
    gpu_control("arg-max-quantized-tie", larger_batch(1)),
    gpu_control("max-pool-floor", pooled_alone(-2000)),
    gpu_control("cumsum-single-batch", summed_over_batches(4, 5)),
    gpu_control("pad-bool", widened_pixel("float32")),
    gpu_control("transpose-bias-same", spread_with_bias([3, 4, 5])),
)
