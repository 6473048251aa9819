"""Programs for the `Interpreter` of tflite-runtime and ai-edge-litert."""

from conformance.core.programs.program import Lines, NoProgramError, Value, Values
from conformance.core.programs.python import PythonWriter, text
from conformance.core.spec import Step, actions

FIELDS = {
    "dtype": 'type_name(details["dtype"])',
    "scale": 'details["quantization"][0]',
    "zero_point": 'details["quantization"][1]',
    "scales": 'details["quantization_parameters"]["scales"]',
    "zero_points": 'details["quantization_parameters"]["zero_points"]',
    "axis": 'details["quantization_parameters"]["quantized_dimension"]',
}
_IMPORTED = ("Interpreter", "OpResolverType", "load_delegate")


class WheelWriter(PythonWriter):
    def imports(self) -> dict[str, str]:
        module = self.subject.backend.binding
        return {
            "__version__": f"from {module.partition('.')[0]} import __version__",
            **{name: f"from {module} import {name}" for name in _IMPORTED},
        }

    def binding_call(self, step: Step, before: Lines) -> str | Values:
        action = step.action
        if isinstance(action, actions.Version):
            return {"version": Value("__version__")}
        if isinstance(action, actions.Open):
            return self._open(action, before)
        assert isinstance(action, actions.OnInterpreter)
        interpreter = self.variable("interpreter", action.on)
        match action:
            case actions.Release(what="bytes"):
                return f"{self.variable('bytes', action.on)} = None"
            case actions.Release(what="delegate" | "delegate-list"):
                return self.release_delegate(action)
            case actions.Release(what="interpreter") | actions.Dispose():
                before += self.forget_delegate(action)
                return f"{interpreter} = None"
            case actions.Allocate():
                return f"{interpreter}.allocate_tensors()"
            case actions.Invoke():
                return f"{interpreter}.invoke()"
            case actions.Reset():
                return f"{interpreter}.reset_all_variables()"
            case actions.Resize():
                index = f'{interpreter}.get_input_details()[{action.input}]["index"]'
                strict = ", strict=True" * action.strict
                return f"{interpreter}.resize_tensor_input({index}, {list(action.shape)}{strict})"
            case actions.Counts():
                sides = ("input", "output")
                return {f"{s}s": Value(f"len({interpreter}.get_{s}_details())") for s in sides}
            case actions.Signatures():
                return {"signatures": Value(f"{interpreter}.get_signature_list()")}
            case actions.Call():
                runner = f"{interpreter}.get_signature_runner({text(action.key)})"
                before.append(f"outputs = {runner}({self.keywords(action.inputs, before)})")
                return self.signature_outputs(action, "outputs[{}]")
            case actions.Info():
                return self._info(step, action, interpreter, before)
            case actions.OnTensor():
                return self._on_tensor(action, interpreter, before)
        raise NoProgramError(f"the binding has no {step.verb} call")

    def model_argument(self, action: actions.Open, before: Lines) -> str:
        path = text(self.paths[action.name])
        if action.source != "bytes":
            return f"model_path={path}"
        content = self.variable("bytes", action.name)
        before.append(f"{content} = Path({path}).read_bytes()")
        return f"model_content={content}"

    def _open(self, action: actions.Open, before: Lines) -> str:
        if action.share or action.hold:
            raise NoProgramError("the binding has no model object, and takes only immutable bytes")
        arguments = [self.model_argument(action, before)]
        if action.threads is not None:
            arguments.append(f"num_threads={action.threads}")
        if (options := self.subject.options(action)).kernels:
            resolver = options.kernel_set.resolver
            arguments.append(f"experimental_op_resolver_type=OpResolverType.{resolver}")
        if delegates := self.delegates(action, "load_delegate", before):
            arguments.append(f"experimental_delegates={delegates}")
        return f"{self.variable('interpreter', action.name)} = Interpreter({', '.join(arguments)})"

    def _info(self, step: Step, action: actions.Info, interpreter: str, before: Lines) -> Values:
        kind, which = action.target
        if kind == "handle":
            raise NoProgramError("a handle gives only data")
        details = f"{interpreter}.get_{kind}_details()"
        if kind == "index":
            details = f'{{each["index"]: each for each in {interpreter}.get_tensor_details()}}'
        before.append(f"details = {details}[{which}]")
        fields = FIELDS | {"nbytes": f'{interpreter}.tensor(details["index"])().nbytes'}
        return {f: Value(fields.get(f, f'details["{f}"]')) for f in self.asked_fields(step)}

    def _on_tensor(self, action: actions.OnTensor, interpreter: str, before: Lines) -> str | Values:
        kind, which = action.target
        index = (
            which if kind == "index" else f'{interpreter}.get_{kind}_details()[{which}]["index"]'
        )
        is_handle, is_view = isinstance(which, str), self.subject.result.route == "view"
        viewer = (
            self.variable("handle", str(which)) if is_handle else f"{interpreter}.tensor({index})"
        )
        if isinstance(action, actions.Handle):
            return f"{self.variable('handle', action.name)} = {viewer}"
        if isinstance(action, actions.Write):
            buffer = self.buffer(action, before)
            if is_handle or is_view:
                return f"{viewer}()[...] = {buffer}"
            return f"{interpreter}.set_tensor({index}, {buffer})"
        assert isinstance(action, actions.Read)
        if action.into or action.dequantize:
            raise NoProgramError("get_tensor neither fills a caller's buffer nor dequantizes")
        # While a view lives, the interpreter refuses to invoke.
        view = f"{viewer}()" if is_view and action.hold else f"{viewer}().copy()"
        code = view if is_view or is_handle else f"{interpreter}.get_tensor({index})"
        return {"": Value(code, self.tensor_type(action), hold=action.hold)}
