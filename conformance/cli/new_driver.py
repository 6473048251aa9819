from pathlib import Path

import click

from conformance.bindings.scaffold import LANGUAGES, write_driver


@click.command("new-driver")
@click.option("--language", type=click.Choice(list(LANGUAGES)), required=True)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new_driver(language: str, folder: Path) -> None:
    """Start a driver for your own binding, with settings and a CI workflow."""
    click.echo(write_driver(language, folder), nl=False)
