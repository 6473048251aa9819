"""The method: judge each operator in the opened model, and then the graph as it is."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from conformance.core.earned.operators import Evidence
from conformance.core.models import Operator, Tensor
from conformance.numerics.audit.deviation import Check
from conformance.numerics.audit.faults import Fault, Faults, form
from conformance.numerics.audit.reduction import most_of
from conformance.numerics.audit.runner import Digests, RunFailed, Runner, Seen
from conformance.numerics.audit.subject import Place, Steps, Subject
from conformance.numerics.audit.tally import Tally
from conformance.numerics.audit.tracing import (
    opened_for,
    passed_on_wrongly,
    trace_deviation,
    types_lacked,
    whole_fault,
)
from conformance.numerics.audit.walk import Walk
from conformance.numerics.audit.wiring import operands
from conformance.numerics.evaluator.uncovered import RANDOM

AMPLIFIED = "its outputs change when tensors are exposed, and no bound is tight enough to say why"
VARIES = "its outputs change from run to run"
_UNREADABLE = ("error", "unsupported")
_OPENED = "with more tensors as outputs"


class UndefinedOperands(Exception):
    """A kernel that is given an index out of range, say, may spoil the tensors of any other."""

    def __init__(self, places: Collection[Place]) -> None:
        self.places = places


@dataclass
class _Run:
    """One run of a subject over the steps, as it was judged."""

    shown: Sequence[Tensor]
    walk: Walk
    digests: list[Digests] = field(default_factory=list)
    wrong: dict[Operator, tuple[int, Check]] = field(default_factory=dict)
    """With the first step in which each was."""
    untold: set[Tensor] = field(default_factory=set)
    """The tensors that differ from the opened run's, and had no bound tight enough."""

    is_first: bool = False
    """It is the one that counts as evidence for each operator."""

    def gave(self, outputs: Sequence[Digests]) -> bool:
        return all(a.items() <= b.items() for a, b in zip(outputs, self.digests, strict=True))


