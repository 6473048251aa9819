"""An audit for the terminal."""

from dataclasses import replace

from rich.console import Console

from conformance.core.report.console import drawn, print_paragraphs
from conformance.numerics.audit.results import Audit
from conformance.numerics.audit.views.text_plot import ASCII_BARS, BARS, text_plot
from conformance.numerics.audit.views.wording import audit_card


def print_audit(audit: Audit, console: Console) -> None:
    bars = BARS if console.encoding.startswith("utf") else ASCII_BARS
    plot = {"error/bound": text_plot(audit, bars)} if audit.checked > 1 else {}
    print_paragraphs([drawn(replace(audit_card(audit), facts=plot))], console)
    console.print()
