"""Checks across the steps of a case: each name is defined before use, and loops are bounded."""

from collections.abc import Iterator, Sequence

from conformance import limits
from conformance.spec import actions
from conformance.spec.case import Step, walk
from conformance.spec.checking import Checker
from conformance.spec.data import Buffer
from conformance.spec.expectations import ExpectedInfo, expected_tensors


def check_references(steps: Sequence[Step], checker: Checker) -> None:
    if _unrolled(steps) > limits.CASE_STEPS:
        checker.note(steps[0].line, f"the case is past the limit of {limits.CASE_STEPS:,} steps")
    names = _Names()
    for step in walk(steps):
        for cause in names.problems(step):
            checker.note(step.line, cause)
        names.define(step)


def _unrolled(steps: Sequence[Step]) -> int:
    return sum(
        1 + _unrolled(step.steps) * getattr(step.action, "times", getattr(step.action, "cycles", 1))
        for step in steps
    )


def buffers_of(step: Step) -> list[Buffer]:
    """Every caller's buffer that the step passes."""
    action = step.action
    if isinstance(action, actions.Write):
        return [action]
    if isinstance(action, actions.Read):
        return [action.into] if action.into else []
    if isinstance(action, actions.Run):
        return [*action.inputs, *action.into]
    return list(action.inputs.values()) if isinstance(action, actions.Call) else []


class _Names:
    def __init__(self) -> None:
        self.interpreters: dict[str, actions.Open] = {}
        self.handles: set[str] = set()
        self.held: set[str | None] = set()
        self.quantized: set[tuple[str, tuple[str, int | str]]] = set()

    def problems(self, step: Step) -> Iterator[str]:
        action = step.action
        if handle := getattr(action, "handle", None):
            if handle not in self.handles:
                yield f"no earlier step made a handle named {handle!r}"
        elif name := getattr(action, "on", None) or getattr(action, "share", None):
            if name not in self.interpreters:
                yield f"no interpreter named {name!r} is open here"
            elif step.verb == "overwrite" and not self.interpreters[name].copy_as:
                yield "overwrite needs a model that was opened with copy_as"
        if isinstance(action, actions.Held) and action.name not in self.held:
            yield f"no earlier step holds {action.name!r}"
        if any(tensor.dequantized for tensor in expected_tensors(step.expect)) and (
            step.verb != "read" or (action.on, action.target) not in self.quantized
        ):
            yield "dequantized is for a read, after an info step that expects scale and zero_point"

    def define(self, step: Step) -> None:
        action = step.action
        self.held.update(buffer.hold for buffer in buffers_of(step))
        if isinstance(action, actions.Open):
            self.interpreters[action.name] = action
        if isinstance(action, actions.Open | actions.Read):
            self.held.add(action.hold)
        elif isinstance(action, actions.Run):
            self.held.update(action.hold)
        elif isinstance(action, actions.Call):
            self.held.update(action.hold.values())
        elif isinstance(action, actions.Handle):
            self.handles.add(action.name)
        elif step.verb == "dispose" or getattr(action, "what", None) == "interpreter":
            self.interpreters.pop(action.on, None)
        elif step.verb == "info" and all(map(_gets_quantization, step.expect)):
            self.quantized.add((action.on, action.target))


def _gets_quantization(option: object) -> bool:
    return isinstance(option, ExpectedInfo) and None not in (option.scale, option.zero_point)
