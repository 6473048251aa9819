"""Gathering the evidence that a drawn model failed through a known fault, or a runtime's lack."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from conformance.core.catalogue import Fault
from conformance.core.closeness import excess, is_within
from conformance.core.earned.runtime_faults import LackEvidence, doubt_of_fault, doubt_of_lack
from conformance.core.elements import Array
from conformance.core.engine.fault_evidence import gathered, stops_as
from conformance.core.engine.likeness import Run
from conformance.core.engine.stand_ins import runs_plain_model
from conformance.core.engine.withheld import withheld
from conformance.core.models import Operator, Tensor
from conformance.core.models.outside_arena import sized_late
from conformance.core.paths import SPECS
from conformance.core.results.model import Result
from conformance.core.run_options import RunOptions
from conformance.core.spec import Case, actions, load_specs
from conformance.core.vocabulary import Effect
from conformance.numerics.evaluator import Truth
from conformance.numerics.evaluator.truth import is_float
from conformance.numerics.recipes import Drawn
from conformance.numerics.search.drawn_runs import DrawnRun, DrawnRunner
from conformance.numerics.search.screening import Solved

_EMPTY_OUTPUT = "resize/late-size-empty/first-run"
_LATE_OUTPUT = "resize/late-size"


class Evidence:
    """For one backend. The catalogue says only which fault to look for."""

    def __init__(self, runner: DrawnRunner) -> None:
        self._runner = runner
        session = runner.idle_session()
        self._runtime, self._excuses = session.runtime, session.settings.known_failures != ()
        self._results: dict[str, Result] = {}
        self._runs_plain_model: dict[RunOptions, bool] = {}
        self.results: list[tuple[Case, Result]] = []
        """Of the bundled cases that were run as evidence."""

    def open_fault(
        self,
        solved: Solved,
        options: RunOptions,
        effect: Effect | None,
        operators: Sequence[Operator] | None = None,
    ) -> Fault | None:
        """The one that might excuse such a failure."""
        if not self._excuses:
            return None
        return solved.known_fault(self._runtime, options, effect, open_only=True, among=operators)

    def would_harm(self, solved: Solved, options: RunOptions) -> bool:
        """Whether the model is better not run. It then counts as unchecked."""
        fault = self.open_fault(solved, options, "crash")
        if fault is None or fault.unstable:
            # Stray writes would spoil the results of later models.
            return fault is not None
        crashes = fault.effects[0] == "crash" and options.kernels in (None, *fault.kernels)
        return crashes and self._is_shown(fault)

    def is_open_fault(self, failed: DrawnRun, culprits: Sequence[Operator] = ()) -> bool:
        """`culprits` are where an audit saw it, in a copy whose further outputs may trigger it."""
        solved, options, effect = failed.solved, failed.options, failed.effect
        wrong = _wrong_outputs(failed)
        # A fault explains only the outputs that its operator leads to.
        reaches = [solved.leading_to([tensor]) for tensor in wrong] or [solved.graph.operators]
        faults = [self.open_fault(solved, options, effect, operators) for operators in reaches]
        seen_in = solved.leading_to([tensor for each in culprits for tensor in each.outputs])
        names = {operator.name for operator in seen_in}
        if culprits and not any(
            each and names.intersection(each.trigger.operators) for each in faults
        ):
            return False
        distinct = {fault and fault.id: fault for fault in faults}.values()
        return all(fault and self._is_due_to(fault, failed) for fault in distinct)

    def is_stray_write(self, failed: DrawnRun) -> bool:
        """Whether a known fault spoils other outputs, which are right in a twin without it."""
        solved, options, effect = failed.solved, failed.options, failed.effect
        fault, graph = self.open_fault(solved, options, effect), solved.graph
        if not (fault and fault.stray_values and self._is_due_to(fault, failed)):
            return False
        others = [
            tensor
            for tensor in graph.outputs
            if not self.open_fault(solved, options, effect, solved.leading_to([tensor]))
        ]
        twin = replace(graph, outputs=others, operators=solved.leading_to(others))
        drawn = Drawn([twin, *solved.drawn.graphs[1:]], solved.drawn.steps)
        return not others or self._runner.run(Solved(drawn), options).kept_to_bounds

    def _is_due_to(self, fault: Fault, failed: DrawnRun) -> bool:
        same = None
        if second := self._second_opinion(failed):
            same = _same_results(failed, second)
            if not same and _fails_too(fault, failed, second):
                # Other wrong values neither confirm nor refute it.
                same = None
        evidence = gathered(
            _is_own(fault, failed),
            same,
            lambda: _fails_too(fault, failed, self._runner.again(failed).run),
            lambda: self._is_shown(fault),
        )
        return doubt_of_fault(evidence) is None

    def is_listed_refusal(self, refused: DrawnRun) -> bool:
        """Whether it is of an input's type or an empty output, as a known failure is too."""
        run, step = refused.run, refused.run.verdict.step
        if step and isinstance(step.action, actions.Write):
            case_id = f"types/write/{step.action.dtype}"
            if case_id not in _cases("types"):
                return False
        elif step and step.verb == "read":
            case_id = _EMPTY_OUTPUT
            if refused.solved.expected[len(run.computed.reads)].value.size:
                return False
        else:
            return False
        listed, seen = self._result(case_id), run.verdict.mismatch
        return bool(listed.known and listed.refusal and seen and seen.refusal == listed.refusal)

    def is_listed_loss(self, failed: DrawnRun) -> bool:
        """Whether only such outputs are wrong as the binding is known not to hand over."""
        wrong, session = _wrong_outputs(failed), self._runner.idle_session()
        if failed.effect not in ("wrong values", "wrong shape") or not wrong:
            return False
        graph, options = failed.solved.graph, failed.options
        if not (wrong <= sized_late(graph) and wrong <= withheld(session, graph, options)):
            return False
        listed = self._result(_LATE_OUTPUT)
        return listed.failed and listed.known

    def is_lack(self, refused: DrawnRun) -> bool:
        """Whether the runtime lacks the means for the model."""
        run, session = refused.run, self._runner.idle_session()
        options = refused.options.kernels_only
        if run.stages(run.verdict).isdisjoint({"prepare", "invoke"}) and not _is_at_open(run):
            return False
        if not _alike(refused, self._runner.again(refused).run):
            return False
        if options not in self._runs_plain_model:
            self._runs_plain_model[options] = runs_plain_model(session, options)
        second = self._second_opinion(refused)
        reference_refuses = second.verdict.failed if second else None
        evidence = LackEvidence(reference_refuses, self._runs_plain_model[options])
        return self._runs_plain_model[options] and doubt_of_lack(evidence) is None

    def _second_opinion(self, drawn: DrawnRun) -> Run | None:
        second = self._runner.idle_session().arbiter.second_opinion(drawn.run.case, drawn.run.route)
        return second if second and second.verdict.outcome != "unsupported" else None

    def _is_shown(self, fault: Fault) -> bool:
        """Whether the fault's own case fails through it here, which takes a passing control."""
        results = map(self._result, fault.cases)
        return any(result.failed and result.fault == fault.id for result in results)

    def _result(self, case_id: str) -> Result:
        if case_id not in self._results:
            session, case = self._runner.idle_session(), _cases(case_id.partition("/")[0])[case_id]
            self._results[case_id] = session.run(case, session.routes(case)[0])
            self.results.append((case, self._results[case_id]))
        return self._results[case_id]


