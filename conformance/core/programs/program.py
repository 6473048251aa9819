"""A case as a program that uses only the binding. This is the part that no language changes.

A language (`python.py`, `go.py`) subclasses `Writer` for its syntax, and a binding subclasses the
language for its calls.
"""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar

from conformance.backends import Launch
from conformance.core.elements import buffer_type
from conformance.core.models import ModelSummary, TensorSummary, summarize
from conformance.core.programs.subject import Subject, is_copy
from conformance.core.programs.words import step_in_words
from conformance.core.spec import Step, actions
from conformance.core.spec import expectations as expect
from conformance.core.spec.case import walk
from conformance.core.spec.data import ExpectedTensor

Lines = list[str]
Mentions = Sequence[Sequence[str]]

MOST_LISTED = 16
"""A buffer with more elements is not spelt out in the program."""

_COMMENT_WIDTH = 92
_VISIBLE_BYTES = 1_000_000


class NoProgramError(Exception):
    """The binding's writer has no code for a step."""


@dataclass(frozen=True)
class Value:
    """Something that a call gives."""

    code: str
    dtype: str | None = None
    """For a tensor: its element type, unless the expectation names another."""
    shaped: bool = True
    raw: bool = False
    """It is bytes, which say nothing of a type or a shape."""
    hold: str | None = None


Values = dict[str, Value]
"""As an expectation names them: a field, an output's position or name, or "" for a read."""


