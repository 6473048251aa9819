"""Operators that combine the elements along some axes."""

from conformance.core.models import Tensor
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT, INTEGER, QUANTIZED
from conformance.numerics.recipes.registry import recipe


def _axes(draw: Draw, x: Tensor) -> Tensor:
    """They may be negative, repeated and in any order."""
    rank = len(x.shape)
    # Pooling over height and width has kernels of its own.
    if rank == 4 and draw.flag(one_in=3):
        listed = draw.one_of(([1, 2], [2, 1]))
    elif draw.flag(one_in=16):
        listed = []
    else:
        listed = [draw.axis(rank) for _ in range(draw.number(1, rank))]
    scalar = len(listed) == 1 and draw.flag(one_in=4)
    return draw.parameter("axes", listed[0] if scalar else listed)


@recipe("SUM MEAN", FLOAT, QUANTIZED, INTEGER)
def _sum(draw: Draw) -> None:
    x = draw.operand("input", draw.shape())
    inputs, keep_dims = [x, _axes(draw, x)], draw.flag()
    if draw.flag(one_in=3):
        draw.apply(inputs, [draw.like(x)], keep_dims=keep_dims)
    else:
        draw.apply_calibrated(inputs, keep_dims=keep_dims)


@recipe("REDUCE_MAX REDUCE_MIN", FLOAT, QUANTIZED, INTEGER)
@recipe("REDUCE_PROD", FLOAT, INTEGER)
@recipe("REDUCE_ALL REDUCE_ANY", "bool")
def _reduce(draw: Draw) -> None:
    # A product of many numbers overflows, and a conjunction of many is always false.
    selects = draw.operator in ("REDUCE_MAX", "REDUCE_MIN")
    x = draw.operand("input", draw.shape() if selects else draw.shape(limit=24))
    draw.apply([x, _axes(draw, x)], [draw.like(x)], keep_dims=draw.flag())


@recipe("ARG_MAX ARG_MIN", FLOAT, "int8", "uint8", "int32", "bool")
def _arg_extreme(draw: Draw) -> None:
    x = draw.operand("input", draw.shape(empty=False))
    axis, dtype = draw.axis(len(x.shape)), draw.one_of(INTEGER)
    inputs = [x, draw.parameter("axis", [axis], INTEGER)]
    draw.apply(inputs, [draw.result(dtype)], output_type=dtype.upper())


@recipe("CUMSUM", FLOAT, INTEGER)
def _cumsum(draw: Draw) -> None:
    x = draw.operand("input", draw.shape())
    axis = draw.parameter("axis", draw.axis(len(x.shape)))
    draw.apply([x, axis], [draw.like(x)], exclusive=draw.flag(), reverse=draw.flag())


@recipe("RFFT2D", FLOAT)
def _rfft2d(draw: Draw) -> None:
    """The lengths are powers of two, to which the input is cropped or padded."""
    lengths = [draw.one_of((1, 2, 4, 8)), draw.one_of((2, 4, 8, 16, 64, 512))]
    sizes = [max(1, length + draw.one_of((0, 0, -1, 1, 3))) for length in lengths]
    batches = [draw.number(1, 2) for _ in range(draw.number(0, 2))]
    x = draw.operand("input", (*batches, *sizes))
    draw.apply([x, draw.parameter("fft_length", lengths)], [draw.result("complex64")])
