"""`bisect --model --oldest`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from conformance.cli.options import make_settings
from conformance.core.earned.exits import Exit, exit_status
from conformance.core.errors import ConformanceError
from conformance.core.models import read_model
from conformance.core.printable import printable
from conformance.numerics.samples import SampleRequest, Samples
from conformance.upgrade.oldest import Oldest


def find_oldest(
    path: Path,
    request: SampleRequest,
    labels: Callable[[], list[str]],
    every: bool,
    flags: dict[str, Any],
) -> Exit:
    needs, samples = read_model(path).min_runtime_version, Samples(path, request)
    _say(f"The model's min_runtime_version is {f'TFLite {needs}' if needs else 'not stated'}.")
    oldest = Oldest(path, samples, _say)
    oldest.search((make_settings(backends=[each], **flags) for each in labels()), every=every)
    if not oldest.judged:
        raise ConformanceError("no release in the range can be run")
    click.echo()
    if (found := oldest.found) is None:
        _say("No release that was tried computes the model rightly.")
    elif found.verdict == "right":
        _say(f"The oldest release that computes the model rightly is {found.backend}.")
    else:
        _say(f"The oldest release that runs the model with no finding is {found.backend}.")
        _say("Not all of it could be checked there; `audit` says why.")
    if oldest.skipped:
        _say(f"These could not be run, and may be right: {', '.join(oldest.skipped)}.")
    if oldest.later_wrong:
        _say(f"These later ones are not right: {', '.join(oldest.later_wrong)}.")
    elif found and not every:
        _say("A later release may be wrong again; --all tries each.")
    return exit_status(wrong=not found, unchecked=bool(found and found.verdict != "right"))


def _say(text: str) -> None:
    click.echo(printable(text))
