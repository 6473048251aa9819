"""Operators that look rows up, or combine them, by their ids."""

import numpy as np

from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.weights import draw_weights


@recipe("SEGMENT_SUM", FLOAT, "int32")
def _segment_sum(draw: Draw) -> None:
    x = draw.operand("data", draw.shape(limit=200, empty=False))
    # The kernel demands ids that start at 0 and leave no gap.
    ids = np.cumsum([0, *draw.integers((x.shape[0] - 1,), 0, 1)])
    draw.apply([x, draw.parameter("ids", ids)], [draw.like(x)])


@recipe("UNSORTED_SEGMENT_SUM UNSORTED_SEGMENT_PROD", FLOAT, "int32")
@recipe("UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_MIN", FLOAT, "int32")
def _unsorted_segments(draw: Draw) -> None:
    x, count = draw.operand("data", draw.shape(limit=100)), draw.number(1, 5)
    ids = draw.integers(tuple(x.shape[: draw.number(1, len(x.shape))]), -1, count - 1)
    number = draw.parameter("count", [count] if draw.flag() else count)
    draw.apply([x, draw.parameter("ids", ids), number], [draw.like(x)])


@recipe("EMBEDDING_LOOKUP", FLOAT, "dynamic8", "dynamic4", "int8", "int32")
def _embedding_lookup(draw: Draw) -> None:
    shape = draw.shape((2, 2, 3, 4), limit=200, empty=False)
    ids = draw.given("ids", draw.integers((draw.batch(),), 0, shape[0] - 1).astype(np.int32))
    if draw.form.weights == draw.dtype:
        table = draw.operand("table", shape, constant=not draw.flag(one_in=4))
        draw.apply([ids, table], [draw.like(table)])
        return
    # Two int4 weights share a byte, and converters keep rows whole.
    shape = (*shape[:-1], shape[-1] * 2) if draw.form.weights == "int4" else shape
    draw.apply([ids, draw_weights(draw, shape, 0, draw.flag())], [draw.result("float32")])
