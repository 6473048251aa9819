"""What is true of a model's inputs and outputs after each step, whatever the spec asks of them."""

import math
from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, get_args
from weakref import WeakKeyDictionary

from conformance.core.elements import BufferType, TensorType, buffer_type, numpy_type
from conformance.core.engine.field_match import same_field
from conformance.core.engine.verdict import Mismatch
from conformance.core.models import ModelSummary, TensorSummary
from conformance.core.models.shapes import Shape, output_shapes
from conformance.core.protocol.replies import Answer
from conformance.core.spec import Case, Step, actions
from conformance.core.spec.data import Buffer, ExpectedTensor
from conformance.core.spec.text import flow_text
from conformance.core.spec.usage import usages
from conformance.core.vocabulary import Side

# Some bindings list a whole side to describe one tensor.
_MOST_OF_A_SIDE = 12
_TYPES = frozenset(get_args(TensorType))
_WHOLE_BYTES = frozenset(get_args(BufferType)) - {"string"}
_OF_ARGUMENTS = {"wrong-type", "wrong-size", "wrong-shape", "wrong-count", "out-of-range"}


@dataclass(frozen=True)
class Truth:
    on: str
    side: Side
    position: int
    tensor: TensorSummary
    shape: Shape | None
    """None if only running the model would tell."""
    is_allocated: bool = True
    aliases: tuple[str, ...] = ()
    """Its names in signatures."""

    @cached_property
    def fields(self) -> dict[str, Any]:
        """As far as they are known."""
        tensor = self.tensor
        fields: dict[str, Any] = {"dtype": tensor.dtype}
        if self.shape is not None:
            fields["shape"] = list(self.shape)
            if self.is_allocated and tensor.dtype in _WHOLE_BYTES:
                fields["nbytes"] = math.prod(self.shape) * numpy_type(tensor.dtype).itemsize
        if tensor.name:
            fields["name"] = tensor.name
        if -1 in tensor.signature:
            fields["shape_signature"] = list(tensor.signature)
        if (scaled := tensor.quantization) and len(scaled.scales) == len(scaled.zero_points):
            scales, zeros = list(scaled.scales), list(scaled.zero_points)
            if len(scales) == 1:
                fields |= {"scale": scales[0], "zero_point": zeros[0]}
            else:
                fields |= {"scales": scales, "zero_points": zeros, "axis": scaled.axis}
        return fields

    @property
    def request(self) -> dict[str, Any]:
        target = {self.side: self.position}
        return {"op": "info", "on": self.on, "target": target, "fields": list(self.fields)}

    def contradiction(self, reply: Answer) -> Mismatch | None:
        """To say nothing is no untruth. The cases on metadata judge that."""
        for key, true in self.fields.items() if reply.info else ():
            said = getattr(reply.info, key)
            if said is None or same_field(key, true, said) or self._allows(key, said):
                continue
            ours, theirs = (flow_text({key: each}, brief=True) for each in (true, said))
            message = f"afterwards, the binding gives {self.side} {self.position} the wrong {key}"
            return Mismatch("untrue-info", message, ours, theirs, subject=key)
        return None

    def _allows(self, key: str, said: Any) -> bool:
        if key == "dtype":
            is_named = said in _TYPES and self.tensor.dtype in _TYPES
            return not is_named or said == buffer_type(self.tensor.dtype)
        if key == "zero_points":
            # Some runtimes keep one zero point where all are equal.
            return len(said) == 1 and set(said) == set(self.fields[key])
        return key == "name" and said in self.aliases


