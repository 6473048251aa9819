"""What a result looks like once the particulars of its case are left out.

Only a result's data decides. The only texts read are the binding's, the runtime's and the driver's.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from conformance.core.results.model import CaseInfo, Result, StepInfo
from conformance.core.vocabulary import ROUTE_GROUPS, Misuse

# Quoted names, lists, paths, element types and numbers: what one fault's messages differ in.
_PARTICULARS = re.compile(
    r"""('[^']*'|"[^"]*"|\[[^\[\]]*\]|(?<!\S)\S*[/\\]\S*|\b(?:bool|string)\w*|\b\w*\d\w*)""",
    re.IGNORECASE,
)
# What TFLite logs as an allocation or invoke fails, and as it recovers from a delegate's failure.
_NODE_FAILED = re.compile(r"Node number \d+ \(.*\) failed to (prepare|invoke)")
_RECOVERED = "Restored original execution plan"
_SHOWN_CHARACTERS = 200
_COMPARED_CHARACTERS = 1000

_MISUSES: dict[Misuse, str] = {
    "second-close": "Use after close",
    "use-after-close": "Use after close",
    "close-during-invoke": "A close during an invoke",
    "stale-handle": "A handle from before a resize",
    "changed-model-bytes": "A change to the model's bytes",
    "changed-model-file": "A change to the model's file",
    "released-model": "Releasing what the interpreter was made from",
    "before-allocate": "A call before allocate",
    "readonly-buffer": "A read-only buffer for a result",
    "bad-model": "A file that is no model",
    "out-of-range": "A position that the model lacks",
    "bad-shape": "A shape that is too large",
    "byte-order": "A big-endian buffer",
    "buffer-layout": "A buffer that is not one plain block",
    "wrong-type": "A buffer of the wrong type",
    "wrong-size": "A buffer of the wrong size",
    "wrong-shape": "A buffer of the wrong shape",
    "wrong-count": "The wrong number of inputs or outputs",
}
# A binding checks these in each of its calls that take data, so each kind of route has its own.
_OF_A_BUFFER = ("wrong-type", "wrong-size", "wrong-shape", "readonly-buffer")
_BY_CONSTRUCTION = {
    "changed-buffer": "A call changes the caller's buffer",
    "untrue-info": "The {} that the binding gives for a tensor is untrue",
    "changed-process": "A case changes the process's {}",
    "no-effect": "The choice of {} has no effect, or another",
}
_DESCRIBING_CODES = ("element-type", "size", "shape")
_DESCRIBING_FIELDS = ("dtype", "shape", "nbytes")


class Harm(IntEnum):
    """From the most harmful. A wrong answer that nothing announces is worse than a crash."""

    CORRUPTION = 0
    WRONG_RESULT = 1
    CRASH = 2
    MISUSE_ACCEPTED = 3
    MISUSE_CRASHES = 4
    REFUSAL = 5
    LEAK = 6
    POOR_MESSAGE = 7
    NOT_JUDGED = 8


@dataclass(frozen=True)
class Symptom:
    title: str
    quote: tuple[str, ...] = ()
    """The binding's message, without its particulars."""
    in_right_use: bool = False
    """No misuse accounts for it, so what the case does may."""
    is_vague: bool = False
    """Many unrelated faults look like this."""
    is_misuse: bool = False


_NO_ERROR = Symptom("A call that cannot succeed gives no error")


def harm(result: Result) -> Harm:
    if result.outcome in ("crash", "timeout"):
        return Harm.MISUSE_CRASHES if result.misuse else Harm.CRASH
    if result.code == "poor-message":
        return Harm.POOR_MESSAGE
    return {
        "corruption": Harm.CORRUPTION,
        "wrong value": Harm.MISUSE_ACCEPTED if result.misuse else Harm.WRONG_RESULT,
        "wrongly accepted": Harm.MISUSE_ACCEPTED,
        "wrongly refused": Harm.REFUSAL,
        "leak": Harm.LEAK,
    }.get(result.kind or "", Harm.NOT_JUDGED)


def symptom(result: Result, case: CaseInfo) -> Symptom:
    if not result.failed:
        return _unsupported(result)
    if result.code == "other-model":
        return Symptom("Another model: the file is not the one that the case was made for")
    if result.outcome == "error":
        return _driver_error(result)
    if result.code == "poor-message":
        return Symptom("A refusal's message does not say what is wrong")
    if result.code == "leak":
        return Symptom(f"Each cycle leaks {result.subject}")
    if result.code in _BY_CONSTRUCTION:
        return Symptom(_BY_CONSTRUCTION[result.code].format(result.subject))
    step = case.step(result.step)
    if result.code == "guards":
        return _misuse("wrong-size", result, case)
    if result.misuse and result.code != "refused":
        return _misuse(result.misuse, result, case)
    taken = [each for each in case.steps if each.number <= (result.step or 0)]
    if result.kind == "wrongly accepted" and any("wrong-type" in each.misuses for each in taken):
        return _misuse("wrong-type", result, case)
    if result.kind == "wrong value" and _runtime_failed_unnoticed(result, taken):
        return _NO_ERROR
    return symptom_in_right_use(result, step)


