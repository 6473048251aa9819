"""An audit for the terminal. Colour only repeats what the words say."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from conformance.core.printable import one_line, printable
from conformance.numerics.audit.results import Audit, Verdict
from conformance.numerics.audit.views import wording
from conformance.numerics.audit.views.text_plot import ASCII_BARS, BARS, UNCHECKED, WRONG, text_plot

_STYLES: dict[Verdict, str] = {
    "right": "bold green",
    "wrong": "bold red",
    "partly checked": "bold yellow",
    "unchecked": "bold yellow",
}
_MARK_STYLES = {WRONG: "bold red", UNCHECKED: "yellow"}


def print_audit(audit: Audit, console: Console) -> None:
    for line in _lines(audit, BARS if console.encoding.startswith("utf") else ASCII_BARS):
        console.print(line, soft_wrap=True)
    console.print()


def _lines(audit: Audit, bars: str) -> Iterator[Text]:
    subject = one_line(f"{audit.model} on {wording.backend_name(audit)}")
    yield Text.assemble((audit.verdict.upper(), _STYLES[audit.verdict]), " ", subject)
    yield Text(f"  {wording.figures(audit)}")
    if audit.checked > 1:
        marks = ((mark, _MARK_STYLES.get(mark, "green")) for mark in text_plot(audit, bars))
        yield Text.assemble(("  error/bound ", "dim"), *marks)
    for finding in audit.findings:
        yield Text.assemble("  ", ("FINDING", "bold red"), " ", one_line(finding.title))
        for label, line in wording.rows(finding):
            yield Text.assemble((f"    {label:9}", "dim"), printable(line))
    for label, lines in (("UNCHECKED", wording.gaps(audit)), ("WARNING", audit.warnings)):
        for line in lines:
            yield Text.assemble("  ", (label, "yellow"), " ", one_line(line))
    if flags := wording.way_to_allow(audit):
        yield Text.assemble(("  To accept this: ", "dim"), one_line(flags))
