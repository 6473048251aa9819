"""Groups of operators as real networks have them, which delegates look for and fuse."""

import math

from conformance.numerics.graphs.arithmetic import clamp, combine, reduced, squash
from conformance.numerics.graphs.draft import FREE, NOTABLE, Draft, Node
from conformance.numerics.graphs.layers import convolve, dense, is_image, product
from conformance.numerics.graphs.layout import padded, reshaped, transposed
from conformance.numerics.graphs.moves import ANY, BYTES, FLOAT, PATTERNS, move

_MODEST = 30


def _with(d: Draft, name: str, x: Node, value: float) -> Node:
    """The number may stand on either side, where that makes no difference."""
    number = d.scalar(value, x, shared=name in ("MAXIMUM", "MINIMUM"))
    swapped = name not in ("SUB", "DIV") and d.chance(0.3)
    return combine(d, name, number, x) if swapped else combine(d, name, x, number)


def _square(d: Draft, x: Node) -> Node:
    return d.add("SQUARE", x, size=x.size**2) if d.chance(0.5) else combine(d, "MUL", x, x)


def _mean(d: Draft, x: Node, axis: int, keep: bool = True) -> Node:
    if x.dims[axis] == FREE or d.chance(0.5):
        return reduced(d, "MEAN", x, [axis], keep)
    total = reduced(d, "SUM", x, [axis], keep)
    # A factor that is nearly a mean's must not be taken for one.
    count = x.dims[axis] + d.one_of((0, 0, 0, 1))
    return _with(d, "DIV", total, count) if d.chance(0.5) else _with(d, "MUL", total, 1 / count)


@move(3, FLOAT, PATTERNS)
def normalize(d: Draft, x: Node) -> None:
    """Layer norm, or without the centring RMS norm."""
    if x.rank == 0 or x.size > _MODEST:
        return
    axis = x.rank - 1 if d.chance(0.7) else d.number(0, x.rank - 1)
    if d.chance(0.4):
        x = combine(d, "SUB", x, _mean(d, x, axis))
    spread = _with(d, "ADD", _mean(d, _square(d, x), axis), d.one_of((1e-3, 0.1, 1)))
    if d.chance(0.5):
        x = combine(d, "MUL", x, d.add("RSQRT", spread, size=1))
    else:
        x = combine(d, "DIV", x, d.add("SQRT", spread, size=1))
    if d.chance(0.6):
        combine(d, "MUL", x, d.constant((max(x.dims[-1], 1),), x))


@move(2, FLOAT, PATTERNS)
def energy(d: Draft, x: Node) -> None:
    if x.rank and x.size < _MODEST:
        _mean(d, _square(d, x), d.number(0, x.rank - 1), keep=d.chance(0.5))


@move(2, FLOAT, PATTERNS)
def spelt_out_activation(d: Draft, x: Node) -> None:
    if x.size > _MODEST:
        return
    way = d.number(0, 3)
    if way == 0:
        gate = _with(d, "MUL", d.add("RELU6", _with(d, "ADD", x, 3), size=6), 1 / 6)
    elif way == 1:
        cubic = _with(d, "MUL", combine(d, "MUL", _square(d, x), x), 0.044715)
        inner = _with(d, "MUL", combine(d, "ADD", x, cubic), math.sqrt(2 / math.pi))
        gate = _with(d, "MUL", _with(d, "ADD", squash(d, inner, "TANH"), 1), 0.5)
    elif way == 2:
        combine(d, "MAXIMUM", x, _with(d, "MUL", x, d.one_of((0.2, 2))))
        return
    else:
        gate = squash(d, x, "LOGISTIC")
    combine(d, "MUL", x, gate)


@move(1, FLOAT, PATTERNS)
def spelt_out_softmax(d: Draft, x: Node) -> None:
    if x.rank and x.size < _MODEST:
        axes = [d.number(0, x.rank - 1)]
        powers = d.add("EXP", combine(d, "SUB", x, reduced(d, "REDUCE_MAX", x, axes, True)), size=1)
        combine(d, "DIV", powers, reduced(d, "SUM", powers, axes, True))


