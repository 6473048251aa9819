"""`python -m faults.mutants`: the suite's score on a seeded sample of mutants."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache

import click

from conformance.core.paths import SPECS
from conformance.core.spec import load_specs
from faults.mutants.killing import Fate, Killer
from faults.mutants.score import load_labels, scores
from faults.mutants.sites import SAMPLES, in_sample, mutants_of
from faults.mutants.subjects import SUBJECTS

_QUICK_CASES = 40


@click.command()
@click.option("--sample", type=click.Choice(SAMPLES), default="fresh", show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--size", type=click.IntRange(1), default=300, show_default=True)
@click.option("-k", "words", multiple=True, metavar="TEXT", help="Only those with this in the id.")
@click.option("--cases", "limit", type=click.IntRange(1), help="The most to try on a mutant.")
def main(sample: str, seed: int, size: int, words: Sequence[str], limit: int | None) -> None:
    """Run the bundled specs on mutants of the reference binding and of the wheel's Python layer."""
    cases, labels = load_specs([SPECS]), load_labels()
    every = [
        mutant
        for subject in SUBJECTS
        for file, source in subject.sources().items()
        for mutant in mutants_of(subject, file, source)
    ]
    drawn = in_sample(every, sample, seed)[:size]
    chosen = [each for each in drawn if not words or any(word in each.id for word in words)]
    fates = []
    with ExitStack() as owner:
        killer = cache(lambda subject: Killer(subject, cases, owner))
        for mutant in chosen:
            # What was set aside would meet every case in vain. A quick pass still tests the label.
            label = labels.get(mutant.id)
            fate = killer(mutant.subject).fate(mutant, _QUICK_CASES if label else limit)
            click.echo(_describe(fate, label) if fate else f"unloadable {mutant.id}")
            fates += [fate] if fate else []
    click.echo(f"\n{len(chosen)} of {len(every):,} mutants, of which {len(fates)} can be loaded")
    for line in scores({fate.mutant.id: fate.killer is not None for fate in fates}, labels):
        click.echo(line)
    advised = sum(fate.killer.case.level == "advisory" for fate in fates if fate.killer)
    errors = sum(fate.outcome == "error" for fate in fates)
    click.echo(
        f"Of the catches, {advised} were by advisory cases, and {errors} as a driver's error."
    )


def _describe(fate: Fate, label: str | None) -> str:
    mutant, job = fate.mutant, fate.killer
    if job:
        wrongly = f", though labelled {label}" if label else ""
        return f"caught    {mutant.id} by {job.case.id}@{job.route}, try {fate.tried}{wrongly}"
    heading = f"{label or 'SURVIVED':9} {mutant.id}, after {fate.tried} of {fate.reaching} cases"
    return heading if label else "\n              ".join([heading, *mutant.change.splitlines()])


if __name__ == "__main__":
    main()
