"""`fuzz`: a live search, whose failures are shrunk and saved as specs."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

import click

from conformance.backends.scratch import scratch_folder
from conformance.cli.options import (
    choice_options,
    driver_options,
    known_options,
    make_settings,
    workers_option,
)
from conformance.cli.outputs import Outputs, output_options
from conformance.cli.progress import progress
from conformance.core import interrupts
from conformance.core.earned.exits import exit_status
from conformance.core.engine.suite import Suite
from conformance.core.errors import ConformanceError
from conformance.core.files import check_folder
from conformance.core.printable import printable
from conformance.core.results.model import Report, Result
from conformance.core.searching.workers import Job, shared
from conformance.core.spec import Case
from conformance.core.spec.checking import unknown

# By default a search of the runtime has about this many examples, and at least so many rounds.
_RUNTIME_EXAMPLES, _FEWEST_ROUNDS, _MOST_ROUNDS = 5000, 10, 700


class _Outcome(Protocol):
    lines: list[str]

    @property
    def done(self) -> float: ...
    @property
    def state(self) -> str: ...
    def add(self, event: Any, /) -> None: ...
    def checked(self, backend: str, /) -> int: ...
    def results(self) -> list[tuple[Case, Result]]: ...


_Plan = tuple[Job[Any], Callable[[Any, Suite, Path], _Outcome]]


@click.command("fuzz", short_help="Search for new failures, and save them as specs.")
@choice_options
@driver_options
@click.option("--ops", is_flag=True, help="Fuzz the runtime's operators, not the binding.")
@click.option("--graphs", is_flag=True, help="Fuzz the runtime with graphs of several operators.")
@click.option("--only", multiple=True, metavar="NAME", help="Only this family or operator.")
@click.option("--seed", type=int, help="Default: a new one, which is printed.")
@click.option("--examples", type=click.IntRange(1), metavar="N", help="For each family or form.")
@click.option(
    "--time",
    "seconds",
    type=click.FloatRange(0, math.inf, min_open=True, max_open=True),
    metavar="SECONDS",
    help="Search for this long, or until --examples are done.",
)
@workers_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="fuzz-failures",
    show_default=True,
    help="Where failures are saved.",
)
@known_options
@output_options
def fuzz(
    ops: bool,
    graphs: bool,
    only: tuple[str, ...],
    seed: int | None,
    examples: int | None,
    seconds: float | None,
    workers: int,
    out: Path,
    **flags: Any,
) -> None:
    """Search shapes, buffers, call sequences and models, or operators or graphs, for failures."""
    outputs = Outputs.take(flags)
    check_folder(out)
    seed = random.randrange(10**6) if seed is None else seed
    endless = seconds is not None and examples is None
    if ops or graphs:
        search, gather = _runtime_plan(ops, graphs, only, seed, examples, endless)
    else:
        search, gather = _binding_plan(only, seed, examples, endless)
        if flags["precision"] == "fp16":
            raise click.UsageError("--precision fp16 needs --ops or --graphs")
        # A binding's examples expect exact values.
        flags["precision"] = "fp32" if flags["kernels"] == "gpu" else flags["precision"]
    settings = make_settings(**flags)

    complete = begun = False
    stopped_by: ConformanceError | None = None
    with Suite(settings) as suite:
        click.echo(f"seed {seed}", err=True)
        outcome = gather(search, suite, out)
        try:
            with progress(seconds, quiet=settings.trace) as update:

                def receive(event: object) -> None:
                    nonlocal begun
                    begun = True
                    outcome.add(event)
                    update(outcome.done, outcome.state)

                shared(search, suite, workers, seconds, receive)
            complete = True
        except (KeyboardInterrupt, ConformanceError) as error:
            if isinstance(error, ConformanceError):
                if not begun:
                    raise
                stopped_by = error
            for session in suite.sessions:
                session.abandon()
        with interrupts.held():
            results = outcome.results()

    with interrupts.held():
        for line in outcome.lines:
            click.echo(printable(line), err=True)
        cases = list({case.id: case for case, _ in results}.values())
        report = suite.report(cases, (result for _, result in results), complete=complete)
        report = _without_excused_incidents(report)
        idle = [each.name for each in report.backends if not outcome.checked(each.name)]
        problems = [f"{name}: no drawn example was checked" for name in idle if complete]
        outputs.write(report.model_copy(update={"problems": [*report.problems, *problems]}))
    if stopped_by:
        raise stopped_by
    raise SystemExit(
        exit_status(wrong=not report.conforms, unchecked=bool(idle), interrupted=not complete)
    )


def _without_excused_incidents(report: Report) -> Report:
    """A failure that a search saw is a finding, even if it did not recur and a list allows that."""
    incidents = [
        each.model_copy(update={"known": False, "reason": None}) if each.case else each
        for each in report.incidents
    ]
    return report.model_copy(update={"incidents": incidents})


def _binding_plan(only: Sequence[str], seed: int, examples: int | None, endless: bool) -> _Plan:
    from conformance.bindings.fuzz.binding_search import BindingOutcome, BindingSearch
    from conformance.bindings.fuzz.families import BINDING_EXAMPLES, BINDING_FAMILIES

    names = _chosen([family.name for family in BINDING_FAMILIES], only)
    scratch = click.get_current_context().with_resource(scratch_folder())
    count = None if endless else examples or BINDING_EXAMPLES
    return BindingSearch(names, seed, count, scratch), BindingOutcome


def _runtime_plan(
    ops: bool, graphs: bool, only: Sequence[str], seed: int, examples: int | None, endless: bool
) -> _Plan:
    from conformance.numerics.search.runtime_search import RuntimeOutcome, RuntimeSearch
    from conformance.numerics.search.sources import SOURCES

    wanted = [name for name, each in SOURCES.items() if (ops if each.one_operator else graphs)]
    names = _chosen(wanted, only)
    rounds = min(max(_RUNTIME_EXAMPLES // len(names), _FEWEST_ROUNDS), _MOST_ROUNDS)
    return RuntimeSearch(names, seed, None if endless else examples or rounds), RuntimeOutcome


def _chosen(names: Sequence[str], only: Iterable[str]) -> list[str]:
    """An operator's name stands for all its forms, in any letter case."""
    aliases = {name: {name, name.partition("-")[0]} for name in names}
    wanted = {name.lower() for name in only}
    for name in wanted.difference(*aliases.values()):
        raise ConformanceError(f"--only: {unknown('name', name, names)}")
    return [name for name in names if not wanted or aliases[name] & wanted]
