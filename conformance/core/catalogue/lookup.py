"""Which faults a runtime has, and which of them a case shows."""

from dataclasses import dataclass
from functools import cache

from conformance.core.catalogue.fault import Fault, all_faults
from conformance.core.catalogue.runtimes import Runtime


@dataclass(frozen=True)
class KnownCase:
    """A bundled case that a runtime may fail."""

    case_id: str
    fault: Fault
    certain: bool
    """It failed every time that this release was measured."""


@cache
def faults_of(runtime: Runtime) -> tuple[Fault, ...]:
    """Those that it has, or may have since it was not measured."""
    return tuple(fault for fault in all_faults() if fault.presence(runtime) != "absent")


def known_cases(runtime: Runtime) -> list[KnownCase]:
    return [
        KnownCase(case_id, fault, fault.presence(runtime) == "certain" and not fault.unstable)
        for fault in faults_of(runtime)
        for case_id in fault.cases
    ]


def fault_of_case(case_id: str) -> Fault | None:
    return _by_case().get(case_id)


@cache
def _by_case() -> dict[str, Fault]:
    return {case_id: fault for fault in all_faults() for case_id in fault.cases}
