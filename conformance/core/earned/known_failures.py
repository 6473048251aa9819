"""A known failure of a binding excuses only the symptom that its entry records."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from conformance.core.vocabulary import Outcome, ReasonCode


@dataclass(frozen=True)
class Symptom:
    outcome: Outcome
    step: int | None
    """The number of the step that deviated. None is the end of the case."""
    code: ReasonCode | None


@dataclass(frozen=True)
class RecordedSymptom:
    code: ReasonCode | None
    """None is any: the behaviour is undefined."""
    step: int | None
    or_later: bool = False

    def covers(self, seen: Symptom) -> bool:
        if self.code not in (None, seen.code):
            return False
        if self.or_later:
            return (seen.step or math.inf) >= (self.step or math.inf)
        return seen.step == self.step


def is_known_failure(
    seen: Symptom, outcomes: Collection[Outcome], recorded: Collection[RecordedSymptom]
) -> bool:
    """Where no symptom is recorded, the outcome is all that there is to go by."""
    return seen.outcome in outcomes and (not recorded or any(r.covers(seen) for r in recorded))