def _runtime_failed_unnoticed(result: Result, taken: Sequence[StepInfo]) -> bool:
    """It logged a failure, though no step so far was meant to fail."""
    log = result.stderr or ""
    if _RECOVERED in log or any(step.may_refuse for step in taken):
        return False
    return bool(_NODE_FAILED.search(log))


def symptom_in_right_use(result: Result, step: StepInfo | None) -> Symptom:
    if result.code == "refused":
        return Symptom("Wrongly refused", _form(result), in_right_use=True)
    if result.code == "accepted":
        return _NO_ERROR
    if result.outcome != "fail":
        return Symptom(result.outcome.capitalize(), in_right_use=True, is_vague=True)
    if result.code in _DESCRIBING_CODES or (
        result.code == "field" and result.subject in _DESCRIBING_FIELDS
    ):
        return Symptom("A tensor has the wrong type or shape", in_right_use=True)
    if result.code == "field":
        return Symptom(f"Wrong {result.subject}")
    if result.code == "missing-output":
        return Symptom("An output is missing", in_right_use=True)
    if step and step.verb == "recall":
        return Symptom("A result or buffer that was kept is wrong", in_right_use=True)
    return Symptom("Wrong values", in_right_use=True, is_vague=True)


def title(found: Symptom, results: Sequence[Result]) -> str:
    """With what a misuse did, or with the message, in which what varies becomes `...`."""
    if found.is_misuse:
        effects = dict.fromkeys(map(_effect, sorted(results, key=harm)))
        return f"{found.title} {' or '.join(effects)}"
    if not found.quote:
        return found.title
    columns = zip(*(_pieces(result) for result in results), strict=True)
    line = "".join(column[0] if len(set(column)) == 1 else "..." for column in columns)
    shown = line if len(line) <= _SHOWN_CHARACTERS else f"{line[:_SHOWN_CHARACTERS]}..."
    return f"{found.title}: {shown}"


def _effect(result: Result) -> str:
    if result.code == "guards":
        return "is overrun"
    if result.outcome == "fail":
        return "is accepted" if result.kind == "wrongly accepted" else "leads to wrong results"
    return "crashes" if result.outcome == "crash" else "hangs"


def _misuse(misuse: Misuse, result: Result, case: CaseInfo) -> Symptom:
    is_raw = result.route in ROUTE_GROUPS["raw"]
    if is_raw and misuse in ("wrong-type", "wrong-shape"):
        misuse = "wrong-size"  # Bytes have nothing else to be wrong in.
    what, step = _MISUSES[misuse], case.step(result.step)
    misused = [step.arguments for step in case.steps if misuse in step.misuses]
    if misuse == "bad-model" and any("truncate" in each for each in misused):
        what = "A model that is cut short"
    elif misuse == "out-of-range" and step and step.verb in ("find", "call"):
        what = "A name that the model lacks"
    elif misuse == "bad-shape" and any(min(each["shape"]) < 0 for each in misused):
        what = "A negative dimension"
    elif misuse in _OF_A_BUFFER:
        what += ", as bytes," if is_raw else ""
        what += ", through a view," if result.route == "view" else ""
    return Symptom(what, is_misuse=True)


def _driver_error(result: Result) -> Symptom:
    if result.code == "garbage":
        return Symptom("The driver's reply breaks the protocol")
    if result.code == "not-run":
        return Symptom("Not run, as the driver would not start")
    return Symptom("Error in the driver", _form(result))


def _unsupported(result: Result) -> Symptom:
    if result.code == "limit":
        return Symptom(f"A documented limit, cleanly refused: {result.subject}")
    if result.code == "impossible":
        return Symptom(f"No program can commit this misuse: {result.subject}")
    return Symptom("Unsupported", _form(result))


def _pieces(result: Result) -> list[str]:
    """The message's fixed words and its particulars, by turns."""
    text = (result.message if result.refusal is None else result.refusal) or "no message"
    if result.outcome == "error":
        text = text.strip().partition("\n")[0]  # A stack trace follows.
    return _PARTICULARS.split(" ".join(text[:_COMPARED_CHARACTERS].split()))


def _form(result: Result) -> tuple[str, ...]:
    return tuple(_pieces(result)[::2])
