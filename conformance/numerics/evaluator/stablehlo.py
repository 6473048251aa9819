"""StableHLO's gather, scatter and windows, as its specification defines them."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from conformance.core.elements import Array
from conformance.numerics.evaluator.call import Call, Operand, Value
from conformance.numerics.evaluator.evaluation import run_subgraph
from conformance.numerics.evaluator.movement import elements, padded_between
from conformance.numerics.evaluator.registry import Carry, meaning
from conformance.numerics.evaluator.rounding import counted, stored
from conformance.numerics.evaluator.truth import Uncovered, Undefined
from conformance.numerics.evaluator.unsettled import Unsettled

Combine = Callable[[np.ufunc, Array, Array], Array]
"""Applies a function to two operands' elements, or to anything else of their shapes."""

_BODIES: dict[str, np.ufunc] = {
    "ADD": np.add,
    "MUL": np.multiply,
    "MULTIPLY": np.multiply,
    "MAXIMUM": np.maximum,
    "MINIMUM": np.minimum,
    "AND": np.bitwise_and,
    "LOGICAL_AND": np.bitwise_and,
    "LOGICAL_OR": np.bitwise_or,
}


def _listed(call: Call, name: str) -> list[int]:
    numbers = call.option(name)
    return [] if numbers is None else [int(number) for number in numbers]


def _starts(call: Call, mapping: str) -> Array:
    """For each place in the batch of indices, where its slice starts along each axis."""
    indices, axis = call[1].data, call.option("index_vector_dim")
    if call[1].doubt is not None:
        raise Uncovered("its indices are known only within a bound")
    vectors = indices[..., np.newaxis] if axis == indices.ndim else np.moveaxis(indices, axis, -1)
    starts = np.zeros((*vectors.shape[:-1], call[0].data.ndim), np.int64)
    starts[..., _listed(call, mapping)] = vectors
    return starts


def _places(starts: Array, sizes: Sequence[int], dropped: list[int], axes: list[int]) -> Array:
    """An index into the operand, for slices whose remaining axes stand at `axes` in the batch."""
    batch, kept = starts.shape[:-1], [size for at, size in enumerate(sizes) if at not in dropped]
    offsets = np.indices(sizes).reshape(len(sizes), *[1] * len(batch), *kept)
    places = np.moveaxis(starts, -1, 0).reshape(len(sizes), *batch, *[1] * len(kept)) + offsets
    return np.moveaxis(places, range(1 + len(batch), places.ndim), [at + 1 for at in axes])


@meaning("STABLEHLO_GATHER", carry=Carry.MOVED)
def _gather(call: Call) -> Array:
    """A start is moved as far as it takes for the slice to fit."""
    x, sizes = elements(call), _listed(call, "slice_sizes")
    if ((room := np.subtract(x.shape, sizes)) < 0).any():
        raise Undefined("its slices are larger than its operand")
    starts = np.clip(_starts(call, "start_index_map"), 0, room)
    dropped, axes = _listed(call, "collapsed_slice_dims"), _listed(call, "offset_dims")
    return np.asarray(x[tuple(_places(starts, sizes, dropped, axes))])


@meaning("STABLEHLO_SCATTER", carry=Carry.OWN)
def _scatter(call: Call) -> Value:
    """An update that falls outside the operand is dropped."""
    x, updates = call[0], call[2]
    dropped, axes = _listed(call, "inserted_window_dims"), _listed(call, "update_window_dims")
    lengths = iter([updates.shape[axis] for axis in axes])
    sizes = [1 if axis in dropped else next(lengths, 0) for axis in range(x.data.ndim)]
    places = _places(_starts(call, "scatter_dims_to_operand_dims"), sizes, dropped, axes)
    rows = np.moveaxis(places, 0, -1)
    inside = ((rows >= 0) & (rows < x.shape)).all(-1)
    at = tuple(rows[inside].T)

    def combine(function: np.ufunc | None, start: Array, others: Array) -> Array:
        result = start.copy()
        if function:
            function.at(result, at, others[inside])
        else:
            result[at] = others[inside]
        return result

    most = int(combine(np.add, np.zeros(x.shape), np.ones(updates.shape)).max(initial=0))
    if function := _body(call, "update_computation_subgraph_index", x, updates):
        return _combined(call, function, combine, (x, updates), most + 1)
    if most > 1:
        raise Undefined("it replaces an element twice, in no stated order")
    if x.whole and x.doubt is None and updates.doubt is None:
        return combine(None, x.data, updates.data)
    error = combine(None, x.error_or_zero, updates.error_or_zero)
    return stored(call, combine(None, x.real, updates.real), error, "Elements are copied.")


