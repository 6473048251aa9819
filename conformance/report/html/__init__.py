"""One self-contained page, for a report or for a comparison."""

from conformance.report.html.comparison import comparison_page
from conformance.report.html.results import report_page

__all__ = ["comparison_page", "report_page"]
