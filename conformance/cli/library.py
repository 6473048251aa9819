"""`library`: where the C library is, for a driver's build script."""

from pathlib import Path

import click

from conformance.backends.library import choose_library, library_folder
from conformance.cli.options import EXISTING_FILE
from conformance.core.project import Project


@click.command("library")
@click.option("--library", "asked_for", type=EXISTING_FILE, help="In place of the default one.")
@click.option("--folder", is_flag=True, help="Print a folder for -L and -ltensorflowlite_c.")
def library(asked_for: Path | None, folder: bool) -> None:
    """Print the path of the C library that drivers are given."""
    path = choose_library(asked_for or Project().settings.library)
    click.echo(library_folder(path) if folder else path)
