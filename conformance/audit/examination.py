"""The method: judge each operator in the opened model, and then the graph as it is."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from conformance.audit.bodies import Bodies
from conformance.audit.faults import Fault, form
from conformance.audit.reduction import most_of
from conformance.audit.runner import Digests, RunFailed, Runner
from conformance.audit.subject import Place, Steps, Subject
from conformance.audit.tally import Tally
from conformance.audit.tracing import (
    activations,
    failure_kind,
    objection,
    trace_deviation,
    trace_failure,
)
from conformance.audit.walk import Check, Walk
from conformance.audit.wiring import called, operands
from conformance.evaluator import COVERED
from conformance.models import Operator, Tensor

# Each costs several crashes or timeouts to trace.
_MOST_FAILURES = 8

_AMPLIFIED = "its outputs differ from the opened model's, and no bound is tight enough to say why"
_IN_PARTS = "the backend cannot run it, so its parts were checked apart"


@dataclass
class _Pass:
    """One run of a subject over the steps."""

    shown: Sequence[Tensor]
    digests: list[Digests] = field(default_factory=list)
    wrong: dict[Operator, tuple[int, Check]] = field(default_factory=dict)
    """With the first step in which each was."""
    told: set[Tensor] = field(default_factory=set)
    """The tensors whose bounds were tight enough to judge them."""
    telling: bool = True
    """Whether it says as much as the opened run did."""

    def gave(self, outputs: Sequence[Digests]) -> bool:
        return all(a.items() <= b.items() for a, b in zip(outputs, self.digests, strict=True))


class Examination:
    """Of one model on one backend. Give `examine` the samples, a batch at a time."""

    def __init__(self, runner: Runner, model: Subject) -> None:
        self.runner, self.model = runner, model
        self.tally = Tally()
        self.invalid: str | None = None
        """Why the model cannot run on these samples, if that is no fault of the backend."""
        self._faults: dict[Hashable, Fault] = {}
        self._wrong: set[Place] = set()
        self._unrunnable: set[Place] = set()
        self._failures = 0
        self._openable: dict[Subject, list[Tensor]] = {}
        self._closest: dict[Subject, list[Tensor]] = {}

    @property
    def faults(self) -> list[Fault]:
        """What runs a subgraph is not blamed for a fault inside it."""
        faults = list(dict.fromkeys(self._faults.values()))
        faulty = {place.subgraph for fault in faults for place in fault.places}
        return [f for f in faults if not called(f.graphs, f.culprits) & faulty]

    def examine(self, subject: Subject, steps: Steps, *, speculative: bool = False) -> None:
        """The model itself never gives `speculative` steps to this graph, so they may not suit."""
        operators = subject.graph.operators
        if not operators:
            return
        if any(subject.places[operator] in self._unrunnable for operator in operators):
            self._examine_rest(subject, steps)
            return
        try:
            plain = [seen.digests() for seen in self.runner.run(subject, steps)]
            opened, bodies = self._judge_operators(subject, steps)
        except RunFailed as failure:
            if speculative:
                self.tally.excuse(subject, operators, "no sample leads the model to run it")
            elif self._trace_failure(subject, steps, failure):
                self._examine_rest(subject, steps)
            return
        self._report(subject, steps, opened, opened.shown)
        self._judge_graph(subject, steps, opened, plain)
        self._examine_bodies(bodies)

    def _judge_operators(self, subject: Subject, steps: Steps) -> tuple[_Pass, Bodies]:
        """Opens less where the binding lacks an element type, or the runtime refuses an output."""
        shown = self._openable.get(subject, subject.wiring.openable())
        walk = Walk(subject.graphs, subject.wiring)
        try:
            opened = self._judge(subject, steps, shown, walk, None)
        except RunFailed:
            by_type = sorted(shown, key=lambda tensor: tensor.dtype)
            most = set(most_of(by_type, lambda some: not self.runner.failure(subject, steps, some)))
            self._openable[subject] = shown = [tensor for tensor in shown if tensor in most]
            walk = Walk(subject.graphs, subject.wiring)
            opened = self._judge(subject, steps, shown, walk, None)
        for operator, reason in walk.uncovered.items():
            self.tally.excuse(subject, [operator], reason)
        return opened, Bodies(self.model, subject, walk)

    def _judge_graph(
        self, subject: Subject, steps: Steps, opened: _Pass, plain: Sequence[Digests]
    ) -> None:
        """Opening stops fusion and the sharing of buffers, which the plain model has.

        Fusion changes roundings, and later operators may amplify that without limit. So a
        difference is no fault in itself: the plain model is right if a run that was judged right
        gave the same outputs.
        """

        def judged(shown: Sequence[Tensor]) -> _Pass:
            run = self._judge(subject, steps, shown, Walk(subject.graphs, subject.wiring), opened)
            self._report(subject, steps, run, opened.shown)
            return run

        def gives_plain(shown: Sequence[Tensor]) -> bool:
            with suppress(RunFailed):
                run = self.runner.run(subject, steps, shown, read_shown=False)
                return [seen.digests() for seen in run] == plain
            return False

        runs = [opened]
        for window in subject.wiring.windows(opened.shown):
            with suppress(RunFailed):
                runs.append(judged(window))
        if opened.gave(plain) or any(run.telling and run.gave(plain) for run in runs):
            return
        if not gives_plain(()):
            self.tally.note_gap("its outputs change from run to run")
            return
        closest = self._closest.get(subject, opened.shown)
        if not gives_plain(closest):
            self._closest[subject] = closest = most_of(closest, gives_plain)
        with suppress(RunFailed):
            if (run := judged(closest)).telling or run.wrong:
                return
        self.tally.note_gap(_AMPLIFIED)

    def _judge(
        self,
        subject: Subject,
        steps: Steps,
        shown: Sequence[Tensor],
        walk: Walk,
        opened: _Pass | None,
    ) -> _Pass:
        """A tensor that is just as it was in the `opened` run needs no second judgement."""
        run = _Pass(shown)
        # enumerate would hold each step's tensors while the next are read.
        for seen in self.runner.run(subject, steps, shown):
            number = len(run.digests)
            run.digests.append(digests := seen.digests())
            changed = None
            if opened:
                changed = {
                    t for t, digest in digests.items() if digest != opened.digests[number][t]
                }
            checks = walk.judge(steps[number], seen.arrays, changed, seen.shaped)
            del seen
            if opened and changed:
                run.telling &= changed & opened.told <= {c.tensor for c in checks if c.telling}
            for check in checks:
                if check.telling:
                    run.told.add(check.tensor)
                if check.deviation:
                    run.wrong.setdefault(check.operator, (number, check))
            if opened is None:
                self.tally.count(subject, checks)
        return run

    def _report(self, subject: Subject, steps: Steps, run: _Pass, opened: Sequence[Tensor]) -> None:
        for number, check in run.wrong.values():
            place = subject.places[check.operator]
            if any(subject.places[operator] in self._wrong for operator in check.through):
                continue
            if check.fed_nan and self._wrong:
                self.tally.checked.discard(place)
                self.tally.excuse(subject, [check.operator], "a fault before it feeds it NaN")
                continue
            self.tally.excess[place] = max(check.excess, self.tally.excess.get(place, 0))
            symptom = _symptom(subject, check)
            if symptom in self._faults:
                self._faults[symptom].elsewhere.append(place)
                self._wrong.add(place)
                continue
            history = steps[: number + 1]
            fault = trace_deviation(self.runner, subject, history, check, run.shown, opened)
            self._wrong.update([place, *fault.places[-1:]])
            self._add(fault, symptom)

    def _add(self, fault: Fault, *symptoms: Hashable) -> None:
        fault.kernels, fault.threads = self.runner.kernels, self.runner.threads
        first = self._faults.setdefault(_cause(fault), fault)
        if first is not fault:
            first.elsewhere += [p for p in fault.places[-1:] if p not in first.places]
        self._faults.update(dict.fromkeys(symptoms, first))

    def _trace_failure(self, subject: Subject, steps: Steps, failure: RunFailed) -> bool:
        """Whether a copy of the graph may run, without the operators that were found to blame."""
        operators = subject.graph.operators
        self.tally.note_gap(_IN_PARTS)
        custom = [operator for operator in operators if operator.custom]
        if custom and failure.outcome == "fail":
            self._leave_out(subject, custom, "it is a custom operator that the backend lacks")
            return True
        self._failures += failure.outcome != "unsupported"
        traceable = failure.outcome != "error" and self._failures <= _MOST_FAILURES
        if traceable and (fault := trace_failure(self.runner, subject, steps, failure)):
            self._blame(subject, fault, failure)
            return self.invalid is None
        if failure.outcome == "unsupported" and subject is self.model:
            # A copy declares the shapes of its inputs, so it needs no call to resize them.
            return True
        self.tally.excuse(subject, operators, f"the backend cannot run it: {failure}")
        if traceable and failure.outcome == "fail" and subject is self.model:
            self.invalid = str(failure)
        elif traceable and failure.outcome in ("crash", "timeout"):
            whole = steps[: failure.step + 1]
            self._add(Fault(failure_kind(failure), subject, whole, str(failure), unreduced=[]))
        return False

    def _blame(self, subject: Subject, fault: Fault, failure: RunFailed) -> None:
        operators, place = subject.graph.operators, fault.places[-1]
        last = next(operator for operator in operators if subject.places[operator] == place)
        alike = [operator for operator in operators if form(operator) == form(last)]
        self._examine_bodies(Bodies.of_failure(self.model, fault))
        if failure.outcome == "unsupported":
            self._leave_out(subject, alike, f"the binding cannot run it: {fault.message}")
            return
        covered = COVERED.issuperset(fault.operators) and not last.subgraphs
        if covered and "refusal" in fault.kind and (why := objection(fault.subject, fault.steps)):
            if fault.subject.stateful:
                self._leave_out(subject, [last], why)
            else:
                self.invalid = f"{last.name} #{place.position} is refused ({fault.message}); {why}"
            return
        repeated = _cause(fault) in self._faults
        self._add(fault)
        self.tally.checked.update(fault.places)
        self._leave_out(subject, alike if repeated else [last], "it is like operators that fail")

    def _leave_out(self, subject: Subject, operators: Sequence[Operator], reason: str) -> None:
        self.tally.excuse(subject, operators, reason)
        self._unrunnable.update(subject.places[operator] for operator in operators)

    def _examine_rest(self, subject: Subject, steps: Steps) -> None:
        """The results of the operators that are left out become inputs."""
        rest = {op for op in subject.graph.operators if subject.places[op] not in self._unrunnable}
        batches = [steps] if subject.stateful else [[inputs] for inputs in steps]
        for batch in batches:
            values = activations(self.runner, subject, batch, None)
            if cut := subject.cut(rest, set(subject.graph.outputs), values):
                del values
                self.examine(cut.subject, cut.steps)

    def _examine_bodies(self, bodies: Bodies) -> None:
        for body, steps, speculative in bodies:
            self.examine(body, steps, speculative=speculative)
        self.tally.checked.update(bodies.confirmed(self.runner, self.tally.checked))


def _cause(fault: Fault) -> Hashable:
    return fault.kind, *map(form, fault.culprits)


def _symptom(subject: Subject, check: Check) -> Hashable:
    """Of operators with one symptom, only the first is reduced."""
    assert check.deviation is not None
    operator, wiring = check.operator, subject.wiring
    producers = (wiring.producer.get(tensor) for tensor in operands(operator))
    hidden = tuple(each.name for each in producers if each in check.through and each)
    return check.deviation.wrong_shape, form(operator), repr(operator.options), hidden
