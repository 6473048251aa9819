"""How each step of a case uses its interpreter, worked out from the steps and their models."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from weakref import WeakKeyDictionary

from conformance.core.models import ModelSummary, summarize
from conformance.core.spec import actions
from conformance.core.spec.case import Case, Step
from conformance.core.spec.expectations import expected_tensors, must_be_refused, must_succeed
from conformance.core.spec.misuses import (
    Touched,
    bad_shape,
    buffer_misuses,
    result_misuses,
    type_misuses,
)
from conformance.core.vocabulary import InterpreterState, Misuse


@dataclass(frozen=True)
class Usage:
    may_refuse: bool
    """The step, or an attempt around it, allows a refusal."""
    state: InterpreterState | None = None
    misuses: tuple[Misuse, ...] = ()
    """The gravest first."""
    model: ModelSummary | None = None
    tensors: tuple[Touched, ...] = ()
    """If asked for: the tensor that the step is about, or else all the inputs and outputs."""


ModelReader = Callable[[Path], ModelSummary | None]

_WALKED = WeakKeyDictionary[Case, dict[tuple[ModelReader, bool], Mapping[Step, Usage]]]()


def usages(
    case: Case, read_model: ModelReader = summarize, *, with_tensors: bool = False
) -> Mapping[Step, Usage]:
    """Where `read_model` gives None, misuses that only the model would show are left out."""
    walked, how = _WALKED.setdefault(case, {}), (read_model, with_tensors)
    if how not in walked:
        walked[how] = dict(_Walk(*how).through(case.steps, in_attempt=False))
    return walked[how]


@dataclass
class _Interpreter:
    model: ModelSummary | None
    state: InterpreterState = "opened"
    shapes: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """Of the inputs that were resized."""
    layouts: int = 0
    """How often the tensors may have moved."""
    released: set[str] = field(default_factory=set)

    def tensor(self, kind: str, position: int) -> Touched | None:
        model = self.model or ModelSummary()
        declared = {"input": model.inputs, "output": model.outputs, "index": model.tensors}[kind]
        if position not in range(len(declared)):
            return None
        dtype, shape = declared[position].dtype, declared[position].shape
        if kind == "input":
            return Touched(dtype, self.shapes.get(position, shape))
        return Touched(dtype, None if self.shapes else shape)

    def sides(self) -> Iterator[Touched]:
        model = self.model or ModelSummary()
        for kind, many in ("input", len(model.inputs)), ("output", len(model.outputs)):
            yield from filter(None, (self.tensor(kind, position) for position in range(many)))
        for signature in model.signatures.values():
            for declared in (*signature.inputs.values(), *signature.outputs.values()):
                yield Touched(declared.dtype, None)


@dataclass(frozen=True)
class _Handle:
    interpreter: _Interpreter
    kind: str
    position: int
    layouts: int


class _Walk:
    """Follows the case as if every step that may be refused and is no misuse were accepted."""

    def __init__(self, read_model: ModelReader, with_tensors: bool) -> None:
        self.read_model, self.with_tensors = read_model, with_tensors
        self.interpreters: dict[str, _Interpreter] = {}
        self.handles: dict[str, _Handle] = {}
        self.model_bytes: dict[str, _Interpreter] = {}

    def through(self, steps: Sequence[Step], *, in_attempt: bool) -> Iterator[tuple[Step, Usage]]:
        for step in steps:
            usage = self.usage(step, in_attempt or not must_succeed(step.expect))
            yield step, usage
            if isinstance(step.action, actions.Block):
                is_attempt = isinstance(step.action, actions.Attempt)
                yield from self.through(step.steps, in_attempt=in_attempt or is_attempt)
            else:
                self.take(step, usage)

    def usage(self, step: Step, may_refuse: bool) -> Usage:
        action = step.action
        if isinstance(action, actions.Open):
            opened = _Interpreter(self.read_model(action.model))
            is_damaged = action.truncate is not None or action.replace_with is not None
            is_bad = may_refuse and (is_damaged or opened.model == ModelSummary())
            tensors = tuple(opened.sides()) if self.with_tensors else ()
            return Usage(may_refuse, None, ("bad-model",) if is_bad else (), opened.model, tensors)
        if isinstance(action, actions.Scribble):
            owner = self.model_bytes.get(action.name)
            in_use = owner is not None and owner.state != "closed"
            return Usage(may_refuse, misuses=("changed-model-bytes",) if in_use else ())
        if not isinstance(action, actions.OnInterpreter):
            return Usage(may_refuse)
        interpreter = self.interpreter(action)
        misuses = list(self.misuses_of_state(action, interpreter, may_refuse))
        if may_refuse:
            misuses += self.misuses_of_arguments(action, interpreter)
        touched = self.touched(step, action, interpreter, is_misuse=bool(misuses))
        tensors = tuple(touched) if self.with_tensors else ()
        distinct = tuple(dict.fromkeys(misuses))
        return Usage(may_refuse, interpreter.state, distinct, interpreter.model, tensors)

    def interpreter(self, action: actions.OnInterpreter) -> _Interpreter:
        if isinstance(action, actions.OnTensor) and action.handle:
            return self.handles[action.handle].interpreter
        return self.interpreters[action.on]

    def place(self, action: actions.OnTensor) -> tuple[str, int]:
        kind, which = action.target
        if isinstance(which, str):
            return self.handles[which].kind, self.handles[which].position
        return kind, which

    def misuses_of_state(
        self, action: actions.OnInterpreter, interpreter: _Interpreter, may_refuse: bool
    ) -> Iterator[Misuse]:
        is_closed = interpreter.state == "closed"
        if isinstance(action, actions.Close | actions.Dispose):
            if is_closed:
                yield "second-close"
        elif isinstance(action, actions.Release):
            if action.what in interpreter.released:
                yield "second-close"
            elif action.what != "interpreter" and not is_closed:
                yield "released-model"
        elif isinstance(action, actions.Overwrite):
            if not is_closed:
                yield "changed-model-file"
        elif is_closed:
            yield "use-after-close"
        elif isinstance(action, actions.Race):
            yield "close-during-invoke"
        elif may_refuse:
            handle = action.handle if isinstance(action, actions.OnTensor) else None
            if handle and self.handles[handle].layouts != interpreter.layouts:
                yield "stale-handle"
            needs_memory = isinstance(action, actions.Write | actions.Invoke | actions.Read)
            if needs_memory and interpreter.state in ("opened", "resized"):
                yield "before-allocate"

    def misuses_of_arguments(
        self, action: actions.OnInterpreter, interpreter: _Interpreter
    ) -> Iterator[Misuse]:
        model = interpreter.model
        if isinstance(action, actions.OnTensor):
            tensor = interpreter.tensor(*self.place(action))
            if model and tensor is None:
                yield "out-of-range"
            if isinstance(action, actions.Write):
                yield from buffer_misuses(action, tensor)
            elif isinstance(action, actions.Read) and action.into:
                yield from result_misuses(action.into, tensor)
            elif isinstance(action, actions.Read) and action.dtype:
                yield from type_misuses(action.dtype, tensor)
        elif isinstance(action, actions.Resize):
            if model and interpreter.tensor("input", action.input) is None:
                yield "out-of-range"
            if bad_shape(action.shape):
                yield "bad-shape"
        elif isinstance(action, actions.Find) and model:
            names = [t.name for t in (model.outputs if action.input is None else model.inputs)]
            if action.name not in names:
                yield "out-of-range"
        elif isinstance(action, actions.Run):
            if model and (
                len(action.inputs) != len(model.inputs) or len(action.into) > len(model.outputs)
            ):
                yield "wrong-count"
            for position, buffer in enumerate(action.inputs):
                yield from buffer_misuses(buffer, interpreter.tensor("input", position))
            if model and not all(interpreter.tensor("output", each) for each in action.only or ()):
                yield "out-of-range"
            for position, buffer in zip(action.only or count(), action.into, strict=False):
                yield from result_misuses(buffer, interpreter.tensor("output", position))
        elif isinstance(action, actions.Call):
            yield from _misuses_of_call(action, model)

    def touched(
        self,
        step: Step,
        action: actions.OnInterpreter,
        interpreter: _Interpreter,
        *,
        is_misuse: bool,
    ) -> Iterator[Touched]:
        if isinstance(action, actions.OnTensor):
            tensor = interpreter.tensor(*self.place(action))
            tensors = [tensor] if tensor else []
        elif isinstance(action, actions.Resize):
            tensor = interpreter.tensor("input", action.input)
            tensors = [Touched(tensor.dtype, None)] if tensor else []
        elif isinstance(action, actions.Call):
            signature = interpreter.model and interpreter.model.signatures.get(action.key)
            named = [*signature.inputs.values(), *signature.outputs.values()] if signature else []
            tensors = [Touched(each.dtype, each.shape) for each in named]
        else:
            tensors = list(interpreter.sides())
        yield from tensors
        if not is_misuse:
            # These are the shapes that the tensors are to take, by a resize or by running.
            shapes = [action.shape] if isinstance(action, actions.Resize) else []
            given = *actions.buffers_of(step.action), *expected_tensors(step.expect)
            yield from (Touched(None, shape) for shape in (*shapes, *(g.full_shape for g in given)))

    def take(self, step: Step, usage: Usage) -> None:
        action = step.action
        if isinstance(action, actions.Open):
            self.interpreters[action.name] = opened = _Interpreter(usage.model)
            if action.hold:
                self.model_bytes[action.hold] = opened
        if not isinstance(action, actions.OnInterpreter):
            return
        interpreter = self.interpreter(action)
        if isinstance(action, actions.Handle):
            kind, position = self.place(action)
            self.handles[action.name] = _Handle(interpreter, kind, position, interpreter.layouts)
        elif isinstance(action, actions.Release):
            interpreter.released.add(action.what)
            if action.what == "interpreter":
                interpreter.state = "closed"
        elif isinstance(action, actions.Close | actions.Dispose | actions.Race):
            interpreter.state = "closed"
        elif usage.misuses or must_be_refused(step.expect):
            return
        elif isinstance(action, actions.Resize):
            interpreter.state, interpreter.shapes[action.input] = "resized", action.shape
            interpreter.layouts += 1
        elif isinstance(action, actions.Allocate):
            interpreter.state = "allocated"
            interpreter.layouts += 1
        elif isinstance(action, actions.Invoke | actions.Run | actions.Call):
            interpreter.state = "invoked"


def _misuses_of_call(action: actions.Call, model: ModelSummary | None) -> Iterator[Misuse]:
    signature = model.signatures.get(action.key) if model else None
    declared = signature.inputs if signature else {}
    if model and (signature is None or action.inputs.keys() - declared.keys()):
        yield "out-of-range"
    elif declared.keys() - action.inputs.keys():
        yield "wrong-count"
    for name, buffer in action.inputs.items():
        tensor = declared.get(name)
        yield from buffer_misuses(buffer, Touched(tensor.dtype, tensor.shape) if tensor else None)
