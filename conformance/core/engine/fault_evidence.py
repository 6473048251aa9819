"""Gathering the evidence that a run failed through a catalogued fault, and nothing else."""

from collections.abc import Callable

from conformance.core.catalogue import Fault, KnownCase, control_of
from conformance.core.earned.runtime_faults import FaultEvidence
from conformance.core.engine.blame import Arbiter
from conformance.core.engine.likeness import WRONG_SHAPE, Run, fail_alike, run_on
from conformance.core.engine.verdict import Verdict
from conformance.core.spec import actions


def gathered(
    own_effect: bool,
    same_on_reference: bool | None,
    same_again: Callable[[], bool | None],
    control_passes: Callable[[], bool],
) -> FaultEvidence:
    """Nothing is run that could not change the answer."""
    if same_on_reference is not None or not own_effect:
        return FaultEvidence(own_effect, control_passed=False, same_on_reference=same_on_reference)
    return FaultEvidence(own_effect, same_again=same_again(), control_passed=control_passes())


def stops_as(fault: Fault, run: Run, verdict: Verdict) -> bool:
    """Whether the crash, hang or refusal is the fault's own, and at its own stage."""
    return verdict.stop in fault.effects and not run.stages(verdict).isdisjoint(fault.at)


def fault_evidence(arbiter: Arbiter, known: KnownCase, run: Run) -> FaultEvidence:
    """For a bundled case of the fault."""
    fault, case, route, backend = known.fault, run.case, run.route, run.backend
    own_effect = all(_is_own(fault, run, each.verdict) for each in run.computed.failures)
    # Where stray memory decides, a second run that ends otherwise refutes nothing.
    varies = fault.unstable or fault.stray_values
    second = None if varies and own_effect else arbiter.second_opinion(case, route)
    # The reference binding itself refuses some runs that would crash.
    same = fail_alike(run, second) if second and second.verdict.outcome != "unsupported" else None
    # A crash where one is certain can hide nothing, and another would cost a restart.
    is_settled = varies or (known.certain and run.verdict.outcome == "crash")
    return gathered(
        own_effect,
        same,
        lambda: None if is_settled else fail_alike(run, run_on(backend, case, route)),
        lambda: backend.compute(control_of(case), route).ok,
    )


def _is_own(fault: Fault, run: Run, verdict: Verdict) -> bool:
    if verdict.stop:
        return stops_as(fault, run, verdict)
    action, mismatch = verdict.step and verdict.step.action, verdict.mismatch
    assert mismatch is not None
    if not isinstance(action, actions.Read | actions.Info) or action.output in fault.spares.outputs:
        return False
    if mismatch.code in WRONG_SHAPE or (mismatch.code, mismatch.subject) == ("field", "shape"):
        return "wrong shape" in fault.effects
    if not (mismatch.difference and "wrong values" in fault.effects):
        return False
    return not any(tuple(each.index) in fault.spares.elements for each in mismatch.difference.first)
