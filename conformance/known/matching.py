"""What a case's outcome means for a run, given the lists and the catalogue of runtime faults."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from conformance.catalogue import KnownCase
from conformance.known.format import Entry
from conformance.spec import Case
from conformance.vocabulary import Blame, Outcome, ReasonCode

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


@dataclass(frozen=True)
class BackendFailures:
    """What applies to one backend at its present version."""

    by_case: Mapping[str, KnownFailure]
    incident_reason: str | None
    runtime_faults: Mapping[str, KnownCase]

    def entry(self, case_id: str, route: str) -> KnownFailure | None:
        return self.by_case.get(f"{case_id}@{route}") or self.by_case.get(case_id)

    def catalogued(self, case: Case) -> KnownCase | None:
        known = self.runtime_faults.get(case.id)
        return known if known and case.bundled else None

    def may_corrupt(self, case: Case, route: str) -> bool:
        """Whether the case may leave its process damaged, whatever its outcome."""
        known = self.catalogued(case)
        return bool(self.entry(case.id, route) or (known and known.fault.unstable))

    def status(
        self,
        case: Case,
        route: str,
        outcome: Outcome,
        code: ReasonCode | None,
        *,
        catalogue: bool = True,
    ) -> Status:
        listed = self.entry(case.id, route)
        known = self.catalogued(case) if catalogue else None
        if known and (outcome == "pass" or outcome in known.outcomes):
            return _by_catalogue(known, listed, outcome)
        if listed:
            return _by_entry(listed, case, outcome, code)
        return Status(fails=outcome not in ("pass", "unsupported"))


def _by_catalogue(known: KnownCase, listed: KnownFailure | None, outcome: Outcome) -> Status:
    reason, fault = known.fault.summary, known.fault.id
    if outcome == "pass" and not known.unstable:
        surprise = f"unexpected pass: the catalogue says that this runtime has the fault {fault}"
        return Status(reason=reason, surprise=surprise)
    outdated = None
    if listed:
        outdated = f"{listed.path.name} need not list this case: the fault is the runtime's"
    return Status(
        known=True,
        unstable=known.unstable,
        reason=reason,
        surprise=outdated,
        blame="runtime",
        fault=fault,
    )


def _by_entry(
    listed: KnownFailure, case: Case, outcome: Outcome, code: ReasonCode | None
) -> Status:
    entry, failed = listed.entry, outcome not in ("pass", "unsupported")
    if code in _NO_LONGER_A_FAILURE and not entry.unstable:
        surprise = f"{listed.path.name} need not list this case: it is unsupported, and no failure"
        return Status(reason=entry.reason, surprise=surprise)
    # Undefined behaviour may spare a case, which then ends as it would without the fault.
    if outcome in entry.outcomes or (entry.unstable and not failed):
        blame = None if outcome == "error" else entry.blame
        return Status(known=True, unstable=entry.unstable, reason=entry.reason, blame=blame)
    if case.heading.corrected and not failed:
        surprise = f"{listed.path.name} need not list this case: {case.heading.corrected}"
        return Status(reason=entry.reason, surprise=surprise)
    outcomes = " or ".join(entry.outcomes)
    surprise = f"unexpected {outcome}: {listed.path.name} lists this case as {outcomes}"
    return Status(fails=failed or not listed.bundled, reason=entry.reason, surprise=surprise)
