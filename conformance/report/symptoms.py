"""What a failure looks like once the particulars of its case are left out."""

import re
from dataclasses import dataclass

from conformance.report.explain import deciding_step
from conformance.results.model import CaseInfo, Result, StepInfo
from conformance.vocabulary import OTHER_ELEMENT_TYPE, POOR_MESSAGE

# Quoted names, lists, paths, element types and numbers: what one fault's messages differ in.
_PARTICULARS = re.compile(
    r"""'[^']*'|"[^"]*"|\[[^\[\]]*\]|\S*[/\\]\S*|\b(?:bool|string)\w*|\w*\d\w*""", re.IGNORECASE
)
_SHOWN_CHARACTERS = 200
_COMPARED_CHARACTERS = 1000
_NEEDS_ALLOCATION = ("write", "read", "invoke")
_RELEASES_INTERPRETER = re.compile(r"release: .*interpreter")
_ALLOCATES = ("allocate", "run", "call")


@dataclass(frozen=True)
class Symptom:
    title: str
    form: str | None = None
    """Where the title quotes a message: what other messages of the same fault share with it."""
    is_vague: bool = False
    """Many unrelated faults look like this."""

    @property
    def key(self) -> str:
        return self.form or self.title


def symptom(result: Result, case: CaseInfo) -> Symptom:
    message = result.message or result.outcome
    step = deciding_step(result, case)
    if result.kind == "wrongly refused":
        refusal = (result.observed or "").removeprefix("refused: ")
        return _quoting("Wrongly refused: ", refusal or message)
    if result.outcome == "error":
        # What follows the first line is a stack trace.
        return _quoting("Error in the driver: ", message.strip().partition("\n")[0])
    if result.outcome == "unsupported" or result.kind == "leak":
        return _quoting("Leak: " if result.kind else "", message)
    if step is None:
        return Symptom(f"{result.outcome.capitalize()} while closing", is_vague=True)
    if result.kind == "corruption":
        return Symptom(f"{step.verb} writes outside the caller's buffer")
    # No misuse changes the type of an output, so an earlier step is not to blame for that.
    if result.kind == "wrong value" or OTHER_ELEMENT_TYPE in message:
        return _wrong_value(result, step)
    if result.kind == "wrongly accepted":
        return _wrongly_accepted(step, case)
    name = result.outcome.capitalize()
    if not _may_be_refused(step, case):
        return Symptom(f"{name} in ordinary use", is_vague=True)
    return Symptom(f"{name} on a call {_circumstance(step, case) or 'that could be refused'}")


def argument(step: StepInfo, key: str) -> str | None:
    found = re.search(rf"[{{ ]{key}: ([\w.-]+)", step.text)
    return found[1] if found else None


def _quoting(prefix: str, message: str) -> Symptom:
    line = " ".join(message.split())
    shown = line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS]}..."
    return Symptom(prefix + shown, form=prefix + _PARTICULARS.sub("_", line[:_COMPARED_CHARACTERS]))


def _wrong_value(result: Result, step: StepInfo) -> Symptom:
    message = result.message or ""
    if message.startswith(POOR_MESSAGE):
        return Symptom("A refusal's message does not say what is wrong")
    if step.verb == "recall":
        return Symptom("A result changes after it was returned")
    if result.difference:
        return Symptom("Wrong values", is_vague=True)
    return _quoting(f"Wrong result of {step.verb}: ", re.sub(r"^output \S+: ", "", message))


def _wrongly_accepted(step: StepInfo, case: CaseInfo) -> Symptom:
    misuse = _misuse(step, case)
    if circumstance := _circumstance(misuse, case):
        return Symptom(f"A call {circumstance} is wrongly accepted")
    if layout := argument(misuse, "layout"):
        return Symptom(f"A buffer with layout {layout} is wrongly accepted")
    return Symptom(f"{misuse.verb} is wrongly accepted")


def _misuse(step: StepInfo, case: CaseInfo) -> StepInfo:
    """An attempt starts with the misuse, after any set-up; later steps bring out its effect."""
    if step.verb == "attempt":
        return next((each for each in case.steps if each.number > step.number), step)
    attempt = _enclosing_attempt(step, case) or step
    tried = (each for each in _before(step, case) if each.number > attempt.number)
    return next((each for each in tried if each.verb not in ("open", "allocate")), step)


def _enclosing_attempt(step: StepInfo, case: CaseInfo) -> StepInfo | None:
    depth = step.depth
    for earlier in reversed(_before(step, case)):
        if earlier.depth < depth:
            if earlier.verb == "attempt":
                return earlier
            depth = earlier.depth
    return None


def _may_be_refused(step: StepInfo, case: CaseInfo) -> bool:
    return "refused" in (step.expect or "") or _enclosing_attempt(step, case) is not None


def _circumstance(step: StepInfo, case: CaseInfo) -> str | None:
    """The state of the step's interpreter, if that alone makes the step a misuse."""
    closed, allocated = False, False
    for earlier in _before(step, case):
        if _interpreter(earlier) != _interpreter(step):
            continue
        if earlier.verb in ("close", "dispose") or _RELEASES_INTERPRETER.match(earlier.text):
            closed = True
        elif earlier.verb == "open":
            closed, allocated = False, False
        elif earlier.verb == "resize" or earlier.verb in _ALLOCATES:
            allocated = earlier.verb in _ALLOCATES
    if closed and step.verb != "open":
        return "after close"
    return "before allocate" if step.verb in _NEEDS_ALLOCATION and not allocated else None


def _interpreter(step: StepInfo) -> str | None:
    return argument(step, "as" if step.verb == "open" else "on")


def _before(step: StepInfo, case: CaseInfo) -> list[StepInfo]:
    return [each for each in case.steps if each.number < step.number]
