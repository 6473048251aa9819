"""The files and terminal output that a report is rendered to."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from conformance.cli.options import FILE, stacked
from conformance.files import check_writable
from conformance.report.model import Report
from conformance.report.storage import write_report
from conformance.report.terminal import print_report

output_options = stacked(
    click.option("--json", "json_file", type=FILE, help="Write the JSON report."),
)


@dataclass(frozen=True)
class Outputs:
    json_file: Path | None

    @classmethod
    def take(cls, flags: dict[str, Any]) -> "Outputs":
        """Take `output_options` out of a command's flags, refusing paths that cannot be written."""
        outputs = cls(flags.pop("json_file"))
        for path in filter(None, vars(outputs).values()):
            check_writable(path)
        return outputs

    def write(self, report: Report) -> None:
        if self.json_file:
            write_report(report, self.json_file)
        print_report(report, Console())
