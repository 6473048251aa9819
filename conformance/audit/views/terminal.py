"""An audit for the terminal. Colour only repeats what the words say."""

import math
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from conformance.audit.results import Audit, OperatorResult, Verdict
from conformance.audit.views import wording
from conformance.printable import one_line

_STYLES: dict[Verdict, str] = {
    "right": "bold green",
    "wrong": "bold red",
    "partly checked": "bold yellow",
    "unchecked": "bold red",
}
_COLUMNS = 60
# From no error, by powers of ten from a thousandth, up to the bound.
_BARS, _PLAIN_BARS = "▁▂▃▅▇", "_.-=^"


def print_audit(audit: Audit, console: Console) -> None:
    for line in _lines(audit, _BARS if console.encoding.startswith("utf") else _PLAIN_BARS):
        console.print(line, soft_wrap=True)
    console.print()


def _lines(audit: Audit, bars: str) -> Iterator[Text]:
    subject = one_line(f"{audit.model} on {wording.backend_name(audit)}")
    yield Text.assemble((audit.verdict.upper(), _STYLES[audit.verdict]), " ", subject)
    yield Text(f"  {wording.figures(audit)}")
    if audit.checked > 1:
        yield Text.assemble(("  error/bound ", "dim"), *_plot(audit.results, bars))
    for finding in audit.findings:
        yield Text.assemble("  ", ("FINDING", "bold red"), " ", one_line(finding.title))
        for label, text in wording.details(finding).items():
            for number, line in enumerate(text.split("\n")):
                heading = f"    {'' if number else label:9}"
                yield Text.assemble((heading, "dim"), one_line(line))
    for label, lines in (("UNCHECKED", wording.gaps(audit)), ("WARNING", audit.warnings)):
        for line in lines:
            yield Text.assemble("  ", (label, "yellow"), " ", one_line(line))


def _plot(results: Sequence[OperatorResult], bars: str) -> Iterator[tuple[str, str]]:
    """A character for each run of operators, which shows the worst of them."""
    size = math.ceil(len(results) / _COLUMNS)
    for start in range(0, len(results), size):
        run = results[start : start + size]
        standings = {result.standing for result in run}
        excess = max(result.excess or 0 for result in run)
        if "wrong" in standings:
            yield "X", "bold red"
        elif "unchecked" in standings:
            yield "?", "yellow"
        else:
            yield bars[sum(excess > level for level in (0, 0.001, 0.01, 0.1))], "green"
