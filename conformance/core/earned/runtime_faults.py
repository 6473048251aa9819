"""When a failure is a catalogued fault of the runtime, and when a refusal is a runtime's lack."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FaultEvidence:
    """Two runs are the same if they fail at one step, with one code, and with the same values."""

    own_effect: bool
    """All that went wrong is the fault's own effect, at its own step."""
    control_passed: bool
    """The same calls were right in this run, on a model or on inputs without the trigger."""
    same_on_reference: bool | None = None
    """Of the reference binding on the same library. None if that was not tried."""
    same_again: bool | None = None
    """Of the same binding once more. None if that was not tried."""


def doubt_of_fault(evidence: FaultEvidence) -> str | None:
    """Why the failure cannot be laid on the fault. None if it can."""
    if evidence.same_on_reference:
        return None
    if not evidence.own_effect:
        return "it has another effect, or has it at another step"
    if evidence.same_on_reference is False:
        return "the reference binding ends otherwise on the same library"
    if evidence.same_again is False:
        return "a second run ends otherwise"
    return None if evidence.control_passed else "its control, which lacks the trigger, fails too"


@dataclass(frozen=True)
class LackEvidence:
    """About a model that a runtime may lack the means for, and that was refused twice."""

    reference_refuses: bool | None
    """None if the reference binding cannot be tried on the same library."""
    runs_plain_model: bool
    takes_control: bool = False
    """It runs a twin that needs nothing less of a runtime."""


def doubt_of_lack(evidence: LackEvidence) -> str | None:
    """Why the refusal cannot be laid on what the runtime lacks. None if it can."""
    if evidence.reference_refuses is not None:
        return None if evidence.reference_refuses else "the reference binding takes this model"
    if not evidence.runs_plain_model:
        return "the plainest model fails as well"
    if evidence.takes_control:
        return "a twin with the same operators runs"
    return None
