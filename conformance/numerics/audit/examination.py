"""All of a model: its subgraphs, and what is left of it when some operators cannot run."""

from collections.abc import Sequence
from weakref import WeakSet

from conformance.core.earned.operators import Evidence
from conformance.core.engine.session import Session
from conformance.core.models import Graph, Operator, Tensor
from conformance.core.run_options import UNCHOSEN, RunOptions
from conformance.numerics.audit.agreement import disagreements
from conformance.numerics.audit.bodies import Bodies
from conformance.numerics.audit.division import Division
from conformance.numerics.audit.faults import Fault, Faults, form
from conformance.numerics.audit.in_parts import InParts
from conformance.numerics.audit.judging import Judging, UndefinedOperands
from conformance.numerics.audit.lacks import lacks_code
from conformance.numerics.audit.runner import RunFailed, Runner
from conformance.numerics.audit.subject import Place, Steps, Subject
from conformance.numerics.audit.tally import Tally
from conformance.numerics.audit.tracing import (
    activations,
    objection,
    recurs,
    trace_failure,
    try_on_builtin_kernels,
    types_lacked,
    whole_fault,
)
from conformance.numerics.audit.worth import LOOSE
from conformance.numerics.evaluator import COVERED

# Each costs several crashes or timeouts to trace.
_MOST_FAILURES = 8
_ONCE = "it did not recur"


