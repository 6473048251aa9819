"""An audit as a page that works offline, with a plot of error over bound along each graph."""

import math
from dataclasses import dataclass
from importlib.resources import files

from conformance.core.earned.exits import Exit
from conformance.core.report.html.page import render
from conformance.core.report.html.terms import AUDIT_TERMS
from conformance.numerics.audit.results import Audit, AuditReport, OperatorResult
from conformance.numerics.audit.views import wording

# The plot spans these powers of ten.
_LOWEST, _HIGHEST = -4, 2
_STUB, _WIDEST_SLOT = 2.0, 2.5
_MARKS = 10


@dataclass(frozen=True)
class _Bar:
    """Lengths are percentages of the plot."""

    left: float
    width: float
    height: float
    status: str
    title: str


def audit_page(report: AuditReport) -> str:
    powers = range(_LOWEST + 1, _HIGHEST)
    return render(
        __package__,
        "audit.html",
        None,
        extra_css=files(__package__).joinpath("audit.css").read_text("utf-8"),
        report=report,
        audits=wording.worst_first(report),
        wording=wording,
        terms=AUDIT_TERMS,
        bars=_bars,
        marks=_marks,
        ticks={f"{10.0**power:g}": 100 - _height(10.0**power) for power in powers},
        tone={Exit.RIGHT: "good", Exit.UNCHECKED: "known"}.get(report.status, "bad"),
        verdict=_headline(report),
        figures=wording.conclusion(report),
        tool_version=report.tool_version,
    )


def _headline(report: AuditReport) -> str:
    if any(audit.findings for audit in report.audits):
        return "Wrong"
    if any(audit.misses_expected for audit in report.audits):
        return "Unlike the original"
    if report.status is Exit.UNCHECKED:
        return "Not all was checked"
    if not report.passes:
        return "Not all could be audited"
    all_right = all(audit.verdict == "right" for audit in report.audits)
    return "Right" if all_right else "Right, but for what may go unchecked"


def _slot(audit: Audit) -> float:
    return min(_WIDEST_SLOT, 100 / len(audit.results))


def _marks(audit: Audit) -> dict[float, str]:
    """The places of some operators, by where they stand along the plot."""
    every = math.ceil(100 / _MARKS / _slot(audit))
    return {
        round((number + 0.4) * _slot(audit), 2): _mark(*result.place)
        for number, result in enumerate(audit.results)
        if not number % every
    }


def _mark(subgraph: int, position: int) -> str:
    return f"{subgraph}: #{position}" if subgraph else f"#{position}"


def _bars(audit: Audit) -> list[_Bar]:
    slot = _slot(audit)
    return [
        _Bar(number * slot, slot * 0.8, _bar_height(result), result.status, _title(result))
        for number, result in enumerate(audit.results)
    ]


def _bar_height(result: OperatorResult) -> float:
    if result.status == "unchecked" or (result.status == "wrong" and (result.excess or 0) <= 1):
        return 100
    return _height(result.excess) if result.excess else _STUB


def _height(excess: float) -> float:
    return min(100, max(_STUB, 100 * (math.log10(excess) - _LOWEST) / (_HIGHEST - _LOWEST)))


def _title(result: OperatorResult) -> str:
    if result.status == "unchecked":
        said = f"unchecked, as {result.reason}"
    elif result.excess is None or (result.status == "wrong" and result.excess <= 1):
        said = "part of a finding" if result.status == "wrong" else "judged by a later operator"
    else:
        said = f"{result.excess:.3g} of its bound"
    return f"{wording.operator_name(result)}: {said}"
