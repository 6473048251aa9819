"""`list`: the cases of some specs, which are checked on the way."""

from pathlib import Path

import click

from conformance.cli.options import EXISTING
from conformance.core.engine.selection import Selection
from conformance.core.paths import SPECS
from conformance.core.printable import printable
from conformance.core.spec import load_specs
from conformance.core.vocabulary import LEVELS, Level


@click.command("list")
@click.argument("specs", nargs=-1, type=EXISTING, metavar="[SPEC_PATH]...")
@click.option("--level", type=click.Choice(LEVELS), default="advisory", help="Up to this level.")
@click.option("-k", "keyword", default="", metavar="EXPR", help="Only ids that match.")
@click.option("--ids", is_flag=True, help="Print the ids alone.")
def list_cases(specs: tuple[Path, ...], level: Level, keyword: str, ids: bool) -> None:
    """Check specs and list their cases. With no path, the bundled ones."""
    selection = Selection(keyword=keyword)
    cases = [
        case
        for case in load_specs(specs or [SPECS])
        if LEVELS.index(case.level) <= LEVELS.index(level) and selection.wants_id(case.id)
    ]
    width = max((len(case.id) for case in cases), default=0)
    for case in cases:
        title = printable(" ".join(case.heading.title.split()))
        click.echo(case.id if ids else f"{case.id:{width}}  {case.level:8}  {title}")
