"""Outputs that a binding cannot hand over, however right the kernels are."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

import numpy as np

from conformance.core.engine.connection import Connection
from conformance.core.engine.stand_ins import invoked, is_wrong, runs_plain_model
from conformance.core.models import Graph, Options, Tensor
from conformance.core.models.outside_arena import sized_late, worked_out_early
from conformance.core.run_options import RunOptions

# Memory that is left unwritten must not hold these by chance.
_GIVEN = np.linspace(-713, 977, 21, dtype=np.float32).round()

_Trial = Callable[[Connection, RunOptions], bool]
_SEEN = WeakKeyDictionary[Connection, dict[tuple[_Trial, RunOptions], bool]]()


def withheld(backend: Connection, graph: Graph, options: RunOptions) -> set[Tensor]:
    """The graph's tensors of each kind that the binding loses in the plainest model."""
    options = options.over(backend.options).kernels_only.without_delegate
    # The GPU's kernels themselves refuse a late size.
    options = options.fallback if options.on_gpu and options.fallback else options
    seen, lost = _SEEN.setdefault(backend, {}), set[Tensor]()
    for kind, loses in ((sized_late, _loses_late_size), (worked_out_early, _loses_shape)):
        if tensors := kind(graph):
            if (trial := (loses, options)) not in seen:
                seen[trial] = loses(backend, options) and runs_plain_model(backend, options)
            lost |= tensors if seen[trial] else set()
    return lost


def _loses_late_size(backend: Connection, options: RunOptions) -> bool:
    """Of a copy whose shape is an input, though it is just the declared one."""
    graph, shape = Graph(), np.array(_GIVEN.shape, np.int32)
    operands = [graph.input("given", "float32", _GIVEN.shape), graph.input("shape", "int32", [1])]
    graph.add("RESHAPE", operands, [graph.output("copy", "float32", _GIVEN.shape)])
    return is_wrong(invoked(backend, graph, [_GIVEN, shape], None, options), _GIVEN)


def _loses_shape(backend: Connection, options: RunOptions) -> bool:
    """A refusal does not count, since a runtime may lack the operator."""
    graph, given = Graph(), _GIVEN.reshape(7, 1, 3)
    operand = graph.input("given", "float32", given.shape)
    shape = graph.output("shape", "int32", [given.ndim])
    graph.add("SHAPE", [operand], [shape], Options.of("SHAPE", out_type="INT32"))
    computed = invoked(backend, graph, [given], None, options)
    return computed.ok and is_wrong(computed, np.array(given.shape, np.int32))
