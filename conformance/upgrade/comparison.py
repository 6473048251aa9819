"""Two reports to a comparison: pairing their results, and grouping what differs by cause."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.metadata import version

from conformance.errors import ConformanceError
from conformance.results.model import BackendInfo, Report, Result
from conformance.upgrade.changes import (
    HEADINGS,
    Category,
    Change,
    Comparison,
    Group,
    Pair,
)
from conformance.upgrade.findings import Finding, observed_findings, verdict_finding
from conformance.upgrade.wording import counted, one_line

Rerun = Callable[[Result], Result]
"""Runs a result's case again on the same backend and route."""

Command = Callable[[str], str | None]
"""Gives the command line that compares one case alone."""

_CAPABILITIES = {"ops": "op", "routes": "route", "features": "feature"}


def compare_reports(
    old: Report,
    new: Report,
    rerun_old: Rerun | None = None,
    rerun_new: Rerun | None = None,
    command: Command = lambda case_id: None,
) -> Comparison:
    """Where a side can be run again, a difference counts only if that side repeats itself."""
    comparer = _Comparer(old, new, (rerun_old, rerun_new), command)
    pairs = [comparer.compare(*backends) for backends in _paired_backends(old, new)]
    return Comparison(
        version=1,
        tool_version=version("tflite-conformance"),
        pairs=pairs,
        groups=_grouped(comparer.found),
        unstable=list(dict.fromkeys(comparer.unstable)),
        notes=list(_notes(old, new, pairs)),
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

    def compare(self, old: BackendInfo, new: BackendInfo) -> Pair:
        same_build = _build(old) == _build(new)
        sides = {"old_backend": old.name, "new_backend": new.name}
        for finding in (*_capability_findings(old, new), *self._incident_findings(old, new)):
            self.found.append((finding, _change(finding, **sides)))

        compared = 0
        earlier, later = _by_case(self.old, old), _by_case(self.new, new)
        for case_id in filter(earlier.__contains__, later):
            found: dict[object, tuple[Finding, list[str]]] = {}
            for before, after in _paired_results(earlier[case_id], later[case_id]):
                compared += "unsupported" not in (before.outcome, after.outcome)
                for finding in self._lasting_findings(before, after, same_build):
                    found.setdefault(finding.key, (finding, []))[1].append(after.route)
            for finding, routes in found.values():
                title, rerun = self.new.cases[case_id].title, self.command(case_id)
                about = {"id": case_id, "title": title, "routes": routes, "rerun": rerun}
                self.found.append((finding, _change(finding, **sides, **about)))
        return Pair(old=old, new=new, compared=compared)

    def _findings(self, old: Result, new: Result, *, values: bool) -> list[Finding]:
        case = self.new.cases[new.id]
        verdict = verdict_finding(old, new, case, values=values)
        if verdict and verdict.category != "wording":
            return [verdict]
        if _steps(self.old, new.id) != _steps(self.new, new.id):
            return [verdict] if verdict else []
        return [*filter(None, [verdict]), *observed_findings(old, new, case)]

    def _lasting_findings(self, old: Result, new: Result, same_build: bool) -> list[Finding]:
        # One build's wrong values differ only where they are uninitialised memory.
        findings = self._findings(old, new, values=not same_build)
        if not findings or (same_build and old.unstable and new.unstable):
            return []
        if all(finding.category in ("wording", "lost", "gained") for finding in findings):
            return findings
        if _may_be_luck(old, new) or not self._repeats(old, new):
            self.unstable.append(new.id)
            return []
        return findings

    def _repeats(self, old: Result, new: Result) -> bool:
        one_fails = old.failed != new.failed
        for result, rerun in zip((old, new), self.reruns, strict=True):
            # A known failure was confirmed when it was listed, and a crash is slow to repeat.
            if rerun is None or (one_fails and result.known):
                continue
            again = rerun(result)
            if again.failed != result.failed:
                return False
            drift = [] if one_fails else self._findings(result, again, values=True)
            if any(finding.category != "wording" for finding in drift):
                return False
        return True

    def _incident_findings(self, old: BackendInfo, new: BackendInfo) -> Iterator[Finding]:
        """Incidents come and go by nature, so only their presence is compared."""
        before = [each for each in self.old.incidents if each.backend == old.name]
        after = [each for each in self.new.incidents if each.backend == new.name]
        for incident in [] if before else after:
            if not incident.known or _build(old) != _build(new):
                cause = incident.reason or "failures that no one case accounts for"
                yield Finding("regression", cause, "no incident", one_line(incident.message))


def _build(backend: BackendInfo) -> tuple[str | None, ...]:
    return backend.binding, backend.binding_version, backend.library_sha256, backend.kernels


def _may_be_luck(old: Result, new: Result) -> bool:
    """Undefined behaviour can pass by chance, and can fail in any way."""
    return any(
        one.unstable and (other.failed or not one.failed) for one, other in ((old, new), (new, old))
    )


def _steps(report: Report, case_id: str) -> list[tuple[str, str | None]]:
    return [(step.text, step.expect) for step in report.cases[case_id].steps]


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
        elif not shared or (result.failed and not stand_in.failed):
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
    keys = ("step", "subject", "old", "new", "movement")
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


def _notes(old: Report, new: Report, pairs: list[Pair]) -> Iterator[str]:
    paired = {"old": {pair.old.name for pair in pairs}, "new": {pair.new.name for pair in pairs}}
    for side, report, other in (("old", old, new), ("new", new, old)):
        for backend in report.backends:
            if backend.name not in paired[side]:
                yield f"Not compared: {backend.name}, which only the {side} side has."
        if alone := [case_id for case_id in report.cases if case_id not in other.cases]:
            cases = counted(len(alone), "case")
            yield f"Not compared: {cases} that only the {side} side ran, such as {alone[0]}."
    edited = [key for key in new.cases if key in old.cases and _steps(old, key) != _steps(new, key)]
    if edited:
        cases = counted(len(edited), "case")
        yield f"Compared by verdict alone: {cases} whose steps differ, such as {edited[0]}."
