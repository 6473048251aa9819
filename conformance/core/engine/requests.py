"""Single steps to requests. The model's own flatbuffer says what a caller would know of it."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import get_args

from typing_extensions import assert_never

from conformance.core.elements import buffer_type
from conformance.core.engine.delegates import delegate_keys
from conformance.core.engine.plan import Check, Exchange, Reading
from conformance.core.models import ModelSummary, TensorSummary, summarize
from conformance.core.protocol.requests import Message
from conformance.core.protocol.tensors import encode_tensor
from conformance.core.run_options import RunOptions
from conformance.core.spec import Step, actions
from conformance.core.spec.data import Buffer
from conformance.core.spec.expectations import ExpectedInfo, Keep, Observe
from conformance.core.vocabulary import InfoField, Route

Translation = tuple[Message, dict[str, Reading]]
_BARE = actions.Plain | actions.Version | actions.Collect


class Translator:
    """Translates the steps of one case in order, remembering what its names stand for."""

    def __init__(self, route: Route, scratch: Path | None, options: RunOptions) -> None:
        self.route, self.scratch, self._options = route, scratch, options
        self._models: dict[str, Path] = {}
        self._summaries: dict[str, ModelSummary] = {}
        self.opened_from: dict[str, str] = {}
        """The path that each interpreter's `open` gives the driver."""
        self._handles: dict[str, TensorSummary | None] = {}
        self._held: dict[str, Reading] = {}

    def model(self, name: str) -> ModelSummary:
        if name not in self._summaries:
            self._summaries[name] = summarize(self._models[name])
        return self._summaries[name]

    def options_of(self, action: actions.Open) -> RunOptions:
        return action.options.over(self._options)

    def exchange(self, step: Step, action: actions.Request) -> Exchange:
        request: Message = {"op": action.verb}
        if isinstance(action, actions.OnInterpreter):
            request["on"] = action.on
        if isinstance(action, actions.OnTensor):
            request["target"] = dict([action.target])
        keys, readings = self._translate(step, action)
        return Exchange(request | keys, (Check(step, readings),))

    def _translate(self, step: Step, action: actions.Request) -> Translation:
        if isinstance(action, _BARE):
            return {}, {}
        match action:
            case actions.Write():
                return {"route": self.route, "buffer": self.buffer(action)}, {}
            case actions.Read():
                wanted, reading = self.wanted_by(step, action)
                own = keep.route if isinstance(keep := step.expect[0], Keep) else None
                return {"route": own or self.route, **wanted}, {"": reading}
            case actions.Open():
                return self._open(action) | delegate_keys(action, self.options_of(action)), {}
            case actions.Resize():
                return {"input": action.input, "shape": action.shape, "strict": action.strict}, {}
            case actions.Info():
                return {"fields": _fields_asked(step)}, {}
            case actions.Find():
                return {"side": action.side, "name": action.name}, {}
            case actions.Handle():
                self._handles[action.name] = self.tensor(action)
                return {"name": action.name}, {}
            case actions.Renew():
                return {"side": action.side}, {}
            case actions.Release():
                return {"what": action.what}, {}
            case actions.Recall():
                return {"name": action.name}, {"": self._held.get(action.name, Reading("uint8"))}
            case actions.Scribble():
                return {"name": action.name}, {}
            case actions.Run():
                return self._run(action)
            case actions.Call():
                return self._call(action)
            case _:
                assert_never(action)

    def buffer(self, buffer: Buffer) -> Message:
        encoded = encode_tensor(buffer.array(), self.scratch)
        if buffer.hold:
            self._held[buffer.hold] = Reading(encoded["dtype"], callers=True)
        return encoded | _given(layout=buffer.layout, hold=buffer.hold, reuse=buffer.reuse)

    def wanted(
        self,
        tensor: TensorSummary | None,
        into: Buffer | None = None,
        hold: str | None = None,
        dequantize: bool = False,
    ) -> tuple[Message, Reading]:
        message = _given(into=into and self.buffer(into), hold=hold, dequantize=dequantize or None)
        if into:
            reading = Reading(message["into"]["dtype"], callers=True, exists=tensor is not None)
        elif dequantize or tensor is None:
            reading = Reading("float32", exists=tensor is not None)
        else:
            reading = Reading(
                buffer_type(tensor.dtype), tensor.quantization is not None, tensor.shape
            )
        if hold:
            self._held[hold] = reading
        return {"dtype": reading.dtype, **message}, reading

    def wanted_by(self, step: Step, read: actions.Read) -> tuple[Message, Reading]:
        keep = step.expect[0]
        if isinstance(keep, Keep) and keep.dtype:
            dtype = buffer_type(keep.dtype)
            return {"dtype": dtype}, Reading(dtype)
        tensor = self.tensor(read)
        if tensor and read.dtype:
            tensor = replace(tensor, dtype=read.dtype)
        wanted, reading = self.wanted(tensor, read.into, read.hold, read.dequantize)
        return wanted, replace(reading, exists=False) if (read.output or 0) < 0 else reading

    def tensor(self, action: actions.OnTensor) -> TensorSummary | None:
        kind, which = action.target
        if isinstance(which, str):
            return self._handles[which]
        model = self.model(action.on)
        tensors = {"input": model.inputs, "output": model.outputs, "index": model.tensors}[kind]
        return tensors[which] if -len(tensors) <= which < len(tensors) else None

    def _open(self, action: actions.Open) -> Message:
        self._models[action.name] = action.model
        self._summaries.pop(action.name, None)
        return _given(
            on=action.name,
            model=self.opened_from[action.name],
            relative=action.through == "relative" or None,
            source=action.source,
            share=action.share,
            hold=action.hold,
            **self.options_of(action).request,
        )

    def _run(self, action: actions.Run) -> Translation:
        declared = dict(enumerate(self.model(action.on).outputs))
        count = max(len(declared), len(action.into), len(action.hold), 1)
        rows = zip_longest(action.only or range(count), action.into, action.hold)
        outputs, readings = [], {}
        for part, (position, into, hold) in enumerate(rows):
            wanted, readings[str(part)] = self.wanted(declared.get(position), into, hold)
            outputs.append({"position": position, **wanted})
        inputs = [self.buffer(buffer) for buffer in action.inputs]
        return {"route": self.route, "inputs": inputs, "outputs": outputs}, readings

    def _call(self, action: actions.Call) -> Translation:
        signature = self.model(action.on).signatures.get(action.key)
        outputs, readings = {}, {}
        for name, tensor in signature.outputs.items() if signature else ():
            outputs[name], readings[name] = self.wanted(tensor, hold=action.hold.get(name))
        inputs = {name: self.buffer(buffer) for name, buffer in action.inputs.items()}
        keys = {"route": self.route, "key": action.key, "inputs": inputs, "outputs": outputs}
        return keys, readings


def _fields_asked(step: Step) -> list[str]:
    if any(isinstance(option, Observe) for option in step.expect):
        # Some bindings reach the byte size only through the data, which may not be there.
        return sorted(set(get_args(InfoField)) - {"nbytes"})
    expected = [option for option in step.expect if isinstance(option, ExpectedInfo)]
    asked = {field for option in expected for field in option.model_fields_set}
    return sorted(asked or ("name", "dtype", "shape"))


def _given(**keys: object) -> Message:
    return {key: value for key, value in keys.items() if value is not None}
