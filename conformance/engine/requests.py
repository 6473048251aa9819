"""Single steps to requests. The model's own flatbuffer says what a caller would know of it."""

from pathlib import Path
from typing import Any, get_args

from conformance.elements import buffer_type
from conformance.engine.model_files import ModelFiles
from conformance.engine.plan import Check, Exchange, Reading
from conformance.models import ModelSummary, TensorSummary, summarize
from conformance.protocol.requests import Message
from conformance.protocol.tensors import encode_tensor
from conformance.spec import Step, actions
from conformance.spec.data import Buffer
from conformance.spec.expectations import ExpectedInfo, Keep, Observe
from conformance.vocabulary import InfoField, Kernels, Route

Translation = tuple[Message, dict[str, Reading]]


class Translator:
    """Translates the steps of one case in order, remembering what its names stand for."""

    def __init__(self, route: Route, scratch: Path, kernels: Kernels | None) -> None:
        self.route, self.scratch, self.kernels = route, scratch, kernels
        self._models: dict[str, Path] = {}
        self.files = ModelFiles(scratch)
        self._handles: dict[str, TensorSummary | None] = {}
        self._held: dict[str, Reading] = {}

    def model(self, name: str) -> ModelSummary:
        return summarize(self._models[name])

    def exchange(self, step: Step) -> Exchange:
        request: Message = {"op": step.verb}
        if isinstance(step.action, actions.OnInterpreter):
            request["on"] = step.action.on
        if isinstance(step.action, actions.OnTensor):
            request["target"] = dict([step.action.target])
        translate = getattr(self, f"_{step.verb}", None)
        keys, readings = translate(step) if translate else ({}, {})
        return Exchange(request | keys, (Check(step, readings),))

    def buffer(self, buffer: Buffer) -> Message:
        encoded = encode_tensor(buffer.array(), self.scratch)
        if buffer.hold:
            self._held[buffer.hold] = Reading(encoded["dtype"], callers=True)
        return encoded | _given(layout=buffer.layout, hold=buffer.hold)

    def wanted(
        self,
        tensor: TensorSummary | None,
        into: Buffer | None = None,
        hold: str | None = None,
        dequantize: bool = False,
    ) -> tuple[Message, Reading]:
        message = _given(into=into and self.buffer(into), hold=hold, dequantize=dequantize or None)
        if into:
            reading = Reading(message["into"]["dtype"], callers=True)
        elif dequantize or tensor is None:
            reading = Reading("float32")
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
        return self.wanted(self.tensor(read), read.into, read.hold, read.dequantize)

    def tensor(self, action: actions.OnTensor) -> TensorSummary | None:
        kind, which = action.target
        if isinstance(which, str):
            return self._handles[which]
        model = self.model(action.on)
        tensors = {"input": model.inputs, "output": model.outputs, "index": model.tensors}[kind]
        return tensors[which] if -len(tensors) <= which < len(tensors) else None

    def _open(self, step: Step) -> Translation:
        action: actions.Open = step.action
        self._models[action.name] = action.model
        kernels = action.chosen_kernels or self.kernels
        return _given(
            on=action.name,
            model=str(self.files.opened_from[action.name]),
            source=action.source,
            share=action.share,
            hold=action.hold,
            threads=action.threads,
            xnnpack=kernels and kernels == "xnnpack",
            reference_kernels=kernels == "reference" or None,
        ), {}

    def _release(self, step: Step) -> Translation:
        return {"what": step.action.what}, {}

    def _find(self, step: Step) -> Translation:
        side = "output" if step.action.input is None else "input"
        return {"side": side, "name": getattr(step.action, side)}, {}

    def _handle(self, step: Step) -> Translation:
        self._handles[step.action.name] = self.tensor(step.action)
        return {"name": step.action.name}, {}

    def _info(self, step: Step) -> Translation:
        asked = {f for o in step.expect if isinstance(o, ExpectedInfo) for f in o.model_fields_set}
        if any(isinstance(option, Observe) for option in step.expect):
            # Some bindings reach the byte size only through the data, which may not be there.
            asked = set(get_args(InfoField)) - {"nbytes"}
        return {"fields": sorted(asked or ("name", "dtype", "shape"))}, {}

    def _resize(self, step: Step) -> Translation:
        action: actions.Resize = step.action
        return {"input": action.input, "shape": action.shape, "strict": action.strict}, {}

    def _write(self, step: Step) -> Translation:
        return {"route": self.route, "buffer": self.buffer(step.action)}, {}

    def _read(self, step: Step) -> Translation:
        read: actions.Read = step.action
        wanted, reading = self.wanted_by(step, read)
        return {"route": self.route, **wanted}, {"": reading}

    def _recall(self, step: Step) -> Translation:
        return {"name": step.action.name}, {"": self._held.get(step.action.name, Reading("uint8"))}

    def _scribble(self, step: Step) -> Translation:
        return {"name": step.action.name}, {}

    def _run(self, step: Step) -> Translation:
        action: actions.Run = step.action
        columns = self.model(action.on).outputs, action.into, action.hold
        outputs, readings = [], {}
        for position in range(max(1, *map(len, columns))):
            row: list[Any] = [c[position] if position < len(c) else None for c in columns]
            wanted, readings[str(position)] = self.wanted(*row)
            outputs.append({"position": position, **wanted})
        inputs = [self.buffer(buffer) for buffer in action.inputs]
        return {"route": self.route, "inputs": inputs, "outputs": outputs}, readings

    def _call(self, step: Step) -> Translation:
        action: actions.Call = step.action
        signature = self.model(action.on).signatures.get(action.key)
        outputs, readings = {}, {}
        for name, tensor in signature.outputs.items() if signature else ():
            outputs[name], readings[name] = self.wanted(tensor, hold=action.hold.get(name))
        inputs = {name: self.buffer(buffer) for name, buffer in action.inputs.items()}
        keys = {"route": self.route, "key": action.key, "inputs": inputs, "outputs": outputs}
        return keys, readings


def _given(**keys: Any) -> Message:
    return {key: value for key, value in keys.items() if value is not None}
