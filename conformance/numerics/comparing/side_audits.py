"""One side's audit of a model, as a comparison keeps it."""

from collections import Counter
from pathlib import Path

from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError, SetupError
from conformance.core.results.faults import StoredFault
from conformance.numerics.audit import Audit, audit_model
from conformance.numerics.comparing.results import AuditFinding, SideAudit
from conformance.numerics.samples import Samples

NOT_ASKED = SideAudit(unchecked="--no-audit was given")


def audit_side(session: Session, path: Path, samples: Samples, out: Path | None) -> SideAudit:
    try:
        audit = audit_model(session, path, samples, out=out)
    except SetupError:
        raise
    except ConformanceError as error:
        return SideAudit(unchecked=str(error).splitlines()[0])
    findings = [
        AuditFinding(
            **finding.model_dump(include={"kind", *StoredFault.model_fields}),
            title=finding.title,
            known=f"{finding.known.summary} ({finding.known.versions})" if finding.known else None,
        )
        for finding in audit.findings
    ]
    return SideAudit(
        operators=audit.operators, checked=audit.checked, unchecked=_gaps(audit), findings=findings
    )


def _gaps(audit: Audit) -> str | None:
    unchecked = Counter((each.name, each.reason) for each in audit.unchecked)
    gaps = [f"{count} {name}, as {reason}" for (name, reason), count in unchecked.items()]
    if not audit.operators:
        gaps.append("the model has no operators")
    return "; ".join([*gaps, *audit.gaps]) or None
