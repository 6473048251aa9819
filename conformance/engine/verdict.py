"""How a case ended."""

from dataclasses import dataclass

from conformance.results.model import Difference
from conformance.spec import Step
from conformance.vocabulary import FailureKind, Outcome, ReasonCode


@dataclass(frozen=True)
class Mismatch:
    """How a result differs from what was expected."""

    message: str
    expected: str | None = None
    observed: str | None = None
    difference: Difference | None = None
    code: ReasonCode | None = None
    subject: str | None = None
    refusal: str | None = None
    exit: str | None = None


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    step: Step | None = None
    mismatch: Mismatch | None = None
    kind: FailureKind | None = None


PASS = Verdict("pass")


class Decided(Exception):
    """Ends a case at the first step that deviates."""

    def __init__(
        self,
        outcome: Outcome,
        step: Step | None,
        mismatch: Mismatch | str,
        kind: FailureKind | None = None,
    ) -> None:
        detail = Mismatch(mismatch) if isinstance(mismatch, str) else mismatch
        self.verdict = Verdict(outcome, step, detail, kind)
