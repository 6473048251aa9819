"""Does this runtime compute a model rightly? docs/audit.md describes the method."""

from conformance.audit.auditing import audit_model
from conformance.audit.examination import Examination
from conformance.audit.faults import Fault
from conformance.audit.in_memory import examine
from conformance.audit.results import Audit, AuditReport, Finding
from conformance.audit.saving import save_fault

__all__ = [
    "Audit",
    "AuditReport",
    "Examination",
    "Fault",
    "Finding",
    "audit_model",
    "examine",
    "save_fault",
]
