"""What a case's outcome means for a run, given the lists and the catalogue of runtime faults."""

from collections.abc import Mapping
from dataclasses import dataclass

from conformance.catalogue import KnownCase
from conformance.earned.known_failures import Symptom
from conformance.known.entries import KnownFailure, Status, by_entry
from conformance.spec import Case
from conformance.vocabulary import Outcome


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
        seen: Symptom,
        *,
        catalogue: bool = True,
    ) -> Status:
        listed, outcome = self.entry(case.id, route), seen.outcome
        known = self.catalogued(case) if catalogue else None
        if known and (outcome == "pass" or outcome in known.outcomes):
            return _by_catalogue(known, listed, outcome)
        if listed:
            return by_entry(listed, case, route, seen)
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