class Judging:
    def __init__(self, runner: Runner, tally: Tally, faults: Faults) -> None:
        self.runner, self.tally, self.faults = runner, tally, faults
        self._wrong: set[Place] = set()
        self._by_symptom: dict[Hashable, Fault] = {}
        self._harmed_as_output: set[Hashable] = set()
        # What a search found for one batch of samples most likely serves the next.
        self._openable = WeakKeyDictionary[Subject, list[Tensor]]()
        self._closest = WeakKeyDictionary[Subject, list[Tensor]]()

    def openable(self, subject: Subject) -> list[Tensor]:
        """Without the tensors that are known, or were seen, to go wrong as outputs."""
        if subject in self._openable:
            return self._openable[subject]
        wiring = subject.wiring
        # As an output it would run as a kernel that the model itself may never use.
        merged = wiring.pads_on_gpu() if self.faults.of_opening else set()
        closed = merged | self.runner.withheld(subject)
        return [tensor for tensor in wiring.openable() if tensor not in closed]

    def judge(self, subject: Subject, steps: Steps) -> Walk:
        """Gives the walk of the opened model. Raises RunFailed if the subject does not run."""
        plain = list(self.runner.run(subject, steps))
        if fault := passed_on_wrongly(subject, steps, plain):
            self.faults.add(fault)
        opened = self._judge_opened(subject, steps, until_wrong=bool(self.faults.of_opening))
        if len(opened.digests) < len(steps):
            opened = self._judge_opened(subject, steps)
        self._judge_graph(subject, steps, opened, plain)
        return opened.walk

    def _judge_opened(self, subject: Subject, steps: Steps, *, until_wrong: bool = False) -> _Run:
        """Where opening may be the cause of a fault, the later steps would be judged in vain."""
        shown = self.openable(subject)
        run = partial(self._run, subject, steps, opened=None, until_wrong=until_wrong)
        try:
            opened = run(shown)
        except RunFailed as failure:
            self._openable[subject] = self._can_be_shown(subject, steps, shown, failure)
            opened = run(self._openable[subject])
        while harmful := self._report(subject, steps, opened, opened):
            self._openable[subject] = [tensor for tensor in opened.shown if tensor not in harmful]
            opened = run(self._openable[subject])
        return opened

    def judge_result(self, subject: Subject, steps: Steps, result: Sequence[Seen]) -> None:
        """The outputs that a part, which has been judged alone, gave within the whole graph."""
        outputs = [seen.digests() for seen in result]
        shown = self.openable(subject)
        try:
            alone = [seen.digests() for seen in self.runner.run(subject, steps)]
            if all(a.items() <= b.items() for a, b in zip(outputs, alone, strict=True)):
                return
            opened = self._run(subject, steps, shown, None)
        except RunFailed as failure:
            self.tally.note_gap(f"the backend cannot run a part of it alone: {failure}")
            return
        run = self._run(subject, steps, (), opened, estimate=not self._wrong, result=result)
        self._report(subject, steps, run, opened)
        if run.untold and not run.wrong:
            self.tally.note_gap(AMPLIFIED)

    def _can_be_shown(
        self, subject: Subject, steps: Steps, shown: list[Tensor], failure: RunFailed
    ) -> list[Tensor]:
        """A tensor that can never be read as it is declared stays closed, which is no fault.

        The binding may lack its element type, or a kernel may give it another.
        """

        def runs(tensors: list[Tensor]) -> bool:
            failed = self.runner.failure(subject, steps, tensors)
            if failed and failed.outcome not in _UNREADABLE:
                self._note_failure(subject, steps, tensors, failed)
            return failed is None

        lacking = types_lacked(self.runner, shown)
        readable = [tensor for tensor in shown if tensor.dtype not in lacking]
        openable = readable if runs(readable) else most_of(readable, runs)
        is_limit = failure.outcome in _UNREADABLE or (lacking and failure.outcome == "fail")
        if not is_limit or len(openable) == len(shown):
            self._note_failure(subject, steps, shown, failure)
        return openable

    def _note_failure(
        self, subject: Subject, steps: Steps, shown: Sequence[Tensor], failure: RunFailed
    ) -> None:
        """Of a subject that has run on these steps as it is."""
        how = _OPENED if shown else "in one run of several"
        if failure.outcome in _UNREADABLE:
            self.tally.note_gap(f"the backend cannot run it {how}: {failure}")
        else:
            faults = (self.faults.of_opening if shown else None) or self.faults
            faults.add(whole_fault(subject.opened(shown), steps, failure, how))

    def _judge_graph(
        self, subject: Subject, steps: Steps, opened: _Run, plain: Sequence[Seen]
    ) -> None:
        """Opening stops fusion and the sharing of buffers, which the plain model has.

        Fusion changes roundings, and later operators may amplify that without limit. So a
        difference is no fault in itself: the plain model is right if a run that was judged right
        gave the same outputs.
        """
        outputs = [seen.digests() for seen in plain]
        runs = [opened]
        for window in subject.wiring.windows(opened.shown):
            try:
                runs.append(self._run(subject, steps, window, opened))
            except RunFailed as failure:
                self._note_failure(subject, steps, window, failure)
        for run in runs[1:]:
            self._report(subject, steps, run, opened)
        if any(not run.untold and run.gave(outputs) for run in runs):
            return
        again = list(self.runner.run(subject, steps))
        if [seen.digests() for seen in again] == outputs:
            self._judge_closest(subject, steps, opened, outputs)
        else:
            self._judge_varying(subject, steps, opened, [plain, again])

    def _judge_closest(
        self, subject: Subject, steps: Steps, opened: _Run, outputs: list[Digests]
    ) -> None:
        """The run that shows the most, and still gives the plain model's outputs."""

        def gives_plain(shown: Sequence[Tensor]) -> bool:
            try:
                run = self.runner.run(subject, steps, shown, read_shown=False)
                return [seen.digests() for seen in run] == outputs
            except RunFailed as failure:
                self._note_failure(subject, steps, shown, failure)
                return False

        closest = self._closest.get(subject, opened.shown)
        if not gives_plain(closest):
            self._closest[subject] = closest = most_of(closest, gives_plain)
        try:
            # One fault is enough to explain the difference, and estimates cost many evaluations.
            run = self._run(subject, steps, closest, opened, estimate=not self._wrong)
        except RunFailed as failure:
            self._note_failure(subject, steps, closest, failure)
            return
        self._report(subject, steps, run, opened)
        if run.wrong:
            return
        if not run.gave(outputs):
            self.tally.note_gap(VARIES)
        elif run.untold:
            wiring, seen = subject.wiring, [*closest, *subject.graph.outputs]
            last = [wiring.producer[tensor] for tensor in run.untold if tensor in wiring.producer]
            self.tally.note_gap(AMPLIFIED, wiring.needed_for(last, seen))

    def _judge_varying(
        self, subject: Subject, steps: Steps, opened: _Run, results: Iterable[Sequence[Seen]]
    ) -> None:
        """A wrong value may never come again, so the very outputs that were seen are judged."""
        for result in results:
            if fault := passed_on_wrongly(subject, steps, result):
                self.faults.add(fault)
                return
            run = self._run(subject, steps, (), opened, estimate=not self._wrong, result=result)
            self._report(subject, steps, run, opened)
            if run.wrong:
                return
        self.tally.note_gap(VARIES, (each for each in subject.places if each.name in RANDOM))

    def _run(
        self,
        subject: Subject,
        steps: Steps,
        shown: Sequence[Tensor],
        opened: _Run | None,
        *,
        estimate: bool = False,
        result: Sequence[Seen] = (),
        until_wrong: bool = False,
    ) -> _Run:
        """A tensor that is just as it was in the `opened` run needs no second judgement.

        `result` is that of a run which has been made already.
        """
        run = _Run(shown, Walk(subject.graphs, subject.wiring, estimate=estimate))
        run.is_first = opened is None
        results: list[Check] = []
        # enumerate would hold each step's tensors while the next are read.
        for seen in result or self.runner.run(subject, steps, shown):
            number, digests = len(run.digests), seen.digests()
            run.digests.append(digests)
            changed = None
            if opened:
                changed = {tensor for tensor, _ in digests.items() - opened.digests[number].items()}
            checks = run.walk.judge(steps[number], seen.arrays, changed, seen.shaped)
            del seen
            if changed is None:
                results += checks
            else:
                run.untold |= changed - {check.tensor for check in checks if check.telling}
            for check in checks:
                if check.deviation:
                    run.wrong.setdefault(check.operator, (number, check))
            if until_wrong and run.wrong:
                break
        if opened is None:
            self._count(subject, run, results)
        return run

    def _count(self, subject: Subject, opened: _Run, checks: Sequence[Check]) -> None:
        own = set(subject.graph.operators)
        for operator, reason in opened.walk.uncovered.items():
            # Those of subgraphs are judged on their own, and their callers by running them.
            if operator not in own or operator.subgraphs:
                evidence = Evidence.NOTHING
            else:
                evidence = (
                    Evidence.UNDEFINED if operator in opened.walk.undefined else Evidence.MISSED
                )
            self.tally.note(subject, [operator], evidence, reason)
        undefined = opened.walk.undefined.intersection(own)
        if undefined and opened.wrong:
            raise UndefinedOperands([subject.places[operator] for operator in undefined])
        self.tally.count(subject, checks)

    def _report(self, subject: Subject, steps: Steps, run: _Run, opened: _Run) -> set[Tensor]:
        """Gives the tensors that caused a fault by being opened. Such a fault leaves `run`."""
        harmful = set[Tensor]()
        for number, check in list(run.wrong.values()):
            if not self._is_news(subject, check):
                continue
            place, symptom = subject.places[check.operator], _symptom(subject, check)
            if symptom in self._harmed_as_output and check.tensor in run.shown:
                harmful.add(check.tensor)
            if harmful.intersection([check.tensor, *operands(check.operator)]):
                self._set_aside(subject, run, check)
                continue
            if symptom in self._by_symptom:
                self._by_symptom[symptom].elsewhere.append(place)
                self._note_wrong(place, check)
                continue
            history = steps[: number + 1]
            fault = trace_deviation(self.runner, subject, history, check, run.shown, opened.shown)
            if self.faults.of_opening and (needed := opened_for(fault, subject, run.shown)):
                self.faults.of_opening.add(fault)
                self._harmed_as_output.update([symptom] if check.tensor in needed else [])
                self._set_aside(subject, run, check)
                harmful |= needed
                continue
            first = self.faults.add(fault)
            # If it is no part of the fault, this operator only showed that of one before it.
            if place in fault.places:
                self._by_symptom[symptom] = first
            self._wrong.add(place)
            self._note_wrong(fault.places[-1], check)
        return harmful

    def _set_aside(self, subject: Subject, run: _Run, check: Check) -> None:
        del run.wrong[check.operator]
        run.untold.add(check.tensor)
        self.tally.forget([subject.places[check.operator]] if run.is_first else [])

    def _is_news(self, subject: Subject, check: Check) -> bool:
        if any(subject.places[operator] in self._wrong for operator in check.through):
            return False
        if check.fed_nan and self._wrong:
            self.tally.miss(subject, [check.operator], "a fault before it feeds it NaN")
            return False
        return True

    def _note_wrong(self, place: Place, check: Check) -> None:
        self._wrong.add(place)
        self.tally.excess[place] = max(check.excess, self.tally.excess.get(place, 0))


def _symptom(subject: Subject, check: Check) -> Hashable:
    """Of the operators with one symptom, only the first is reduced."""
    assert check.deviation is not None
    operator, wiring = check.operator, subject.wiring
    producers = filter(None, map(wiring.producer.get, operands(operator)))
    hidden = tuple(each.name for each in producers if each in check.through)
    return check.deviation.effect, form(operator), repr(operator.options), hidden
