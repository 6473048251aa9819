"""One result or incident in plain text, as pytest, JUnit and the terminal show it."""

from conformance.printable import printable
from conformance.results.model import CaseInfo, Incident, Result, StepInfo

Details = dict[str, str]

_STDERR_LINES = 12
_STDERR_WIDTH = 300
_RAN_BEFORE = 8


def deciding_step(result: Result, case: CaseInfo) -> StepInfo | None:
    return next((step for step in case.steps if step.number == result.step), None)


def location(result: Result, case: CaseInfo) -> str:
    return f"{case.file}:{(deciding_step(result, case) or case).line}"


def explain(result: Result, case: CaseInfo) -> str:
    heading = f"{location(result, case)}: {result.id} on {result.backend}, route {result.route}"
    return _table(heading, result_details(result, case))


def explain_incident(incident: Incident) -> str:
    return _table(f"incident on {incident.backend}: {incident.message}", incident_details(incident))


def result_details(result: Result, case: CaseInfo) -> Details:
    step = deciding_step(result, case)
    rows: dict[str, str | None] = {
        "case": case.title,
        "step": f"{step.number}. {step.text}" if step else None,
        result.outcome: result.message,
        "expected": result.expected,
        "observed": result.observed,
        "known": result.reason,
        "surprise": result.surprise,
        "why": case.why,
        "stderr": _excerpt(result.stderr),
        "rerun": result.rerun,
    }
    return {name: text for name, text in rows.items() if text}


def incident_details(incident: Incident) -> Details:
    earlier = len(incident.ran_before) - _RAN_BEFORE
    rows = {
        "after": ", ".join(incident.ran_before[-_RAN_BEFORE:])
        + (f", and {earlier} earlier cases" if earlier > 0 else ""),
        "known": incident.reason,
        "stderr": _excerpt(incident.stderr),
    }
    return {name: text for name, text in rows.items() if text}


def _excerpt(stderr: str | None) -> str:
    """Go and the JVM give a crash's cause first, Python and C last, so both ends are kept."""
    lines = [line[:_STDERR_WIDTH] for line in (stderr or "").splitlines() if line.strip()]
    if len(lines) > _STDERR_LINES + 1:
        half = _STDERR_LINES // 2
        lines[half:-half] = [f"... {len(lines) - _STDERR_LINES} more lines"]
    # The bar also keeps a CI server from taking a line such as `::error` for a command.
    return "\n".join(f"| {line}" for line in lines)


def _table(heading: str, rows: Details) -> str:
    lines = [f"  {name}: {text}".replace("\n", "\n    ") for name, text in rows.items()]
    return printable("\n".join([heading, *lines]))
