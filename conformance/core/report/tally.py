"""How results are counted. Every format takes its figures from here, so that they agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from conformance.core.report.outline import Tone
from conformance.core.results.model import BackendInfo, Report, Result
from conformance.core.wording import counted

Status = Literal[
    "failed",
    "advisory",
    "known",
    "unstable",
    "delegate-failed",
    "runtime-failed",
    "runtime",
    "unsupported",
    "impossible",
    "passed",
]


@dataclass(frozen=True)
class Wording:
    one: str
    many: str
    heading: str
    tone: Tone
    meaning: str


# In the order in which reports list results: the binding's, the runtime's, then nobody's.
STATUSES: dict[Status, Wording] = {
    "failed": Wording(
        "failed",
        "failed",
        "Failures",
        "bad",
        "Faults of the binding or its driver that no known-failures list expects. "
        "They fail the run.",
    ),
    "advisory": Wording(
        "advisory failure",
        "advisory failures",
        "Advisory failures",
        "known",
        "The binding could do better here, but these never fail the run.",
    ),
    "known": Wording(
        "known failure",
        "known failures",
        "Known failures",
        "known",
        "Faults of the binding that a known-failures list expects. They do not fail the run.",
    ),
    "unstable": Wording(
        "unstable",
        "unstable",
        "Known failures, unstable",
        "known",
        "Known faults whose effect varies from run to run. A pass counts here too, as it is luck.",
    ),
    "delegate-failed": Wording(
        "delegate fault",
        "delegate faults",
        "Faults of the delegate",
        "bad",
        "The external delegate goes wrong here, not the binding or the runtime. They fail the run, "
        "but are left out of the binding's figure.",
    ),
    "runtime-failed": Wording(
        "new runtime fault",
        "new runtime faults",
        "New faults of the runtime",
        "bad",
        "TFLite itself goes wrong here, not the binding. They fail the run, since no list expects "
        "them, but are left out of the binding's figure.",
    ),
    "runtime": Wording(
        "runtime fault",
        "runtime faults",
        "Faults of the runtime",
        "plain",
        "TFLite itself goes wrong here, not the binding. They do not fail the run, and are left "
        "out of the binding's figure.",
    ),
    "unsupported": Wording(
        "unsupported",
        "unsupported",
        "Unsupported",
        "plain",
        "The binding has no call for a step, or cleanly refused a model that its docs rule out.",
    ),
    "impossible": Wording(
        "impossible misuse",
        "impossible misuses",
        "Impossible misuse",
        "good",
        "No program in the binding's language can do this, so it is left out of the figure.",
    ),
    "passed": Wording(
        "passed", "passed", "Passed", "good", "Every step did what the case expects."
    ),
}
_OUTSIDE_FIGURE: tuple[Status, ...] = ("delegate-failed", "runtime-failed", "runtime", "impossible")
_IN_FIGURE: tuple[Status, ...] = (
    "passed",
    "failed",
    "known",
    "unstable",
    "advisory",
    "unsupported",
)
_ALWAYS_SHOWN = ("passed", "failed", "known", "unsupported")


def status(result: Result) -> Status:
    """How the result is counted. Undefined behaviour that passes is still no pass."""
    if result.blame == "runtime":
        return "runtime-failed" if result.fails_run else "runtime"
    if result.fails_run:
        return "delegate-failed" if result.blame == "delegate" else "failed"
    if result.known:
        return "unstable" if result.unstable else "known"
    if result.failed:
        return "advisory"
    if result.code == "impossible":
        return "impossible"
    return "passed" if result.outcome == "pass" else "unsupported"


class Tally(Counter[Status]):
    @property
    def of_binding(self) -> int:
        """How many results say something of the binding."""
        return sum(self[each] for each in _IN_FIGURE)

    @property
    def figure(self) -> str:
        return f"{self['passed']}/{self.of_binding}"

    @property
    def cell(self) -> str:
        """For a table of areas, in plain text."""
        figure = self.figure if self.of_binding else "-"
        return f"({self['failed']} FAILED) {figure}" if self["failed"] else figure

    @property
    def tone(self) -> Tone:
        """Of the gravest result in the figure."""
        if self["failed"]:
            return "bad"
        if self["known"] or self["unstable"] or self["advisory"]:
            return "known"
        return "plain" if self["unsupported"] or not self["passed"] else "good"

    @property
    def shown(self) -> list[Status]:
        return [
            each for each in _IN_FIGURE + _OUTSIDE_FIGURE if self[each] or each in _ALWAYS_SHOWN
        ]


def tally(results: Iterable[Result]) -> Tally:
    return Tally(map(status, results))


class Matrix:
    """The tallies of each area on each backend, in the report's order."""

    def __init__(self, report: Report) -> None:
        self.backends = [backend.name for backend in report.backends]
        self.areas = list(dict.fromkeys(result.area for result in report.results))
        self.cells: dict[tuple[str, str], Tally] = defaultdict(Tally)
        self.totals: dict[str, Tally] = defaultdict(Tally)
        for result in report.results:
            self.cells[result.area, result.backend][status(result)] += 1
            self.totals[result.backend][status(result)] += 1
        self.statuses = tally(report.results).shown


def verdict_tone(report: Report) -> Tone:
    """A binding with known faults does not conform, although they fail no run."""
    if not report.conforms:
        return "bad"
    return "known" if known_failures(report) or report.incidents else "good"


def verdict(report: Report) -> str:
    if not report.complete:
        return "Incomplete run"
    words = {"good": "Conforms", "known": "Nothing new", "bad": "Does not conform"}
    return words[verdict_tone(report)]


def known_failures(report: Report) -> list[Result]:
    """Those of the bindings, the unstable ones included."""
    return [result for result in report.results if status(result) in ("known", "unstable")]


def with_crashes(words: str, results: Iterable[Result]) -> str:
    crashes = sum(result.outcome == "crash" for result in results)
    return f"{words} ({crashes:,} crash{'' if crashes == 1 else 'es'})" if crashes else words


def counts_in_words(report: Report) -> str:
    counts = tally(report.results)
    shown = [each for each in counts.shown if counts[each] or each != "failed"]
    known = known_failures(report)
    parts = [
        with_crashes(count_in_words(counts[each], each), (r for r in known if status(r) == each))
        for each in shown
    ]
    for count, noun in (len(report.incidents), "incident"), (len(report.problems), "problem"):
        parts += [counted(count, noun)] if count else []
    return f"{', '.join(parts)}."


def count_in_words(count: int, key: Status) -> str:
    return f"{count:,} {STATUSES[key].one if count == 1 else STATUSES[key].many}"


def backend_summary(backend: BackendInfo) -> str:
    binding = " ".join(filter(None, (backend.binding, backend.binding_version)))
    binding += f" on TFLite {backend.runtime_version}" if backend.runtime_version else ""
    binding += f", with {backend.delegate.title}" if backend.delegate else ""
    return f"{binding}, {backend.device.in_words}" if backend.device else binding
