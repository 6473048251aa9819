"""One side's audit of a model, as a comparison keeps it."""

from collections import Counter
from pathlib import Path

from conformance.core.engine.session import Session
from conformance.core.errors import ConformanceError, SetupError
from conformance.core.results.faults import StoredFault
from conformance.numerics.audit import Audit
from conformance.numerics.audit.advice import advised
from conformance.numerics.audit.auditing import audited
from conformance.numerics.audit.remedies import Remedies
from conformance.numerics.audit.views.wording import placement
from conformance.numerics.comparing.results import AuditFinding, SideAudit
from conformance.numerics.samples import Samples

NOT_ASKED = SideAudit(unchecked="--no-audit was given")


def audit_side(
    session: Session,
    path: Path,
    samples: Samples,
    out: Path | None,
    remedies: Remedies | None = None,
) -> SideAudit:
    """Without `remedies` it has no advice."""
    try:
        found = audited(session, path, samples, out=out)
    except SetupError:
        raise
    except ConformanceError as error:
        return SideAudit(unchecked=str(error).splitlines()[0], ran=False)
    audit = advised(found, session, path, samples, remedies) if remedies else found.audit
    findings = [
        AuditFinding(
            **finding.model_dump(include={"kind", *StoredFault.model_fields}),
            title=finding.title,
            known=finding.known.summary if finding.known else None,
            affected=finding.known.versions if finding.known else None,
            fixed=finding.known.fixed if finding.known else None,
        )
        for finding in audit.findings
    ]
    return SideAudit(
        operators=audit.operators,
        checked=audit.checked,
        unchecked=_gaps(audit),
        findings=findings,
        ran=audit.ran,
        min_runtime_version=audit.min_runtime_version,
        remedies=audit.remedies,
        triggers=audit.triggers,
        in_fp16=any(result.precision == "fp16" for result in audit.results),
        lost_values=audit.lost_values,
        placement=list(placement(audit)),
    )


def _gaps(audit: Audit) -> str | None:
    unchecked = Counter((each.name, each.reason) for each in audit.unchecked)
    gaps = [f"{count} {name}, as {reason}" for (name, reason), count in unchecked.items()]
    if not audit.operators:
        gaps.append("the model has no operators")
    return "; ".join([*gaps, *audit.gaps]) or None
