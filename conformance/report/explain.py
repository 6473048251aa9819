"""One result or incident in plain text, as pytest, JUnit and the terminal show it."""

import re

from conformance.report.model import CaseInfo, Incident, Result, StepInfo

_STDERR_LINES = 12
_RAN_BEFORE = 8
# Control characters, and those that reorder text or that XML forbids.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Text from a spec or a driver, with nothing left that a terminal would act on."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def deciding_step(result: Result, case: CaseInfo) -> StepInfo | None:
    return next((step for step in case.steps if step.number == result.step), None)


def explain(result: Result, case: CaseInfo) -> str:
    step = deciding_step(result, case)
    stderr = (result.stderr or "").splitlines()[-_STDERR_LINES:]
    rows = {
        "case": case.title,
        "step": step and f"{step.number}. {step.text}",
        result.kind or result.outcome: result.message,
        "expected": result.expected,
        "observed": result.observed,
        "known": result.surprise,
        "why": case.why,
        "stderr": "\n".join(stderr),
        "rerun": result.rerun,
    }
    heading = f"{case.file}:{step.line if step else case.line}: {result.id}"
    return _table(f"{heading} on {result.backend}, route {result.route}", rows)


def explain_incident(incident: Incident) -> str:
    earlier = len(incident.ran_before) - _RAN_BEFORE
    rows = {
        "ran before": ", ".join(incident.ran_before[-_RAN_BEFORE:])
        + (f", and {earlier} earlier cases" if earlier > 0 else ""),
        "known": incident.reason,
        "stderr": "\n".join((incident.stderr or "").splitlines()[-_STDERR_LINES:]),
    }
    return _table(f"incident on {incident.backend}: {incident.message}", rows)


def _table(heading: str, rows: dict[str, str | None]) -> str:
    lines = [f"  {name}: {text}".replace("\n", "\n    ") for name, text in rows.items() if text]
    return printable("\n".join([heading, *lines]))
