"""An audit in GitHub's Markdown, for a job's page or a pull request."""

from collections.abc import Iterator

from conformance.core.report.markup import code_block, escape_markdown, markdown_table
from conformance.numerics.audit.results import Audit, AuditReport
from conformance.numerics.audit.views import wording
from conformance.numerics.audit.views.text_plot import text_plot

_COLUMNS = 24


def audit_markdown(report: AuditReport) -> str:
    blocks = ["## TFLite audit", f"**{wording.conclusion(report)}**"]
    if report.audits:
        header = ["model", "backend", "verdict", "operators checked", "unchecked"]
        header += ["findings", "error/bound"]
        blocks.append(markdown_table(header, map(_row, report.audits)))
    blocks += [f"- Not audited: {escape_markdown(error.message)}" for error in report.errors]
    for audit in report.audits:
        if notes := list(_notes(audit)):
            title = escape_markdown(f"{audit.model} on {wording.backend_name(audit)}")
            blocks += [f"### {title}", *notes]
    return "\n\n".join(blocks) + "\n"


def _row(audit: Audit) -> list[str]:
    return [
        escape_markdown(audit.model),
        escape_markdown(wording.backend_name(audit)),
        audit.verdict if audit.passes else f"**{audit.verdict}**",
        f"{audit.checked:,} of {audit.operators:,}",
        wording.unchecked_shares(audit) if audit.unchecked else "",
        str(len(audit.findings)),
        f"`{text_plot(audit, columns=_COLUMNS)}`" if audit.results else "",
    ]


def _notes(audit: Audit) -> Iterator[str]:
    for finding in audit.findings:
        yield f"**Finding: {escape_markdown(finding.title)}**"
        yield code_block("\n".join(f"{label:9}{line}" for label, line in wording.rows(finding)))
    yield from (f"- Unchecked: {escape_markdown(gap)}" for gap in wording.gaps(audit))
    yield from (f"- Warning: {escape_markdown(warning)}" for warning in audit.warnings)