class Writer(ABC):
    file_name: ClassVar[str]
    how_to_run: ClassVar[str]
    comment_mark: ClassVar[str]
    either: ClassVar[str]
    both: ClassVar[str]
    honours: ClassVar[tuple[str, ...]] = ()
    """Those of the keys in `_extras` that the writer has code for."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.data_files: dict[str, bytes] = {}
        self.models: dict[str, ModelSummary] = {}
        self.paths: dict[str, str] = {}
        self.owners: dict[str, str] = {}
        """For each interpreter, the one whose `open` made its model."""
        self._identifiers: dict[tuple[str, str], str] = {}
        self._handles: dict[str, TensorSummary | None] = {}
        self._held: dict[str, Value] = {}
        self._described: dict[object, expect.ExpectedInfo] = {}
        self._left_out = False

    @abstractmethod
    def source_files(self) -> dict[str, str]:
        """The program, with `self.steps` for its body, and whatever else its toolchain needs."""

    @abstractmethod
    def launch(self, folder: Path, scratch: Path) -> Launch:
        """How to run the program in `folder`, against the very binding that the case ran on."""

    @abstractmethod
    def binding_call(self, step: Step, before: Lines) -> str | Values:
        """A statement, or the values that the step gives. `before` takes what must run first.

        Raises NoProgramError where the binding has no such call.
        """

    @abstractmethod
    def copy(self, action: actions.Open) -> str:
        """Makes the renamed, cut or missing file that the step opens."""

    @abstractmethod
    def overwrite(self, action: actions.Overwrite) -> str: ...

    @abstractmethod
    def keep(self, name: str, step: Step, code: str) -> tuple[str, str]:
        """A statement that puts `code` in a new variable, and that variable."""

    @abstractmethod
    def discard(self, code: str) -> str: ...

    @abstractmethod
    def check_guards(self, step: Step) -> str: ...

    @abstractmethod
    def same(self, variable: str, value: Value, expected: Any) -> str:
        """A condition. `expected` is an ExpectedTensor, an ExpectedVersion or a plain value."""

    @abstractmethod
    def dequantized(self, value: Value, scale: float, zero_point: int) -> str: ...

    @abstractmethod
    def refusable(self, step: Step, body: Lines, required: bool, mentions: Mentions) -> Lines: ...

    @abstractmethod
    def repeat(self, times: int, body: Lines) -> Lines: ...

    @abstractmethod
    def leak(self, step: Step, action: actions.Leak) -> Lines:
        """Takes its body from `self.steps`, and frees what a cycle made but did not close."""

    def files(self) -> dict[str, bytes]:
        sources = {name: text.encode() for name, text in self.source_files().items()}
        return sources | self.data_files

    def steps(self, steps: Sequence[Step], in_attempt: bool = False) -> Lines:
        lines: Lines = []
        for step in steps:
            if self._left_out:
                break
            try:
                code = self._step(step, in_attempt)
            except (NoProgramError, ValueError) as error:
                # The latter is for expected elements that do not fit the tensor's type.
                if not self.subject.is_after_fault(step):
                    raise NoProgramError(f"step {step.number}: {error}") from None
                self._left_out = True
                return [*lines, *self.comment(f"Later steps are left out, as {error}.")]
            lines += self._introduction(step) + code
            if self.subject.overran_buffer and not in_attempt and self._ends_fault(step):
                lines.append(self.check_guards(step))
        return lines

    def check(self, step: Step, condition: str, variables: list[str]) -> str:
        return f"check({step.number}, {condition}, {', '.join(variables)})"

    def fault(self, step: Step, text: str) -> str:
        return f'fault({step.number}, "{text}")'

    def heading(self) -> Lines:
        case = self.subject.case
        return [
            *self.comment(f"{case.id}, a case of tflite-conformance."),
            self.comment_mark,
            *self.comment(f"The rule: {case.heading.title}."),
            *self.comment("This program exits with 0 if the binding keeps it, and only then."),
        ]

    def comment(self, text: str) -> Lines:
        plain = "".join(each if each.isprintable() else " " for each in text)
        return [f"{self.comment_mark} {line}" for line in textwrap.wrap(plain, _COMMENT_WIDTH)]

    def variable(self, kind: str, name: str) -> str:
        """The identifier for what a case calls `name`, whatever characters that has."""
        if (kind, name) not in self._identifiers:
            words = [] if name == "main" else re.findall("[A-Za-z0-9]+", name)
            identifier = self.join_words([kind, *words])
            if identifier in self._identifiers.values():
                identifier += f"_{len(self._identifiers)}"
            self._identifiers[kind, name] = identifier
        return self._identifiers[kind, name]

    def join_words(self, words: list[str]) -> str:
        return "_".join(words)

    def variables(self) -> list[tuple[str, str]]:
        """Each kind and identifier that the program has used."""
        return [(kind, identifier) for (kind, _), identifier in self._identifiers.items()]

    def data_file(self, suffix: str, content: bytes) -> str:
        for name, earlier in self.data_files.items():
            if earlier == content and name.endswith(suffix):
                return name
        self.data_files[name := f"data-{len(self.data_files) + 1}{suffix}"] = content
        return name

    def hold(self, name: str, value: Value) -> str:
        """The variable in which a later step will find `value`."""
        self._held[name] = replace(value, code=self.variable("held", name), hold=None)
        return self._held[name].code

    def tensor_type(self, action: actions.OnTensor) -> str:
        return element_type(self._tensor(action))

    def asked_fields(self, step: Step) -> list[str]:
        asked = (name for each in step.expect for name in _expected_values(each))
        return list(dict.fromkeys(asked)) or ["name", "dtype", "shape"]

    def _introduction(self, step: Step) -> Lines:
        """Plain calls speak for themselves."""
        result = self.subject.result
        goes_wrong = result.failed and step.number == result.step
        if not (goes_wrong or step.steps or step.expect != expect.SUCCEEDS):
            return []
        remark = " THIS GOES WRONG." if goes_wrong else ""
        return self.comment(f"Step {step.number}. {step_in_words(step, self.subject)}{remark}")

    def _ends_fault(self, step: Step) -> bool:
        return any(each.number == self.subject.result.step for each in walk([step]))

    def _tensor(self, action: actions.OnTensor) -> TensorSummary | None:
        kind, which = action.target
        if isinstance(which, str):
            return self._handles[which]
        model = self.models[action.on]
        tensors = {"input": model.inputs, "output": model.outputs, "index": model.tensors}[kind]
        return tensors[which] if -len(tensors) <= which < len(tensors) else None

    def _step(self, step: Step, in_attempt: bool) -> Lines:
        action = step.action
        if unwritten := [key for key in _extras(action) if key not in self.honours]:
            raise NoProgramError(f"no program is written for a step with {unwritten[0]}")
        refusals = [each for each in step.expect if isinstance(each, expect.Refused)]
        required = len(refusals) == len(step.expect)
        mentions = refusals[0].mentions if refusals else ()
        if isinstance(action, actions.Repeat):
            return self.repeat(action.times, self.steps(step.steps, in_attempt))
        if isinstance(action, actions.Cost):
            return self.steps(step.steps, in_attempt)
        if isinstance(action, actions.Leak):
            return self.leak(step, action)
        if isinstance(action, actions.Attempt):
            body = self.steps(step.steps, in_attempt=True)
            return self.refusable(step, body, required and not self._left_out, mentions)

        self._note_names(step)
        lines: Lines = []
        made = self._call(step, lines)
        lines += [made] if isinstance(made, str) else self._checked(step, made)
        if in_attempt and required:
            return [*lines, self.fault(step, "it was accepted")]
        if in_attempt or expect.must_succeed(step.expect):
            return lines
        return self.refusable(step, lines, required, mentions)

    def _call(self, step: Step, before: Lines) -> str | Values:
        """The steps that are the caller's own doing are alike for every binding."""
        match action := step.action:
            case actions.Collect():
                return "collect()"
            case actions.Recall():
                return {"": self._held[action.name]}
            case actions.Scribble():
                return f"scribble({self._held[action.name].code})"
            case actions.Overwrite():
                return self.overwrite(action)
            case actions.Open() if is_copy(action):
                before.append(self.copy(action))
        return self.binding_call(step, before)

    def _note_names(self, step: Step) -> None:
        action = step.action
        if isinstance(action, actions.Open):
            self.models[action.name] = summarize(action.model)
            self.paths[action.name] = self.subject.opened_path(action)
            self.owners[action.name] = self.owners[action.share] if action.share else action.name
        elif isinstance(action, actions.Handle):
            self._handles[action.name] = self._tensor(action)
        elif isinstance(action, actions.Info):
            info = step.expect[0]
            if isinstance(info, expect.ExpectedInfo) and info.scale is not None:
                self._described[action.on, action.target] = info

    def _as_compared(self, step: Step, value: Value) -> Value:
        """An earlier step has checked that the binding gives this scale and zero point."""
        if not any(each.dequantized for each in expect.expected_tensors(step.expect)):
            return value
        assert isinstance(step.action, actions.Read)
        info = self._described[step.action.on, step.action.target]
        code = self.dequantized(value, info.scale or 0, info.zero_point or 0)
        return replace(
            value, code=code, dtype="float32", shaped=value.shaped and not value.raw, raw=False
        )

    def _checked(self, step: Step, given: Values) -> Lines:
        options = [each for each in step.expect if not isinstance(each, expect.Refused)]
        wanted = [_expected_values(each) for each in options]
        if not all(wanted):
            wanted = []  # One alternative asks for nothing, so any result will do.
        if missing := {name for each in wanted for name in each}.difference(given):
            raise NoProgramError(f"the binding does not give {min(missing)}")

        lines: Lines = []
        values = {name: self._as_compared(step, value) for name, value in given.items()}
        variables: dict[str, str] = {}
        for name, value in values.items():
            code = value.code
            if value.hold:
                code = self.hold(value.hold, value)
                lines.append(f"{code} = {value.code}")
            if any(name in each for each in wanted):
                if not code.isidentifier():
                    label = name if value.dtype is None else f"result{len(variables) or ''}"
                    statement, code = self.keep(label, step, code)
                    lines.append(statement)
                variables[name] = code
            elif not code.isidentifier():
                lines.append(self.discard(code))
        if wanted:
            condition = self.either.join(
                self.both.join(
                    self.same(variables[name], values[name], expected)
                    for name, expected in each.items()
                )
                for each in wanted
            )
            lines.append(self.check(step, condition, list(variables.values())))
        return lines


