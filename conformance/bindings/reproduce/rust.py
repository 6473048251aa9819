"""Programs in Rust, for the crate edgefirst-tflite. They hold no unsafe code."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from conformance.backends import Launch
from conformance.backends.rust import CRATE, build_program
from conformance.core.elements import Array, type_name
from conformance.core.programs.definitions import helpers_for
from conformance.core.programs.program import (
    MOST_LISTED,
    Lines,
    Mentions,
    NoProgramError,
    Value,
    Values,
    Writer,
)
from conformance.core.programs.subject import Subject
from conformance.core.spec import Step, actions
from conformance.core.spec import expectations as expect
from conformance.core.spec.data import ExpectedTensor

_TYPES = {
    "bool": "bool",
    **{f"float{bits}": f"f{bits}" for bits in (32, 64)},
    **{f"int{bits}": f"i{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": f"u{bits}" for bits in (8, 16, 32, 64)},
}
_FIELDS = {
    "name": "{}.name().to_owned()",
    "dtype": 'format!("{{:?}}", {}.tensor_type()).to_lowercase()',
    "shape": "{}.shape()?",
    "nbytes": "{}.byte_size()",
    "scale": "{}.quantization_params().scale",
    "zero_point": "{}.quantization_params().zero_point",
}
_MANIFEST = """\
[package]
name = "reproduce"
edition = "2024"

[[bin]]
name = "reproduce"
path = "main.rs"

[dependencies]
{crate} = {source}

[profile.dev]
debug = false
debug-assertions = false
overflow-checks = false
opt-level = 1

[workspace]
"""
_START = """\
#![forbid(unsafe_code)]
#![allow(unused)]

