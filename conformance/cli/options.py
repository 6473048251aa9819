"""Flags that several commands share, and the settings that they make."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from conformance.core.project import Project
from conformance.core.run_options import (
    KERNELS,
    Delegate,
    Kernels,
    PrecisionName,
    RunOptions,
    kernels_by_switch,
)
from conformance.core.settings import DEFAULT_COMPILE_TIMEOUT, DEFAULT_TIMEOUT, Settings
from conformance.core.vocabulary import LEVELS, ROUTES

Command = TypeVar("Command", bound=Callable[..., Any])

EXISTING = click.Path(exists=True, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
THREADS = click.IntRange(1, 256)
PRECISION = click.Choice(get_args(PrecisionName))


def stacked(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help=f"For each step. Default: {DEFAULT_TIMEOUT:g}.",
)
threads_option = click.option(
    "--threads", type=THREADS, metavar="N", help="Ask for N threads. Default: the binding's own."
)
workers_option = click.option(
    "-n", "workers", type=click.IntRange(0), default=0, metavar="N", help="Run N at a time."
)

choice_options = stacked(
    click.option(
        "--backend",
        "backends",
        multiple=True,
        metavar="NAME[==VERSION]",
        help="May be repeated. Default: the project's, or every installed Python backend.",
    ),
    click.option("--driver", "drivers", multiple=True, metavar="COMMAND", help="Your own driver."),
)


def delegate_options(side: str = "") -> Callable[[Command], Command]:
    prefix, whose = (f"{side}-", f" For {side.upper()} alone.") if side else ("", "")
    return stacked(
        click.option(
            f"--{prefix}delegate", metavar="LIBRARY", help=f"Load this external delegate.{whose}"
        ),
        click.option(
            f"--{prefix}delegate-option",
            multiple=True,
            metavar="KEY=VALUE",
            help=f"For the delegate. May be repeated.{whose}",
        ),
    )


def chosen_delegate(library: str | None, options: Sequence[str]) -> Delegate | None:
    """A library that is no file here may be one on the driver's machine, or on its search path."""
    if library is None:
        if options:
            raise click.UsageError("--delegate-option needs --delegate")
        return None
    if not Delegate(library).is_users:
        raise click.UsageError("--delegate needs the path of a library")
    pairs: dict[str, str] = {}
    for option in options:
        key, sign, value = option.partition("=")
        if not (key and sign):
            raise click.UsageError(f"--delegate-option: {option!r} is not KEY=VALUE")
        pairs[key] = value
    path = str(Path(library).absolute()) if Path(library).is_file() else library
    return Delegate(path, tuple(pairs.items()))


kernel_options = stacked(
    click.option("--kernels", type=click.Choice(list(KERNELS)), help="For cases that choose none."),
    click.option("--xnnpack/--no-xnnpack", default=None, help="--kernels xnnpack, or builtin."),
    delegate_options(),
    click.option("--precision", type=PRECISION, help="For the GPU and XNNPACK."),
    click.option(
        "--compile-timeout",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help=f"For a step that compiles shaders. Default: {DEFAULT_COMPILE_TIMEOUT:g}.",
    ),
)

driver_options = stacked(
    click.option("--library", type=EXISTING_FILE, help="The TFLite C library to load."),
    click.option("--binding-source", type=EXISTING_FOLDER, help="The binding's own source."),
    click.option("--python", type=EXISTING_FILE, help="Run Python backends with this Python."),
    kernel_options,
    timeout_option,
    click.option(
        "--heap-check/--no-heap-check", default=None, help="Run drivers under a checking allocator."
    ),
    click.option("--trace", is_flag=True, help="Show requests and replies on stderr."),
)

known_options = stacked(
    click.option(
        "--known-failures",
        type=FILE,
        multiple=True,
        help="Used in place of the bundled lists. May be repeated.",
    ),
    click.option("--no-known-failures", is_flag=True, help="Use no list at all."),
)

selection_options = stacked(
    click.option(
        "--level", type=click.Choice(LEVELS), help="Includes those before it. Default: safe."
    ),
    click.option("--case", "cases", multiple=True, metavar="ID", help="Only this case."),
    click.option(
        "--route",
        "routes",
        multiple=True,
        type=click.Choice(ROUTES),
        metavar="ROUTE",
        help="Only this route.",
    ),
)


def make_settings(
    *,
    known_failures: Sequence[Path] = (),
    no_known_failures: bool = False,
    kernels: Kernels | None = None,
    xnnpack: bool | None = None,
    delegate: str | None = None,
    delegate_option: Sequence[str] = (),
    precision: PrecisionName | None = None,
    threads: int | None = None,
    **flags: Any,
) -> Settings:
    """From the flags above, and then the project's settings. See `Project.settings_with`."""
    if delegate and precision == "fp16":
        raise click.UsageError("a delegate's precision is chosen by its own --delegate-option")
    if known_failures and no_known_failures:
        raise click.UsageError("--known-failures and --no-known-failures contradict each other")
    lists = known_failures if known_failures or no_known_failures else None
    # The other kernels on the CPU have no fp16.
    kernels = _chosen_kernels(kernels, xnnpack) or ("xnnpack" if precision == "fp16" else None)
    options = RunOptions(kernels, threads, precision, chosen_delegate(delegate, delegate_option))
    refuse_idle_precision(options)
    return Project().settings_with(known_failures=lists, options=options, **flags)


def refuse_idle_precision(options: RunOptions) -> None:
    if options.precision == "fp16" and not options.asks_for_fp16:
        raise click.UsageError(f"the {options.kernel_set.title} have no fp16")


def _chosen_kernels(kernels: Kernels | None, xnnpack: bool | None) -> Kernels | None:
    if xnnpack is None:
        return kernels
    if kernels and (kernels == kernels_by_switch(True)) != xnnpack:
        (flag,) = KERNELS[kernels_by_switch(xnnpack)].flags
        raise click.UsageError(f"--kernels {kernels} and {flag} contradict each other")
    return kernels or kernels_by_switch(xnnpack)
