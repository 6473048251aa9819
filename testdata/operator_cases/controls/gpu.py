"""Controls of what the GPU kernels get wrong."""

from typing import Any

from ..gpu import (
    convolved,
    doubled_depth,
    every_second,
    image,
    largest,
    looked_up,
    negated_in_five_axes,
    one_hot,
    padded_and_added,
    spread_out,
    updated,
)
from ..nodes import Node, const, fed, ints, op
from ..sketch import Control

_LAST_AXIS = ints([[0, 0]] * 3 + [[0, 1]])
_WIDENED = op("DEQUANTIZE", const(image([2.5, -8]), "float16"), gives=fed(image([2.5, -8])))


def gpu_control(name: str, *outputs: Node, **how: Any) -> Control:
    return Control(f"gpu-{name}", *outputs, **how)


CONTROLS = (
    gpu_control("constant-first-axis", op("MUL", fed([[3, 3]]), const([[1, 2]]), gives=[[3, 6]])),
    gpu_control(
        "operand-of-lower-rank", op("SUB", fed([[30, 40]]), const([[1]]), gives=[[29, 39]])
    ),
    gpu_control("int32-activation", op("DIV", fed([9], "int32"), fed([1], "int32"), gives=[9])),
    gpu_control("int32-constant-rounded", op("MAXIMUM", fed([[1]], "int32"), ints(5), gives=[[5]])),
    gpu_control(
        "int32-constant-vector",
        op("FLOOR_DIV", fed([[50, 90]], "int32"), fed([[2, 7]], "int32"), gives=[[25, 12]]),
    ),
    gpu_control(
        "narrow-integer-constant",
        op("FLOOR_DIV", fed([[9, 5]], "int8"), fed([[2, 4]], "int8"), gives=[[4, 1]]),
    ),
    gpu_control("pow-negative-base", op("POW", fed([[3]]), fed([[2]]), gives=[[9]]), within=1e-4),
    gpu_control("leaky-relu-slope", op("LEAKY_RELU", fed([[-3]]), gives=[[-1.5]], alpha=0.5)),
    gpu_control("nan-dropped", op("MAXIMUM", fed([[3]]), fed([[1]]), gives=[[3]])),
    gpu_control(
        "empty-tensor", op("NEG", fed([[2]]), gives=[[-2]]), op("NEG", fed([[3]]), gives=[[-3]])
    ),
    gpu_control(
        "softmax-of-vector",
        op("SOFTMAX", fed([[3] * 4]), gives=[[0.25] * 4], beta=1.0),
        within=1e-5,
    ),
    gpu_control(
        "cumsum-options", op("CUMSUM", fed(image([2], [3])), ints(2), gives=image([2], [5]))
    ),
    gpu_control(
        "arg-max-bool",
        op(
            "ARG_MAX", fed([[0], [0], [1]]), ints([0]), gives=fed([2], "int32"), output_type="INT32"
        ),
    ),
    gpu_control(
        "cumsum-negative-axis", op("CUMSUM", fed(image([4], [5])), ints(2), gives=image([4], [9]))
    ),
    gpu_control("half-refused", op("ABS", fed([[-3]]), gives=[[3]])),
    gpu_control("resize-partly-taken", negated_in_five_axes([3, 4])).resized(),
    gpu_control("conv-1x1-stride", every_second([4, 5, 6], const(image([1])))),
    gpu_control("topk-short", *largest(range(4), 3, 3)),
    gpu_control("topk-tail", *largest(range(8), 7, 7)),
    gpu_control(
        "reverse-last-axis", op("REVERSE_V2", fed([[6, 7, 8, 9]]), ints([1]), gives=[[9, 8, 7, 6]])
    ),
    gpu_control("runtime-bias", convolved(fed(image([3])), const(image([1])), const([1]), [4])),
    gpu_control(
        "grouped-convolution",
        convolved(fed(image([4, 5])), fed([[[[10, 0]]], [[[0, 100]]]]), const([0, 0]), [40, 500]),
    ),
    gpu_control(
        "depthwise-1x1-multiplier",
        doubled_depth([4], const(image([10, 100])), [40, 400]),
    ),
    gpu_control(
        "depthwise-runtime-weights",
        doubled_depth([6], const(image([10, 100])), [60, 600]),
    ),
    gpu_control("transpose-conv-same", spread_out([3, 4], [3, 30, 304, 40])),
    gpu_control(
        "dense-flattened",
        op("FULLY_CONNECTED", fed([[4, 5]]), const([[10, 100]]), None, gives=[[540]]),
    ),
    gpu_control("pad-rank-3", op("PAD", fed(image([5])), _LAST_AXIS, gives=image([5, 0]))),
    gpu_control("pad-batch", op("PAD", fed(image([6])), _LAST_AXIS, gives=image([6, 0]))),
    gpu_control(
        "padv2-int32", op("PADV2", fed(image([2])), _LAST_AXIS, const(9), gives=image([2, 9]))
    ),
    gpu_control(
        "pad-output-then-add",
        padded_and_added([5, 6, 7, 8])[1],
        op("NEG", fed([[2]]), gives=[[-2]]),
    ),
    gpu_control(
        "concatenation-of-one", op("CONCATENATION", fed([[3]]), fed([[4]]), gives=[[3, 4]], axis=1)
    ),
    gpu_control(
        "transpose-negative-axis",
        op("TRANSPOSE", fed([[[3, 4]]]), ints([0, 2, 1]), gives=[[[3], [4]]]),
    ),
    gpu_control(
        "gather-batch-dims",
        op("GATHER", fed([[5, 6], [7, 8]]), fed([1, 0], "int32"), gives=[[6, 5], [8, 7]], axis=1),
    ),
    gpu_control("update-slice-unclamped", updated(1, [1, 8, 9])),
    gpu_control("embedding-quantized", looked_up(const([[1, 2], [6, 8]]), fed([[6, 8]]))),
    gpu_control("embedding-rank-3", looked_up(const([[1, 2], [5, 7]]), fed([[5, 7]]))),
    gpu_control("one-hot-quantized", one_hot(const(6), const(2), fed([[2, 6, 2]]))),
    gpu_control("one-hot-runtime-values", one_hot(const(7), const(3), fed([[3, 7, 3]]))),
    gpu_control(
        "dequantized-constant-output",
        op("ADD", fed(image([1, 1])), _WIDENED, gives=image([3.5, -7])),
    ),
)