@cache
def _cases(area: str) -> dict[str, Case]:
    return {case.id: case for case in load_specs([SPECS / area])}


def _wrong_outputs(failed: DrawnRun) -> set[Tensor]:
    outputs = failed.solved.graph.outputs
    return {outputs[at % len(outputs)] for at in failed.solved.wrong(failed.run.computed.arrays)}


def _is_at_open(run: Run) -> bool:
    return run.verdict.step is not None and run.verdict.step.verb == "open"


def _is_own(fault: Fault, failed: DrawnRun) -> bool:
    run, effect, step = failed.run, failed.effect, failed.run.verdict.step
    if effect == run.verdict.stop:
        return stops_as(fault, run, run.verdict)
    is_in_result = effect == "wrong values" or step is None or step.verb == "read"
    return effect in fault.effects and is_in_result


def _alike(first: DrawnRun, second: Run) -> bool:
    """With one effect, at one step, and in the same outputs."""
    ours, solved = first.run, first.solved
    if solved.effect(second.computed) != first.effect:
        return False
    if solved.wrong(ours.computed.arrays).keys() != solved.wrong(second.computed.arrays).keys():
        return False
    steps = [run.verdict.step and run.verdict.step.number for run in (ours, second)]
    stages = ours.stages(ours.verdict) & second.stages(second.verdict)
    return steps[0] == steps[1] or bool(stages - {"afterwards"})


def _fails_too(fault: Fault, first: DrawnRun, second: Run) -> bool:
    """Wrong values may differ: in models larger than their cases, many faults read stray memory."""
    varies = fault.stray_values or fault.unstable
    return _alike(first, second) or (
        varies and first.solved.effect(second.computed) in fault.effects
    )


def _same_results(first: DrawnRun, second: Run) -> bool:
    arrays = first.run.computed.arrays, second.computed.arrays
    return _alike(first, second) and all(map(_agree, first.solved.expected, *arrays))


def _agree(truth: Truth, ours: Array, theirs: Array) -> bool:
    """Floats may differ by their rounding, as another number of threads makes them."""
    if not (is_float(truth.dtype) and ours.shape == theirs.shape == truth.shape):
        return is_within(ours, theirs)
    return bool((excess(ours, theirs, np.asarray(2 * truth.bound)) <= 1).all())
