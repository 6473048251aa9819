"""Judging a run: each tensor that was seen, from the nearest tensors seen before it.

Where operators lie between two tensors seen, the bounds are carried through them, and they are
judged together.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from conformance.core import limits
from conformance.core.elements import Array, buffer_type, numpy_type
from conformance.core.models import Graph, Operator, Tensor
from conformance.numerics.audit.deviation import Check, describe, is_telling
from conformance.numerics.audit.estimate import estimated
from conformance.numerics.audit.slices import right_in_slices
from conformance.numerics.audit.wiring import OPAQUE, Wiring, operands, reaches_state
from conformance.numerics.audit.worth import EMPTY, JUDGED, LOOSE, WEAK, extent, is_idle, worth_of
from conformance.numerics.evaluator import Context, Truth, Uncovered, Undefined, Value, evaluate
from conformance.numerics.evaluator.evaluation import as_truth
from conformance.numerics.evaluator.unsettled import Unsettled

_CALLS_KEPT = 3
_NO_OPERATORS = frozenset[Operator]()


class Control(NamedTuple):
    """One run of an operator that runs subgraphs."""

    operator: Operator
    inputs: list[Array | None]
    outputs: list[Array]
    """Those that were seen."""


@dataclass
class _Frame:
    """One graph as it runs."""

    values: dict[Tensor, Value]
    through: dict[Tensor, frozenset[Operator]] = field(default_factory=dict)
    callers: frozenset[Operator] = _NO_OPERATORS


class Walk:
    """Follows one interpreter from its first invoke, since state lasts."""

    def __init__(
        self, graphs: Sequence[Graph], wiring: Wiring | None = None, *, estimate: bool = False
    ) -> None:
        """`estimate` replaces a carried bound that is too loose with one found by experiment."""
        self.estimate = estimate
        self.graphs, self.wiring = graphs, wiring or Wiring(graphs[0])
        self.uncovered: dict[Operator, str] = {}
        self.undefined: set[Operator] = set()
        """Those of them whose operands have no result, such as an index out of range."""
        self.calls: defaultdict[int, list[list[Array]]] = defaultdict(list)
        """The first few inputs of each subgraph that was run."""
        self.controls: dict[Operator, Control] = {}
        """The first run of each."""
        self.unjudged_controls: list[Control] = []
        """Every run whose outputs no bound could judge."""
        self._context = Context(graphs, self._run_subgraph)
        self._stateful = {each for each in graphs[0].operators if reaches_state(graphs, each)}
        self._state_lost = False
        self._writers: dict[str, frozenset[Operator]] = {}
        self._callers = _NO_OPERATORS
        self._known: dict[Tensor, Array] = {}
        self._fed_empty = False

    def judge(
        self,
        inputs: Sequence[Array],
        seen: Mapping[Tensor, Array],
        wanted: Collection[Tensor] | None = None,
        shaped: bool = True,
    ) -> list[Check]:
        """One invoke. `shaped` is false if the binding gave its arrays flat."""
        graph, wiring = self.graphs[0], self.wiring
        frame = _Frame(dict(zip(graph.inputs, inputs, strict=True)))
        self._known = dict(zip(graph.inputs, inputs, strict=True))
        self._fed_empty = not all(array.size for array in inputs)
        needed = set(graph.operators)
        if wanted is not None and shaped:
            roots = [wiring.producer[tensor] for tensor in wanted if tensor in wiring.producer]
            needed = wiring.needed_for([*roots, *self._stateful], seen)
        checks = list[Check]()
        for operator in graph.operators:
            shown = [seen.get(tensor) for tensor in operator.outputs] if shaped else []
            truths, earlier = {}, len(checks)
            if operator in needed and (check := right_in_slices(operator, frame.values, seen)):
                checks.append(check)
            elif operator in needed:
                truths = self._evaluate(operator, frame, shown)
            carried = self._is_carried(operator, frame)
            for tensor in self._written_by(operator):
                if tensor not in seen:
                    continue
                truth = truths.get(tensor)
                observed = seen[tensor] if shaped else reshaped(seen[tensor], truth or tensor)
                if truth and (wanted is None or tensor in wanted):
                    checks.append(self._check(operator, tensor, frame, truth, observed, carried))
                if not (truth and wiring.is_rounded_apart(tensor) and tensor in graph.outputs):
                    self._see(tensor, observed, frame)
            if operator.subgraphs:
                self._note_control(operator, frame, seen, checks[earlier:], wanted is None)
            self._forget_used(operator, frame)
        self._known = {}
        return checks

    def truths(self, inputs: Sequence[Array]) -> dict[Tensor, Truth]:
        """The outputs of one invoke that can be worked out from the inputs alone."""
        graph = self.graphs[0]
        frame = _Frame(dict(zip(graph.inputs, inputs, strict=True)))
        for operator in graph.operators:
            self._evaluate(operator, frame)
        known = frame.values | self._context.variables
        truths = {tensor: as_truth(known[tensor]) for tensor in graph.outputs if tensor in known}
        given = dict(zip(graph.inputs, inputs, strict=True))
        return {t: self._tightened(truth, t, given) or truth for t, truth in truths.items()}

    def activations(
        self, inputs: Sequence[Array], seen: Mapping[Tensor, Array]
    ) -> dict[Tensor, Array]:
        """A value for every tensor of one invoke: as seen, else as worked out, else made up.

        One that was seen with the wrong shape is worked out, so that a cut declares the right one.
        """
        graph = self.graphs[0]
        arrays = dict(zip(graph.inputs, inputs, strict=True))
        frame = _Frame(dict(arrays))
        for operator in graph.operators:
            as_declared = all(
                t in seen and seen[t].shape == tuple(t.shape) for t in operator.outputs
            )
            settled = as_declared and operator not in self._stateful
            truths = {} if settled else self._evaluate(operator, frame)
            for tensor in operator.outputs:
                if tensor.dtype in OPAQUE:
                    continue
                if tensor in seen and (not truths or truths[tensor].shape == seen[tensor].shape):
                    arrays[tensor] = seen[tensor]
                elif truths:
                    arrays[tensor] = truths[tensor].nearest()
                elif _can_be_made_up(tensor):
                    arrays[tensor] = made_up(tensor)
                else:
                    continue
                frame.values[tensor] = arrays[tensor]
        return arrays

    def _check(
        self,
        operator: Operator,
        tensor: Tensor,
        frame: _Frame,
        truth: Truth,
        observed: Array,
        carried: bool,
    ) -> Check:
        truth = truth.closer_to(observed)
        through, excess = frame.through.get(tensor, frozenset([operator])), truth.worst(observed)
        estimate = self._tightened(truth, tensor, self._known) if carried and excess <= 1 else None
        if estimate:
            truth, excess = estimate, estimate.worst(observed)
        if excess <= 1:
            telling = is_telling(truth, carried)
            if is_idle(operator, tensor, observed, frame.values, self._fed_empty):
                worth = EMPTY
            elif carried and not telling and truth.open_for <= {Unsettled.CARRIED}:
                # A result of all zeros has no range against which a bound could be called loose.
                worth = LOOSE if extent(truth) else WEAK
            else:
                worth = worth_of(truth, carried)
            return Check(operator, tensor, through, excess, telling, worth, None)
        inputs = (as_truth(frame.values[t]).value for t in operands(operator) if t in frame.values)
        fed_nan = any(array.dtype.kind == "f" and np.isnan(array).any() for array in inputs)
        deviation = replace(describe(truth, observed), estimated=bool(estimate))
        return Check(operator, tensor, through, excess, True, JUDGED, deviation, fed_nan)

    def _tightened(
        self, truth: Truth, tensor: Tensor, known: Mapping[Tensor, Array]
    ) -> Truth | None:
        loose = self.estimate and tensor in self.wiring.producer and not is_telling(truth, True)
        return estimated(self.wiring, known, tensor) if loose else None

    def _evaluate(
        self, operator: Operator, frame: _Frame, shown: Sequence[Array | None] = ()
    ) -> dict[Tensor, Truth]:
        """Gives nothing if the operator is not covered."""
        outer, self._callers = self._callers, frame.callers | {operator}
        try:
            results = evaluate(operator, self._inputs(operator, frame), self._context, shown)
            if len(results) != len(operator.outputs):
                raise Uncovered("it has the wrong number of outputs")
        except Uncovered as reason:
            self.uncovered.setdefault(operator, str(reason))
            if isinstance(reason, Undefined):
                self.undefined.add(operator)
            self._state_lost |= reaches_state(self.graphs, operator)
            return {}
        finally:
            self._callers = outer
        truths = dict(zip(operator.outputs, results, strict=True))
        frame.values.update(truths)
        frame.through.update(dict.fromkeys(operator.outputs, self._through(operator, frame)))
        for tensor in operands(operator):
            if tensor in self._context.variables:
                truths[tensor] = as_truth(self._context.variables[tensor])
        return truths

    def _inputs(self, operator: Operator, frame: _Frame) -> list[Value | None]:
        if operator in frame.callers:
            raise Uncovered("its subgraph runs itself")
        if self._state_lost and reaches_state(self.graphs, operator):
            raise Uncovered("its state was changed by an operator that could not be checked")
        for tensor in operands(operator):
            held = tensor.data is not None or tensor.variable or tensor.unexplained
            if tensor not in frame.values and not held:
                raise Uncovered("it takes a result that can be neither read nor worked out")
        return [frame.values.get(tensor) if tensor else None for tensor in operator.inputs]

    def _through(self, operator: Operator, frame: _Frame) -> frozenset[Operator]:
        """What writes a resource is judged through what reads it, even in a later invoke."""
        before = (frame.through.get(tensor, _NO_OPERATORS) for tensor in operands(operator))
        through = frozenset([operator]).union(*before)
        if operator.subgraphs:
            return through
        for tensor in operands(operator):
            if tensor.dtype == "resource":
                resource = repr(as_truth(frame.values[tensor]).value.tolist())
                if operator.outputs:
                    through |= self._writers.get(resource, _NO_OPERATORS)
                else:
                    self._writers[resource] = through | frame.callers
        return through

    def _run_subgraph(self, index: int, inputs: Sequence[Value]) -> list[Value]:
        graph = self.graphs[index]
        frame = _Frame(dict(zip(graph.inputs, inputs, strict=True)), callers=self._callers)
        if len(self.calls[index]) < _CALLS_KEPT:
            self.calls[index].append([as_truth(value).nearest() for value in inputs])
        for operator in graph.operators:
            self._evaluate(operator, frame)
            if operator in self.uncovered:
                raise Uncovered(f"its subgraph has {operator.name}: {self.uncovered[operator]}")
        outputs = [frame.values.get(tensor, tensor.data) for tensor in graph.outputs]
        if any(value is None for value in outputs):
            raise Uncovered("nothing gives an output of its subgraph a value")
        return [value for value in outputs if value is not None]

    def _is_carried(self, operator: Operator, frame: _Frame) -> bool:
        hidden = (
            frame.values.get(tensor, self._context.variables.get(tensor))
            for tensor in operands(operator)
            if self.wiring.producer.get(tensor) not in self.wiring.folded
        )
        doubtful = any(isinstance(value, Truth) and value.bound.any() for value in hidden)
        return doubtful or bool(operator.subgraphs)

    def _written_by(self, operator: Operator) -> list[Tensor]:
        """A variable tensor is seen after the invoke, as its last user left it."""
        last = (t for t in operands(operator) if self.wiring.consumers[t][-1] is operator)
        return [*operator.outputs, *(tensor for tensor in last if tensor.variable)]

    def _see(self, tensor: Tensor, observed: Array, frame: _Frame) -> None:
        (self._context.variables if tensor.variable else frame.values)[tensor] = observed
        frame.through.pop(tensor, None)
        self._known[tensor] = observed

    def _note_control(
        self,
        operator: Operator,
        frame: _Frame,
        seen: Mapping[Tensor, Array],
        checks: Sequence[Check],
        judges_all: bool,
    ) -> None:
        values = [frame.values.get(tensor, tensor.data) for tensor in operands(operator)]
        inputs = [None if value is None else as_truth(value).nearest() for value in values]
        outputs = [seen[tensor] for tensor in operator.outputs if tensor in seen]
        control = Control(operator, inputs, outputs)
        self.controls.setdefault(operator, control)
        judged = sum(check.worth in (JUDGED, EMPTY) for check in checks)
        if judges_all and judged < len(outputs):
            self.unjudged_controls.append(control)

    def _forget_used(self, operator: Operator, frame: _Frame) -> None:
        """A truth takes four times the memory of its tensor."""
        for tensor in operands(operator):
            if self.wiring.consumers[tensor][-1] is operator:
                frame.values.pop(tensor, None)


def reshaped(flat: Array, like: Truth | Tensor) -> Array:
    return flat.reshape(tuple(like.shape)) if flat.size == math.prod(like.shape) else flat


def _can_be_made_up(tensor: Tensor) -> bool:
    if tensor.unexplained or len(tensor.shape) > limits.TENSOR_RANK:
        return False
    return limits.fits(tensor.shape, numpy_type(buffer_type(tensor.dtype)).itemsize)


def made_up(tensor: Tensor) -> Array:
    """Stands for the result of an operator that nothing can compute. Integers may be indices."""
    dtype, shape = numpy_type(buffer_type(tensor.dtype)), tuple(tensor.shape)
    random = np.random.default_rng(tensor.index)
    if tensor.quantization and dtype.kind in "iu":
        return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype)
    if dtype.kind == "f":
        return np.asarray(random.uniform(-1, 1, shape), dtype)
    return np.full(shape, b"" if dtype.hasobject else 0, dtype)
