"""Does this runtime compute a model rightly? docs/appendix/audit.md describes the method."""

from conformance.numerics.audit.auditing import audit_model
from conformance.numerics.audit.examination import Examination, examine
from conformance.numerics.audit.faults import Fault
from conformance.numerics.audit.results import Audit, AuditReport, Finding
from conformance.numerics.audit.saving import save_fault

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
