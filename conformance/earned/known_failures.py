"""A known failure of a binding excuses only the symptom that its entry records."""

from dataclasses import dataclass

from conformance.vocabulary import Outcome, ReasonCode


@dataclass(frozen=True)
class Symptom:
    outcome: Outcome
    step: int | None
    """The number of the step that deviated. None is the end of the case."""
    code: ReasonCode | None
