"""`record`: a spec from what a model does on one backend."""

import re
from pathlib import Path
from typing import Any

import click

from conformance import limits
from conformance.cli.options import EXISTING_FILE, FILE, driver_options, make_settings, stacked
from conformance.errors import ConformanceError
from conformance.files import check_writable
from conformance.printable import printable
from conformance.upgrade.changes import counted
from conformance.upgrade.inputs import Shape
from conformance.upgrade.recording import Recording, Request, record_model
from conformance.upgrade.tolerances import Tolerances

_MOST_STEPS = 1000
_SIZE = click.FloatRange(0, 1e300)


def _input(text: str) -> tuple[str | None, Path]:
    name, named, file = text.partition("=")
    return (name, Path(file)) if named and not Path(text).is_file() else (None, Path(text))


def _shape(text: str) -> tuple[str | None, Shape]:
    name, _, sizes = text.rpartition("=")
    words = re.split(r"[,x]", sizes.strip("[] "))
    if len(words) > limits.TENSOR_RANK or not all(re.fullmatch(r" *\d{1,10} *", w) for w in words):
        raise ValueError(f"{sizes!r} is not a shape, such as 1,224,224,3")
    return name or None, tuple(map(int, words))


recording_options = stacked(
    click.option(
        "--input",
        "inputs",
        multiple=True,
        type=_input,
        metavar="[NAME=]FILE",
        help="A .npy or .npz file. Repeat it for more inputs or more steps.",
    ),
    click.option(
        "--shape",
        "shapes",
        multiple=True,
        type=_shape,
        metavar="[NAME=]1,2,3",
        help="Resize an input. Repeat it for more inputs or more steps.",
    ),
    click.option(
        "--steps",
        type=click.IntRange(1, _MOST_STEPS),
        help="How many times to run the model. Default: 1, or 3 if it is stateful.",
    ),
    click.option("--seed", type=click.IntRange(0), help="For the inputs not given. Default: 0."),
    click.option("--atol", type=_SIZE, metavar="X", help="The absolute tolerance of floats."),
    click.option("--rtol", type=_SIZE, metavar="X", help="The relative tolerance of floats."),
    click.option(
        "--qtol",
        type=click.IntRange(0),
        metavar="N",
        help="The tolerance of quantized outputs, in steps. Default: 1.",
    ),
)


def take_request(model: Path | None, flags: dict[str, Any]) -> Request | None:
    """Take `recording_options` out of a command's flags."""
    names = ("inputs", "shapes", "steps", "seed", "atol", "rtol", "qtol")
    given = {name: value for name in names if (value := flags.pop(name)) not in (None, ())}
    if model is None:
        if given:
            raise click.UsageError("the flags that shape a recording need --model")
        return None
    tolerances = Tolerances(given.pop("atol", None), given.pop("rtol", None), given.pop("qtol", 1))
    return Request(model, tolerances=tolerances, **given)


def warn(recording: Recording) -> None:
    for warning in recording.warnings:
        click.echo(f"warning: {printable(warning)}", err=True)


@click.command("record", short_help="Write a spec of what your model does.")
@click.argument("model", type=EXISTING_FILE)
@click.option("-o", "--output", "spec", type=FILE, required=True, help="The spec to write.")
@click.option("--force", is_flag=True, help="Replace it if it exists.")
@click.option(
    "--backend", metavar="NAME[==VERSION]", help="Default: the first that `run` would use."
)
@click.option("--driver", metavar="COMMAND", help="Your own driver.")
@recording_options
@driver_options
def record(
    model: Path, spec: Path, force: bool, backend: str | None, driver: str | None, **flags: Any
) -> None:
    """Write a spec of a model's metadata and outputs, to check other backends against."""
    if backend and driver:
        raise click.UsageError("give either --backend or --driver")
    request = take_request(model, flags)
    assert request is not None
    _check_output(spec, request, force)
    settings = make_settings(
        backends=[backend] if backend else [], drivers=[driver] if driver else [], **flags
    )
    try:
        recording = record_model(request, settings, spec)
    except OSError as error:
        raise ConformanceError(f"cannot write {spec}: {error.strerror or error}") from error
    warn(recording)
    cases = counted(len(recording.case_ids), "case")
    click.echo(printable(f"{spec}: {cases}, recorded on {settings.backends[0].label}"))


def _check_output(spec: Path, request: Request, force: bool) -> None:
    if spec.exists():
        sources = [request.model, *(file for _, file in request.inputs)]
        if any(source.exists() and spec.samefile(source) for source in sources):
            raise ConformanceError(f"cannot write {spec}: the recording reads that file")
        if not spec.is_file():
            raise ConformanceError(f"cannot write {spec}: a spec needs a folder for its tensors")
        if not force:
            raise ConformanceError(f"{spec} exists; --force replaces it")
    check_writable(spec)
