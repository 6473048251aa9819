"""Whether a case that the driver or its binding turned down is rightly unsupported."""

from dataclasses import replace

from conformance.core.catalogue import control_of, fault_of_case
from conformance.core.earned.runtime_faults import LackEvidence, doubt_of_lack
from conformance.core.engine.blame import Arbiter
from conformance.core.engine.likeness import Run
from conformance.core.engine.stand_ins import carries_data, kernels_of, runs_plain_model
from conformance.core.engine.verdict import Mismatch, Verdict
from conformance.core.spec import Case, actions
from conformance.core.spec.case import walk
from conformance.core.spec.usage import usages

_PLAIN_VERBS = ("open", "resize", "allocate", "write", "invoke", "read")
_BARE_ARGUMENTS = {"model", "kernels", "xnnpack"}


def needs_confirming(case: Case, verdict: Verdict) -> bool:
    """What the handshake or the case itself rules out needs no more evidence."""
    is_from_a_reply = verdict.code in ("no-call", "limit", "runtime-lacks")
    return is_from_a_reply and verdict.step is not None and not case.uses("leak")


def unfounded(arbiter: Arbiter, run: Run, again: Verdict) -> Verdict | None:
    """The failure that the run comes to, if nothing bears it out. `again` is a second run's."""
    verdict = run.verdict
    if again.outcome != "unsupported":
        doubt: str | None = "not in a second run"
    elif verdict.code == "runtime-lacks":
        doubt = doubt_of_lack(_lack_evidence(arbiter, run))
    else:
        doubt = "it can for another model" if _denies_own_call(run) else None
    return _failure(verdict, doubt) if doubt else None


def _lack_evidence(arbiter: Arbiter, run: Run) -> LackEvidence:
    case, backend = run.case, run.backend
    if second := arbiter.second_opinion(case, run.route):
        return LackEvidence(second.verdict.code == "runtime-lacks", runs_plain_model=True)
    fault = fault_of_case(case.id) if case.bundled else None
    takes_control = False
    if fault and not (fault.refusable or "refusal" in fault.effects):
        control = backend.compute(control_of(case), run.route).verdict
        takes_control = control.outcome != "unsupported" and control.code != "refused"
    return LackEvidence(None, runs_plain_model(backend, kernels_of(case)), takes_control)


def _denies_own_call(run: Run) -> bool:
    """Whether a call that is said not to exist can be made, just so, on a model that copies."""
    step, case, backend = run.verdict.step, run.case, run.backend
    if (
        run.verdict.code != "no-call"
        or not step
        or not {step.verb, "invoke"} <= {*backend.driver.ops}
    ):
        return False
    # A borrowed handle or a misuse may leave a program no way to make the call.
    if (
        any(each.verb not in _PLAIN_VERBS for each in walk(case.steps))
        or usages(case)[step].misuses
    ):
        return False
    if step.verb in ("write", "read"):
        # Other cases ask for layouts and types that the copy would not.
        is_catalogued = case.bundled and fault_of_case(case.id) is not None
        return is_catalogued and carries_data(backend, case, run.route)
    is_bare = step.action.model_fields_set <= _BARE_ARGUMENTS
    if isinstance(step.action, actions.Open):
        return is_bare and runs_plain_model(backend, step.action.options.kernels_only)
    return is_bare and runs_plain_model(backend, kernels_of(case))


def _failure(verdict: Verdict, doubt: str) -> Verdict:
    step, said = verdict.step, verdict.mismatch
    assert step is not None
    assert said is not None
    if said.code == "no-call":
        message = f"the driver cannot {step.verb} ({said.message}), but {doubt}"
        return replace(verdict, outcome="error", mismatch=Mismatch("driver-error", message))
    message, observed = f"{step.verb} was refused, but {doubt}", f"refused: {said.refusal}"
    mismatch = Mismatch("refused", message, "success", observed, refusal=said.refusal)
    return Verdict("fail", step, mismatch, "wrongly refused")
