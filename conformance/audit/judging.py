"""The method: judge each operator in the opened model, and then the graph as it is."""

from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from conformance.audit.deviation import Check
from conformance.audit.faults import Fault, Faults, form
from conformance.audit.reduction import most_of
from conformance.audit.runner import Digests, RunFailed, Runner
from conformance.audit.subject import Place, Steps, Subject
from conformance.audit.tally import Tally
from conformance.audit.tracing import trace_deviation, types_lacked
from conformance.audit.walk import Walk
from conformance.audit.wiring import operands
from conformance.models import Operator, Tensor

_AMPLIFIED = "its outputs differ from the opened model's, and no bound is tight enough to say why"
_ONLY_IN_A_WINDOW = (
    "{} was wrong in a copy of the model with more outputs, but not in a part cut from it. "
    "The runtime may have a fault in how it shares memory."
)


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
    telling: bool = True
    """Whether every tensor that differs from the opened run's had a bound tight enough."""

    def gave(self, outputs: Sequence[Digests]) -> bool:
        return all(a.items() <= b.items() for a, b in zip(outputs, self.digests, strict=True))


class Judging:
    def __init__(self, runner: Runner, tally: Tally, faults: Faults) -> None:
        self.runner, self.tally, self.faults = runner, tally, faults
        self._wrong: set[Place] = set()
        self._by_symptom: dict[Hashable, Fault] = {}
        # What a search found for one batch of samples most likely serves the next.
        self._openable = WeakKeyDictionary[Subject, list[Tensor]]()
        self._closest = WeakKeyDictionary[Subject, list[Tensor]]()

    def judge(self, subject: Subject, steps: Steps) -> Walk:
        """Gives the walk of the opened model. Raises RunFailed if the subject does not run."""
        plain = [seen.digests() for seen in self.runner.run(subject, steps)]
        shown = self._openable.get(subject, subject.wiring.openable())
        try:
            opened = self._run(subject, steps, shown, None)
        except RunFailed as failure:
            if failure.outcome in ("crash", "timeout"):
                self.tally.warn(f"In a copy of the model with more outputs, {failure}.")
            self._openable[subject] = self._can_be_shown(subject, steps, shown)
            opened = self._run(subject, steps, self._openable[subject], None)
        self._report(subject, steps, opened, opened)
        self._judge_graph(subject, steps, opened, plain)
        return opened.walk

    def _can_be_shown(self, subject: Subject, steps: Steps, shown: list[Tensor]) -> list[Tensor]:
        """A binding may lack an element type, and a runtime may refuse a tensor as an output."""

        def runs(tensors: list[Tensor]) -> bool:
            return self.runner.failure(subject, steps, tensors) is None

        lacking = types_lacked(self.runner, shown)
        readable = [tensor for tensor in shown if tensor.dtype not in lacking]
        return readable if lacking and runs(readable) else most_of(readable, runs)

    def _judge_graph(
        self, subject: Subject, steps: Steps, opened: _Run, plain: Sequence[Digests]
    ) -> None:
        """Opening stops fusion and the sharing of buffers, which the plain model has.

        Fusion changes roundings, and later operators may amplify that without limit. So a
        difference is no fault in itself: the plain model is right if a run that was judged right
        gave the same outputs.
        """

        def gives_plain(shown: Sequence[Tensor]) -> bool:
            with suppress(RunFailed):
                run = self.runner.run(subject, steps, shown, read_shown=False)
                return [seen.digests() for seen in run] == plain
            return False

        runs = [opened]
        for window in subject.wiring.windows(opened.shown):
            with suppress(RunFailed):
                runs.append(self._run(subject, steps, window, opened))
        for run in runs[1:]:
            # A window may have a fault that the model as it is lacks.
            is_relevant = run.gave(plain) and not opened.gave(plain)
            self._report(subject, steps, run, opened, only_near=not is_relevant)
        if any(run.telling and run.gave(plain) for run in runs):
            return
        repeats = gives_plain(())
        closest = self._closest.get(subject, opened.shown) if repeats else []
        if repeats and not gives_plain(closest):
            self._closest[subject] = closest = most_of(closest, gives_plain)
        with suppress(RunFailed):
            # One fault is enough to explain the difference, and estimates cost many evaluations.
            run = self._run(subject, steps, closest, opened, estimate=not self._wrong)
            self._report(subject, steps, run, opened)
            if run.wrong or (run.telling and repeats):
                return
        self.tally.note_gap(_AMPLIFIED if repeats else "its outputs change from run to run")

    def _run(
        self,
        subject: Subject,
        steps: Steps,
        shown: Sequence[Tensor],
        opened: _Run | None,
        *,
        estimate: bool = False,
    ) -> _Run:
        """A tensor that is just as it was in the `opened` run needs no second judgement."""
        run = _Run(shown, Walk(subject.graphs, subject.wiring, estimate=estimate))
        results: list[Check] = []
        # enumerate would hold each step's tensors while the next are read.
        for seen in self.runner.run(subject, steps, shown):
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
                run.telling &= changed <= {check.tensor for check in checks if check.telling}
            for check in checks:
                if check.deviation:
                    run.wrong.setdefault(check.operator, (number, check))
        if opened is None:
            self._count(subject, run, results)
        return run

    def _count(self, subject: Subject, opened: _Run, checks: Sequence[Check]) -> None:
        for operator, reason in opened.walk.uncovered.items():
            self.tally.excuse(subject, [operator], reason)
        undefined = opened.walk.undefined.intersection(subject.graph.operators)
        if undefined and opened.wrong:
            raise UndefinedOperands([subject.places[operator] for operator in undefined])
        self.tally.count(subject, checks)

    def _report(
        self, subject: Subject, steps: Steps, run: _Run, opened: _Run, *, only_near: bool = False
    ) -> None:
        for number, check in run.wrong.values():
            if not self._is_news(subject, check):
                continue
            place, symptom = subject.places[check.operator], _symptom(subject, check)
            if symptom in self._by_symptom:
                self._by_symptom[symptom].elsewhere.append(place)
                self._note_wrong(place, check)
                continue
            history = steps[: number + 1]
            fault = trace_deviation(
                self.runner, subject, history, check, run.shown, opened.shown, only_near
            )
            if fault is None:
                self.tally.warn(_ONLY_IN_A_WINDOW.format(check.operator.name))
                return
            first = self.faults.add(fault)
            # If it is no part of the fault, this operator only showed that of one before it.
            if place in fault.places:
                self._by_symptom[symptom] = first
            self._wrong.add(place)
            self._note_wrong(fault.places[-1], check)

    def _is_news(self, subject: Subject, check: Check) -> bool:
        if any(subject.places[operator] in self._wrong for operator in check.through):
            return False
        if check.fed_nan and self._wrong:
            self.tally.checked.discard(subject.places[check.operator])
            self.tally.excuse(subject, [check.operator], "a fault before it feeds it NaN")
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
    return check.deviation.wrong_shape, form(operator), repr(operator.options), hidden
