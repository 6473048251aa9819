"""Programs for the reference binding."""

from conformance.core.programs.program import (
    Lines,
    NoProgramError,
    Value,
    Values,
    element_type,
)
from conformance.core.programs.python import PythonWriter, text
from conformance.core.spec import Step, actions

_QUANTIZATION = ("scale", "zero_point", "scales", "zero_points", "axis")


class ReferenceWriter(PythonWriter):
    def imports(self) -> dict[str, str]:
        names = ("Delegate", "Interpreter", "Model", "Options", "load_library")
        return {name: f"from reference_binding import {name}" for name in names}

    def binding_call(self, step: Step, before: Lines) -> str | Values:
        action = step.action
        if isinstance(action, actions.Version):
            return {"version": Value("load_library().version")}
        if isinstance(action, actions.Open):
            return self._open(action, before)
        assert isinstance(action, actions.OnInterpreter)
        interpreter = self.variable("interpreter", action.on)
        match action:
            case actions.Release(what="model"):
                return f"{self.variable('model', action.on)}.close()"
            case actions.Release(what="delegate" | "delegate-list"):
                before.append(f"{self.variable('options', action.on)} = None")
                return self.release_delegate(action)
            case actions.Release():
                return f"{self.variable(action.what, action.on)} = None"
            case actions.Close():
                return f"{interpreter}.close()"
            case actions.Dispose():
                before.append(f"{interpreter}.close()")
                if forgotten := self.forget_delegate(action):
                    before += [*forgotten, f"{self.variable('options', action.on)} = None"]
                return f"{interpreter} = {self.variable('model', action.on)} = None"
            case actions.Race():
                return f"race({interpreter}.invoke, {interpreter}.close)"
            case actions.Allocate():
                return f"{interpreter}.allocate()"
            case actions.Invoke():
                return f"{interpreter}.invoke()"
            case actions.Reset():
                return f"{interpreter}.reset_variables()"
            case actions.Resize():
                strict = ", strict=True" * action.strict
                return f"{interpreter}.resize_input({action.input}, {list(action.shape)}{strict})"
            case actions.Counts():
                return {side: Value(f"len({interpreter}.{side})") for side in ("inputs", "outputs")}
            case actions.Find():
                tensors = f"{interpreter}.{'outputs' if action.input is None else 'inputs'}"
                name = text(action.input or action.output or "")
                return {"position": Value(f"{tensors}.index({tensors}[{name}])")}
            case actions.Run():
                return self._run(action, interpreter, before)
            case actions.Signatures():
                names = '{"inputs": each.input_names, "outputs": each.output_names}'
                listed = f"{{key: {names} for key, each in {interpreter}.signatures.items()}}"
                return {"signatures": Value(listed)}
            case actions.Call():
                inputs = self.keywords(action.inputs, before)
                before.append(f"outputs = {interpreter}.signatures[{text(action.key)}]({inputs})")
                return self.signature_outputs(action, "outputs[{}]")
            case actions.OnTensor():
                return self._on_tensor(step, action, before)
        raise NoProgramError(f"the binding has no {step.verb} call")

    def _open(self, action: actions.Open, before: Lines) -> str:
        model, source = self.variable("model", action.name), text(self.paths[action.name])
        if action.source == "bytes":
            content = self.variable("bytes", action.name)
            held = (
                f"{self.hold(action.hold, Value('', 'uint8', raw=True))} = " if action.hold else ""
            )
            before.append(f"{content} = {held}bytearray(Path({source}).read_bytes())")
            source = content
        made = self.variable("model", action.share) if action.share else f"Model({source})"
        before.append(f"{model} = {made}")
        request = self.subject.options(action).request
        if delegates := self.delegates(action, "Delegate", before):
            request = request | {"delegates": delegates}
        arguments = [model]
        if given := [f"{key}={value}" for key, value in request.items()]:
            arguments.append(self.variable("options", action.name))
            before.append(f"{arguments[-1]} = Options({', '.join(given)})")
        return f"{self.variable('interpreter', action.name)} = Interpreter({', '.join(arguments)})"

    def _run(self, action: actions.Run, interpreter: str, before: Lines) -> Values:
        arguments = [self.buffer(each, before) for each in action.inputs]
        declared = self.models[action.on].outputs
        into = [self.buffer(each, before, named=True) for each in action.into]
        if into:
            arguments.append(
                f"outputs=[{', '.join(into + ['None'] * (len(declared) - len(into)))}]"
            )
        before.append(f"outputs = {interpreter}.run({', '.join(arguments)})")
        holds = dict(enumerate(action.hold))
        return {
            str(at): self.filled(into[at], action.into[at], holds.get(at))
            if at < len(into)
            else Value(f"outputs[{at}]", element_type(tensor), hold=holds.get(at))
            for at, tensor in enumerate(declared)
        }

    def _on_tensor(self, step: Step, action: actions.OnTensor, before: Lines) -> str | Values:
        kind, which = action.target
        if isinstance(which, str):
            tensor = self.variable("handle", which)
        else:
            member = f"tensor({which})" if kind == "index" else f"{kind}s[{which}]"
            tensor = f"{self.variable('interpreter', action.on)}.{member}"
        if isinstance(action, actions.Handle):
            return f"{self.variable('handle', action.name)} = {tensor}"
        if isinstance(action, actions.Write):
            return f"{tensor}.write({self.buffer(action, before)})"
        if isinstance(action, actions.Read):
            return {"": self._read(action, tensor, before)}
        members = {"dtype": "type.name.lower()", **{f: f"quantization.{f}" for f in _QUANTIZATION}}
        return {f: Value(f"{tensor}.{members.get(f, f)}") for f in self.asked_fields(step)}

    def _read(self, action: actions.Read, tensor: str, before: Lines) -> Value:
        route = self.subject.result.route
        if action.into:
            if action.dequantize or route in ("nested", "view"):
                raise NoProgramError("this read takes no buffer from the caller")
            into = self.buffer(action.into, before, named=True)
            before.append(f"{tensor}.read(out={into})")
            return self.filled(into, action.into, action.hold)
        if action.dequantize:
            return Value(f"{tensor}.dequantize()", "float32", hold=action.hold)
        method = {"view": "view", "bytes": "read_bytes"}.get(route, "read")
        # While a view lives, the interpreter refuses to move its memory.
        copied = ".copy()" if route == "view" and not action.hold else ""
        dtype = self.tensor_type(action)
        return Value(f"{tensor}.{method}(){copied}", dtype, raw=route == "bytes", hold=action.hold)
