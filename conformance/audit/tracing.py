"""From a wrong tensor or a failed run to the smallest model that shows it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from conformance.audit.deviation import Check
from conformance.audit.faults import Fault, Kind
from conformance.audit.reduction import reduce
from conformance.audit.runner import RunFailed, Runner
from conformance.audit.subject import Activations, Cut, Steps, Subject
from conformance.audit.walk import Walk, made_up
from conformance.audit.wiring import OPAQUE
from conformance.models import Graph, Tensor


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
    only_near: bool,
) -> Fault | None:
    """The check failed in the last of the steps, with `shown` as further outputs.

    With `only_near`, there is a fault only if the operators around the check show it on their own.
    """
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
        limits = {"costly": estimate, "only_near": only_near}
        if fault := reduce(subject, start, outputs, values, fault_of, **limits):
            return fault
    if only_near:
        return None
    fault = _deviation_fault(subject.opened(shown), steps, check)
    fault.unreduced = [subject.places[check.operator]]
    return fault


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
        return Fault(failure_kind(failure), cut.subject, cut.steps, str(again))

    steps = steps[: failure.step + 1]
    whole = objection(subject, steps) if subject.stateful else None
    operators = [operator for operator in subject.graph.operators if operator.writable]
    for history in _histories(steps):
        values = activations(runner, subject, history, None)
        if fault := reduce(subject, operators, subject.graph.outputs, values, fault_of):
            if runner.kernels in (None, "xnnpack"):
                _try_on_builtin_kernels(runner, fault)
            return fault
    return None


def types_lacked(runner: Runner, tensors: Iterable[Tensor]) -> list[str]:
    """Their element types that fail even in a model with no operator."""

    def passes(dtype: str) -> bool:
        graph = Graph()
        graph.outputs.append(graph.input("x", dtype, [2]))
        return runner.failure(Subject.of([graph]), [[made_up(graph.inputs[0])]]) is None

    dtypes = {t.dtype for t in tensors if not t.unread}.difference(["float32"], OPAQUE)
    return [dtype for dtype in sorted(dtypes) if not passes(dtype)]


def failure_kind(failure: RunFailed) -> Kind:
    kinds: dict[str, Kind] = {"crash": "crash", "timeout": "hang"}
    return kinds.get(failure.outcome, "refusal")


def objection(subject: Subject, steps: Steps, *, only_undefined: bool = False) -> str | None:
    """Why the evaluator cannot say what these steps should give, if it cannot."""
    walk = Walk(subject.graphs, subject.wiring)
    for inputs in steps:
        walk.truths(inputs)
    objected_to = walk.undefined if only_undefined else walk.uncovered
    return next((walk.uncovered[operator] for operator in objected_to), None)


def _try_on_builtin_kernels(runner: Runner, fault: Fault) -> None:
    failure = runner.failure(fault.subject, fault.steps, kernels="builtin")
    if fault.kind != "refusal":
        fault.may_be_refused = failure is not None and failure.outcome == "fail"
    elif failure is None:
        fault.kind = "delegate refusal"


def _histories(steps: Steps) -> Iterator[Steps]:
    """Most faults need only the invoke in which they showed."""
    yield steps[-1:]
    if len(steps) > 1:
        yield steps


def _deviation_fault(subject: Subject, steps: Steps, check: Check) -> Fault:
    deviation = check.deviation
    assert deviation is not None
    kind: Kind = "wrong shape" if deviation.wrong_shape else "wrong values"
    return Fault(kind, subject, steps, deviation.message, deviation)
