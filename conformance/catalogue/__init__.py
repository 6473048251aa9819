"""The known faults of released runtimes. docs/operators.md lists them, and says how to add one."""

from conformance.catalogue.controls import control_of
from conformance.catalogue.fault import Effect, Fault, Stage, all_faults
from conformance.catalogue.lookup import (
    KnownCase,
    fault_of_case,
    faults_of,
    known_cases,
    matching_fault,
)
from conformance.catalogue.runtimes import Runtime

__all__ = [
    "Effect",
    "Fault",
    "KnownCase",
    "Runtime",
    "Stage",
    "all_faults",
    "control_of",
    "fault_of_case",
    "faults_of",
    "known_cases",
    "matching_fault",
]
