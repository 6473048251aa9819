"""One self-contained page for a comparison."""

from conformance.upgrade.html.comparison import comparison_page

__all__ = ["comparison_page"]
