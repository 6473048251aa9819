"""`record`: a spec from what a model does on one backend."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from conformance.cli.options import EXISTING_FILE, FILE, driver_options, make_settings, stacked
from conformance.cli.samples import ManyFilesCommand, sample_options, take_samples
from conformance.core.errors import ConformanceError
from conformance.core.printable import printable
from conformance.core.report.formats import SPEC
from conformance.core.report.writing import check_output
from conformance.core.wording import counted
from conformance.numerics.recording.record import Request, record_model
from conformance.numerics.recording.tolerances import Tolerances

_SIZE = click.FloatRange(0, 1e300)

tolerance_options = stacked(
    click.option("--atol", type=_SIZE, metavar="X", help="The absolute tolerance of floats."),
    click.option("--rtol", type=_SIZE, metavar="X", help="The relative tolerance of floats."),
    click.option(
        "--qtol",
        type=click.IntRange(0),
        metavar="N",
        help="The tolerance of quantized outputs, in steps. Default: 1.",
    ),
)


def take_tolerances(flags: dict[str, Any]) -> Tolerances:
    """Take `tolerance_options` out of a command's flags."""
    return Tolerances(flags.pop("atol"), flags.pop("rtol"), flags.pop("qtol"))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"warning: {printable(warning)}", err=True)


@click.command("record", cls=ManyFilesCommand, short_help="Write a spec of what your model does.")
@click.argument("model", type=EXISTING_FILE)
@click.option("-o", "--output", "spec", type=FILE, required=True, help="The spec to write.")
@click.option("--force", is_flag=True, help="Replace it if it exists.")
@click.option(
    "--backend", metavar="NAME[==VERSION]", help="Default: the first that `run` would use."
)
@click.option("--driver", metavar="COMMAND", help="Your own driver.")
@sample_options
@tolerance_options
@driver_options
def record(
    model: Path, spec: Path, force: bool, backend: str | None, driver: str | None, **flags: Any
) -> None:
    """Write a spec of a model's metadata and outputs, to check other backends against."""
    if backend and driver:
        raise click.UsageError("give either --backend or --driver")
    request = Request(model, take_samples(flags), take_tolerances(flags))
    _check_output(spec, request, force)
    settings = make_settings(
        backends=[backend] if backend else [], drivers=[driver] if driver else [], **flags
    )
    try:
        recording = record_model(request, settings, spec)
    except OSError as error:
        raise ConformanceError(f"cannot write {spec}: {error.strerror or error}") from error
    warn(recording.warnings)
    cases, samples = counted(len(recording.case_ids), "case"), counted(recording.samples, "sample")
    click.echo(printable(f"{spec}: {cases}, recorded on {settings.backends[0].label} ({samples})"))


def _check_output(spec: Path, request: Request, force: bool) -> None:
    check_output(spec, SPEC, [request.model, *(file for _, file in request.samples.inputs)])
    if spec.exists() and not spec.is_file():
        raise ConformanceError(f"cannot write {spec}: a spec needs a folder for its tensors")
    if spec.exists() and not force:
        raise ConformanceError(f"{spec} exists; --force replaces it")
