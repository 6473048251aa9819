"""How a case ended."""

from dataclasses import dataclass

from conformance.core.earned.known_failures import Symptom
from conformance.core.results.model import Difference
from conformance.core.spec import Step
from conformance.core.vocabulary import STOPS, Effect, FailureKind, Outcome, ReasonCode


@dataclass(frozen=True)
class Mismatch:
    """Why a case did not pass. The fields are those of a result."""

    code: ReasonCode
    message: str
    expected: str | None = None
    observed: str | None = None
    difference: Difference | None = None
    subject: str | None = None
    refusal: str | None = None
    exit: str | None = None
    documented: str | None = None


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    step: Step | None = None
    mismatch: Mismatch | None = None
    kind: FailureKind | None = None

    @property
    def code(self) -> ReasonCode | None:
        return self.mismatch.code if self.mismatch else None

    @property
    def stop(self) -> Effect | None:
        """How the run was cut short, if the binding did that."""
        is_wrong_result = self.outcome == "fail" and self.code != "refused"
        return None if is_wrong_result else STOPS.get(self.outcome)

    @property
    def symptom(self) -> Symptom:
        return Symptom(self.outcome, self.step.number if self.step else None, self.code)

    @property
    def failed(self) -> bool:
        return self.outcome not in ("pass", "unsupported")


PASS = Verdict("pass")


class Decided(Exception):
    """Ends a case at the first step that deviates."""

    def __init__(
        self,
        outcome: Outcome,
        step: Step | None,
        mismatch: Mismatch,
        kind: FailureKind | None = None,
    ) -> None:
        self.verdict = Verdict(outcome, step, mismatch, kind)


class InexpressibleError(Decided):
    """The binding has no way to take this step."""

    def __init__(
        self,
        cause: str,
        step: Step | None = None,
        code: ReasonCode = "no-call",
        subject: str | None = None,
    ) -> None:
        super().__init__("unsupported", step, Mismatch(code, cause, subject=subject))
