"""An audit in GitHub's Markdown, for a job's page or a pull request."""

from conformance.core.report.markup import markdown_block, markdown_document
from conformance.numerics.audit.results import Audit, AuditReport
from conformance.numerics.audit.views import wording
from conformance.numerics.audit.views.text_plot import text_plot

_HEADER = [
    "model",
    "backend",
    "verdict",
    "operators checked",
    "unchecked",
    "findings",
    "error/bound",
]
_COLUMNS = 24


def audit_markdown(report: AuditReport) -> str:
    lead = [markdown_block([_HEADER, *map(_row, report.audits)])] if report.audits else []
    cards = [card for card in map(wording.audit_card, wording.worst_first(report)) if card.parts]
    sections = {"Errors": wording.error_cards(report), "Details": cards}
    return markdown_document("TFLite audit", wording.conclusion(report), lead, sections)


def _row(audit: Audit) -> list[str]:
    return [
        audit.model,
        wording.backend_name(audit),
        wording.verdict_of(audit),
        f"{audit.checked:,} of {audit.operators:,}",
        wording.unchecked_shares(audit) if audit.unchecked else "",
        str(len(audit.findings)),
        text_plot(audit, columns=_COLUMNS) if audit.results else "",
    ]