use edgefirst_tflite::{Delegate, Interpreter, Library, Model};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() {
    if let Err(error) = steps() {
        println!("refused: {error}");
        std::process::exit(1);
    }
}
"""


class RustWriter(Writer):
    file_name = "main.rs"
    how_to_run = "cargo run"
    comment_mark, either, both = "//", " || ", " && "
    honours = ("dtype",)

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self._scopes: list[set[str]] = []
        """The variables that each open block has made, and not dropped."""

    def source_files(self) -> dict[str, str]:
        loading = 'let library = Library::from_path(std::env::var("TFLITE_C_LIBRARY")?)?;'
        body = [loading, *self.steps(self.subject.case.steps), "Ok(())"]
        steps = "\n".join(_block("fn steps() -> Outcome {", body, "}"))
        code = "\n\n".join([steps, *helpers_for(steps, __package__, "rust.rs")])
        program = [*self.heading(), "", _START, code, ""]

        checkout, version = self.subject.choice.binding_source, self.subject.backend.binding_version
        source = f"{{ path = {json.dumps(checkout.as_posix())} }}" if checkout else f'"={version}"'
        manifest = _MANIFEST.format(crate=CRATE, source=source)
        return {self.file_name: "\n".join(program), "Cargo.toml": manifest}

    def launch(self, folder: Path, scratch: Path) -> Launch:
        # On a copy, so that the user's folder gains no lock file and no build.
        project = Path(shutil.copytree(folder, scratch / "project"))
        program = build_program(project, "reproduce")
        return Launch([str(program)], self.subject.driver.environment, folder)

    def steps(self, steps: Sequence[Step], in_attempt: bool = False) -> Lines:
        self._scopes.append(set())
        try:
            return super().steps(steps, in_attempt)
        finally:
            self._scopes.pop()

    def _call(self, step: Step, before: Lines) -> str | Values:
        if isinstance(step.action, actions.Recall | actions.Scribble):
            raise NoProgramError("no program is written that holds a buffer in Rust")
        made = super()._call(step, before)
        return f"{made};" if isinstance(made, str) else made

    def binding_call(self, step: Step, before: Lines) -> str | Values:
        match action := step.action:
            case actions.Open():
                return self._open(step, action, before)
            case actions.Release(what="model"):
                return self._drop(self.variable("model", self.owners[action.on]))
            case actions.Release(what="options" | "bytes"):
                return f"() /* The binding has taken over the {action.what}. */"
            case actions.Release() | actions.Close() | actions.Dispose():
                return self._drop(self.variable("interpreter", action.on))
            case actions.OnInterpreter():
                return self._on_interpreter(step, action)
        raise NoProgramError(f"the binding has no {step.verb} call")

    def copy(self, action: actions.Open) -> str:
        path = f"vacant({_text(self.paths[action.name])})?"
        if action.replace_with:
            return (
                f"std::fs::create_dir({path})?;" if action.replace_with == "folder" else f"{path};"
            )
        length = len(range(action.model.stat().st_size)[: action.truncate])
        model = _text(self.subject.model_names[action.model])
        return f"std::fs::write({path}, &std::fs::read({model})?[..{length}])?;"

    def overwrite(self, action: actions.Overwrite) -> str:
        path = _text(self.paths[action.on])
        length = "0" if action.truncate else f"std::fs::read({path})?.len()"
        return f"std::fs::write({path}, vec![0xA5; {length}])?"

    def keep(self, name: str, step: Step, code: str) -> tuple[str, str]:
        return f"let {name} = {code};", name

    def discard(self, code: str) -> str:
        return f"let _ = {code};"

    def check(self, step: Step, condition: str, variables: list[str]) -> str:
        shown = ", ".join(f"&{variable}" for variable in variables)
        return f"check({step.number}, {condition}, &[{shown}]);"

    def fault(self, step: Step, text: str) -> str:
        return f"fault({step.number}, {_text(text)});"

    def check_guards(self, step: Step) -> str:
        raise NoProgramError("safe Rust cannot look beside a buffer")

    def same(self, variable: str, value: Value, expected: Any) -> str:
        if isinstance(expected, ExpectedTensor):
            array, tolerance = expected.array(value.dtype), expected.tolerance
            if tolerance and (tolerance.each or value.raw or array.dtype.itemsize == 8):
                raise NoProgramError("no program is written for this tolerance in Rust")
            if tolerance:
                allowed = f"{float(expected.absolute_error)!r}, {float(tolerance.rel)!r}"
                return f"near(&{variable}, &{self._elements(array)}, {allowed})"
            wanted = self._bytes(array) if value.raw else self._elements(array)
            return f"same(&{variable}, &{wanted})"
        if expected == []:
            return f"{variable}.is_empty()"
        return f"{variable} == {_text(expected) if isinstance(expected, str) else expected}"

    def dequantized(self, value: Value, scale: float, zero_point: int) -> str:
        raise NoProgramError("no program is written that dequantizes in Rust")

    def refusable(self, step: Step, body: Lines, required: bool, mentions: Mentions) -> Lines:
        listed = ", ".join(f"&[{', '.join(map(_text, each))}]" for each in mentions)
        helper = "must_be_refused" if required else "may_be_refused"
        return _block(f"{helper}({step.number}, &[{listed}], || {{", [*body, "Ok(())"], "});")

    def repeat(self, times: int, body: Lines) -> Lines:
        return _block(f"for _ in 0..{times} {{", body, "}")

    def leak(self, step: Step, action: actions.Leak) -> Lines:
        opening = f"check_no_leak({step.number}, {action.cycles}, {action.bytes // 2}, || {{"
        return _block(opening, [*self.steps(step.steps), "Ok(())"], "})?;")

    def _in_scope(self, kind: str, name: str) -> str:
        variable = self.variable(kind, name)
        if not any(variable in scope for scope in self._scopes):
            raise NoProgramError(f"the compiler would not let this step use the {kind}")
        return variable

    def _drop(self, variable: str) -> str:
        if variable not in self._scopes[-1]:
            raise NoProgramError("the compiler would not let this block drop what it did not make")
        self._scopes[-1].remove(variable)
        return f"drop({variable})"

    def _open(self, step: Step, action: actions.Open, before: Lines) -> str:
        if action.hold:
            raise NoProgramError("the model's bytes are moved into the binding")
        made = [self.variable("interpreter", action.name)]
        if action.share:
            model = self._in_scope("model", self.owners[action.name])
        else:
            path = _text(self.paths[action.name])
            loading = f"from_file(&library, {path})"
            if action.source == "bytes":
                loading = f"from_bytes(&library, std::fs::read({path})?)"
            made.append(model := self.variable("model", action.name))
            before.append(f"let {model} = Model::{loading}?;")
        builder = "Interpreter::builder(&library)?"
        if action.threads is not None:
            builder += f".num_threads({action.threads})"
        if self.subject.options(action).request.get("xnnpack"):
            builder += f".delegate(Delegate::xnnpack(&library, {action.threads or 1})?)"
        # An open that may be refused stands in a closure of its own.
        if expect.must_succeed(step.expect):
            self._scopes[-1].update(made)
        return f"let mut {made[0]} = {builder}.build(&{model})?"

    def _on_interpreter(self, step: Step, action: actions.OnInterpreter) -> str | Values:
        interpreter = self._in_scope("interpreter", action.on)
        match action:
            case actions.Allocate():
                return f"{interpreter}.allocate_tensors()?"
            case actions.Invoke():
                return f"{interpreter}.invoke()?"
            case actions.Resize(strict=False, input=position) if position >= 0:
                return f"{interpreter}.resize_input({position}, &{list(action.shape)})?"
            case actions.Counts():
                sides = ("input", "output")
                return {f"{s}s": Value(f"{interpreter}.{s}_count()") for s in sides}
            case actions.Write(input=int(position)) if position >= 0:
                return f"{interpreter}.inputs_mut()?[{position}].{self._copying(action)}?"
            case actions.Read() | actions.Info() if action.target[0] in ("input", "output"):
                side, number = action.target
                return self._asking(step, action, f"{interpreter}.{side}s()?[{number}]")
        raise NoProgramError(f"the binding has no call for this {step.verb}")

    def _copying(self, action: actions.Write) -> str:
        if action.layout not in (None, "window", "readonly"):
            raise NoProgramError(f"no program is written for a {action.layout} slice")
        if self.subject.result.route == "bytes":
            return f"copy_from_bytes(&{self._bytes(action.array())})"
        return f"copy_from_slice(&{self._elements(action.array())})"

    def _asking(self, step: Step, action: actions.Read | actions.Info, tensor: str) -> Values:
        if isinstance(action, actions.Info):
            asked = [field for field in self.asked_fields(step) if field in _FIELDS]
            return {field: Value(_FIELDS[field].format(tensor)) for field in asked}
        if action.into or action.dequantize or action.hold:
            raise NoProgramError("a result is a borrowed slice of the tensor's own elements")
        dtype = action.dtype or self.tensor_type(action)
        if self.subject.result.route == "bytes":
            return {"": Value(f"{tensor}.as_bytes()?.to_vec()", dtype, raw=True)}
        return {"": Value(f"{tensor}.as_slice::<{_type(dtype)}>()?.to_vec()", dtype)}

    def _elements(self, array: Array) -> str:
        element = _type(type_name(array.dtype))
        if array.size == 0:
            return f"[{element}::default(); 0]"
        if element == "bool":
            return json.dumps(array.ravel().tolist())
        if array.size <= MOST_LISTED and np.isfinite(array).all():
            return f"[{', '.join(f'{number}_{element}' for number in array.flat)}]"
        return f"elements(&{self._bytes(array)}, {element}::from_le_bytes)"

    def _bytes(self, array: Array) -> str:
        if array.dtype.hasobject:
            raise NoProgramError("the binding has no call for strings")
        if array.nbytes <= MOST_LISTED:
            return f"{list(array.tobytes())}[..]"
        return f"include_bytes!({_text(self.data_file('.raw', array.tobytes()))})[..]"


def _type(dtype: str) -> str:
    if dtype not in _TYPES:
        raise NoProgramError(f"Rust has no type for {dtype}")
    return _TYPES[dtype]


def _text(value: str) -> str:
    plain = set(map(chr, range(32, 127))).difference('"\\')
    return '"' + "".join(c if c in plain else f"\\u{{{ord(c):x}}}" for c in value) + '"'


def _block(opening: str, body: Lines, closing: str) -> Lines:
    return [opening, *(f"    {line}" for line in body), closing]