@move(2, ANY, PATTERNS)
def clip(d: Draft, x: Node) -> None:
    for _ in range(d.number(2, 3)):
        name = d.one_of(("MAXIMUM", "MINIMUM", None))
        x = _with(d, name, x, d.one_of(NOTABLE)) if name else clamp(d, x)


@move(3, ("float32", "int8"), PATTERNS)
def attend(d: Draft, x: Node) -> None:
    if not 2 <= x.rank <= 4 or x.dims[-1] == FREE or x.size > _MODEST:
        return
    query, key, value = (dense(d, x, x.dims[-1]) or x if d.chance(0.5) else x for _ in range(3))
    if key.rank > 1 and d.chance(0.6):
        order = [*range(key.rank - 2), key.rank - 1, key.rank - 2]
        scores = product(d, query, transposed(d, key, order))
    else:
        scores = product(d, query, key, adj_y=True)
    if scores:
        product(d, squash(d, _with(d, "MUL", scores, 0.125), "SOFTMAX"), value)


@move(1, ANY, PATTERNS)
def split_heads(d: Draft, x: Node) -> None:
    if x.rank == 3 and x.dims[2] % 2 == 0 and x.dims.count(FREE) <= 1:
        heads = reshaped(d, x, (*x.dims[:2], 2, x.dims[2] // 2))
        heads = clamp(d, transposed(d, heads, [0, 2, 1, 3]))
        reshaped(d, transposed(d, heads, [0, 2, 1, 3]), x.dims)


@move(3, ANY, PATTERNS)
def residual(d: Draft, x: Node) -> None:
    """An inverted bottleneck for an image, and else two dense layers."""
    if x.rank == 0 or (depth := x.dims[-1]) == FREE:
        return
    y: Node | None
    if is_image(x):
        y = convolve(d, x, 2 * depth, depthwise=False)
        y = y and convolve(d, y, 2 * depth, depthwise=True)
        y = y and convolve(d, y, depth, depthwise=False)
    else:
        y = dense(d, x, 2 * depth)
        y = y and dense(d, clamp(d, y), depth)
    if y and y.dims == x.dims:
        combine(d, "ADD", x, y, d.activation())


def widening_shortcut(d: Draft, x: Node) -> None:
    """The input of a block gains channels of zeros, to be added to its wider result."""
    dims = (*x.dims[:3], x.dims[3] + d.one_of((1, 4, 8)))
    wide = d.add("PAD", x, d.ints([[0, 0]] * 3 + [[0, dims[3] - x.dims[3]]]), dims=dims)
    y = convolve(d, x, dims[3], depthwise=False)
    combine(d, "ADD", wide, y if y and y.dims == dims else d.input(dims, x.dtype), d.activation())


@move(2, BYTES, PATTERNS)
def squeeze_and_excite(d: Draft, x: Node) -> None:
    if is_image(x):
        gate = convolve(d, reduced(d, "MEAN", x, [1, 2], True), x.dims[3], depthwise=False)
        if gate:
            combine(d, "MUL", x, squash(d, gate, "LOGISTIC"))


@move(3, ANY, PATTERNS)
def pad_and_convolve(d: Draft, x: Node) -> None:
    if is_image(x) and d.fits((4, *x.dims)):
        axes = [axis for axis in x.fixed_axes if axis in (1, 2) or d.chance(0.1)]
        if y := convolve(d, padded(d, x, axes)):
            clamp(d, y)


@move(1, ANY, PATTERNS)
def channels_first(d: Draft, x: Node) -> None:
    """As a model from PyTorch has around each layer."""
    if x.rank == 4 and (y := convolve(d, transposed(d, x, [0, 2, 3, 1]))):
        transposed(d, y, [0, 3, 1, 2])