class _Interpreter:
    def __init__(self, name: str, path: Path, model: ModelSummary, trusts_file: bool) -> None:
        self.name, self.path, self.model = name, path, model
        self.inputs: list[Shape | None] = [each.shape for each in model.inputs]
        self.outputs: list[Shape | None] = [None] * len(model.outputs)
        """As far as the last allocate, or a read since, has told."""
        self._trusts_file = trusts_file

    def truth(self, side: Side, position: int, *, is_allocated: bool = True) -> Truth:
        model, is_input = self.model, side == "input"
        tensor = (model.inputs if is_input else model.outputs)[position]
        shape = (self.inputs if is_input else self.outputs)[position]
        sides = (each.inputs if is_input else each.outputs for each in model.signatures.values())
        aliases = tuple(name for named in sides for name, each in named.items() if each is tensor)
        return Truth(self.name, side, position, tensor, shape, is_allocated, aliases)

    def allocated(self) -> Iterator[Truth]:
        model = self.model
        self.outputs = [None] * len(model.outputs)
        if self._trusts_file and self.inputs == [each.shape for each in model.inputs]:
            self.outputs = [None if -1 in each.signature else each.shape for each in model.outputs]
        if None in self.outputs and (derived := output_shapes(self.path, self.inputs)):
            pairs = zip(self.outputs, derived, strict=True)
            self.outputs = [other if stated is None else stated for stated, other in pairs]
        yield from (self.truth("input", position) for position in _some(len(self.inputs)))
        # A binding may remember a shape that the invoke has yet to set, and then go wrong in the
        # case's own steps.
        settled = (each for each in _some(len(self.outputs)) if self.outputs[each] is not None)
        yield from (self.truth("output", position) for position in settled)

    def passed(self, position: int | None, buffer: Buffer) -> None:
        """A binding may resize an input to fit."""
        for each in range(len(self.inputs)):
            if position in (None, each) and self.inputs[each] != buffer.full_shape:
                self.inputs[each] = None


def _some(count: int) -> list[int]:
    return list(range(count)) if count <= _MOST_OF_A_SIDE else [0, 1, count - 2, count - 1]


_FOUND = WeakKeyDictionary[Case, dict[frozenset[str], dict[Step, list[Truth]]]]()


def truths(case: Case, ops: Set[str]) -> dict[Step, list[Truth]]:
    """For steps that must succeed and are in no block. Other steps only make things unknown."""
    by_ops, that_matter = _FOUND.setdefault(case, {}), frozenset({"allocate", "resize"} & ops)
    if that_matter not in by_ops:
        by_ops[that_matter] = _truths(case, that_matter)
    return by_ops[that_matter]


def _truths(case: Case, ops: Set[str]) -> dict[Step, list[Truth]]:
    found: dict[Step, list[Truth]] = {}
    open_now: dict[str, _Interpreter] = {}
    for step, usage in usages(case).items():
        action, is_certain = step.action, not (step.depth or usage.may_refuse)
        if isinstance(action, actions.Open):
            open_now.pop(action.name, None)
            if is_certain and usage.model and not action.share:
                opened = _Interpreter(action.name, action.model, usage.model, case.bundled)
                open_now[action.name] = opened
        elif not _OF_ARGUMENTS.issuperset(usage.misuses) or _is_by_handle(action):
            # There is no telling which interpreters that has touched, or what it has left of them.
            open_now.clear()
        elif isinstance(action, actions.OnInterpreter) and action.on in open_now:
            said = list(_after(step, open_now[action.on], is_certain, ops))
            if said and is_certain:
                found[step] = said
    return found


def _is_by_handle(action: actions.Action) -> bool:
    return isinstance(action, actions.Write) and action.handle is not None


def _after(step: Step, known: _Interpreter, is_certain: bool, ops: Set[str]) -> Iterator[Truth]:
    match action := step.action:
        case actions.Resize(input=position) if position in range(len(known.inputs)):
            known.inputs[position] = action.shape if is_certain else None
            yield known.truth("input", position, is_allocated=False)
        case actions.Allocate() if is_certain and "allocate" in ops:
            yield from known.allocated()
        case actions.Write():
            known.passed(action.input, action)
        case actions.Run():
            for position, buffer in enumerate(action.inputs):
                known.passed(position, buffer)
        case actions.Call():
            known.inputs = [None] * len(known.inputs)
        case actions.Read(output=int(position), into=None) if is_certain and "resize" in ops:
            # The spec knows the shapes that only running tells.
            expected, *others = step.expect
            if isinstance(expected, ExpectedTensor) and not (others or expected.any_shape):
                shape = expected.full_shape
                if position in range(len(known.outputs)) and known.outputs[position] != shape:
                    known.outputs[position] = shape
                    yield known.truth("output", position)