@meaning("STABLEHLO_REDUCE_WINDOW", carry=Carry.OWN)
def _reduce_window(call: Call) -> Value:
    x, start, sizes = call[0], call[1], _listed(call, "window_dimensions")
    strides, spacings, dilations = (
        _listed(call, name) or [1] * len(sizes)
        for name in ("window_strides", "base_dilations", "window_dilations")
    )
    edges = np.reshape(_listed(call, "padding") or [0] * 2 * len(sizes), (-1, 2))
    spans = [(size - 1) * step + 1 for size, step in zip(sizes, dilations, strict=True)]
    if not (function := _body(call, "body_subgraph_index", x, start)):
        raise Uncovered("its body keeps one operand, in no stated order")
    if function in (np.add, np.multiply) and start.real.item() != function.identity:
        raise Uncovered("its starting value may count any number of times")

    def combine(function: np.ufunc, image: Array, fill: Array) -> Array:
        padded = padded_between(image, spacings, edges, fill.item())
        windows = sliding_window_view(padded, spans)
        seen = windows[tuple(slice(None, None, step) for step in (*strides, *dilations))]
        taps = tuple(range(len(sizes), seen.ndim))
        return np.asarray(function.reduce(seen, taps, image.dtype, initial=fill.item()))

    return _combined(call, function, combine, (x, start), math.prod(sizes) + 1)


def _body(call: Call, option: str, *operands: Operand) -> np.ufunc | None:
    """The one function that kernels take a body for. None if it gives its second input."""
    index = call.option(option)
    graph = call.context.graphs[index]
    if not graph.operators and graph.outputs == graph.inputs[1:]:
        return None
    first = graph.operators[0] if len(graph.operators) == 1 else None
    function = first and _BODIES.get(first.name.removeprefix("STABLEHLO_"))
    if not (first and function) or set(first.inputs) != set(graph.inputs) or operands[0].quantized:
        raise Uncovered("its body is no plain sum, product, extreme or logical operator")
    if all(each.data.size for each in operands):
        # Kernels never run the body. An audit learns from this run what to try it on.
        pairs = zip(graph.inputs, operands, strict=True)
        run_subgraph(call, index, [np.full(t.shape, each.data.flat[0]) for t, each in pairs])
    return function


def _combined(
    call: Call, function: np.ufunc, combine: Combine, operands: tuple[Operand, Operand], terms: int
) -> Value:
    def of(how: np.ufunc, part: Callable[[Operand], Array]) -> Array:
        return combine(how, part(operands[0]), part(operands[1]))

    if operands[0].whole:
        if any(each.doubt is not None for each in operands):
            raise Uncovered("its integers are known only within a bound")
        exact = of(function, lambda x: x.data)
        if function not in (np.add, np.multiply) or call.output.dtype == "bool":
            return exact
        return counted(call.output, exact, of(function, lambda x: np.abs(x.real)))
    real, sizes = of(function, lambda x: x.real), of(function, lambda x: np.abs(x.real))
    if function is np.add:
        error = call.precision.sum_error(terms, sizes) + of(np.add, lambda x: x.error_or_zero)
        truth = stored(call, real, error, call.precision.why_summed(terms))
        return truth.unsettled_at(~np.isfinite(error), Unsettled.OVERFLOW)
    if function is not np.multiply:
        error = of(np.maximum, lambda x: x.error_or_zero)
        return stored(call, real, error, "The result is one of the inputs.", "NONE")
    reach = (1 + call.roundings(terms)) * of(function, lambda x: np.abs(x.real) + x.error_or_zero)
    truth = stored(call, real, reach - sizes, f"Each of {terms} factors is rounded once.")
    large = of(function, lambda x: np.maximum(np.abs(x.real), 1))
    small = of(function, lambda x: np.where(x.real == 0, 1, np.minimum(np.abs(x.real), 1)))
    stays = (large < call.floats.largest / 2) & (small > 2 * call.floats.tiny)
    return truth.unsettled_at(~stays, Unsettled.OVERFLOW)
