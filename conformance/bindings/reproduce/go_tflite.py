"""Programs for github.com/mattn/go-tflite."""

import shutil
from pathlib import Path
from typing import ClassVar

from conformance.backends import Launch
from conformance.backends.go import MODULE, cgo_environment
from conformance.backends.toolchain import run_build
from conformance.bindings.reproduce.go import GoWriter, text
from conformance.core.elements import type_name
from conformance.core.programs.program import Lines, NoProgramError, Value, Values
from conformance.core.programs.subject import Subject
from conformance.core.spec import Step, actions
from conformance.core.spec.expectations import expected_tensors

_ACCESSORS = {
    "float32": ("SetFloat32s", "Float32s"),
    "uint8": ("SetUint8s", "UInt8s"),
    **{f"int{bits}": (f"SetInt{bits}s", f"Int{bits}s") for bits in (8, 16, 32, 64)},
}
_FIELDS = {
    "name": "{}.Name()",
    "dtype": "strings.ToLower({}.Type().String())",
    "shape": "{}.Shape()",
    "nbytes": "{}.ByteSize()",
    "scale": "{}.QuantizationParams().Scale",
    "zero_point": "{}.QuantizationParams().ZeroPoint",
}


class GoTfliteWriter(GoWriter):
    packages = (MODULE, f"{MODULE}/delegates", f"{MODULE}/delegates/xnnpack")
    variable_types: ClassVar = {
        "model": "*tflite.Model",
        "options": "*tflite.InterpreterOptions",
        "delegate": "delegates.Delegater",
        "interpreter": "*tflite.Interpreter",
        "handle": "*tflite.Tensor",
    }
    honours = ("dtype", "exact")
    own_helpers = "go_tflite.go"

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._undeleted: list[str] = []

    def source_files(self) -> dict[str, str]:
        checkout, version = self.subject.choice.binding_source, self.subject.backend.binding_version
        lines = ["module reproduce", "go 1.23", f"require {MODULE} v{version or '1.0.0'}"]
        lines += [f"replace {MODULE} => {text(checkout.as_posix())}"] if checkout else []
        return {**super().source_files(), "go.mod": "\n\n".join(lines) + "\n"}

    def launch(self, folder: Path, scratch: Path) -> Launch:
        # `go run` would give the same status for a fault as for a program that does not build.
        program = scratch / "reproduce.exe"
        # On a copy, Go adds to go.mod without changing the user's folder.
        module = shutil.copy(folder / "go.mod", scratch)
        flags = ["-mod=mod", f"-modfile={module}", "-buildvcs=false"]
        building = ["go", "build", *flags, "-o", str(program), self.file_name]
        run_build(building, folder, cgo_environment(Path(self.subject.backend.library or "")))
        return Launch([str(program)], self.subject.driver.environment, folder)

    def steps_and_cleanup(self, steps: tuple[Step, ...]) -> Lines:
        outer, self._undeleted = self._undeleted, []
        lines = self.steps(steps)
        left, self._undeleted = self._undeleted, outer
        return lines + [f"{name}.Delete()" for name in dict.fromkeys(reversed(left))]

    def binding_call(self, step: Step, before: Lines) -> str | Values:
        action = step.action
        if isinstance(action, actions.Open):
            return self._open(action, before)
        if not isinstance(action, actions.OnInterpreter):
            raise NoProgramError(f"the binding has no {step.verb} call")
        interpreter = self.variable("interpreter", action.on)
        match action:
            case actions.Release(what="model"):
                return f"{self._deletion(self.variable('model', self.owners[action.on]))}()"
            case actions.Release(what="options"):
                return f"{self._deletion(self.variable('options', action.on))}()"
            case actions.Release():
                return f"{self.variable(action.what, action.on)} = nil"
            case actions.Close() | actions.Dispose():
                return f"{self._deletion(interpreter)}()"
            case actions.Race():
                return f"race(func() {{ {interpreter}.Invoke() }}, {self._deletion(interpreter)})"
            case actions.Allocate():
                return f"ok({interpreter}.AllocateTensors())"
            case actions.Invoke():
                return f"ok({interpreter}.Invoke())"
            case actions.Reset():
                return f"ok({interpreter}.ResetVariableTensors())"
            case actions.Resize(strict=False) if all(abs(size) < 2**31 for size in action.shape):
                shape = ", ".join(map(str, action.shape))
                return f"ok({interpreter}.ResizeInputTensor({action.input}, []int32{{{shape}}}))"
            case actions.Counts():
                sides = {"inputs": "Input", "outputs": "Output"}
                return {k: Value(f"{interpreter}.Get{s}TensorCount()") for k, s in sides.items()}
            case actions.OnTensor(index=None):
                return self._on_tensor(step, action, interpreter, before)
        raise NoProgramError(f"the binding has no call for this {step.verb}")

    def _deletion(self, name: str) -> str:
        self._undeleted = [each for each in self._undeleted if each != name]
        return f"{name}.Delete"

    def _made(self, kind: str, action: actions.Open, code: str) -> str:
        self._undeleted.append(name := self.variable(kind, action.name))
        return f"{name} = {code}"

    def _open(self, action: actions.Open, before: Lines) -> str:
        path = text(self.paths[action.name])
        xnnpack = self.subject.options(action).request.get("xnnpack")
        if action.source == "bytes" and not action.share:
            content = self.variable("bytes", action.name)
            before.append(f"{content} = readFile({path})")
            if action.hold:
                before.append(f"{self.hold(action.hold, Value('', 'uint8'))} = {content}")
            before.append(self._made("model", action, f"made(tflite.NewModel({content}))"))
        elif not action.share:
            before.append(self._made("model", action, f"made(tflite.NewModelFromFile({path}))"))
        options = "nil"
        if action.threads is not None or xnnpack:
            options = self.variable("options", action.name)
            before.append(self._made("options", action, "tflite.NewInterpreterOptions()"))
            before.append(f"{options}.SetErrorReporter(report, nil)")
        if action.threads is not None:
            before.append(f"{options}.SetNumThread({action.threads})")
        if xnnpack:
            before.append(self._made("delegate", action, "xnnpack.New(xnnpack.DelegateOptions{})"))
            before.append(f"{options}.AddDelegate({self.variable('delegate', action.name)})")
        model = self.variable("model", self.owners[action.name])
        return self._made("interpreter", action, f"made(tflite.NewInterpreter({model}, {options}))")

    def _on_tensor(
        self, step: Step, action: actions.OnTensor, interpreter: str, before: Lines
    ) -> str | Values:
        kind, which = action.target
        tensor = f"{interpreter}.Get{kind.capitalize()}Tensor({which})"
        if isinstance(which, str):
            tensor = self.variable("handle", which)
        if isinstance(action, actions.Handle):
            return f"{self.variable('handle', action.name)} = made({tensor})"
        if isinstance(action, actions.Write):
            return self._write(action, tensor, self.buffer(action, step, before))
        if isinstance(action, actions.Read):
            return {"": self._read(step, action, tensor, before)}
        asked = [field for field in self.asked_fields(step) if field in _FIELDS]
        return {field: Value(_FIELDS[field].format(tensor)) for field in asked}

    def _write(self, action: actions.Write, tensor: str, buffer: str) -> str:
        if self.subject.result.route == "bytes":
            return f"ok({tensor}.CopyFromBuffer({buffer}))"
        dtype = type_name(action.array().dtype)
        if dtype == "string":
            return f"setStrings({tensor}, {buffer})"
        if self.subject.result.route == "view":
            getter = f"{tensor}.{_accessors(dtype)[1]}()"
            return f"copy({f'made({getter})' if action.array().size else getter}, {buffer})"
        return f"must({tensor}.{_accessors(dtype)[0]}({buffer}))"

    def _read(self, step: Step, action: actions.Read, tensor: str, before: Lines) -> Value:
        raw, dtype = self.subject.result.route == "bytes", action.dtype or self.tensor_type(action)
        if action.dequantize or (action.into and not raw):
            raise NoProgramError("no typed call fills the caller's slice or dequantizes")
        if action.into:
            into = self.buffer(action.into, step, before, named=True)
            before.append(f"ok({tensor}.CopyToBuffer({into}))")
            return Value(into, type_name(action.into.array().dtype), raw=True, hold=action.hold)
        if raw:
            return Value(f"copyOut({tensor})", dtype, raw=True, hold=action.hold)
        if dtype == "string":
            return Value(f"getStrings({tensor})", dtype, hold=action.hold)
        code = f"{tensor}.{_accessors(dtype)[1]}()"
        # Nil is the getters' error value, but also Go's empty slice.
        may_be_empty = any(0 in (each.full_shape or ()) for each in expected_tensors(step.expect))
        return Value(code if may_be_empty else f"made({code})", dtype, hold=action.hold)


def _accessors(dtype: str) -> tuple[str, str]:
    if dtype not in _ACCESSORS:
        raise NoProgramError(f"the binding has no typed call for {dtype}")
    return _ACCESSORS[dtype]
