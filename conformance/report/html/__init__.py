"""One self-contained page for a report, and the parts that other pages are made of."""

from conformance.report.html.results import report_page

__all__ = ["report_page"]
