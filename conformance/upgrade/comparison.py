"""Two reports to a comparison: pairing their results, and grouping what differs by cause."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version

from conformance.core.differences.changes import HEADINGS, Category, Change
from conformance.core.errors import ConformanceError
from conformance.core.results.model import BackendInfo, Incident, Report, Result
from conformance.upgrade import gaps
from conformance.upgrade.evidence import Evidence, Rerun, Run, gather
from conformance.upgrade.findings import Finding, findings_between
from conformance.upgrade.results import Comparison, Group, Pair, Unchecked

Command = Callable[[str], str | None]
"""Gives the command line that compares one case alone."""

_CAPABILITIES = {"ops": "op", "routes": "route", "features": "feature"}
_BAD_EXIT = "the driver's exit"
_NOT_RERUN = "A saved report cannot be run again, so a difference that came by chance counts too."


def compare_reports(
    old: Report,
    new: Report,
    rerun_old: Rerun | None = None,
    rerun_new: Rerun | None = None,
    command: Command = lambda case_id: None,
) -> Comparison:
    """A side that cannot be run again is judged on its one run.

    An interrupt ends the reruns, and gives a comparison that is not `complete`.
    """
    complete = old.complete and new.complete
    comparer = _Comparer(old, new, (rerun_old, rerun_new) if complete else (None, None), command)
    pairs = [comparer.compare(*backends) for backends in _paired_backends(old, new)]
    unchecked = [*comparer.unchecked, *gaps.unchecked_backends(old, pairs)]
    unchecked += gaps.in_troubled_run(old, new)
    notes = list(gaps.notes(old, new, pairs))
    if not (rerun_old and rerun_new) and any(change.id for _, change in comparer.found):
        notes.append(_NOT_RERUN)
    return Comparison(
        version=1,
        tool_version=version("tflite-conformance"),
        pairs=pairs,
        groups=_grouped(comparer.found),
        unstable=list(dict.fromkeys(comparer.unstable)),
        # One side is always ahead when a run is interrupted.
        unchecked=list(dict.fromkeys(unchecked)) if complete else [],
        notes=notes if complete else [],
        complete=complete and not comparer.interrupted,
    )


def _paired_backends(old: Report, new: Report) -> list[tuple[BackendInfo, BackendInfo]]:
    if len(old.backends) == len(new.backends) == 1:
        return [(old.backends[0], new.backends[0])]
    pairs = []
    for after in new.backends:
        name = after.name.partition("==")[0]
        matches = [each for each in old.backends if each.name == after.name] or [
            each for each in old.backends if each.name.partition("==")[0] == name
        ]
        pairs += [(before, after) for before in matches]
    if not pairs:
        one, other = (", ".join(each.name for each in report.backends) for report in (old, new))
        raise ConformanceError(
            f"several backends are paired by name, but one side has {one} and the other {other}"
        )
    return pairs


class _Comparer:
    def __init__(
        self, old: Report, new: Report, reruns: tuple[Rerun | None, Rerun | None], command: Command
    ) -> None:
        self.old, self.new, self.reruns, self.command = old, new, reruns, command
        self.found: list[tuple[Finding, Change]] = []
        self.unstable: list[str] = []
        self.unchecked: list[Unchecked] = []
        self.interrupted = False

    def compare(self, old: BackendInfo, new: BackendInfo) -> Pair:
        sides = {"old_backend": old.name, "new_backend": new.name}
        for finding in _capability_findings(old, new):
            self.found.append((finding, _change(finding, **sides)))

        earlier, later = _by_case(self.old, old), _by_case(self.new, new)
        self.unchecked += gaps.unchecked_cases(earlier, later, new)
        paired = [
            results
            for case_id in filter(earlier.__contains__, later)
            for results in _paired_results(earlier[case_id], later[case_id])
        ]
        evidence = list(
            self._evidence(paired, _incidents(self.old, old), _incidents(self.new, new))
        )
        try:
            gather(evidence, self.reruns)
        except KeyboardInterrupt:
            self.interrupted = True
        self._conclude(evidence, sides)
        judged = [pair for pair in paired if all(each.outcome != "unsupported" for each in pair)]
        return Pair(old=old, new=new, compared=len(judged))

    def _evidence(
        self, paired: list[tuple[Result, Result]], of_old: list[Incident], of_new: list[Incident]
    ) -> Iterator[Evidence]:
        for before, after in paired:
            case = self.new.cases[after.id]
            edited = not case.has_steps_of(self.old.cases[after.id])
            between = partial(findings_between, case=case, edited=edited)
            runs = _runs(before, of_old), _runs(after, of_new)
            yield Evidence(runs, (before.key, after.key), between, [before.seconds, after.seconds])
        keys = {after.key for _, after in paired}
        yield from (Evidence.of_exit(each, of_old) for each in of_new if each.case not in keys)

    def _conclude(self, evidence: list[Evidence], sides: dict[str, str]) -> None:
        found: dict[object, tuple[Finding, str | None, list[str]]] = {}
        for each in evidence:
            first = each.runs[1][0]
            case_id, routes = (first.id, [first.route]) if isinstance(first, Result) else (None, [])
            findings = each.findings()
            if findings is None:
                self.unstable.append(case_id or _BAD_EXIT)
            for finding in findings or ():
                found.setdefault((case_id, finding.key), (finding, case_id, []))[2].extend(routes)
        for finding, case_id, routes in found.values():
            about: dict[str, object] = {"id": case_id, "routes": routes, **sides}
            if case_id:
                about |= {"title": self.new.cases[case_id].title, "rerun": self.command(case_id)}
                if _may_hide_nan(finding):
                    why = "whose floats moved, but were kept only as a hash"
                    self.unchecked.append(
                        Unchecked(id=case_id, backend=sides["new_backend"], why=why)
                    )
            self.found.append((finding, _change(finding, **about)))


def _may_hide_nan(finding: Finding) -> bool:
    moved = finding.movement
    return bool(
        moved and moved.count is None and ("float" in moved.dtype or "complex" in moved.dtype)
    )


def _runs(result: Result, incidents: list[Incident]) -> list[Run]:
    return [result, *(each for each in incidents if each.case == result.key)]


def _incidents(report: Report, backend: BackendInfo) -> list[Incident]:
    return [each for each in report.incidents if each.backend == backend.name]


def _by_case(report: Report, backend: BackendInfo) -> dict[str, dict[str, Result]]:
    results: defaultdict[str, dict[str, Result]] = defaultdict(dict)
    for result in report.results:
        if result.backend == backend.name:
            results[result.id][result.route] = result
    return results


def _paired_results(
    old: dict[str, Result], new: dict[str, Result]
) -> Iterator[tuple[Result, Result]]:
    """Route by route. Two bindings may have no route in common, and yet run the same case."""
    shared = old.keys() & new.keys()
    stand_in = min(old.values(), key=lambda result: (not result.failed, result.outcome != "pass"))
    for route, result in new.items():
        if route in shared:
            yield old[route], result
        elif not shared or result.failed:
            yield stand_in, result


def _capability_findings(old: BackendInfo, new: BackendInfo) -> Iterator[Finding]:
    for key, noun in _CAPABILITIES.items():
        before, after = (set(each.capabilities.get(key, ())) for each in (old, new))
        for name in sorted(before ^ after):
            category: Category = "gained" if name in after else "lost"
            texts = ("absent", "declared") if name in after else ("declared", "absent")
            # A feature describes a binding; it is no better with one than without.
            category = "changed" if key == "features" else category
            yield Finding(category, f"the binding's {noun}s", *texts, 1, subject=f"{noun} {name}")


def _change(finding: Finding, **about: object) -> Change:
    keys = ("step", "subject", "old", "new", "movement", "seen")
    return Change.model_validate({key: getattr(finding, key) for key in keys} | about)


def _grouped(found: list[tuple[Finding, Change]]) -> list[Group]:
    members = defaultdict(list)
    for finding, change in sorted(found, key=lambda each: -each[0].weight):
        members[finding.category, finding.likeness or finding.cause].append((finding, change))
    categories = list(HEADINGS)

    def rank(group: list[tuple[Finding, Change]]) -> tuple[float, ...]:
        return categories.index(group[0][0].category), -group[0][0].weight, -len(group)

    return [
        Group(
            category=group[0][0].category,
            cause=group[0][0].cause,
            changes=[change for _, change in group],
        )
        for group in sorted(members.values(), key=rank)
    ]
