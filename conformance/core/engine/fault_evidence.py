"""Gathering the evidence that a catalogued case failed through its fault, and nothing else."""

from conformance.core.catalogue import Effect, Fault, KnownCase, control_of
from conformance.core.earned.runtime_faults import FaultEvidence
from conformance.core.engine.blame import Arbiter
from conformance.core.engine.likeness import WRONG_SHAPE, Run, fail_alike, run_on
from conformance.core.engine.verdict import Verdict
from conformance.core.spec import actions
from conformance.core.vocabulary import ReasonCode

_STOPS: dict[ReasonCode | None, Effect] = {
    "exit": "crash",
    "no-reply": "hang",
    "refused": "refusal",
}


def fault_evidence(arbiter: Arbiter, known: KnownCase, run: Run) -> FaultEvidence:
    """Nothing is run that could not change the answer."""
    fault, case, route, backend = known.fault, run.case, run.route, run.backend
    own_effect = all(_is_own(fault, run, each.verdict) for each in run.computed.failures)
    # Where stray memory decides, a second run that ends otherwise refutes nothing.
    varies = fault.unstable or fault.stray_values
    second = None if varies and own_effect else arbiter.second_opinion(case, route)
    # The reference binding itself refuses some runs that would crash.
    if second and second.verdict.outcome != "unsupported":
        same = fail_alike(run, second)
        return FaultEvidence(own_effect, control_passed=False, same_on_reference=same)
    if not own_effect:
        return FaultEvidence(own_effect, control_passed=False)
    # A crash where one is certain can hide nothing, and another would cost a restart.
    is_settled = varies or (known.certain and run.verdict.outcome == "crash")
    again = None if is_settled else fail_alike(run, run_on(backend, case, route))
    return FaultEvidence(own_effect, backend.compute(control_of(case), route).ok, same_again=again)


def _is_own(fault: Fault, run: Run, verdict: Verdict) -> bool:
    if effect := _STOPS.get(verdict.code):
        return effect in fault.effects and not run.stages(verdict).isdisjoint(fault.at)
    action, mismatch = verdict.step and verdict.step.action, verdict.mismatch
    assert mismatch is not None
    if not isinstance(action, actions.Read | actions.Info) or action.output in fault.spares.outputs:
        return False
    if mismatch.code in WRONG_SHAPE or (mismatch.code, mismatch.subject) == ("field", "shape"):
        return "wrong shape" in fault.effects
    if not (mismatch.difference and "wrong values" in fault.effects):
        return False
    return not any(tuple(each.index) in fault.spares.elements for each in mismatch.difference.first)
