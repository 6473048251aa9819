"""One self-contained page for a report, and the parts that other pages are made of."""

from conformance.core.report.html.results import report_page

__all__ = ["report_page"]
