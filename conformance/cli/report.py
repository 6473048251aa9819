"""`report`: saved reports, merged and rendered again."""

from pathlib import Path
from typing import Any

import click

from conformance.cli.options import EXISTING_FILE
from conformance.cli.outputs import Outputs, output_options
from conformance.core.earned.exits import exit_status
from conformance.core.report.merge import merge_reports
from conformance.core.report.storage import read_report


@click.command("report")
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE, metavar="REPORT.json...")
@output_options
def report(files: tuple[Path, ...], **flags: Any) -> None:
    """Merge saved reports and render them. The exit status is that of their runs."""
    outputs = Outputs.take(flags)
    merged = merge_reports({file: read_report(file) for file in files})
    outputs.write(merged)
    raise SystemExit(exit_status(wrong=not merged.conforms))
