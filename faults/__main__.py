"""`python -m faults`: exit status 1 if a fault survives the suite, or cannot be judged."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import click

from conformance.core.errors import ConformanceError
from conformance.core.paths import SPECS
from conformance.core.spec import load_specs
from faults.catalogue import Fault, load_faults
from faults.hunt import Finding, Hunter


@click.command()
@click.argument("specs", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("-k", "words", multiple=True, metavar="TEXT", help="Only faults with this in the id.")
@click.option("-n", "workers", type=click.IntRange(1), default=2, help="Faults to try at a time.")
@click.option("--matrix", is_flag=True, help="List every case that catches each fault. Slow.")
def main(specs: Sequence[Path], words: Sequence[str], workers: int, matrix: bool) -> None:
    """Run SPECS, by default the bundled ones, on deliberately faulty bindings."""
    faults = _choose(words)
    try:
        hunter = Hunter(load_specs(specs or [SPECS]))
    except ConformanceError as error:
        raise click.UsageError(str(error)) from error

    missed = []
    with closing(hunter), ThreadPoolExecutor(workers) as pool:
        for finding in pool.map(partial(hunter.hunt, limit=None if matrix else 1), faults):
            click.echo(_describe(finding))
            if not finding.catches:
                missed.append(finding.fault.id)
    click.echo(f"\n{len(faults) - len(missed)} of {len(faults)} faults caught")
    if missed:
        click.echo(f"not caught: {', '.join(missed)}")
        raise SystemExit(1)


def _choose(words: Sequence[str]) -> list[Fault]:
    faults = list(load_faults())
    for word in words:
        if not any(word in fault.id for fault in faults):
            raise click.UsageError(f"no fault has {word!r} in its id")
    return [fault for fault in faults if not words or any(word in fault.id for word in words)]


def _describe(finding: Finding) -> str:
    fault = finding.fault
    if finding.problem:
        return f"BROKEN    {fault.id}: {finding.problem}"
    if not finding.catches:
        return f"SURVIVED  {fault.id}: {fault.does}"
    catches = [f"{r.id}@{r.route} ({r.kind or r.outcome})" for r in finding.catches]
    return "\n              ".join([f"caught    {fault.id}", *catches])


if __name__ == "__main__":
    main()