class Examination:
    """Of one model on one backend. Give `examine` the samples, a batch at a time."""

    def __init__(
        self, runner: Runner, model: Subject, *, users_samples: bool = False, as_is: bool = False
    ) -> None:
        """With `as_is`, a fault that only further outputs set off is not one of the model's."""
        self.runner, self.model, self._users_samples = runner, model, users_samples
        self._faults = Faults(runner.options, set_aside=as_is)
        self.start_over()

    def start_over(self) -> None:
        """For other samples. The faults that were seen stay."""
        self.tally = Tally(self._users_samples)
        self.invalid: str | None = None
        """Why the model cannot run on these samples, if that is no fault of the backend."""
        self.inputs_may_be_why = False
        self.ran = True
        """Whether the model and its signatures ran as they are."""
        self._judging = Judging(self.runner, self.tally, self._faults)
        self._left_out: set[Place] = set()
        self._failures = 0
        self._under_way: set[Subject] = set()
        self._parts = WeakSet[Subject]()
        self._chain_differs = False

    @property
    def faults(self) -> list[Fault]:
        return self._faults.root_causes()

    @property
    def faults_of_opening(self) -> list[Fault]:
        return self._faults.of_opening.root_causes() if self._faults.of_opening else []

    def openable(self, subject: Subject) -> list[Tensor]:
        return self._judging.openable(subject)

    def examine(
        self, subject: Subject, steps: Steps, *, must_run: bool = True, taken: bool = True
    ) -> None:
        """Without `must_run` it may be refused. If not `taken`, the model never runs it so."""
        operators = subject.graph.operators
        if not operators or subject in self._under_way:
            return
        self._under_way.add(subject)
        try:
            lacks_some = any(subject.places[operator] in self._left_out for operator in operators)
            if not subject.has_content and must_run:
                self.tally.note_gap("a signature cannot be copied, so it was not run as it is")
            closed, is_part = self.runner.withheld(subject), subject in self._parts
            if not is_part and (division := Division(subject, steps, closed)).is_needed:
                self._examine_in_parts(division, steps, must_run, taken, lacks_some)
            elif lacks_some or not subject.has_content:
                self._examine_rest(subject, steps, must_run, taken)
            else:
                walk = self._judging.judge(subject, steps)
                for fault in disagreements(self.runner, subject, steps, walk):
                    self._faults.add(fault)
                self._examine_bodies(Bodies(self.model, subject, walk), caller_ran=True)
        except UndefinedOperands as undefined:
            self._left_out.update(undefined.places)
            self.tally.note_gap("the samples give an operator operands that have no result")
            self._examine_rest(subject, steps, must_run, taken)
        except RunFailed as failure:
            if not must_run:
                self._body_failed(subject, steps, failure, taken)
            elif self._trace_failure(subject, steps, failure):
                self._examine_rest(subject, steps, must_run, taken)
        finally:
            self._under_way.remove(subject)

    def _examine_in_parts(
        self, division: Division, steps: Steps, must_run: bool, taken: bool, lacks_some: bool
    ) -> None:
        def examine(part: Subject, inputs: Steps) -> bool:
            self._parts.add(part)
            self.examine(part, inputs, must_run=must_run, taken=taken)
            return self.invalid is None

        subject = division.subject
        whole = self.model.in_file(subject) if subject.has_content else subject
        parts = InParts(division, whole, self._judging, examine, self._chain_differs)
        try:
            parts.judge(steps, whole_may_run=whole.has_content and not lacks_some)
        except RunFailed as failure:
            places = (subject.places[operator] for operator in subject.graph.operators)
            if self._left_out.isdisjoint(places):
                raise
            self.ran = False
            if not self.tally.gaps:
                self.tally.note_gap(f"the backend cannot run it: {failure}")
        finally:
            self._chain_differs = parts.chain_differs

    def _examine_bodies(self, bodies: Bodies, *, caller_ran: bool) -> None:
        for body, steps, taken in bodies:
            self.examine(body, steps, must_run=taken and not caller_ran, taken=taken)
        caller, tally = bodies.caller, self.tally
        for control in bodies.walk.unjudged_controls:
            operator = control.operator
            if Evidence.MISSED in tally.evidence[caller.places[operator]]:
                continue
            if bodies.confirms(self.runner, control, self._body_failed):
                tally.note(caller, [operator], Evidence.JUDGED)
            else:
                tally.miss(caller, [operator], bodies.walk.uncovered.get(operator, LOOSE.reason))

    def _body_failed(
        self, body: Subject, steps: Steps, failure: RunFailed, taken: bool = True
    ) -> None:
        died = failure.effect != "refusal"
        if died and taken:
            self._faults.add(whole_fault(body, steps, failure, "in a subgraph run on its own"))
        elif (died or failure.outcome == "fail") and not recurs(self.runner, body, steps, failure):
            self._faults.add(whole_fault(body, steps, failure, _ONCE))
        evidence = Evidence.MISSED if taken else Evidence.NOTHING
        reason = f"its subgraph does not run on its own: {failure}"
        self.tally.note(body, body.graph.operators, evidence, reason)

    def _examine_rest(self, subject: Subject, steps: Steps, must_run: bool, taken: bool) -> None:
        """The results of the operators that are left out become inputs."""
        operators = subject.graph.operators
        unread = [operator for operator in operators if not operator.writable]
        self._leave_out(subject, unread, "it is in a form that this release cannot copy")
        rest = {op for op in operators if subject.places[op] not in self._left_out}
        for batch in [steps] if subject.stateful else [[inputs] for inputs in steps]:
            values = activations(self.runner, subject, batch, None)
            if cut := subject.cut(rest, set(subject.graph.outputs), values):
                del values
                self.examine(cut.subject, cut.steps, must_run=must_run, taken=taken)
            else:
                self.tally.miss(subject, rest, "it cannot be run apart from unchecked operators")

    def _trace_failure(self, subject: Subject, steps: Steps, failure: RunFailed) -> bool:
        """Whether a copy of the graph may run, without the operators that were found to blame."""
        operators, reason = subject.graph.operators, f"the backend cannot run it: {failure}"
        declined = failure.outcome in ("fail", "unsupported")
        once = failure.outcome == "fail" and not recurs(self.runner, subject, steps, failure)
        custom = self._lacked(subject, steps) if declined and not once else []
        if not subject.is_cut:
            self.tally.note_gap(reason, custom)
            self.ran = False
        if once:
            self._faults.add(whole_fault(subject, steps, failure, _ONCE))
            self.tally.miss(subject, operators, reason)
            return False
        passed = *subject.graph.inputs, *subject.graph.outputs
        if declined and (lacking := " or ".join(types_lacked(self.runner, passed))):
            self.tally.miss(subject, operators, f"the binding cannot pass {lacking} tensors")
            return False
        if custom:
            self._leave_out(subject, custom, "it is a custom operator that the backend lacks")
            return True
        self._failures += failure.outcome != "unsupported"
        traceable = failure.outcome != "error" and self._failures <= _MOST_FAILURES
        if traceable and (fault := trace_failure(self.runner, subject, steps, failure)):
            self._blame(subject, fault, failure)
            return self.invalid is None
        if declined and not subject.is_cut and subject.is_resized_by(steps):
            # A copy declares the shapes of its inputs, so the binding need not resize them.
            return True
        self.tally.miss(subject, operators, reason)
        if failure.outcome not in ("error", "unsupported"):
            fault = whole_fault(subject, steps, failure)
            try_on_builtin_kernels(self.runner, fault)
            if fault.kind != "refusal":
                self._faults.add(fault)
            elif traceable and subject is self.model:
                self.invalid = str(failure)
        return False

    def _lacked(self, subject: Subject, steps: Steps) -> list[Operator]:
        """The custom operators of which none runs on its own. The backend may have the others."""
        custom = [operator for operator in subject.graph.operators if operator.custom]
        values = activations(self.runner, subject, steps[:1], None) if custom else []
        present = set()
        for operator in {operator.name: operator for operator in custom}.values():
            if cut := subject.cut({operator}, (), values):
                failure = self.runner.failure(cut.subject, cut.steps)
                if failure is None or failure.effect != "refusal":
                    present.add(operator.name)
        return [operator for operator in custom if operator.name not in present]

    def _blame(self, subject: Subject, fault: Fault, failure: RunFailed) -> None:
        operators, place = subject.graph.operators, fault.places[-1]
        last = next(operator for operator in operators if subject.places[operator] == place)
        alike = [operator for operator in operators if form(operator) == form(last)]
        self._examine_bodies(Bodies.of_failure(self.model, fault), caller_ran=False)
        if failure.outcome == "unsupported":
            self._leave_out(subject, alike, f"the binding cannot run it: {fault.message}")
        elif fault.effect == "refusal" and self.runner.session.driver.operator_limit:
            self._leave_out(subject, alike, "the runtime lacks it, or this form of it")
        elif self._is_too_old(fault, last):
            self._leave_out_lacked(fault, last)
        elif why := _rightly_refused(fault):
            refused = f"is refused ({fault.message}); {why}"
            self._leave_out(subject, [last], f"it {refused}")
            # A part may have been given made-up inputs, and a variable may be set elsewhere.
            if not (subject.is_cut or fault.subject.stateful):
                self.invalid = f"{last.name} #{place.position} {refused}"
                undefined = objection(fault.subject, fault.steps, only_undefined=True)
                self.inputs_may_be_why = undefined is not None
        else:
            repeated = self._faults.add(fault) is not fault
            self._leave_out(
                subject, alike if repeated else [last], "it, or one like it, fails to run"
            )

    def _is_too_old(self, fault: Fault, last: Operator) -> bool:
        is_refused = fault.kind == "refusal" and self.model.file is not None and not last.custom
        return is_refused and lacks_code(self.runner, last)

    def _leave_out_lacked(self, fault: Fault, last: Operator) -> None:
        places, code = self.model.places, (last.name, last.version)
        same = [operator for operator in places if (operator.name, operator.version) == code]
        self._leave_out(self.model, same, "the runtime lacks it")
        fault.lacks_code = True
        first = self._faults.add(fault)
        named = {*first.places, *first.elsewhere}
        first.elsewhere += [places[each] for each in same if places[each] not in named]

    def _leave_out(self, subject: Subject, operators: Sequence[Operator], reason: str) -> None:
        self.tally.miss(subject, operators, reason)
        self._left_out.update(subject.places[operator] for operator in operators)


