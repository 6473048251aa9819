"""Controls of the operators that move elements, of control flow, and of operators that meet."""

from ..graphs import square_and_cube
from ..movement import countdown, loop_variables
from ..nodes import Built, const, fed, ints, op, several
from ..sketch import Control


def _keeping() -> Built:
    left, first, second = inputs = loop_variables()
    return Built([op("SUB", left, ints(1), gives=0), first, second], inputs)


_TRANSPOSED = op(
    "TRANSPOSE", fed([[[2], [0]], [[3], [1]]]), ints([2, 0, 1]), gives=[[[2, 0], [3, 1]]]
)
_WIDENED = op("DEQUANTIZE", const([2.5, -8], "float16"), gives=fed([2.5, -8]))
_SLICED = fed([20, 21, 22, 23])

CONTROLS = (
    Control("delegate-rank-7", op("SUM", fed([[[[4, 3]]]]), ints([3]), gives=[[[7]]])),
    Control(
        "delegate-empty-batch",
        op(
            "DEPTH_TO_SPACE",
            fed([[[[1, 2, 3, 4]]]]),
            gives=[[[[1], [2]], [[3], [4]]]],
            block_size=2,
        ),
    ),
    Control("reverse-empty", op("REVERSE_V2", fed([[1], [2]]), ints([0]), gives=[[2], [1]])),
    *(
        Control(name, op("STRIDED_SLICE", _SLICED, ints([1]), ints([3]), ints([1]), gives=[21, 22]))
        for name in ("slice-idle-ellipsis", "slice-end-zero")
    ),
    Control(
        "while-swaps",
        *several(
            "WHILE",
            fed(1, "int32"),
            fed([30]),
            fed([40]),
            gives=[fed(0, "int32"), fed([30]), fed([40])],
            cond_subgraph_index=1,
            body_subgraph_index=2,
        ),
        subgraphs=[countdown(), _keeping()],
    ),
    Control(
        "reverse-several-axes",
        op("REVERSE_V2", fed([[5, 6], [7, 8]]), ints([0]), gives=[[7, 8], [5, 6]]),
    ),
    Control(
        "select-rank-6",
        op(
            "SELECT_V2",
            fed([[[[True, False]]]], "bool"),
            fed([3]),
            fed([4]),
            gives=fed([[[[3, 4]]]]),
        ),
    ),
    Control(
        "top-k-zero", *several("TOPK_V2", fed([1, 2]), ints(1), gives=[fed([2]), fed([1], "int32")])
    ),
    Control(
        "broadcast-to-empty", op("BROADCAST_TO", fed(3), ints([1, 1, 1, 2]), gives=[[[[3, 3]]]])
    ),
    Control(
        "transpose-empty",
        op(
            "TRANSPOSE",
            fed([[[1, 2, 3], [4, 5, 6]]]),
            ints([0, 2, 1]),
            gives=[[[1, 4], [2, 5], [3, 6]]],
        ),
    ),
    Control(
        "transpose-then-square",
        op("BATCH_MATMUL", _TRANSPOSED, const([[[2, 0], [3, 1]]]), gives=[[[4, 0], [9, 1]]]),
    ),
    Control(
        "dequantized-constant-output",
        op("MUL", _operand := fed([2, 3]), _WIDENED, gives=[5, -24]),
        op("ADD", _operand, _WIDENED, gives=[4.5, -5]),
    ),
    Control("reshape-shared-buffer", square_and_cube(4, 5, shared=False)),
    Control("weights-after-flatbuffer", op("ADD", fed([3, 4]), const([10, 20]), gives=[13, 24])),
)