def _extras(action: actions.Action) -> Iterator[str]:
    """What a step asks beyond its plain call. A program that ignored it would mislead."""
    if isinstance(action, actions.Together | actions.Overlap | actions.Threads):
        yield action.verb
    if isinstance(action, actions.Run) and action.only:
        yield "only"
    if isinstance(action, actions.OnInterpreter | actions.Open) and action.thread:
        yield "thread"
    if isinstance(action, actions.Open) and action.through:
        yield "through"
    if isinstance(action, actions.Read) and action.dtype:
        yield "dtype"
    if isinstance(action, actions.Leak):
        yield from ["keep"] * action.keep + ["exact"] * action.exact
    if any(buffer.reuse for buffer in actions.buffers_of(action)):
        yield "reuse"


def leak_cycles(action: actions.Leak) -> int:
    """A program sees only resident memory, in which a small leak takes many cycles to show."""
    return max(action.cycles, _VISIBLE_BYTES // action.bytes) if action.exact else action.cycles


def element_type(tensor: TensorSummary | None) -> str:
    return buffer_type(tensor.dtype) if tensor else "float32"


def _expected_values(option: expect.Alternative) -> dict[str, Any]:
    if isinstance(option, expect.Accepted | expect.Observe | expect.Keep | expect.Refused):
        return {}
    if isinstance(option, ExpectedTensor):
        return {"": option}
    if isinstance(option, expect.Outputs):
        return {str(position): tensor for position, tensor in enumerate(option.outputs)}
    if isinstance(option, expect.NamedOutputs):
        return dict(option.outputs)
    if isinstance(option, expect.ExpectedVersion):
        return {"version": option}
    return option.model_dump(exclude_unset=True)
