"""`--update-known-failures`: seeing which results vary, and listing failures by likely cause."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import cast

from conformance.core.engine.session import Session
from conformance.core.engine.suite import Suite
from conformance.core.known.rewrite import Reruns, Rewritten, key_of, rewrite_known_failures, varies
from conformance.core.report.grouping import likely_causes
from conformance.core.results.model import Report, Result
from conformance.core.settings import Settings
from conformance.core.spec import Case
from conformance.core.vocabulary import Route

_MOST_RERUNS = 6
# No further round begins after this: a binding that hangs would else take hours.
_PATIENCE_SECONDS = 120


def update_list(path: Path, report: Report, settings: Settings, cases: Sequence[Case]) -> Rewritten:
    by_id = {case.id: case for case in cases}
    reruns: Reruns = {}
    with Suite(settings) as suite:
        for session in suite.sessions:
            reruns |= _reruns(session, report, by_id)
    report = report.model_copy(update={"incidents": [*report.incidents, *suite.incidents]})
    causes = partial(_causes, report)
    return rewrite_known_failures(path, report, suite.sessions, cases, reruns, causes)


def _reruns(session: Session, report: Report, cases: dict[str, Case]) -> Reruns:
    label = session.choice.label
    own = [r for r in report.results if r.backend == label and r.level != "advisory"]
    lapsed = {each.case for each in report.incidents if each.backend == label and not each.known}
    doubtful = [r for r in own if r.fails_run or f"{r.id}@{r.route}" in lapsed]
    reruns = _repeated(session, doubtful, cases)
    # What makes one case vary is likely to reach its neighbours, which may have passed by luck.
    areas = {r.area for r in doubtful if varies([r, *reruns[key_of(r)]])}
    lucky = [r for r in own if r.area in areas and r.outcome == "pass" and not r.known]
    return reruns | _repeated(session, [r for r in lucky if key_of(r) not in reruns], cases)


def _repeated(session: Session, results: Sequence[Result], cases: dict[str, Case]) -> Reruns:
    reruns: Reruns = {key_of(result): [] for result in results}
    started = time.monotonic()
    for _ in range(_MOST_RERUNS):
        for result in results:
            reruns[key_of(result)].append(
                session.rerun(cases[result.id], cast(Route, result.route))
            )
        if time.monotonic() - started > _PATIENCE_SECONDS:
            break
    return reruns


def _causes(report: Report, failures: Sequence[Result]) -> list[tuple[str, list[Result]]]:
    backends, failed = {each.backend for each in failures}, set(map(key_of, failures))
    passes = [
        result
        for result in report.results
        if result.backend in backends and result.outcome == "pass" and key_of(result) not in failed
    ]
    return [(each.title, each.results) for each in likely_causes(failures, passes, report.cases)]
