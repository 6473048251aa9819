"""StableHLO's gather, scatter and windows."""

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Tensor
from conformance.numerics.evaluator.truth import limits
from conformance.numerics.recipes.control import subgraph
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT
from conformance.numerics.recipes.movement import INDEX_TYPES
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import Shape

_BODIES = ("ADD", "MAXIMUM", "MINIMUM", "MULTIPLY")


def _body(draw: Draw, name: str | None) -> int:
    """With no operator, it gives its second input."""
    index, graph = subgraph(draw)
    operands = [graph.input(side, draw.dtype, ()) for side in ("old", "new")]
    if name:
        graph.add(f"STABLEHLO_{name}", operands, [graph.output("result", draw.dtype, ())])
    else:
        graph.outputs.append(operands[1])
    return index


class _Slices:
    """Slices of an operand that start where indices say."""

    def __init__(self, draw: Draw, *, single: bool = False) -> None:
        self.x = draw.operand("input", draw.shape((1, 2, 2, 3), limit=60, empty=False))
        shape = self.x.shape
        self.mapping = [axis for axis in range(len(shape)) if not draw.flag()] or [0]
        self.dropped = [axis for axis in self.mapping if not draw.flag()]
        self.sizes = [1 if at in self.dropped else draw.number(1, n) for at, n in enumerate(shape)]
        self.batch = tuple(1 if single else draw.number(1, 3) for _ in range(draw.number(1, 2)))
        kept = [size for axis, size in enumerate(self.sizes) if axis not in self.dropped]
        first = len(self.batch) - draw.number(0, len(self.batch))
        self.axes = list(range(first, first + len(kept)))
        self.shape: Shape = (*self.batch[:first], *kept, *self.batch[first:])
        starts = np.stack([self._starts(draw, axis) for axis in self.mapping], -1)
        self.vector_axis = len(self.batch) - draw.number(0, len(self.batch))
        indices = np.moveaxis(starts, -1, self.vector_axis)
        self.indices: Tensor = draw.parameter("indices", indices, INDEX_TYPES)

    def _starts(self, draw: Draw, axis: int) -> Array:
        """Sometimes a slice sticks out."""
        beyond = draw.flag(one_in=8)
        return draw.integers(self.batch, -beyond, self.x.shape[axis] - self.sizes[axis] + beyond)


@recipe("STABLEHLO_GATHER", FLOAT, "int32")
def _gather(draw: Draw) -> None:
    slices = _Slices(draw)
    draw.apply(
        [slices.x, slices.indices],
        [draw.like(slices.x)],
        offset_dims=slices.axes,
        collapsed_slice_dims=slices.dropped,
        start_index_map=slices.mapping,
        index_vector_dim=slices.vector_axis,
        slice_sizes=slices.sizes,
    )


@recipe("STABLEHLO_SCATTER", FLOAT, "int32")
def _scatter(draw: Draw) -> None:
    body = draw.one_of((*_BODIES, None))
    slices = _Slices(draw, single=body is None)
    draw.apply(
        [slices.x, slices.indices, draw.operand("updates", slices.shape)],
        [draw.like(slices.x)],
        update_window_dims=slices.axes,
        inserted_window_dims=slices.dropped,
        scatter_dims_to_operand_dims=slices.mapping,
        index_vector_dim=slices.vector_axis,
        update_computation_subgraph_index=_body(draw, body),
    )


@recipe("STABLEHLO_REDUCE_WINDOW", FLOAT, "int32")
def _reduce_window(draw: Draw) -> None:
    body, (low, high) = draw.one_of(_BODIES), limits(draw.dtype)
    x = draw.operand("input", draw.shape((1, 2, 3, 4), limit=100, empty=False))
    start = {"ADD": 0, "MULTIPLY": 1, "MAXIMUM": low, "MINIMUM": high}[body]
    axes = []
    for length in x.shape:
        spacing, dilation = draw.one_of((1, 1, 1, 2)), draw.one_of((1, 1, 1, 2))
        before, after = draw.one_of((0, 0, 1, 2, -(length > 1))), draw.one_of((0, 0, 1))
        room = (length - 1) * spacing + before + after
        size = min(draw.one_of((2, 1, 3)), room // dilation + 1)
        axes.append((size, draw.one_of((1, 1, 2, 3)), spacing, dilation, before, after))
    sizes, strides, spacings, dilations = np.transpose(axes)[:4].tolist()
    draw.apply(
        [x, draw.given("start", np.array(start, draw.dtype), constant=True)],
        [draw.like(x)],
        window_dimensions=sizes,
        window_strides=strides,
        base_dilations=spacings,
        window_dilations=dilations,
        padding=np.array(axes)[:, 4:].ravel().tolist(),
        body_subgraph_index=_body(draw, body),
    )