def examine(
    session: Session, graphs: Sequence[Graph], steps: Steps, options: RunOptions = UNCHOSEN
) -> Examination:
    """The whole method, for a graph that is no file. The steps run on one interpreter."""
    subject = Subject.of(graphs)
    with Runner(session, options) as runner:
        examination = Examination(runner, subject)
        examination.examine(subject, steps)
    lay_on_cpu(examination)
    return examination


def lay_on_cpu(examination: Examination) -> None:
    """Takes the external delegate out of each fault that is not in its share and needs it not."""
    runner = examination.runner
    for fault in examination.faults:
        taken = [runner.on_delegate.get(place) for place in fault.places]
        # A refusal may be the runtime's own, before the delegate has any say.
        if fault.options.delegate and not (taken and all(taken) and fault.deviation):
            plain = fault.options.without_delegate
            again = examine(runner.session, fault.graphs, fault.steps, plain)
            if same := [each for each in again.faults if each.effect == fault.effect]:
                fault.options, fault.by_delegate = plain, same[0].by_delegate


def _rightly_refused(fault: Fault) -> str | None:
    """The evaluator's own objection to operators that it knows."""
    is_known = COVERED.issuperset(fault.operators) and not fault.culprits[-1].subgraphs
    if fault.effect != "refusal" or not is_known:
        return None
    return objection(fault.subject, fault.steps, only_undefined=fault.by_delegate)
