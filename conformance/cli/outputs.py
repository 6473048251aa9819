"""The files and terminal output that a report is rendered to."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from conformance.backends.scratch import scratch_folder
from conformance.cli.options import FILE, stacked
from conformance.errors import ConformanceError
from conformance.files import check_writable, replace_file
from conformance.report.badge import badge_svg
from conformance.report.html import report_page
from conformance.report.junit import junit_xml
from conformance.report.markdown import markdown_summary
from conformance.report.storage import write_report
from conformance.report.terminal import print_report
from conformance.results.model import Report

output_options = stacked(
    click.option("--json", "json_file", type=FILE, help="Write the JSON report."),
    click.option("--html", "html_file", type=FILE, help="Write a page that works offline."),
    click.option("--junit", "junit_file", type=FILE, help="Write JUnit XML."),
    click.option("--markdown", "markdown_file", type=FILE, help="Write a summary for GitHub."),
    click.option("--badge", "badge_file", type=FILE, help="Write an SVG badge."),
    click.option(
        "-v", "--verbose", is_flag=True, help="Explain known failures and unsupported cases too."
    ),
)


def write_markdown(path: Path, text: str) -> None:
    """GitHub's step summary is added to, as every command of a step shares it."""
    summary = os.environ.get("GITHUB_STEP_SUMMARY")
    if summary and Path(summary).resolve() == path.resolve():
        with path.open("a", encoding="utf-8") as file:
            file.write(f"\n{text}")
    else:
        replace_file(path, text)


_WRITERS: dict[str, Callable[[Report, Path], None]] = {
    "json_file": write_report,
    "html_file": lambda report, path: replace_file(path, report_page(report)),
    "junit_file": lambda report, path: replace_file(path, junit_xml(report)),
    "markdown_file": lambda report, path: write_markdown(path, markdown_summary(report)),
    "badge_file": lambda report, path: replace_file(path, badge_svg(report)),
}


@dataclass(frozen=True)
class Outputs:
    json_file: Path | None
    html_file: Path | None = None
    junit_file: Path | None = None
    markdown_file: Path | None = None
    badge_file: Path | None = None
    verbose: bool = False

    @classmethod
    def take(cls, flags: dict[str, Any]) -> "Outputs":
        """Take `output_options` out of a command's flags, refusing paths that cannot be written."""
        paths = {name: flags.pop(name) for name in _WRITERS}
        taken = set()
        for path in filter(None, paths.values()):
            check_writable(path)
            if path.resolve() in taken:
                raise ConformanceError(f"cannot write two reports to {path}")
            taken.add(path.resolve())
        return cls(**paths, verbose=flags.pop("verbose"))

    @contextmanager
    def tensor_folder(self) -> Iterator[Path | None]:
        """Holds a run's large tensors until `write`, if there is a JSON report to keep them."""
        with scratch_folder() as folder:
            yield folder if self.json_file else None

    def write(self, report: Report) -> None:
        """A file that fails, as on a full disk, costs none of the other outputs."""
        errors = []
        for name, write in _WRITERS.items():
            if path := getattr(self, name):
                try:
                    write(report, path)
                except OSError as error:
                    errors.append(f"cannot write {path}: {error.strerror}")
        print_report(report, Console(), verbose=self.verbose)
        if errors:
            raise ConformanceError("\n".join(errors))
