"""One-operator models, checked against numpy oracles. docs/operators.md describes them."""

from collections.abc import Callable
from functools import partial

from hypothesis import strategies as st

from conformance.fuzz.example import Example
from conformance.fuzz.ops.choices import TAPES, Chooser
from conformance.fuzz.ops.operation import Operation, example_of
from conformance.fuzz.ops.previous import (
    binary,
    conversions,
    images,
    linear,
    movement,
    reductions,
    unary,
)

__all__ = ["DEFAULT_EXAMPLES", "OPERATORS"]

Recipe = Callable[[Chooser], Operation]

_FLOAT32_AND_INT8: dict[str, Recipe] = {
    "abs": unary.absolute,
    "add": binary.add,
    "arg_max": reductions.arg_max,
    "average_pool_2d": images.average_pool_2d,
    "batch_matmul": linear.batch_matmul,
    "cast": conversions.cast,
    "concatenation": movement.concatenation,
    "conv_2d": linear.conv_2d,
    "depth_to_space": movement.depth_to_space,
    "depthwise_conv_2d": linear.depthwise_conv_2d,
    "fully_connected": linear.fully_connected,
    "gather": movement.gather,
    "hard_swish": unary.hard_swish,
    "leaky_relu": unary.leaky_relu,
    "logistic": unary.logistic,
    "max_pool_2d": images.max_pool_2d,
    "maximum": binary.maximum,
    "mean": reductions.mean,
    "minimum": binary.minimum,
    "mirror_pad": movement.mirror_pad,
    "mul": binary.mul,
    "pad": movement.pad,
    "prelu": binary.prelu,
    "quantize": conversions.quantize,
    "reduce_max": reductions.reduce_max,
    "reduce_min": reductions.reduce_min,
    "relu": unary.relu,
    "relu6": unary.relu6,
    "slice": movement.plain_slice,
    "softmax": unary.softmax,
    "split": movement.split,
    "squared_difference": binary.squared_difference,
    "strided_slice": movement.strided_slice,
    "sub": binary.sub,
    "sum": reductions.total,
    "tanh": unary.tanh,
    "tile": movement.tile,
    "transpose": movement.transpose,
    "transpose_conv": linear.transpose_conv,
}
_FLOAT32: dict[str, Recipe] = {
    "div": binary.div,
    "exp": unary.exp,
    "floor": unary.floor,
    "resize_bilinear": images.resize_bilinear,
    "rsqrt": unary.rsqrt,
    "sqrt": unary.sqrt,
}
_INT8: dict[str, Recipe] = {"dequantize": conversions.dequantize}


def _example(recipe: Recipe, dtype: str, tape: bytes) -> Example:
    choose = Chooser(tape, dtype)
    # Some bindings have no such switch. A failure shrinks to one that states its kernels.
    xnnpack = choose.one_of((False, True, None, None))
    return example_of(recipe(choose), xnnpack)


_ENTRIES = {
    f"{name}-{dtype}": TAPES.map(partial(_example, recipe, dtype))
    for dtype, recipes in (("float32", _FLOAT32), ("int8", _INT8))
    for name, recipe in (_FLOAT32_AND_INT8 | recipes).items()
}

OPERATORS: dict[str, st.SearchStrategy[Example]] = dict(sorted(_ENTRIES.items()))
"""By operator and the element type of its input."""

DEFAULT_EXAMPLES = 80
"""For each entry of `OPERATORS`."""
