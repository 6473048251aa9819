"""Several reports as one. No result is dropped, and none replaces another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from conformance.core.results.model import CaseInfo, Report


def merge_reports(reports: Mapping[Path, Report]) -> Report:
    """Shards of one backend's run are joined.

    Other backends of one name, and cases of one id whose steps differ, get their file's name too.
    """
    clashing = set(_clashing_names(list(reports.values())))
    stems = Counter(path.stem for path in reports)
    cases: dict[str, CaseInfo] = {}
    parts = []
    for path, report in reports.items():
        edited = {
            key for key, case in report.cases.items() if not case.has_steps_of(cases.get(key, case))
        }
        suffix = path.stem if stems[path.stem] == 1 else path.as_posix()
        parts.append(_relabelled(report, clashing, edited, suffix))
        cases |= parts[-1].cases
    return Report(
        version=1,
        tool_version=", ".join(dict.fromkeys(part.tool_version for part in parts)),
        complete=all(part.complete for part in parts),
        backends=list({each.name: each for part in parts for each in part.backends}.values()),
        cases=cases,
        results=[result for part in parts for result in part.results],
        incidents=[incident for part in parts for incident in part.incidents],
        problems=list(dict.fromkeys(problem for part in parts for problem in part.problems)),
    )


def _clashing_names(reports: list[Report]) -> Iterator[str]:
    descriptions = defaultdict(set)
    for backend in (backend for report in reports for backend in report.backends):
        # Shards may find the same library in different folders.
        descriptions[backend.name].add(backend.model_dump_json(exclude={"library"}))
    yield from (name for name, found in descriptions.items() if len(found) > 1)
    keys = Counter(
        key for report in reports for key in {(r.backend, r.id, r.route) for r in report.results}
    )
    yield from (name for (name, _, _), count in keys.items() if count > 1)


def _relabelled(report: Report, backends: set[str], cases: set[str], suffix: str) -> Report:
    def name(old: str) -> str:
        return f"{old} ({suffix})" if old in backends else old

    def case_id(old: str) -> str:
        return f"{old} ({suffix})" if old in cases else old

    def case_name(old: str | None) -> str | None:
        old_id, _, route = (old or "").rpartition("@")
        return old and f"{case_id(old_id)}@{route}"

    return report.model_copy(
        update={
            "backends": [b.model_copy(update={"name": name(b.name)}) for b in report.backends],
            "cases": {case_id(key): case for key, case in report.cases.items()},
            "results": [
                result.model_copy(
                    update={"backend": name(result.backend), "id": case_id(result.id)}
                )
                for result in report.results
            ],
            "incidents": [
                incident.model_copy(
                    update={"backend": name(incident.backend), "case": case_name(incident.case)}
                )
                for incident in report.incidents
            ],
        }
    )
