"""Checks across the steps of a case: each name is defined before use, and loops are bounded."""

from collections.abc import Iterator, Sequence

from conformance import limits
from conformance.spec import actions
from conformance.spec.case import Step, walk
from conformance.spec.checking import Checker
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
    return sum(1 + _unrolled(step.steps) * actions.rounds(step.action) for step in steps)


class _Names:
    def __init__(self) -> None:
        self.interpreters: dict[str, actions.Open] = {}
        self.handles: set[str] = set()
        self.held: set[str | None] = set()
        self.quantized: set[tuple[str, tuple[str, int | str]]] = set()

    def problems(self, step: Step) -> Iterator[str]:
        match action := step.action:
            case actions.OnTensor(handle=str(handle)):
                if handle not in self.handles:
                    yield f"no earlier step made a handle named {handle!r}"
            case actions.OnInterpreter(on=name) | actions.Open(share=str(name)):
                if name not in self.interpreters:
                    yield f"no interpreter named {name!r} is open here"
                elif isinstance(action, actions.Overwrite) and not self.interpreters[name].copy_as:
                    yield "overwrite needs a model that was opened with copy_as"
            case actions.Held(name=name) if name not in self.held:
                yield f"no earlier step holds {name!r}"
        if any(tensor.dequantized for tensor in expected_tensors(step.expect)) and not (
            isinstance(action, actions.Read) and (action.on, action.target) in self.quantized
        ):
            yield "dequantized is for a read, after an info step that expects scale and zero_point"

    def define(self, step: Step) -> None:
        self.held.update(buffer.hold for buffer in actions.buffers_of(step.action))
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


def _gets_quantization(option: object) -> bool:
    return isinstance(option, ExpectedInfo) and None not in (option.scale, option.zero_point)
