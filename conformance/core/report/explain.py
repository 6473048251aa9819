"""One result or incident in plain text, as pytest, JUnit and the terminal show it."""

from collections.abc import Collection

from conformance.core.printable import printable
from conformance.core.report.outline import Details, given
from conformance.core.results.model import (
    CaseInfo,
    Incident,
    ModelInfo,
    Result,
    TensorInfo,
)
from conformance.core.wording import some

_STDERR_LINES = 12
_STDERR_WIDTH = 300
_RAN_BEFORE = 8
_TENSORS = 4
# A result holds so many of a tensor's first values.
_FIRST_VALUES = 8
_DIFFERING = 4


def location(result: Result, case: CaseInfo) -> str:
    return f"{case.file}:{(case.step(result.step) or case).line}"


def explain(result: Result, case: CaseInfo) -> str:
    heading = f"{location(result, case)}: {result.id} on {result.backend}, route {result.route}"
    return _table(heading, result_details(result, case, whole_case=True))


def explain_incident(incident: Incident) -> str:
    return _table(f"incident on {incident.backend}: {incident.message}", incident_details(incident))


def result_details(result: Result, case: CaseInfo, *, whole_case: bool = False) -> Details:
    step = case.step(result.step)
    rows: dict[str, str | None] = {
        "case": case.title,
        **(case_details(case, [result.step]) if whole_case else {}),
        "step": f"{step.number}. {step.text}" if step else None,
        result.outcome: result.message,
        "shown at": f"step {result.seen_at}" if result.seen_at else None,
        **expected_and_observed(result),
        "blame": blame_in_words(result),
        "docs": documented_in_words(result),
        "known": result.reason,
        "surprise": result.surprise,
        "why": case.why,
        "stderr": excerpt(result.stderr),
        "rerun": result.rerun,
    }
    return given(rows)


def expected_and_observed(result: Result) -> Details:
    """Where the first values need not show the difference, the elements that differ stand in."""
    found, whole = result.difference, {"expected": result.expected, "observed": result.observed}
    if not (found and found.first):
        return given(whole)
    *outer, last = found.first[0].index or [0]
    is_shown = found.total <= _FIRST_VALUES or (last < _FIRST_VALUES and not any(outer))
    if is_shown and result.expected != result.observed:
        return given(whole)
    shown = found.first[:_DIFFERING]
    more = [f"... {found.count - len(shown):,} more"] if found.count > len(shown) else []
    return {
        side: ", ".join([f"{getattr(each, side)} at {each.index}" for each in shown] + more)
        for side in whole
    }


def case_details(case: CaseInfo, marked: Collection[int | None]) -> Details:
    """The case's models and all its steps, with `>` before those whose numbers are `marked`."""
    lines = []
    for step in case.steps:
        number = f"{'>' if step.number in marked else ' '}{step.number:2}. {'  ' * step.depth}"
        lines.append(number + step.text)
        lines += [f"{' ' * len(number)}expect: {step.expect}"] if step.expect else []
    return given({"model": "\n".join(map(model_in_words, case.models)), "steps": "\n".join(lines)})


def model_in_words(model: ModelInfo) -> str:
    def listed(tensors: list[TensorInfo]) -> str:
        return some([f"{each.dtype} {each.shape}" for each in tensors], _TENSORS) or "nothing"

    if not (model.inputs or model.outputs):
        return model.file
    return f"{model.file}: takes {listed(model.inputs)}; gives {listed(model.outputs)}"


def blame_in_words(result: Result) -> str | None:
    if result.fault:
        return f"the runtime, by its catalogued fault {result.fault}"
    return f"the {result.blame}" if result.blame else None


def documented_in_words(result: Result) -> str | None:
    if not result.documented:
        return None
    if result.code == "limit":
        return f"The binding documents this limit: {result.documented}"
    if result.code == "impossible":
        return f"No program can do this: {result.documented}"
    return f"The binding tells its users to avoid this, but does not check: {result.documented}"


def incident_details(incident: Incident) -> Details:
    earlier = len(incident.ran_before) - _RAN_BEFORE
    rows = {
        "after": ", ".join(incident.ran_before[-_RAN_BEFORE:])
        + (f", and {earlier} earlier cases" if earlier > 0 else ""),
        "known": incident.reason,
        "stderr": excerpt(incident.stderr),
    }
    return given(rows)


def excerpt(stderr: str | None, most_lines: int = _STDERR_LINES) -> str:
    """Go and the JVM give a crash's cause first, Python and C last, so both ends are kept."""
    lines = [line[:_STDERR_WIDTH] for line in (stderr or "").splitlines() if line.strip()]
    if len(lines) > most_lines + 1:
        half = most_lines // 2
        lines[half:-half] = [f"... {len(lines) - most_lines} more lines"]
    # The bar also keeps a CI server from taking a line such as `::error` for a command.
    return "\n".join(f"| {line}" for line in lines)


def _table(heading: str, rows: Details) -> str:
    lines = []
    for name, text in rows.items():
        row = f"  {name}:\n{text}" if name == "steps" else f"  {name}: {text}"
        lines.append(row.replace("\n", "\n    "))
    return printable("\n".join([heading, *lines]))
