"""The order in which a mutant meets the cases that reach it. It changes only how soon it dies."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, zip_longest

from conformance.core.spec import Case
from conformance.core.spec.case import walk
from conformance.core.vocabulary import RUNTIME_AREAS
from faults.mutants.reach import Job
from faults.mutants.sites import Mutant

_SLOW_OR_ABOUT_THE_RUNTIME = (*RUNTIME_AREAS, "fuzz/operators", "leaks", "cost", "capacity")


def likeliest_first(mutant: Mutant, jobs: Sequence[Job], killers: Sequence[Job]) -> list[Job]:
    """Four guesses take turns, and the slow cases wait for the end."""
    plain = [job for job in jobs if not job.case.id.startswith(_SLOW_OR_ABOUT_THE_RUNTIME)]
    varied, reaching = list(_one_of_each_first(plain)), set(jobs)
    guesses = (
        [job for job in killers if job in reaching],
        _by_shared_words(mutant, varied),
        _covering_every_line(plain),
        varied,
    )
    in_turns = filter(None, chain.from_iterable(zip_longest(*guesses)))
    return list(dict.fromkeys([*in_turns, *_one_of_each_first(jobs)]))


def _one_of_each_first(jobs: Sequence[Job]) -> Iterator[Job]:
    """Other routes and rows of parameters come later."""
    alike = defaultdict(list)
    for job in jobs:
        alike[job.case.path, "/".join(job.case.id.split("/")[:2])].append(job)
    return filter(None, chain.from_iterable(zip_longest(*alike.values())))


def _by_shared_words(mutant: Mutant, jobs: Sequence[Job]) -> list[Job]:
    """The fewer cases have a word, the more it counts."""
    ours = _words(f"{mutant.id} {mutant.change}")
    shared = {job: ours & _words_of(job.case) for job in jobs}
    counts = Counter(chain.from_iterable(shared.values()))
    return sorted(jobs, key=lambda job: -sum(1 / counts[word] for word in shared[job]))


def _covering_every_line(jobs: Sequence[Job]) -> Iterator[Job]:
    by_lines, covered = {job.lines: job for job in jobs}, 0
    while news := [lines for lines in by_lines if lines & ~covered]:
        best = max(news, key=lambda lines: (lines & ~covered).bit_count())
        yield by_lines[best]
        covered |= best


@cache
def _words_of(case: Case) -> frozenset[str]:
    return _words(f"{case.id} {case.heading.title} {[step.written for step in walk(case.steps)]}")


def _words(text: str) -> frozenset[str]:
    return frozenset(word[:5] for word in re.findall("[a-z]{4,}", text.lower()))
