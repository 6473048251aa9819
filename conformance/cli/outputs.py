"""The files and terminal output that a report is rendered to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from conformance.backends.scratch import scratch_folder
from conformance.cli.options import FILE, stacked
from conformance.core.report.badge import badge_svg
from conformance.core.report.formats import RUN, Formats
from conformance.core.report.junit import junit_xml
from conformance.core.report.markdown import markdown_summary
from conformance.core.report.terminal import print_report
from conformance.core.report.writing import OutputFiles
from conformance.core.results.model import Report

output_options = stacked(
    click.option("--json", "json_file", type=FILE, help="Write the JSON report."),
    click.option("--html", "html_file", type=FILE, help="Write a page that works offline."),
    click.option("--junit", "junit_file", type=FILE, help="Write JUnit XML."),
    click.option("--markdown", "markdown_file", type=FILE, help="Write a summary for GitHub."),
    click.option("--badge", "badge_file", type=FILE, help="Write an SVG badge."),
    click.option(
        "-v", "--verbose", is_flag=True, help="Explain every cause in full, known failures too."
    ),
)


def take_files(flags: dict[str, Any], formats: Formats, inputs: Iterable[Path] = ()) -> OutputFiles:
    """Take the output files out of a command's flags. Any other path of the call is an input."""
    paths = {name: flags.pop(f"{name}_file") for name in formats}
    given = click.get_current_context().params
    others = [given[key] for key in given.keys() - {f"{name}_file" for name in formats}]
    return OutputFiles(formats, paths, [*inputs, *_paths(others)])


def _paths(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths(item)


@dataclass(frozen=True)
class Outputs:
    """Of a run."""

    files: OutputFiles
    verbose: bool

    @classmethod
    def take(cls, flags: dict[str, Any]) -> "Outputs":
        """Take `output_options` out of a command's flags."""
        return cls(take_files(flags, RUN), flags.pop("verbose"))

    @contextmanager
    def tensor_folder(self) -> Iterator[Path | None]:
        """Holds a run's large tensors until `write`, if there is a JSON report to keep them."""
        with scratch_folder() as folder:
            yield folder if "json" in self.files.paths else None

    def write(self, report: Report) -> None:
        try:
            self.files.write(
                json=lambda: report,
                html=lambda: _page(report),
                junit=lambda: junit_xml(report),
                markdown=lambda: markdown_summary(report),
                badge=lambda: badge_svg(report),
            )
        finally:
            print_report(report, Console(), verbose=self.verbose)


def _page(report: Report) -> str:
    # Its templates' library is slow to import, and most runs write no page.
    from conformance.core.report.html.results import report_page

    return report_page(report)
