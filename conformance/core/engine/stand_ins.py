"""Models so plain that any runtime gets them right, to see what a binding does with them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice

import numpy as np

from conformance.backends.scratch import scratch_folder
from conformance.core.closeness import is_within
from conformance.core.elements import Array, type_name
from conformance.core.engine.computed import Computed
from conformance.core.engine.connection import Connection
from conformance.core.models import Graph, build_model
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.core.spec import Case, CaseBuilder, actions
from conformance.core.spec.case import opens, walk
from conformance.core.spec.expectations import expected_tensors
from conformance.core.spec.usage import usages
from conformance.core.vocabulary import Route

_PLAIN = np.arange(4, dtype=np.float32)
_MOST_TENSORS = _MOST_RUNS = 16
_RUNNING_VERBS = ("invoke", "run", "call")


def why_no_model_runs(backend: Connection) -> str | None:
    """None if the plainest model gives the right values."""
    computed = _copied(backend, [_PLAIN], None)
    if mismatch := computed.verdict.mismatch:
        return mismatch.message
    is_right = is_within(_PLAIN, computed.arrays[0])
    return None if is_right else "a model that only copies gives other values"


def fails_any_model(backend: Connection, options: RunOptions) -> bool:
    """Whether even the plainest model goes wrong with these options."""
    return is_wrong(_copied(backend, [_PLAIN], None, options), _PLAIN)


def runs_plain_model(backend: Connection, options: RunOptions) -> bool:
    computed = _copied(backend, [_PLAIN], None, options)
    return computed.ok and is_within(_PLAIN, computed.arrays[0])


def prepares_at_open(backend: Connection, options: RunOptions) -> bool:
    """Whether `open` refuses a model whose flaw shows only when its operator is prepared."""
    graph = Graph()
    operands = [graph.input(f"given{length}", "float32", [length]) for length in (2, 3)]
    graph.add("MAXIMUM", operands, [graph.output("larger", "float32", [3])])
    with _opened(graph, options) as builder:
        verdict = backend.compute(builder.case("stand-in")).verdict
    return verdict.code == "refused" and verdict.step is not None and verdict.step.verb == "open"


def opened_empty(backend: Connection, options: RunOptions) -> Computed:
    """Opens a model that has no operator to go wrong."""
    graph = Graph()
    graph.outputs.append(graph.input("given", "float32", [1]))
    with _opened(graph, options) as builder:
        return backend.compute(builder.case("stand-in"))


def kernels_of(case: Case) -> RunOptions:
    """Of its first `open`."""
    return next((each.options for each in opens(case.steps)), UNCHOSEN).kernels_only


def carries_data(backend: Connection, case: Case, route: Route) -> bool:
    """Whether the case's inputs and expected outputs come unharmed through a model that copies."""
    arrays = list(islice(_arrays(case), _MOST_TENSORS))
    computed = _copied(backend, arrays or [_PLAIN], route, kernels_of(case))
    return computed.ok and all(map(is_within, arrays, computed.arrays))


def follows_calls(backend: Connection, case: Case, route: Route) -> bool:
    """Whether a plain model gives fresh results when it is resized and run as the case's is."""
    verbs = [step.verb for step in walk(case.steps)]
    runs = min(sum(verb in _RUNNING_VERBS for verb in verbs), _MOST_RUNS)
    if runs < 2 and "resize" not in verbs:
        return True
    graph = Graph()
    given = graph.input("given", "float32", [1], signature=[-1])
    graph.add("NEG", [given], [graph.output("negated", "float32", [1], signature=[-1])])
    lengths = range(2, runs + 2) if "resize" in verbs else [1] * runs
    arrays = [np.full(length, run, np.float32) for run, length in enumerate(lengths, start=1)]
    with _opened(graph, kernels_of(case)) as builder:
        for array in arrays:
            if "resize" in verbs:
                builder.resize(0, array.shape)
                builder.allocate()
            builder.write(0, array)
            builder.invoke()
            builder.read(0)
        computed = backend.compute(builder.case("stand-in"), route)
    return computed.ok and all(map(is_within, map(np.negative, arrays), computed.arrays))


@contextmanager
def _opened(graph: Graph, options: RunOptions = UNCHOSEN) -> Iterator[CaseBuilder]:
    with scratch_folder() as folder:
        model = folder / "stand-in.tflite"
        model.write_bytes(build_model(graph))
        builder = CaseBuilder()
        builder.open(model, options)
        builder.allocate()
        yield builder


def is_wrong(computed: Computed, expected: Array) -> bool:
    return computed.verdict.failed or (computed.ok and not is_within(expected, computed.arrays[0]))


def _arrays(case: Case) -> Iterator[Array]:
    for step, usage in usages(case, with_tensors=True).items():
        yield from (buffer.array() for buffer in actions.buffers_of(step.action))
        for tensor in expected_tensors(step.expect):
            is_read = isinstance(step.action, actions.Read) and usage.tensors
            dtype = tensor.element_type or (usage.tensors[0].dtype if is_read else None)
            with suppress(ValueError, TypeError):
                yield from [tensor.array(dtype)] if dtype else []


def _copied(
    backend: Connection,
    arrays: Sequence[Array],
    route: Route | None,
    options: RunOptions = UNCHOSEN,
) -> Computed:
    graph = Graph()
    for number, array in enumerate(arrays):
        dtype = type_name(array.dtype)
        shape = graph.constant(f"shape{number}", np.array(array.shape, np.int32))
        copy = graph.output(f"copy{number}", dtype, array.shape)
        graph.add("RESHAPE", [graph.input(f"given{number}", dtype, array.shape), shape], [copy])
    return invoked(backend, graph, arrays, route, options)


def invoked(
    backend: Connection,
    graph: Graph,
    arrays: Sequence[Array],
    route: Route | None,
    options: RunOptions,
) -> Computed:
    with _opened(graph, options) as builder:
        for position, array in enumerate(arrays):
            builder.write(position, array)
        builder.invoke()
        for position in range(len(graph.outputs)):
            builder.read(position)
        return backend.compute(builder.case("stand-in"), route)
