"""Checks across the steps of a case: each name is defined before use, and loops are bounded."""

from collections.abc import Iterator, Sequence

from conformance.core import limits
from conformance.core.spec import actions
from conformance.core.spec.case import Step, walk
from conformance.core.spec.checking import Checker
from conformance.core.spec.data import Buffer
from conformance.core.spec.expectations import ExpectedInfo, expected_tensors

_LANE_RULE = (
    "together takes only calls on an interpreter, without thread, hold, reuse, copy_as or a handle"
)


def check_references(steps: Sequence[Step], checker: Checker) -> None:
    if _unrolled(steps) > limits.CASE_STEPS:
        checker.note(steps[0].line, f"the case is past the limit of {limits.CASE_STEPS:,} steps")
    names = _Names()
    for step in walk(steps):
        for cause in names.problems(step):
            checker.note(step.line, cause)
        names.define(step)
        if isinstance(step.action, actions.Together):
            for inner in step.steps:
                if not _fits_a_lane(inner.action):
                    checker.note(inner.line, _LANE_RULE)
        if isinstance(step.action, actions.Overlap):
            for inner in step.steps:
                if not isinstance(inner.action, actions.Run) or inner.action.thread:
                    checker.note(inner.line, "overlap takes only run steps, without thread")
        buffers = (each for inner in step.steps for each in actions.buffers_of(inner.action))
        if isinstance(step.action, actions.Cost) and not any(buffers):
            checker.note(step.line, "cost needs a step with a buffer, to time a copy of")


def _fits_a_lane(action: actions.Action) -> bool:
    """Whether it needs nothing of the driver that other threads use too."""
    if any(buffer.hold or buffer.reuse for buffer in actions.buffers_of(action)):
        return False
    match action:
        case actions.Open():
            return not (action.thread or action.hold or action.copy_as)
        case (
            actions.Handle() | actions.Overwrite() | actions.Race() | actions.OnTensor(handle=str())
        ):
            return False
        case actions.Read() | actions.Run() | actions.Call() if action.hold:
            return False
        case _:
            return isinstance(action, actions.OnInterpreter) and not action.thread


def _unrolled(steps: Sequence[Step]) -> int:
    return sum(1 + _unrolled(step.steps) * actions.rounds(step.action) for step in steps)


class _Names:
    def __init__(self) -> None:
        self.interpreters: dict[str, actions.Open] = {}
        self.handles: set[str] = set()
        self.held: set[str | None] = set()
        self.buffers: dict[str | None, Buffer] = {}
        self.quantized: set[tuple[str, tuple[str, int | str]]] = set()

    def problems(self, step: Step) -> Iterator[str]:
        match action := step.action:
            case actions.OnTensor(handle=str(handle)):
                if handle not in self.handles:
                    yield f"no earlier step made a handle named {handle!r}"
            case actions.Open(share_delegate=str(name)) if not self._has_probe(name):
                yield f"no interpreter named {name!r} is open here with the probe"
            case actions.OnInterpreter(on=name) | actions.Open(share=str(name)):
                if name not in self.interpreters:
                    yield f"no interpreter named {name!r} is open here"
                elif isinstance(action, actions.Overwrite) and not self.interpreters[name].copy_as:
                    yield "overwrite needs a model that was opened with copy_as"
            case actions.Held(name=name) if name not in self.held:
                yield f"no earlier step holds {name!r}"
        for buffer in actions.buffers_of(action):
            if buffer.reuse and _form(self.buffers.get(buffer.reuse)) != _form(buffer):
                yield f"no earlier step holds a buffer {buffer.reuse!r} of this type and shape"
        if any(tensor.dequantized for tensor in expected_tensors(step.expect)) and not (
            isinstance(action, actions.Read) and (action.on, action.target) in self.quantized
        ):
            yield "dequantized is for a read, after an info step that expects scale and zero_point"

    def _has_probe(self, name: str) -> bool:
        return name in self.interpreters and self.interpreters[name].probe is not None

    def define(self, step: Step) -> None:
        for buffer in actions.buffers_of(step.action):
            self.held.add(buffer.hold)
            self.buffers[buffer.hold] = buffer
        match action := step.action:
            case actions.Open():
                self.interpreters[action.name] = action
                self.held.add(action.hold)
            case actions.Read():
                self.held.add(action.hold)
            case actions.Run():
                self.held.update(action.hold)
            case actions.Call():
                self.held.update(action.hold.values())
            case actions.Handle():
                self.handles.add(action.name)
            case actions.Dispose() | actions.Release(what="interpreter"):
                self.interpreters.pop(action.on, None)
            case actions.Info() if all(map(_gets_quantization, step.expect)):
                self.quantized.add((action.on, action.target))


def _form(buffer: Buffer | None) -> object:
    return buffer and (buffer.element_type, buffer.full_shape)


def _gets_quantization(option: object) -> bool:
    return isinstance(option, ExpectedInfo) and None not in (option.scale, option.zero_point)
