"""The known faults of released runtimes. docs/appendix/runtime-faults.md lists them."""

from conformance.core.catalogue.controls import control_of
from conformance.core.catalogue.fault import Fault, Stage, all_faults
from conformance.core.catalogue.lookup import (
    KnownCase,
    fault_of_case,
    faults_of,
    known_cases,
)
from conformance.core.catalogue.runtimes import Runtime

__all__ = [
    "Fault",
    "KnownCase",
    "Runtime",
    "Stage",
    "all_faults",
    "control_of",
    "fault_of_case",
    "faults_of",
    "known_cases",
]
