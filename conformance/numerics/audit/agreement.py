"""An operator with no meaning must still agree with itself, across thread counts and repeats."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.core.closeness import widened
from conformance.core.elements import Array, type_name
from conformance.core.models import Operator, Tensor
from conformance.core.run_options import RunOptions
from conformance.core.wording import counted
from conformance.numerics.audit.deviation import describe
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.runner import RunFailed, Runner, Seen
from conformance.numerics.audit.subject import Steps, Subject
from conformance.numerics.audit.tracing import activations, whole_fault
from conformance.numerics.audit.walk import Walk
from conformance.numerics.audit.wiring import operands, reaches_state
from conformance.numerics.evaluator import Truth
from conformance.numerics.evaluator.truth import is_float
from conformance.numerics.evaluator.uncovered import RANDOM

_THREADS = (2, 4)
# Threads may sum in another order. These are shares of the result's largest element.
_SHARES, _NARROW_SHARE, _STEPS = {"float32": 1e-3, "float64": 1e-6, "complex64": 1e-3}, 3e-2, 2
_DRAWS = re.compile("random|multinomial|dropout|truncatednormal|sampler", re.IGNORECASE)
_WHY = "The operator has no meaning here, so they are what it gave in another run, on one thread."


def disagreements(runner: Runner, subject: Subject, steps: Steps, walk: Walk) -> Iterator[Fault]:
    """`walk` has followed the opened subject."""
    unjudged = [
        operator
        for operator in subject.graph.operators
        if operator in walk.uncovered and operator not in walk.undefined
        if not (operator.subgraphs or operator.name in RANDOM or _DRAWS.search(operator.name))
    ]
    if not unjudged:
        return
    shown = subject.wiring.openable()
    values = activations(runner, subject, steps, shown)
    for operator in unjudged:
        alone = not reaches_state(subject.graphs, operator) and subject.cut({operator}, (), values)
        trial = (alone.subject, alone.steps) if alone else (subject.opened(shown), steps)
        place = subject.places[operator]
        own = next(each for each in trial[0].graph.operators if trial[0].places[each] == place)
        if fault := _disagreement(runner, *trial, own):
            fault.unreduced = None if alone else [place]
            yield fault


def _disagreement(
    runner: Runner, subject: Subject, steps: Steps, operator: Operator
) -> Fault | None:
    asked = runner.options
    one = replace(asked, threads=1)
    others = [replace(asked, threads=n) for n in ([asked.threads] if asked.threads else _THREADS)]
    if runner.failure(subject, steps[:1], options=one):
        one, others = asked, []
    first: list[Seen] = []
    for options in (one, one, *others):
        try:
            run = list(runner.run(subject, steps, options=options))
        except RunFailed as failure:
            if not first or failure.outcome in ("error", "unsupported"):
                return None
            stop = whole_fault(subject, steps, failure, _how(options, one))
            return replace(stop, own_options=options)
        if fault := _compared(subject, steps, operator, first := first or run, run):
            fault.message = f"it disagrees with itself {_how(options, one)}: {fault.message}"
            return replace(fault, own_options=options)
    return None


def _how(options: RunOptions, first: RunOptions) -> str:
    if options == first:
        return "when it is run again"
    return f"on {counted(options.threads or 1, 'thread')} in place of one"


def _compared(
    subject: Subject, steps: Steps, operator: Operator, first: Sequence[Seen], run: Sequence[Seen]
) -> Fault | None:
    for number, (before, now) in enumerate(zip(first, run, strict=True)):
        was, given = before.digests(), now.digests()
        if any(was.get(tensor) != given.get(tensor) for tensor in operands(operator)):
            continue
        for tensor in (t for t in operator.outputs if was.get(t) != given.get(t)):
            truth = _truth(tensor, before.arrays[tensor])
            if truth.worst(now.arrays[tensor]) > 1:
                deviation = describe(truth, now.arrays[tensor])
                agreed = [{tensor: _truth(tensor, each.arrays[tensor])} for each in first]
                history = steps[: number + 1]
                return Fault(
                    deviation.effect, subject, history, deviation.message, deviation, agreed=agreed
                )
    return None


def _truth(tensor: Tensor, array: Array) -> Truth:
    dtype = type_name(array.dtype)
    if is_float(dtype):
        sizes = np.abs(widened(array))
        bound = _SHARES.get(dtype, _NARROW_SHARE) * sizes.max(initial=0, where=np.isfinite(sizes))
    elif tensor.quantization:
        bound = _STEPS
    else:
        return Truth.exact(array, _WHY)
    return Truth(widened(array), np.asarray(bound, np.float64), dtype, _WHY)
