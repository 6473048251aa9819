"""How results are counted. Every format takes its figures from here, so that they agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, get_args

from conformance.results.model import BackendInfo, Report, Result

Standing = Literal["passed", "failed", "known", "unstable", "advisory", "unsupported"]
STANDINGS: tuple[Standing, ...] = get_args(Standing)
Tally = Counter[Standing]

STANDING_NAMES: dict[Standing, str] = {
    "passed": "passed",
    "failed": "failed",
    "known": "known failures",
    "unstable": "known, unstable",
    "advisory": "advisory failures",
    "unsupported": "unsupported",
}
_ALWAYS_SHOWN = ("passed", "failed", "known", "unsupported")


def standing(result: Result) -> Standing:
    """What the result means for the run. Undefined behaviour that passes is still no pass."""
    if result.fails_run:
        return "failed"
    if result.known:
        return "unstable" if result.unstable else "known"
    if result.failed:
        return "advisory"
    return "passed" if result.outcome == "pass" else "unsupported"


def tally(results: Iterable[Result]) -> Tally:
    return Counter(map(standing, results))


def shown_standings(counts: Tally) -> list[Standing]:
    return [each for each in STANDINGS if counts[each] or each in _ALWAYS_SHOWN]


class Matrix:
    """The tallies of each area on each backend, in the report's order."""

    def __init__(self, report: Report) -> None:
        self.backends = [backend.name for backend in report.backends]
        self.areas = list(dict.fromkeys(result.area for result in report.results))
        self.cells: dict[tuple[str, str], Tally] = defaultdict(Counter)
        self.totals: dict[str, Tally] = defaultdict(Counter)
        for result in report.results:
            self.cells[result.area, result.backend][standing(result)] += 1
            self.totals[result.backend][standing(result)] += 1
        self.standings = shown_standings(tally(report.results))


def verdict(report: Report) -> str:
    """The report in one sentence."""
    return f"{verdict_word(report)}: {figures(report)}"


def figures(report: Report) -> str:
    counts = tally(report.results)
    parts = [
        plural(counts[each], STANDING_NAMES[each].removesuffix("s"))
        if each in ("known", "advisory")
        else f"{counts[each]:,} {each}"
        for each in shown_standings(counts)
        if counts[each] or each != "failed"
    ]
    for count, noun in (len(report.incidents), "incident"), (len(report.problems), "problem"):
        parts += [plural(count, noun)] if count else []
    return f"{', '.join(parts)}."


def verdict_word(report: Report) -> str:
    if not report.complete:
        return "Incomplete run"
    return "Conforms" if report.conforms else "Does not conform"


def backend_summary(backend: BackendInfo) -> str:
    binding = " ".join(filter(None, (backend.binding, backend.binding_version)))
    return f"{binding} on TFLite {backend.runtime_version}" if backend.runtime_version else binding


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
