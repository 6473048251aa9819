"""`--meanings`, for the commands that audit a model."""

from pathlib import Path

import click

from conformance.core.project import Project


def _load(context: click.Context, _: click.Parameter, files: tuple[Path, ...]) -> None:
    if not context.resilient_parsing and (files := files or Project().settings.meanings):
        # Here, so that a command without any starts without the evaluator.
        from conformance.numerics.meanings import meanings_from

        context.with_resource(meanings_from(files))


meanings_option = click.option(
    "--meanings",
    type=click.Path(path_type=Path),
    multiple=True,
    metavar="FILE",
    callback=_load,
    expose_value=False,
    help="A Python file that states what your custom operators compute. Repeatable.",
)
