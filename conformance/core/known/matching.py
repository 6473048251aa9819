"""What a case's outcome means for a run, given the lists and the catalogue of runtime faults."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from conformance.core.catalogue import KnownCase
from conformance.core.earned.known_failures import Symptom
from conformance.core.known.entries import KnownFailure, Status, by_entry
from conformance.core.spec import Case
from conformance.core.vocabulary import Blame, ReasonCode


@dataclass(frozen=True)
class BackendFailures:
    """What applies to one backend at its present version."""

    by_case: Mapping[str, KnownFailure]
    of_incidents: Sequence[KnownFailure]
    runtime_faults: Mapping[str, KnownCase]
    excuses_runtime: bool
    """Whether a catalogued fault leaves the run green. It is the runtime's either way."""
    bundled: Mapping[str, KnownFailure]
    """The bundled list, which says whose its failures are even where it does not excuse them."""

    def entry(self, case_id: str, route: str) -> KnownFailure | None:
        return _entry(self.by_case, case_id, route)

    def incident_entry(self, code: ReasonCode | None) -> KnownFailure | None:
        return next((each for each in self.of_incidents if each.entry.covers_incident(code)), None)

    def catalogued(self, case: Case) -> KnownCase | None:
        known = self.runtime_faults.get(case.id)
        return known if known and case.bundled else None

    def may_corrupt(self, case: Case, route: str) -> bool:
        """Whether the case may leave its process damaged, whatever its outcome."""
        known = self.catalogued(case)
        return bool(self.entry(case.id, route) or (known and known.fault.unstable))

    def status(
        self, case: Case, route: str, seen: Symptom, doubt: str | None = "no evidence"
    ) -> Status:
        """`doubt` is why the failure of a catalogued case is not its fault, or else None."""
        listed, known = self.entry(case.id, route), self.catalogued(case)
        failed = seen.outcome not in ("pass", "unsupported")
        if known and failed and doubt is None:
            return self._of_runtime(known, listed)
        if listed:
            status = by_entry(listed, case, route, seen)
        elif known and failed:
            surprise = f"this is not the catalogued fault {known.fault.id}: {doubt}"
            status = Status(fails=True, surprise=surprise)
        elif known and seen.outcome == "pass":
            status = self._spared(known)
        else:
            status = Status(fails=failed)
        return replace(status, blame=status.blame or self._stated_blame(case, route, seen))

    def _of_runtime(self, known: KnownCase, listed: KnownFailure | None) -> Status:
        fault, outdated = known.fault, None
        if listed and not listed.entry.unstable:
            outdated = f"{listed.path.name} need not list this case: the fault is the runtime's"
        return Status(
            fails=not self.excuses_runtime,
            known=self.excuses_runtime,
            unstable=fault.unstable,
            reason=fault.summary,
            surprise=outdated,
            blame="runtime",
            fault=fault.id,
        )

    def _spared(self, known: KnownCase) -> Status:
        fault = known.fault
        if known.certain and self.excuses_runtime:
            surprise = f"the catalogue says that this runtime has the fault {fault.id}"
            return Status(reason=fault.summary, surprise=f"unexpected pass: {surprise}")
        return Status(unstable=fault.unstable)

    def _stated_blame(self, case: Case, route: str, seen: Symptom) -> Blame | None:
        listed = _entry(self.bundled, case.id, route)
        return by_entry(listed, case, route, seen).blame if listed else None


def _entry(by_case: Mapping[str, KnownFailure], case_id: str, route: str) -> KnownFailure | None:
    return by_case.get(f"{case_id}@{route}") or by_case.get(case_id)
