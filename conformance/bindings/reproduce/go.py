"""Programs in Go. A subclass gives the calls of one binding."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from conformance.core.elements import Array, type_name
from conformance.core.programs.definitions import helpers_for, identifiers
from conformance.core.programs.program import (
    MOST_LISTED,
    Lines,
    Mentions,
    NoProgramError,
    Value,
    Writer,
    leak_cycles,
)
from conformance.core.spec import Step, actions
from conformance.core.spec.data import Buffer, Elements, ExpectedTensor

REAL_TYPES = (
    *("float32", "float64", "int8", "int16", "int32", "int64"),
    *("uint8", "uint16", "uint32", "uint64"),
)
_TYPES = (*REAL_TYPES, "bool", "complex64", "complex128", "string")
_PACKAGES = (
    *("bytes", "encoding/hex", "fmt", "math", "os", "path/filepath", "reflect", "runtime/debug"),
    *("slices", "strings", "time", "unsafe"),
)
_LONGEST_LITERAL = 400


class GoWriter(Writer):
    file_name = "main.go"
    how_to_run = "go run -mod=mod ."
    comment_mark, either, both = "//", " || ", " && "

    packages: tuple[str, ...]
    """The binding's import paths."""
    variable_types: ClassVar[dict[str, str]]
    """The Go type of each kind of variable that the binding's calls use."""
    own_helpers: str
    """The binding's file in `helpers/`."""

    @abstractmethod
    def steps_and_cleanup(self, steps: tuple[Step, ...]) -> Lines:
        """The steps, and then the deletion of what they made and did not delete."""

    def source_files(self) -> dict[str, str]:
        body = self.steps_and_cleanup(self.subject.case.steps)
        types = {"held": "any", "bytes": "[]byte", **self.variable_types}
        variables = "".join(f"var {name} {types[kind]}\n" for kind, name in self.variables())
        main = "\n".join([variables, *_block("func main() {", body, "}")])
        own = "\n\n".join([main, *helpers_for(main, __package__, self.own_helpers)])
        code = "\n\n".join([own, *helpers_for(own, __package__, "go.go")])
        used = identifiers(code)
        groups = (
            [f'\t"{path}"' for path in paths if path.rpartition("/")[2].removeprefix("go-") in used]
            for paths in (_PACKAGES, self.packages)
        )
        imports = "\n\n".join("\n".join(group) for group in groups if group)
        parts = [*self.heading(), "package main", "", "import (", imports, ")", "", code, ""]
        return {self.file_name: "\n".join(parts)}

    def join_words(self, words: list[str]) -> str:
        first = "content" if words[0] == "bytes" else words[0]
        return first + "".join(word.capitalize() for word in words[1:])

    def overwrite(self, action: actions.Overwrite) -> str:
        path = text(self.paths[action.on])
        return f"must(os.Truncate({path}, 0))" if action.truncate else f"fillWithJunk({path})"

    def keep(self, name: str, step: Step, code: str) -> tuple[str, str]:
        variable = f"{self.join_words(name.split('_'))}At{step.number}"
        return f"{variable} := {code}", variable

    def discard(self, code: str) -> str:
        return f"_ = {code}"

    def check_guards(self, step: Step) -> str:
        return f"checkGuards({step.number})"

    def same(self, variable: str, value: Value, expected: Any) -> str:
        if isinstance(expected, ExpectedTensor):
            return self._same_tensor(variable, value, expected)
        if isinstance(expected, list):
            return f"slices.Equal({variable}, []int{{{', '.join(map(str, expected))}}})"
        if isinstance(expected, float):
            return f"float32({variable}) == {expected!r}"
        return f"{variable} == {text(expected) if isinstance(expected, str) else expected}"

    def dequantized(self, value: Value, scale: float, zero_point: int) -> str:
        stored = f"fromBytes[{value.dtype}]({value.code})" if value.raw else value.code
        return f"dequantized({stored}, {scale}, {zero_point})"

    def refusable(self, step: Step, body: Lines, required: bool, mentions: Mentions) -> Lines:
        listed = "".join(f", []string{{{', '.join(map(text, each))}}}" for each in mentions)
        helper = "mustBeRefused" if required else "mayBeRefused"
        return _block(f"{helper}({step.number}, func() {{", body, f"}}{listed})")

    def repeat(self, times: int, body: Lines) -> Lines:
        return _block(f"for range {times} {{", body, "}")

    def leak(self, step: Step, action: actions.Leak) -> Lines:
        header = f"checkNoLeak({step.number}, {leak_cycles(action)}, {action.bytes // 2}, func() {{"
        return _block(header, self.steps_and_cleanup(step.steps), "})")

    def buffer(self, buffer: Buffer, step: Step, before: Lines, *, named: bool = False) -> str:
        """The caller's slice. `named` puts it in a variable, for a call that fills it."""
        array, raw = buffer.array(), self.subject.result.route == "bytes"
        code, dtype = self._slice(buffer, array), type_name(array.dtype)
        if raw and dtype != "uint8" and dtype in _TYPES:
            code = f"asBytes({code})"
        if buffer.layout == "window" or (named and self.subject.overran_buffer):
            code = f"guarded({code})"
        elif buffer.layout == "unaligned" and raw:
            code = f"unaligned({code})"
        elif buffer.layout:
            raise NoProgramError(f"a Go slice cannot be {buffer.layout}")
        if named or buffer.hold:
            statement, code = self.keep("buffer", step, code)
            before.append(statement)
        if buffer.hold:
            before.append(f"{self.hold(buffer.hold, Value(code, dtype, raw=raw))} = {code}")
        return code

    def copy(self, action: actions.Open) -> str:
        path = f"vacant({text(self.paths[action.name])})"
        if action.replace_with:
            return f"must(os.Mkdir({path}, 0o755))" if action.replace_with == "folder" else path
        length = len(range(action.model.stat().st_size)[: action.truncate])
        cut = "" if action.truncate is None else f"[:{length}]"
        model = text(self.subject.model_names[action.model])
        return f"must(os.WriteFile({path}, readFile({model}){cut}, 0o644))"

    def _slice(self, elements: Elements, array: Array) -> str:
        """A slice of the array's type, or of bytes where Go lacks that type."""
        dtype, flat = type_name(array.dtype), array.ravel()
        if elements.fill is not None and array.size > 1 and (one := _literals(flat[:1])):
            return f"slices.Repeat({one}, {array.size})"
        if array.size <= MOST_LISTED and (listed := _literals(flat)):
            return listed
        if dtype == "string":
            lines = "".join(f"{each.hex()}\n" for each in flat)
            return f"stringsFrom({text(self.data_file('.txt', lines.encode()))})"
        ramp = elements.ramp
        if ramp and dtype in REAL_TYPES and abs(ramp.start) + abs(ramp.step) * array.size < 2**53:
            period = ramp.period or array.size
            return f"ramp[{dtype}]({array.size}, {ramp.start}, {ramp.step}, {period})"
        if array.size <= MOST_LISTED:
            data = f"fromHex({text(array.tobytes().hex())})"
        else:
            data = f"readFile({text(self.data_file('.raw', array.tobytes()))})"
        return f"fromBytes[{dtype}]({data})" if dtype in _TYPES else data

    def _same_tensor(self, variable: str, value: Value, expected: ExpectedTensor) -> str:
        array = expected.array(value.dtype)
        dtype, tolerance = type_name(array.dtype), expected.tolerance
        wanted = self._slice(expected, array)
        has_nan = array.dtype.kind not in "biuO" and bool(np.isnan(array).any())
        if array.size == 0:
            return f"reflect.ValueOf({variable}).Len() == 0"
        if expected.hex is not None or (dtype not in _TYPES and not (tolerance or has_nan)):
            return f"bytes.Equal(asBytes({variable}), asBytes({wanted}))"
        if value.raw:
            variable = f"fromBytes[{dtype}](asBytes({variable}))"
        if not (tolerance or has_nan):
            return f"reflect.DeepEqual({variable}, {wanted})"
        if tolerance and tolerance.each:
            raise NoProgramError("no program is written in Go for a tolerance of each element")
        if dtype not in REAL_TYPES:
            raise NoProgramError(f"no program is written that compares {dtype} numbers in Go")
        allowed = f"{expected.absolute_error}, {tolerance.rel}" if tolerance else "0, 0"
        return f"near({variable}, {wanted}, {allowed})"


def text(value: str | bytes) -> str:
    """A literal that is all ASCII, since Go's source must be UTF-8 and the value need not be."""
    data = value.encode(errors="surrogatepass") if isinstance(value, str) else value
    plain = set(range(32, 127)).difference(b'"\\')
    return '"' + "".join(chr(byte) if byte in plain else f"\\x{byte:02x}" for byte in data) + '"'


def _literals(flat: Array) -> str | None:
    """None where Go's constants cannot say the elements exactly, or not briefly."""
    dtype = type_name(flat.dtype)
    if dtype == "string" and sum(map(len, flat)) <= _LONGEST_LITERAL:
        return f"[]string{{{', '.join(map(text, flat))}}}"
    if dtype not in (*REAL_TYPES, "bool"):
        return None
    if flat.dtype.kind == "f" and (~np.isfinite(flat) | (np.signbit(flat) & (flat == 0))).any():
        return None
    return f"[]{dtype}{{{', '.join(str(each).lower().removesuffix('.0') for each in flat)}}}"


def _block(opening: str, body: Lines, closing: str) -> Lines:
    return [opening, *(f"\t{line}" for line in body), closing]
