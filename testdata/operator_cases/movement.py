"""Operators that move elements, and control flow."""

import numpy as np

from .nodes import Built, Node, fed, ints, op, several
from .sketch import Sketch


def loop_variables() -> list[Node]:
    return [fed(1, "int32"), fed([10]), fed([20])]


def countdown() -> Built:
    left, *_ = inputs = loop_variables()
    return Built([op("GREATER", left, ints(0), gives=fed(True, "bool"))], inputs)


def _swap() -> Built:
    left, first, second = inputs = loop_variables()
    return Built([op("SUB", left, ints(1), gives=0), second, first], inputs)


SKETCHES = (
    Sketch(
        "delegate-rank-7",
        "xnnpack",
        "SUM runs on seven axes",
        "The builtin kernel gives 2 + 3, and a delegate must not change which models run.",
        op("SUM", fed(np.reshape([2, 3], [1] * 6 + [2])), ints([6]), gives=np.full([1] * 6, 5)),
        optional=False,
    ),
    Sketch(
        "delegate-empty-batch",
        "xnnpack",
        "DEPTH_TO_SPACE takes an empty batch",
        "The builtin kernel does, and a delegate must not change which models run.",
        op(
            "DEPTH_TO_SPACE",
            fed(np.zeros((0, 1, 1, 4))),
            gives=np.zeros((0, 2, 2, 1)),
            block_size=2,
        ),
        optional=False,
    ),
    Sketch(
        "reverse-empty",
        "builtin",
        "REVERSE_V2 takes an empty tensor",
        "There is nothing to reverse.",
        op("REVERSE_V2", fed(np.zeros((2, 0))), ints([0]), gives=np.zeros((2, 0))),
    ),
    Sketch(
        "slice-idle-ellipsis",
        "builtin",
        "STRIDED_SLICE allows an ellipsis that stands for no axes",
        "Of a vector, x[..., 1:3] is x[1:3].",
        op(
            "STRIDED_SLICE",
            fed([10, 11, 12, 13]),
            ints([0, 1]),
            ints([0, 3]),
            ints([1, 1]),
            gives=[11, 12],
            ellipsis_mask=1,
        ),
    ),
    Sketch(
        "slice-end-zero",
        "xnnpack",
        "STRIDED_SLICE from 0 to 0 is empty",
        "x[0:0] has no elements.",
        op("STRIDED_SLICE", fed([10, 11, 12]), ints([0]), ints([0]), ints([1]), gives=[]),
    ),
    Sketch(
        "while-swaps",
        "builtin",
        "WHILE can swap two loop variables",
        "The body runs once, and returns 10 and 20 in each other's places.",
        *several(
            "WHILE",
            *loop_variables(),
            gives=[fed(0, "int32"), fed([20]), fed([10])],
            cond_subgraph_index=1,
            body_subgraph_index=2,
        ),
        subgraphs=[countdown(), _swap()],
    ),
    Sketch(
        "reverse-several-axes",
        "builtin",
        "REVERSE_V2 reverses two axes",
        "Reversing the rows and the columns reverses all four elements.",
        op("REVERSE_V2", fed([[1, 2], [3, 4]]), ints([0, 1]), gives=[[4, 3], [2, 1]]),
    ),
    Sketch(
        "select-rank-6",
        "builtin",
        "SELECT_V2 broadcasts over six axes",
        "True picks the 1, and false the 2.",
        op(
            "SELECT_V2",
            fed([[[[[[True, False]]]]]], "bool"),
            fed([1]),
            fed([2]),
            gives=fed([[[[[[1, 2]]]]]]),
        ),
    ),
    Sketch(
        "top-k-zero",
        "builtin",
        "TOPK_V2 takes a k of 0",
        "The 0 largest elements are none.",
        *several("TOPK_V2", fed([1, 2]), ints(0), gives=[fed([]), fed([], "int32")]),
    ),
    Sketch(
        "broadcast-to-empty",
        "builtin",
        "BROADCAST_TO takes an empty shape",
        "An axis of length 1 broadcasts to any length, 0 too.",
        op("BROADCAST_TO", fed(1), ints([0, 1, 1, 2]), gives=np.zeros((0, 1, 1, 2))),
    ),
    Sketch(
        "transpose-empty",
        "builtin",
        "TRANSPOSE takes an empty batch of matrices",
        "There is nothing to move, and the last two lengths change places.",
        op("TRANSPOSE", fed(np.zeros((0, 2, 3))), ints([0, 2, 1]), gives=np.zeros((0, 3, 2))),
    ),
)
