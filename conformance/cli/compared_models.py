"""The flags that `compare` and `bisect` take for models, and their display of progress."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, get_args

import click
from rich.console import Console
from rich.text import Text

from conformance.cli.meanings import meanings_option
from conformance.cli.options import stacked
from conformance.cli.record import take_tolerances, tolerance_options
from conformance.cli.samples import sample_options, take_samples
from conformance.core.printable import printable
from conformance.numerics.audit.remedies import Remedies
from conformance.numerics.comparing.criteria import Criteria
from conformance.numerics.samples import SampleRequest


def _top_k(text: str) -> tuple[str | None, int]:
    name, _, number = text.rpartition("=")
    if not number.strip().isdecimal() or not int(number):
        raise ValueError(f"{number!r} is not a whole number from 1 up")
    return name or None, int(number)


def _threshold(text: str) -> tuple[str | None, float]:
    name, _, number = text.rpartition("=")
    if not math.isfinite(float(number)):
        raise ValueError(f"{number!r} is not a finite number")
    return name or None, float(number)


criteria_options = stacked(
    click.option(
        "--top-k",
        multiple=True,
        type=_top_k,
        metavar="[OUTPUT=]K",
        help="Outputs may move while their K highest scores stay the highest.",
    ),
    click.option(
        "--threshold",
        "thresholds",
        multiple=True,
        type=_threshold,
        metavar="[OUTPUT=]X",
        help="Outputs may move while each stays on its side of X.",
    ),
    tolerance_options,
)
remedies_option = click.option(
    "--remedies",
    type=click.Choice(get_args(Remedies)),
    default="all",
    envvar="TFLITE_CONFORMANCE_REMEDIES",
    help="What to try on a model with findings. `installed` fetches no release. Default: all.",
)
model_options = stacked(
    sample_options,
    criteria_options,
    meanings_option,
    click.option("--no-audit", is_flag=True, help="Compare outputs without asking who is right."),
)


def take_model_options(flags: dict[str, Any]) -> tuple[SampleRequest, Criteria, bool]:
    """Take `model_options` out of a command's flags. The last is whether to audit."""
    return take_samples(flags), take_criteria(flags), not flags.pop("no_audit")


def take_criteria(flags: dict[str, Any]) -> Criteria:
    return Criteria(take_tolerances(flags), flags.pop("top_k"), flags.pop("thresholds"))


def refuse_without_model(taken: set[str]) -> None:
    """`taken` are the names of the flags that only a model has a use for."""
    if given := [flag for name, flag in given_flags().items() if name in taken]:
        raise click.UsageError(f"these flags need --model: {', '.join(given)}")


def given_flags() -> dict[str, str]:
    """How each option on the command line is spelt, by its name."""
    context = click.get_current_context()
    return {
        option.name: option.opts[-1]
        for option in context.command.params
        if isinstance(option, click.Option)
        and option.name
        and context.get_parameter_source(option.name) == click.core.ParameterSource.COMMANDLINE
    }


@contextmanager
def activity() -> Iterator[Callable[[str], None]]:
    """Shows the latest text that it is given, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    with Console(stderr=True).status("starting") as status:
        yield lambda text: status.update(Text(printable(text)))
