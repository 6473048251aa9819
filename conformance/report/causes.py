"""Grouping results by likely cause, so that many failures from one bug read as one.

Results of one backend with the same symptom are a group. Where the symptom is as vague as "wrong
values", the passing results serve as a control: a trait such as an element type, which the
failures have and the passes lack, marks a cause of its own.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from conformance.report.explain import deciding_step
from conformance.report.symptoms import Symptom, symptom
from conformance.report.tally import OF_THE_RUNTIME, STATUSES, Status, plural, status
from conformance.results.model import CaseInfo, Report, Result, StepInfo

_TRAIT = re.compile(r"\b(?:dtype|layout|from|threads|xnnpack): [\w-]+")
_BLOCKS = ("attempt", "repeat", "leak")
# A trait marks a cause if this share of the results with it fail, and so many times fewer without.
_TELLING_SHARE = 0.5
_TELLING_RATIO = 5
_FEWEST_WITH_TRAIT = 3


@dataclass(frozen=True)
class Cause:
    backend: str
    status: Status
    title: str
    results: list[Result]
    """The smallest example comes first."""
    pattern: str | None = None
    """What else the results have in common."""

    @property
    def example(self) -> Result:
        return self.results[0]


def only_warns(result: Result) -> bool:
    """A known-failures entry expects a failure that did not come, and that fails nothing."""
    return bool(result.surprise) and not (result.failed or result.fails_run)


def group_warnings(report: Report) -> list[Cause]:
    groups = defaultdict(list)
    for result in filter(only_warns, report.results):
        title = f"Unexpected {result.outcome} of a known failure: {result.reason}"
        groups[result.backend, title].append(result)
    return [Cause(name, status(each[0]), title, each) for (name, title), each in groups.items()]


def causes_in_words(backend: str, causes: list[Cause]) -> str | None:
    """How many faults the backend's failures come down to."""
    own = [cause for cause in causes if cause.backend == backend]
    failures = [cause for cause in own if cause.status not in ("unsupported", "impossible")]
    sides = {
        "binding": [cause for cause in failures if cause.status not in OF_THE_RUNTIME],
        "runtime": [cause for cause in failures if cause.status in OF_THE_RUNTIME],
    }
    parts = [
        f"{plural(len(found), 'likely cause')} in the {side}, "
        f"for {plural(sum(len(cause.results) for cause in found), 'result')}"
        for side, found in sides.items()
        if found
    ]
    return "; ".join(parts) + "." if parts else None


def group_by_cause(report: Report) -> list[Cause]:
    """All but plain passes: the gravest groups first, and among those the largest."""
    by_backend = defaultdict(list)
    for result in report.results:
        by_backend[result.backend].append(result)
    causes = [cause for each in by_backend.values() for cause in _Grouping(each, report).causes()]
    return sorted(
        causes, key=lambda cause: (list(STATUSES).index(cause.status), -len(cause.results))
    )


class _Grouping:
    """The results of one backend."""

    def __init__(self, results: list[Result], report: Report) -> None:
        self.results, self.cases = results, report.cases
        self.passes = [result for result in results if status(result) == "passed"]
        self.passed_ids = {result.id for result in self.passes}

    def causes(self) -> Iterator[Cause]:
        groups = defaultdict(list)
        for result in self.results:
            if status(result) != "passed" and not only_warns(result):
                groups[status(result), self.symptom(result).key].append(result)
        for results in groups.values():
            results.sort(key=lambda result: _size(result, self.cases[result.id]))
            found = self.symptom(results[0])
            if found.is_vague:
                yield from self.split_by_trait(found.title, results)
            else:
                yield self.cause(found.title, results)

    def symptom(self, result: Result) -> Symptom:
        if result.known:
            return Symptom(result.reason or "A known failure")
        if result.surprise and result.fails_run and not result.failed:
            return Symptom(f"Unexpected {result.outcome} of a known failure: {result.reason}")
        return symptom(result, self.cases[result.id])

    def split_by_trait(self, title: str, failures: list[Result]) -> Iterator[Cause]:
        passing = Counter(trait for result in self.passes for trait in self.traits(result))
        while failures:
            failing = Counter(trait for result in failures for trait in self.traits(result))
            telling = (
                (trait, count)
                for trait, count in failing.most_common()
                if _is_telling(count, passing[trait], len(failures), len(self.passes))
            )
            trait, count = next(telling, (None, 0))
            if trait is None:
                yield self.cause(title, failures)
                return
            evidence = (
                f"{count} of the {count + passing[trait]} results with {trait} fail in this way."
            )
            marked = [result for result in failures if trait in self.traits(result)]
            yield self.cause(f"{title}, with {trait}", marked, evidence)
            failures = [result for result in failures if trait not in self.traits(result)]

    def traits(self, result: Result) -> list[str]:
        steps = _steps_run(result, self.cases[result.id])
        found = [trait for step in steps for trait in _TRAIT.findall(step.text)]
        verbs = [f"the verb {step.verb}" for step in steps if step.verb not in _BLOCKS]
        return list(dict.fromkeys([f"route {result.route}", *found, *verbs]))

    def cause(self, title: str, results: list[Result], evidence: str | None = None) -> Cause:
        first = results[0]
        on_one_route = all(result.route == first.route for result in results)
        pass_elsewhere = sum(result.id in self.passed_ids for result in results)
        if evidence is None and first.failed and on_one_route and pass_elsewhere > 1:
            evidence = f"All use route {first.route}, and {pass_elsewhere} pass on another route."
        return Cause(first.backend, status(first), title, results, evidence)


def _is_telling(failed_with: int, passed_with: int, failed: int, passed: int) -> bool:
    others = failed + passed - failed_with - passed_with
    if failed_with < _FEWEST_WITH_TRAIT or not others:
        return False
    share = failed_with / (failed_with + passed_with)
    return share >= max(_TELLING_SHARE, _TELLING_RATIO * (failed - failed_with) / others)


def _steps_run(result: Result, case: CaseInfo) -> list[StepInfo]:
    """With the deciding step come the steps inside it."""
    last = deciding_step(result, case)
    if last is None:
        return case.steps
    after = case.steps.index(last) + 1
    inside = takewhile(lambda step: step.depth > last.depth, case.steps[after:])
    return [*case.steps[:after], *inside]


def _size(result: Result, case: CaseInfo) -> tuple[int, int, int]:
    elements = result.difference.total if result.difference else 0
    return len(case.steps), elements, sum(len(step.text) for step in case.steps)
