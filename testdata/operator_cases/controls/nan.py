"""The same operators, on numbers."""

from ..nan import (
    bias_after_zeros,
    doubled_voxels,
    pooled,
    rectified_cell,
    rectified_half_sum,
    under_nine,
)
from ..nodes import fed, ints, op
from ..sketch import Control

CONTROLS = (
    Control("maximum-nan", op("MAXIMUM", fed([5, 1, 7]), fed([2, 6, 4]), gives=[5, 6, 7])),
    Control(
        "reduce-max-nan",
        op(
            "REDUCE_MAX",
            fed([[5, 1, 2], [1, 6, 2], [1, 2, 7], [1, 8, 2]]),
            ints([1]),
            gives=[5, 6, 7, 8],
        ),
    ),
    Control(
        "arg-min-nan",
        op("ARG_MIN", fed([[7, 5, 6, 3, 2]]), ints([1]), gives=fed([4], "int32"), output_type=2),
    ),
    Control("average-pool-nan", pooled("AVERAGE_POOL_2D", [5, 7, 3, 1], [6, 2])),
    Control("max-pool-nan", under_nine(pooled("MAX_POOL_2D", [7, 3, 1, 9], [7, 9]), [1, 0])),
    Control(
        "fake-quant-nan",
        op("FAKE_QUANT", fed([3, 8.25]), gives=[3, 8], min=0.0, max=255.0, num_bits=8),
    ),
    Control("recurrent-nan", rectified_cell(3, 7)),
    Control("convolution-nan", doubled_voxels([4, 5, 6, 7])),
    Control("dynamic-range-nan-bias", bias_after_zeros([4, 5])),
    Control("half-clamp-nan", rectified_half_sum([0.5, 2.5], [1, 5])),
)
