"""Measure the grouping by cause: `python -m benchmarks.causes REPORT.json...`.

Each report is of a run with known failures, whose reasons are taken for the true causes. The
binding's failures are grouped with those reasons hidden. Over all pairs of failures, precision is
the share of those in one group that have one cause, and recall the share of those with one cause
that are in one group. Both are given again without the unstable results, whose symptoms change
from run to run.
"""

import argparse
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from math import comb
from pathlib import Path

from conformance.core.report.grouping import likely_causes
from conformance.core.report.storage import read_report
from conformance.core.results.model import Report


@dataclass(frozen=True)
class Score:
    failures: int
    causes: int
    groups: int
    precision: float
    recall: float


def score(report: Report, backend: str, *, only_stable: bool = False) -> Score:
    results = [result for result in report.results if result.backend == backend]
    if only_stable:
        results = [result for result in results if not result.unstable]
    failures = [each for each in results if each.known and each.blame == "binding"]
    reasons = {(each.id, each.route): each.reason for each in failures}
    hidden = {"known": False, "unstable": False, "reason": None, "surprise": None}
    passes = [each.model_copy(update=hidden) for each in results if each.outcome == "pass"]
    groups = likely_causes([f.model_copy(update=hidden) for f in failures], passes, report.cases)
    placed = [
        (number, reasons[result.id, result.route])
        for number, group in enumerate(groups)
        for result in group.results
    ]
    right = _pairs(placed)
    grouped, true = _pairs(number for number, _ in placed), _pairs(reasons.values())
    precision, recall = (right / pairs if pairs else 1 for pairs in (grouped, true))
    return Score(len(failures), len(set(reasons.values())), len(groups), precision, recall)


def _pairs(keys: Iterable[Hashable]) -> int:
    return sum(comb(count, 2) for count in Counter(keys).values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="+", type=Path)
    parser.add_argument(
        "--at-least", type=float, default=0, help="Exit with 1 if a stable share is below this."
    )
    arguments = parser.parse_args()
    print(f"{'backend':20} failures  causes  groups  precision  recall  stable: precision  recall")
    shares = []
    for report in map(read_report, arguments.reports):
        for backend in report.backends:
            if (found := score(report, backend.name)).failures:
                stable = score(report, backend.name, only_stable=True)
                shares += [stable.precision, stable.recall]
                print(
                    f"{backend.name:20} {found.failures:8} {found.causes:7} {found.groups:7} "
                    f"{found.precision:10.0%} {found.recall:7.0%} "
                    f"{stable.precision:18.0%} {stable.recall:7.0%}"
                )
    if not shares:
        raise SystemExit("no report has a known failure of a binding")
    raise SystemExit(0 if min(shares) >= arguments.at_least else 1)


if __name__ == "__main__":
    main()
