"""`fuzz`: a live search, whose failures are shrunk and saved as specs."""

import random
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from conformance.cli import INTERRUPTED
from conformance.cli.options import choice_options, driver_options, known_options, make_settings
from conformance.cli.outputs import Outputs, output_options
from conformance.engine.suite import Suite
from conformance.errors import ConformanceError
from conformance.files import check_writable
from conformance.fuzz.example import PLAIN, Family
from conformance.fuzz.families import BINDING_EXAMPLES, BINDING_FAMILIES, operator_families
from conformance.fuzz.findings import save_findings
from conformance.fuzz.search import Search, Trial
from conformance.printable import printable
from conformance.spec.checking import unknown


@click.command("fuzz", short_help="Search for new failures, and save them as specs.")
@choice_options
@driver_options
@click.option("--ops", is_flag=True, help="Fuzz the runtime's operators, not the binding.")
@click.option("--only", multiple=True, metavar="NAME", help="Only this family or operator.")
@click.option("--seed", type=int, help="Default: a new one, which is printed.")
@click.option("--examples", type=click.IntRange(1), metavar="N", help="For each family and route.")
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
    only: tuple[str, ...],
    seed: int | None,
    examples: int | None,
    out: Path,
    **flags: Any,
) -> None:
    """Search shapes, buffer sizes and call sequences, or operators, for new failures."""
    outputs = Outputs.take(flags)
    check_writable((out if out.exists() else out.parent) / "finding.yaml")
    families, default = operator_families() if ops else (BINDING_FAMILIES, BINDING_EXAMPLES)
    chosen = _chosen(families, only)
    seed = random.randrange(10**6) if seed is None else seed
    settings = make_settings(**flags)

    trials: list[Trial] = []
    complete = False
    with Suite(settings) as suite:
        click.echo(f"seed {seed}", err=True)
        try:
            # One at a time, so that an interrupt keeps what was found.
            for trial in _search(suite, chosen, seed, examples or default):
                trials.append(trial)
            complete = True
        except KeyboardInterrupt:
            suite.close(abort=True)

    found = [trial for trial in trials if trial.result.fails_run and trial.result.failed]
    trials = [trial for trial in trials if trial not in found] + save_findings(found, out, settings)
    cases = list({trial.case.id: trial.case for trial in trials}.values())
    report = suite.report(cases, (trial.result for trial in trials), complete=complete)
    outputs.write(report)
    raise SystemExit(INTERRUPTED if not complete else 0 if report.conforms else 1)


def _chosen(families: Sequence[Family], only: Sequence[str]) -> Sequence[Family]:
    """An operator's name stands for all its element types."""
    names = {family.name: {family.name, family.name.partition("-")[0]} for family in families}
    for name in set(only).difference(*names.values()):
        raise ConformanceError(f"--only: {unknown('name', name, names)}")
    return [family for family in families if not only or names[family.name].intersection(only)]


def _search(suite: Suite, families: Sequence[Family], seed: int, count: int) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for session in suite.sessions:
            for family in families:
                # An operator does not depend on how its data arrived.
                routes = session.driver.routes if family.witnesses else session.driver.routes[:1]
                for route in routes:
                    search = Search(family, session, route, Path(folder))
                    yield from search.try_witnesses()
                    # With one seed, like families and all routes would draw the same examples.
                    own_seed = seed + zlib.crc32(f"{family.name} {route}".encode())
                    yield from search.draw(own_seed, count)
                    click.echo(printable(_progress_line(search)), err=True)


def _progress_line(search: Search) -> str:
    line = f"{search.session.choice.label} {search.family.name} {search.route}: "
    if PLAIN in search.avoided and not search.judged:
        return line + "not searched: its plainest example does not apply, or does not pass"
    steered = len(search.avoided - {PLAIN})
    return line + f"{search.judged} examples" + (f", avoiding {steered} hazards" if steered else "")
