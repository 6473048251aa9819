"""What an entry of a known-failures file makes of a case's outcome."""

from dataclasses import dataclass
from pathlib import Path

from conformance.core.earned.known_failures import Symptom, is_known_failure
from conformance.core.known.format import Entry
from conformance.core.known.symptoms import symptom_text
from conformance.core.spec import Case
from conformance.core.vocabulary import Blame, ReasonCode

_NO_LONGER_A_FAILURE: tuple[ReasonCode, ...] = (
    "limit",
    "impossible",
    "has-feature",
    "runtime-lacks",
)


@dataclass(frozen=True, eq=False)
class KnownFailure:
    """One entry, and where it stands."""

    entry: Entry
    backend: str | None
    path: Path
    position: int
    lines: dict[str, int]
    """The line of each of its cases."""
    bundled: bool


@dataclass(frozen=True)
class Status:
    fails: bool = False
    known: bool = False
    unstable: bool = False
    reason: str | None = None
    surprise: str | None = None
    """How the outcome contradicts a list. It is a warning unless the result `fails`."""
    blame: Blame | None = None
    fault: str | None = None

    @property
    def as_expected(self) -> bool:
        return not self.fails and (self.known or self.surprise is None)


def by_entry(listed: KnownFailure, case: Case, route: str, seen: Symptom) -> Status:
    outcome, code = seen.outcome, seen.code
    entry, failed = listed.entry, outcome not in ("pass", "unsupported")
    if code in _NO_LONGER_A_FAILURE and not entry.unstable:
        surprise = f"{listed.path.name} need not list this case: it is unsupported, and no failure"
        return Status(reason=entry.reason, surprise=surprise)
    # Undefined behaviour may spare a case, which then ends as it would without the fault.
    recorded = entry.symptoms_of(case.id, route)
    if is_known_failure(seen, entry.outcomes, recorded) or (entry.unstable and not failed):
        blame = None if outcome == "error" else entry.blame
        return Status(known=True, unstable=entry.unstable, reason=entry.reason, blame=blame)
    if case.heading.corrected and not failed:
        surprise = f"{listed.path.name} need not list this case: {case.heading.corrected}"
        return Status(reason=entry.reason, surprise=surprise)
    if outcome in entry.outcomes:
        got, expected = symptom_text(seen), " or ".join(map(repr, map(symptom_text, recorded)))
        surprise = f"unexpected symptom {got!r}: {listed.path.name} lists this case as {expected}"
    else:
        expected = " or ".join(entry.outcomes)
        surprise = f"unexpected {outcome}: {listed.path.name} lists this case as {expected}"
    return Status(fails=failed or not listed.bundled, reason=entry.reason, surprise=surprise)
