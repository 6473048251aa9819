"""Programs for `CompiledModel` in ai-edge-litert, whose buffers the caller makes and keeps."""

from conformance.core.programs.program import (
    Lines,
    NoProgramError,
    Value,
    Values,
    element_type,
)
from conformance.core.programs.python import PythonWriter, text
from conformance.core.spec import Step, actions

_SIDES = ("input", "output")


class CompiledWriter(PythonWriter):
    honours = ("dtype", "exact")

    def imports(self) -> dict[str, str]:
        names = (
            "CompiledModel",
            "CpuKernelMode",
            "CpuOptions",
            "Options",
            "TensorBuffer",
            "GpuOptions",
            "HardwareAccelerator",
        )
        return {name: f"from {self.subject.backend.binding} import {name}" for name in names}

    def binding_call(self, step: Step, before: Lines) -> str | Values:
        action = step.action
        if isinstance(action, actions.Open):
            return self._open(action, before)
        if not isinstance(action, actions.OnInterpreter):
            raise NoProgramError(f"the binding has no {step.verb} call")
        model = self.variable("model", action.on)
        inputs, outputs = (self.variable(f"{side}_buffers", action.on) for side in _SIDES)
        match action:
            case actions.Release(what="bytes"):
                return f"{self.variable('bytes', action.on)} = None"
            case actions.Close():
                return f"{model}.close()"
            case actions.Release(what="interpreter") | actions.Dispose():
                before += [f"{model}.close()"] if isinstance(action, actions.Dispose) else []
                return f"{model} = {inputs} = {outputs} = None"
            case actions.Race():
                return f"race(lambda: {model}.run_by_index(0, {inputs}, {outputs}), {model}.close)"
            case actions.Allocate():
                before.append(f"{inputs} = {model}.create_input_buffers(0)")
                return f"{outputs} = {model}.create_output_buffers(0)"
            case actions.Renew():
                buffers = self.variable(f"{action.side}_buffers", action.on)
                return f"{buffers} = {model}.create_{action.side}_buffers(0)"
            case actions.Invoke():
                return f"{model}.run_by_index(0, {inputs}, {outputs})"
            case actions.Resize():
                arguments = f"{action.input}, {list(action.shape)}, 0, strict={action.strict}"
                return f"{model}.resize_input_tensor({arguments})"
            case actions.Counts():
                signature = f"{model}.get_signature_by_index(0)"
                return {f"{side}s": Value(f'len({signature}["{side}s"])') for side in _SIDES}
            case actions.Signatures():
                return {"signatures": Value(f"{model}.get_signature_list()")}
            case actions.Run():
                return self._run(action, model, before)
            case actions.Call():
                return self._call_signature(action, model, before)
            case actions.OnTensor(index=None, handle=None):
                return self._on_tensor(step, action, model, before)
        raise NoProgramError(f"the binding has no call for this {step.verb}")

    def _open(self, action: actions.Open, before: Lines) -> str:
        if action.share or action.hold:
            raise NoProgramError("the binding has no model object, and takes only immutable bytes")
        cpu = [] if action.threads is None else [f"num_threads={action.threads}"]
        if not (chosen := self.subject.options(action)).fallback:
            cpu.append(f"kernel_mode=CpuKernelMode.{str(chosen.kernels).upper()}")
        if chosen.asks_for_fp16 and not chosen.on_gpu:
            cpu.append("xnnpack_flags=0b111")
        given = [f"cpu_options=CpuOptions({', '.join(cpu)})"] if cpu else []
        if chosen.on_gpu:
            given.insert(0, "HardwareAccelerator.GPU | HardwareAccelerator.CPU")
            given.append(f"gpu_options=GpuOptions(enforce_f32={chosen.precision == 'fp32'})")
        before += [f"options = Options({', '.join(given)})"] if given else []
        arguments = f"{self.loading(action, before)}{', options=options' * bool(given)}"
        return f"{self.variable('model', action.name)} = CompiledModel.{arguments})"

    def loading(self, action: actions.Open, before: Lines) -> str:
        """The call that makes the model, up to its options."""
        path = text(self.paths[action.name])
        if action.source != "bytes":
            return f"from_file({path}"
        content = self.variable("bytes", action.name)
        before.append(f"{content} = Path({path}).read_bytes()")
        return f"from_buffer({content}"

    def _on_tensor(
        self, step: Step, action: actions.OnTensor, model: str, before: Lines
    ) -> str | Values:
        side, position = action.target
        buffer = f"{self.variable(f'{side}_buffers', action.on)}[{position}]"
        if isinstance(action, actions.Write):
            return f"{buffer}.write({self.buffer(action, before)})"
        if isinstance(action, actions.Read) and not (action.into or action.dequantize):
            asked = f", {text(action.dtype)}" if action.dtype else ""
            dtype = action.dtype or self.tensor_type(action)
            return {"": Value(f"read({buffer}{asked})", dtype, hold=action.hold)}
        if not isinstance(action, actions.Info):
            raise NoProgramError(f"the binding has no call for this {step.verb}")
        before.append(f"signature = {model}.get_signature_by_index(0)")
        details = f'{model}.get_{side}_tensor_details(signature["key"])'
        before.append(f'details = {details}[signature["{side}s"][{position}]]')
        codes = {field: f'details.get("{field}")' for field in self.asked_fields(step)}
        codes |= {"dtype": 'details["dtype"].replace("_", "")'} if "dtype" in codes else {}
        return {field: Value(code) for field, code in codes.items()}

    def _run(self, action: actions.Run, model: str, before: Lines) -> Values:
        declared = self.models[action.on]
        before.append(f"inputs = {model}.create_input_buffers(0)[:{len(action.inputs)}]")
        for at, buffer in enumerate(action.inputs):
            array = self.buffer(buffer, before)
            extra = f"inputs.append(TensorBuffer.create_from_host_memory({array}))"
            before.append(f"inputs[{at}].write({array})" if at < len(declared.inputs) else extra)
        before.append(f"outputs = {model}.create_output_buffers(0)")
        holds = dict(enumerate(action.hold))
        values = {
            str(at): Value(f"read(outputs[{at}])", element_type(tensor), hold=holds.get(at))
            for at, tensor in enumerate(declared.outputs)
        }
        for at, buffer in enumerate(action.into):
            into = self.buffer(buffer, before, named=True)
            before.append(
                f"outputs[{at}:{at + 1}] = [TensorBuffer.create_from_host_memory({into})]"
            )
            values[str(at)] = self.filled(into, buffer, holds.get(at))
        before.append(f"{model}.run_by_index(0, inputs, outputs)")
        return values

    def _call_signature(self, action: actions.Call, model: str, before: Lines) -> Values:
        key, values = text(action.key), self.signature_outputs(action, "read(outputs[{}])")
        for side, names in (("input", list(action.inputs)), ("output", list(values))):
            made = f"{model}.create_{side}_buffer_by_name({key}, name)"
            before.append(f"{side}s = {{name: {made} for name in [{', '.join(map(text, names))}]}}")
        for name, buffer in action.inputs.items():
            before.append(f"inputs[{text(name)}].write({self.buffer(buffer, before)})")
        before.append(f"{model}.run_by_name({key}, inputs, outputs)")
        return values
