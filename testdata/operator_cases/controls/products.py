"""Controls of convolutions and matrix products."""

import numpy as np

from ..nodes import Node, const, fed, ints, op
from ..sketch import Control


def _column(name: str, **options: int) -> Node:
    """A 2x1 filter on an image of one column, so that its stride skips nothing."""
    operands = fed([[[[2]], [[4]]]]), const([[[[10]], [[100]]]]), const([5])
    return op(name, *operands, gives=[[[[425]]]], padding="SAME", stride_h=2, stride_w=2, **options)


def _depthwise(image: Node, weight: Node, bias: Node, gives: list[int], stride: int = 1) -> Node:
    return op(
        "DEPTHWISE_CONV_2D",
        *(image, weight, bias),
        gives=np.reshape(gives, (1, 1, -1, 1)),
        stride_h=stride,
        stride_w=stride,
        depth_multiplier=1,
    )


_UNIT_STRIDES = {"stride_h": 1, "stride_w": 1}

CONTROLS = (
    Control("stride-past-filter/conv", _column("CONV_2D")),
    Control("stride-past-filter/depthwise", _column("DEPTHWISE_CONV_2D", depth_multiplier=1)),
    Control("depthwise-no-bias", _depthwise(fed([[[[3]]]]), const([[[[10]]]]), const([0]), [30])),
    Control(
        "depthwise-spreads-infinity",
        _depthwise(fed([[[[2], [3], [4], [5], [6]]]]), const([[[[2]]]]), const([0]), [4, 8, 12], 2),
    ),
    Control(
        "depthwise-empty-batch",
        _depthwise(
            fed([[[[7]]]], "int8", 1), const([[[[1]]]], "int8", 1), const([0], "int32", 1), [7]
        ),
    ),
    Control(
        "transpose-conv-cropped",
        op(
            "TRANSPOSE_CONV",
            ints([1, 4, 4, 1]),
            const(np.arange(1, 17).reshape(1, 4, 4, 1)),
            fed([[[[3]]]]),
            gives=fed(3 * np.arange(1, 17).reshape(1, 4, 4, 1)),
            padding="SAME",
            stride_h=4,
            stride_w=4,
        ),
    ),
    Control(
        "matmul-adjoint-broadcast",
        op(
            "BATCH_MATMUL",
            fed([[[1, 2]], [[3, 4]]]),
            fed([[[3]], [[3]]]),
            gives=[[[3], [6]], [[9], [12]]],
            adj_x=True,
        ),
    ),
    Control(
        "matmul-zero-point",
        op("BATCH_MATMUL", fed([[1, 2]], "int8", 1), fed([[13], [15]], "int8", 1), gives=[[43]]),
    ),
    Control(
        "dense-int16-no-bias",
        op(
            "FULLY_CONNECTED",
            fed(np.full((1, 768), 3200), "int16", 1),
            const(np.full((1, 768), 125), "int8", 1),
            None,
            gives=fed([[300]], "int16", 1_024_000),
        ),
        within=1,
    ),
    Control(
        "dense-int4-large-sum",
        op(
            "FULLY_CONNECTED",
            fed([[1, 1]], "int8", 1),
            const([[1, 1]], "int4", 1),
            const([2**25 - 2], "int32", 1),
            gives=fed([[16]], "int8", 2**21),
        ),
        within=1,
    ),
    Control(
        "matmul-dynamic-range-empty",
        op("BATCH_MATMUL", fed([[[1, 1]]]), const([[4], [8]], "int8", 0.5), gives=[[[6]]]),
        within=0.1,
    ),
    Control(
        "matmul-per-channel",
        op("BATCH_MATMUL", fed([[5]], "int8", 1), const([[4, 8]], "int8", 1), gives=[[20, 40]]),
    ),
    Control(
        "matmul-dynamic-range-batches",
        op("BATCH_MATMUL", fed([[[3]], [[5]]]), const([[4]], "int8", 0.5), gives=[[[6]], [[10]]]),
        within=0.1,
    ),
    Control(
        "matmul-dynamic-range-per-channel",
        op("BATCH_MATMUL", fed([[5]]), const([[4, 8]], "int8", 1), gives=[[20, 40]]),
        within=0.1,
    ),
    Control(
        "matmul-dynamic-range-computed",
        op("BATCH_MATMUL", fed([[5]]), const([[4]], "int8", 0.5), gives=[[10]]),
        within=0.1,
    ),
    Control(
        "matmul-broadcast-empty",
        op("BATCH_MATMUL", fed([[[2]]]), fed([[[3]], [[4]]]), gives=[[[6]], [[8]]]),
    ),
    Control(
        "matmul-rank-7", op("BATCH_MATMUL", fed([[[4]]]), fed([[[3]]]), gives=[[[12]]], adj_x=True)
    ),
    Control(
        "dense-dynamic-range-long",
        op(
            "FULLY_CONNECTED",
            fed(np.ones((1, 2400))),
            const(np.full((1, 2400), 50), "int8", 0.001),
            None,
            gives=[[120]],
            asymmetric_quantize_inputs=True,
        ),
        within=1,
    ),
    Control(
        "dense-per-channel-rank",
        op(
            "FULLY_CONNECTED",
            fed([[5]], "int16", 1),
            const([[4], [8]], "int8", 1),
            const([0, 0], "int64", 1),
            gives=[[20, 40]],
            keep_num_dims=True,
        ),
    ),
    Control(
        "dynamic-range-int4",
        op(
            "FULLY_CONNECTED",
            fed([[2, 2]]),
            const([[1, 2], [3, -7]], "int8", 1),
            None,
            gives=[[6, -8]],
        ),
        within=0.1,
    ),
    Control(
        "conv-3d-dilated-pixel",
        op(
            "CONV_3D",
            fed([[[[[3, 4]]]]]),
            const([[[[[10], [100]]]]]),
            gives=[[[[[430]]]]],
            padding="VALID",
            stride_d=1,
            **_UNIT_STRIDES,
        ),
    ),
    Control(
        "conv-equal-channel-scales",
        op(
            "CONV_2D",
            fed([[[[5]]]]),
            const([[[[4]]], [[[8]]]], "int8", [0.5, 0.25], axis=0),
            const([0, 0]),
            gives=[[[[10, 10]]]],
            padding="VALID",
            **_UNIT_STRIDES,
        ),
        within=0.1,
    ),
    Control(
        "conv-3d-transpose-padding",
        op(
            "CONV_3D_TRANSPOSE",
            ints([1, 3, 1, 1, 1]),
            const(np.reshape([1, 2, 3], (3, 1, 1, 1, 1))),
            fed([[[[[7]]]]]),
            gives=fed(np.reshape([7, 14, 21], (1, 3, 1, 1, 1))),
            padding="VALID",
            stride_d=1,
            **_UNIT_STRIDES,
        ),
    ),
    Control(
        "conv-filter-fills-image",
        op(
            "CONV_2D",
            fed(np.reshape([1, 2, 3, 10, 20, 30], (1, 2, 3, 1))),
            const(np.ones((1, 2, 2, 1))),
            const([0]),
            gives=np.reshape([33, 55, 33, 30, 50, 30], (1, 2, 3, 1)),
            padding="SAME",
            **_UNIT_STRIDES,
        ),
    ),
    Control(
        "transpose-conv-int16-no-bias",
        op(
            "TRANSPOSE_CONV",
            ints([1, 1, 1, 1]),
            const(np.full((1, 1, 1, 768), 125), "int8", 1),
            fed(np.full((1, 1, 1, 768), 3200), "int16", 1),
            gives=fed([[[[300]]]], "int16", 1_024_000),
            padding="VALID",
            **_UNIT_STRIDES,
        ),
        within=1,
    ),
    Control(
        "dynamic-range-per-channel/dense",
        op(
            "FULLY_CONNECTED",
            fed([[127, 1]]),
            const([[1, 2], [3, 4]], "int8", 1),
            None,
            gives=[[129, 385]],
        ),
        within=0.001,
    ),
    Control(
        "dynamic-range-per-channel/embedding",
        op(
            "EMBEDDING_LOOKUP",
            fed([1, 0], "int32"),
            const([[1, 2], [3, 4]], "int8", 1),
            gives=fed([[3, 4], [1, 2]]),
        ),
    ),
)
