"""From a wrong tensor or a failed run to the smallest model that shows it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from conformance.core.models import Graph, Tensor
from conformance.numerics.audit.deviation import Check, describe
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.reduction import reduce
from conformance.numerics.audit.runner import RunFailed, Runner, Seen
from conformance.numerics.audit.subject import Activations, Cut, Steps, Subject
from conformance.numerics.audit.walk import Walk, made_up
from conformance.numerics.audit.wiring import OPAQUE
from conformance.numerics.evaluator import Truth


def activations(
    runner: Runner, subject: Subject, steps: Steps, opened: Sequence[Tensor] | None
) -> Activations:
    """The backend's own where it runs the opened model, and else the evaluator's."""
    if opened is not None:
        walk = Walk(subject.graphs, subject.wiring)
        with suppress(RunFailed):
            return [
                walk.activations(steps[number], seen.arrays if seen.shaped else {})
                for number, seen in enumerate(runner.run(subject, steps, opened))
            ]
    walk = Walk(subject.graphs, subject.wiring)
    return [walk.activations(inputs, {}) for inputs in steps]


def trace_deviation(
    runner: Runner,
    subject: Subject,
    steps: Steps,
    check: Check,
    shown: Sequence[Tensor],
    opened: Sequence[Tensor],
) -> Fault:
    """The check failed in the last of the steps, with `shown` as further outputs."""
    suspects = {subject.places[operator] for operator in check.through}
    estimate = bool(check.deviation and check.deviation.estimated)

    def fault_of(cut: Cut) -> Fault | None:
        part = cut.subject
        present = [each for each in part.graph.operators if part.places[each] in suspects]
        wanted = {t for each in present for t in (*each.outputs, *each.inputs) if t}
        walk, wrong = Walk(part.graphs, part.wiring, estimate=estimate), list[Check]()
        with suppress(RunFailed):
            for number, seen in enumerate(runner.run(part, cut.steps) if present else ()):
                checks = walk.judge(cut.steps[number], seen.arrays, wanted, seen.shaped)
                wrong += [each for each in checks if each.deviation and each.operator in present]
        return _deviation_fault(part, cut.steps, wrong[0]) if wrong else None

    outputs = [*subject.graph.outputs, *shown]
    start = check.through.intersection(subject.graph.operators)
    for history in _histories(steps):
        values = activations(runner, subject, history, opened)
        if fault := reduce(subject, start, outputs, values, fault_of, costly=estimate):
            return fault
    fault = _deviation_fault(subject.opened(shown), steps, check)
    fault.unreduced = [subject.places[check.operator]]
    fault.message += "; it did not recur in a copy of the graph"
    return fault


def opened_for(fault: Fault, subject: Subject, shown: Sequence[Tensor]) -> set[Tensor]:
    """Those of `shown` that the reduced fault needs as outputs, beside passing them on."""
    if fault.unreduced is not None:
        return set()
    part, originals = fault.subject, {place: op for op, place in subject.places.items()}
    return set(shown).intersection(
        original
        for operator in part.graph.operators
        for copy, original in zip(
            operator.outputs, originals[part.places[operator]].outputs, strict=True
        )
        if copy in part.graph.outputs and part.wiring.consumers.get(copy)
    )


def recurs(runner: Runner, subject: Subject, steps: Steps, failure: RunFailed) -> bool:
    again = runner.failure(subject, steps)
    return again is not None and again.outcome == failure.outcome


def whole_fault(subject: Subject, steps: Steps, failure: RunFailed, note: str = "") -> Fault:
    """A failure to run that is laid on no operator."""
    message = f"{failure} ({note})" if note else str(failure)
    return Fault(failure.effect, subject, steps[: failure.step + 1], message, unreduced=[])


def passed_on_wrongly(subject: Subject, steps: Steps, run: Sequence[Seen]) -> Fault | None:
    """An output that is an input or a constant has no operator to be judged with."""
    graph = subject.graph
    for number, seen in enumerate(run):
        given = dict(zip(graph.inputs, steps[number], strict=True))
        for tensor, observed in seen.arrays.items():
            right = given.get(tensor, tensor.data)
            if right is None or tensor.variable or tensor in subject.wiring.producer:
                continue
            truth = Truth.exact(right if seen.shaped else right.ravel())
            if truth.worst(observed := observed if seen.shaped else observed.ravel()) > 1:
                deviation = describe(truth, observed)
                message = f"in an output that no operator computes, {deviation.message}"
                history = steps[: number + 1]
                return Fault(deviation.effect, subject, history, message, deviation, unreduced=[])
    return None


def trace_failure(
    runner: Runner, subject: Subject, steps: Steps, failure: RunFailed
) -> Fault | None:
    """None if the failure does not recur in a copy of the graph."""

    def fault_of(cut: Cut) -> Fault | None:
        again = runner.failure(cut.subject, cut.steps)
        if again is None or again.outcome != failure.outcome:
            return None
        # A part that reads a variable may fail only because the rest no longer writes it.
        if cut.subject.stateful and objection(cut.subject, cut.steps) not in (None, whole):
            return None
        return Fault(failure.effect, cut.subject, cut.steps, str(again))

    steps = steps[: failure.step + 1]
    whole = objection(subject, steps) if subject.stateful else None
    operators = [operator for operator in subject.graph.operators if operator.writable]
    for history in _histories(steps):
        values = activations(runner, subject, history, None)
        if fault := reduce(subject, operators, subject.graph.outputs, values, fault_of):
            try_on_builtin_kernels(runner, fault)
            return fault
    return None


def types_lacked(runner: Runner, tensors: Iterable[Tensor]) -> list[str]:
    """Their element types that fail even in a model with no operator."""

    def passes(dtype: str) -> bool:
        graph = Graph()
        graph.outputs.append(graph.input("x", dtype, [2]))
        return runner.failure(Subject.of([graph]), [[made_up(graph.inputs[0])]]) is None

    dtypes = {t.dtype for t in tensors if not t.unexplained}.difference(["float32"], OPAQUE)
    return [dtype for dtype in sorted(dtypes) if not passes(dtype)]


def objection(subject: Subject, steps: Steps, *, only_undefined: bool = False) -> str | None:
    """Why the evaluator cannot say what these steps should give, if it cannot."""
    walk = Walk(subject.graphs, subject.wiring)
    for inputs in steps:
        walk.truths(inputs)
    objected_to = walk.undefined if only_undefined else walk.uncovered
    return next((walk.uncovered[operator] for operator in objected_to), None)


def try_on_builtin_kernels(runner: Runner, fault: Fault) -> None:
    if not runner.options.fallback:
        return
    failure = runner.failure(fault.subject, fault.steps, options=runner.options.fallback)
    if fault.effect != "refusal":
        fault.may_be_refused = failure is not None and failure.outcome == "fail"
    else:
        fault.by_delegate = failure is None


def _histories(steps: Steps) -> Iterator[Steps]:
    """Most faults need only the invoke in which they showed."""
    yield steps[-1:]
    if len(steps) > 1:
        yield steps


def _deviation_fault(subject: Subject, steps: Steps, check: Check) -> Fault:
    deviation = check.deviation
    assert deviation is not None
    return Fault(deviation.effect, subject, steps, deviation.message, deviation)
