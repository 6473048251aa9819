"""The text of the bug report, in GitHub's Markdown, to be pasted as it is."""

import hashlib
import platform
import re
import signal
from dataclasses import dataclass

from conformance.core.programs.subject import Subject
from conformance.core.programs.words import step_in_words
from conformance.core.report.explain import (
    blame_in_words,
    documented_in_words,
    excerpt,
    model_in_words,
)
from conformance.core.report.markup import code_block, escape_markdown
from conformance.core.report.tally import backend_summary
from conformance.core.results.describing import describe_case
from conformance.core.spec.case import walk

MARK = "<!-- Written by `tflite-conformance reproduce`. -->"
# A binding's frames lie in the middle of a stack, and few languages name their package there.
_STACK_LINES = 300
_SEAL = re.compile(rb"<!-- As written: ([0-9a-f]{16}) -->\n")


@dataclass(frozen=True)
class ProgramRun:
    file_name: str
    command: str
    status: int | None
    """None if it had to be stopped."""
    output: str
    last_request: int | None = None
    """Set if the file is no program, but requests for the driver."""
    shows_failure: bool = False

    @property
    def ending(self) -> str:
        if self.status is None:
            return "did not end"
        if self.status < 0:
            return f"was killed by {signal.Signals(-self.status).name}"
        return f"exited with status {self.status}"


def readme(subject: Subject, run: ProgramRun | None) -> bytes:
    case, result = subject.case, subject.result
    title = f"{'Fails' if result.failed else 'Holds'}: {case.heading.title}"
    blocks = [f"# {escape_markdown(title)}", escape_markdown(case.heading.why or "")]
    blocks += [_facts(subject), "## Steps", _steps(subject), *_observation(subject)]
    if run and run.last_request:
        blocks += _replay(subject, run)
    elif run:
        blocks += [
            "## The program",
            f"`{run.file_name}` takes these steps with the binding alone. It exits with 0 only if "
            f"all go as expected. Run it with `{run.command}`. Here it {run.ending}.",
            code_block(excerpt(run.output, _STACK_LINES)) if run.output.strip() else "",
        ]
    blocks += ["## The case", "With tflite-conformance installed:", code_block(result.rerun)]
    body = ("\n" + "\n\n".join(filter(None, blocks)) + "\n").encode(errors="backslashreplace")
    mark = f"{MARK}\n".encode()
    return mark + f"<!-- As written: {_digest(mark + body)} -->\n".encode() + body


def _replay(subject: Subject, run: ProgramRun) -> list[str]:
    if not subject.result.failed:
        where = "The driver prints a reply to each."
    elif not run.shows_failure:
        where = "Here they did not show the failure."
    elif subject.result.kind == "leak":
        where = (
            "The replies to `collect` show what the process holds, growing from each to the next."
        )
    else:
        where = f"The last one, number {run.last_request}, goes wrong."
    return [
        "## The replay",
        f"`{run.file_name}` has these steps as requests, with their models and tensors. {where} "
        "The driver replays them by itself, in the folder where it is usually started:",
        code_block(run.command),
        f"Here it {run.ending}. Tensors in its replies are in base64.",
        code_block(excerpt(run.output, _STACK_LINES)) if run.output.strip() else "",
    ]


def is_edited(content: bytes) -> bool | None:
    """None if the text does not say how it was written."""
    content = content.replace(b"\r\n", b"\n")
    seal = _SEAL.search(content)
    return seal and seal[1].decode() != _digest(_SEAL.sub(b"", content, count=1))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _facts(subject: Subject) -> str:
    backend, result = subject.backend, subject.result
    facts = [
        ("Binding", backend_summary(backend)),
        ("System", backend.platform or f"{platform.system()} {platform.machine()}"),
        ("Case", f"{result.id}, with data passed by the route {result.route}"),
        ("Routes", backend.notes),
        *(("Model", model_in_words(model)) for model in describe_case(subject.case).models),
        ("At fault", blame_in_words(result)),
        ("Documented", documented_in_words(result)),
    ]
    return "\n".join(f"- **{name}:** {escape_markdown(text)}" for name, text in facts if text)


def _steps(subject: Subject) -> str:
    result, lines = subject.result, []
    remarks = {result.seen_at: " **It shows here.**", result.step: " **This goes wrong.**"}
    for step in walk(subject.case.steps):
        words = escape_markdown(step_in_words(step, subject))
        remark = remarks.get(step.number, "") if result.failed else ""
        lines.append(f"{'  ' * step.depth}- Step {step.number}. {words}{remark}")
    return "\n".join(lines)


def _observation(subject: Subject) -> list[str]:
    result = subject.result
    if not result.failed:
        return ["## Expected and observed", "Every step went as expected."]
    if result.step is None:
        place = "After the last step"
    else:
        place = f"At step {result.seen_at or result.step}"
    return [
        "## Expected",
        code_block(result.expected or "The call returns, or gives an error where that is allowed."),
        "## Observed",
        escape_markdown(f"{place}: {result.kind or result.outcome}; {result.message}"),
        code_block(result.observed) if result.observed else "",
        code_block(excerpt(result.stderr, _STACK_LINES)) if result.stderr else "",
    ]
