"""Programs in Python. A subclass gives the calls of one binding."""

import math
import textwrap
from abc import abstractmethod
from keyword import iskeyword
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from conformance.backends import Launch
from conformance.core.elements import Array, type_name
from conformance.core.engine.delegates import library_of
from conformance.core.programs.definitions import helpers_for, identifiers
from conformance.core.programs.program import (
    MOST_LISTED,
    Lines,
    Mentions,
    NoProgramError,
    Value,
    Values,
    Writer,
    element_type,
    leak_cycles,
)
from conformance.core.spec import Step, actions
from conformance.core.spec import expectations as expect
from conformance.core.spec.case import opens
from conformance.core.spec.data import Buffer, Elements, ExpectedTensor, Tolerance

_MODULES = ("base64", "gc", "mmap", "os", "re", "sys", "threading", "time", "zlib")
_IMPORTS = {
    **{name: f"import {name}" for name in _MODULES},
    "Callable": "from collections.abc import Callable",
    "Iterator": "from collections.abc import Iterator",
    "contextmanager": "from contextlib import contextmanager",
    "suppress": "from contextlib import suppress",
    "Path": "from pathlib import Path",
    "Any": "from typing import Any, ClassVar",
    "ml_dtypes": "import ml_dtypes",
    "np": "import numpy as np",
}
_LAYOUTS = {
    "fortran": "np.asfortranarray",
    "strided": "strided",
    "reversed": "backwards",
    "unaligned": "unaligned",
    "readonly": "readonly",
    "window": "guarded",
}
_ML_DTYPES = {"bfloat16": "bfloat16", "float8e4m3fn": "float8_e4m3fn", "float8e5m2": "float8_e5m2"}
_LONGEST_LITERAL = 400
_FEW = 6


class PythonWriter(Writer):
    file_name = "reproduce.py"
    how_to_run = "python reproduce.py"
    comment_mark, either, both = "#", " or ", " and "
    honours: ClassVar[tuple[str, ...]] = ("exact",)
    start = "os.chdir(Path(__file__).parent)\nmain()"

    @abstractmethod
    def imports(self) -> dict[str, str]:
        """The binding's import statements, by the name that each defines."""

    def source_files(self) -> dict[str, str]:
        main = "\n".join(_block("def main():", self.steps(self.subject.case.steps)))
        code = "\n\n\n".join([main, *helpers_for(main, __package__, "python.py"), self.start])
        used = identifiers(code)
        imports = [line for name, line in (_IMPORTS | self.imports()).items() if name in used]
        return {self.file_name: "\n".join([*self.heading(), *imports, "", "", code, ""])}

    def launch(self, folder: Path, scratch: Path) -> Launch:
        driver, source = self.subject.driver, self.subject.choice.binding_source
        search_path = {"PYTHONPATH": str(source)} if source else {}
        environment = {**driver.environment, **search_path}
        return Launch([driver.command[0], self.file_name], environment, folder)

    def stored(self, suffix: str, content: bytes) -> str:
        """Code for a bytearray of data that is too long to spell out."""
        return f"loaded({text(self.data_file(suffix, content))})"

    def delegates(self, action: actions.Open, load: str, before: Lines) -> str | None:
        """The variable of the list of external delegates, if there is one."""
        if not (delegate := self.subject.options(action).delegate):
            return None
        made = f"{load}({text(library_of(delegate))}, {dict(delegate.options)!a})"
        if action.share_delegate:
            made = f"{self.variable('delegates', action.share_delegate)}[0]"
        before.append(f"{self.variable('delegates', action.name)} = [{made}]")
        return self.variable("delegates", action.name)

    def release_delegate(self, action: actions.Release) -> str:
        delegates = self.variable("delegates", action.on)
        return f"{delegates}.clear()" if action.what == "delegate-list" else f"{delegates} = None"

    def forget_delegate(self, action: actions.OnInterpreter) -> Lines:
        opened = (each for each in opens(self.subject.case.steps) if each.name == action.on)
        has_one = any(self.subject.options(each).delegate for each in opened)
        return [f"{self.variable('delegates', action.on)} = None"] if has_one else []

    def overwrite(self, action: actions.Overwrite) -> str:
        path = text(self.paths[action.on])
        return f"os.truncate({path}, 0)" if action.truncate else f"fill_with_junk({path})"

    def keep(self, name: str, step: Step, code: str) -> tuple[str, str]:
        return f"{name} = {code}", name

    def discard(self, code: str) -> str:
        return code

    def check_guards(self, step: Step) -> str:
        return f"check_guards({step.number})"

    def same(self, variable: str, value: Value, expected: Any) -> str:
        if isinstance(expected, ExpectedTensor):
            return self._same_tensor(variable, value, expected)
        if isinstance(expected, expect.ExpectedVersion):
            return f"re.search({text(expected.matches)}, {variable})"
        if isinstance(expected, dict):
            names = {key: {s: set(n) for s, n in sides.items()} for key, sides in expected.items()}
            sets = "{key: {s: set(n) for s, n in sides.items()} for key, sides in %s.items()}"
            return f"{sets % variable} == {names!a}"
        if variable in ("scale", "scales"):
            return f"np.array_equal(np.float32({variable}), np.float32({expected!r}))"
        if isinstance(expected, list):
            return f"list({variable}) == {expected!r}"
        return f"{variable} == {text(expected) if isinstance(expected, str) else expected}"

    def dequantized(self, value: Value, scale: float, zero_point: int) -> str:
        stored = (
            f"np.frombuffer({value.code}, {_dtype(value.dtype or '')})" if value.raw else value.code
        )
        return f'np.float32({scale}) * (np.int64({stored}) - {zero_point}).astype("float32")'

    def refusable(self, step: Step, body: Lines, required: bool, mentions: Mentions) -> Lines:
        helper = "must_be_refused" if required else "may_be_refused"
        listed = "".join(f", [{', '.join(map(text, each))}]" for each in mentions)
        return _block(f"with {helper}({step.number}{listed}):", body)

    def repeat(self, times: int, body: Lines) -> Lines:
        return _block(f"for _ in range({times}):", body)

    def leak(self, step: Step, action: actions.Leak) -> Lines:
        cycles = f"cycles_without_leak({step.number}, {leak_cycles(action)}, {action.bytes // 2})"
        return _block(f"for _ in {cycles}:", self.steps(step.steps))

    def buffer(self, buffer: Buffer, before: Lines, *, named: bool = False) -> str:
        """The caller's object. `named` puts it in a variable, for a call that fills it."""
        array = buffer.array()
        code = self._on_route(self._array(buffer, array), buffer, array, is_filled=named)
        if buffer.hold:
            name = self.hold(buffer.hold, self.filled(code, buffer, None))
        elif named:
            name = f"into{len(before) or ''}"
        else:
            return code
        before.append(f"{name} = {code}")
        return name

    def filled(self, variable: str, buffer: Buffer, hold: str | None) -> Value:
        dtype, raw = type_name(buffer.array().dtype), self.subject.result.route == "bytes"
        return Value(variable, dtype, shaped=False, raw=raw, hold=hold)

    def keywords(self, buffers: dict[str, Buffer], before: Lines) -> str:
        made = {name: self.buffer(buffer, before) for name, buffer in buffers.items()}
        if all(name.isascii() and name.isidentifier() and not iskeyword(name) for name in made):
            return ", ".join(f"{name}={code}" for name, code in made.items())
        return f"**{{{', '.join(f'{text(name)}: {code}' for name, code in made.items())}}}"

    def signature_outputs(self, action: actions.Call, pattern: str) -> Values:
        """`pattern` is the code for one output, with `{}` for its name."""
        signature = self.models[action.on].signatures.get(action.key)
        return {
            name: Value(pattern.format(text(name)), element_type(each), hold=action.hold.get(name))
            for name, each in (signature.outputs if signature else {}).items()
        }

    def copy(self, action: actions.Open) -> str:
        path = f"vacant({text(self.paths[action.name])})"
        if action.replace_with:
            return f"{path}.mkdir()" if action.replace_with == "folder" else path
        cut = "" if action.truncate is None else f"[:{action.truncate}]"
        model = text(self.subject.model_names[action.model])
        return f"{path}.write_bytes(Path({model}).read_bytes(){cut})"

    def _on_route(self, code: str, buffer: Buffer, array: Array, *, is_filled: bool) -> str:
        route, layout = self.subject.result.route, buffer.layout
        if route == "nested" and layout in (None, "ragged"):
            return f"ragged({code}.tolist())" if layout else f"{code}.tolist()"
        if route == "bytes" and layout == "unrewound":
            return f"unrewound({code})"
        if route == "bytes":
            code = f'{code}.ravel().view("uint8")'
        if is_filled and self.subject.overran_buffer and not array.dtype.hasobject:
            code = f"guarded({code})"
        if layout == "big-endian":
            code = f"{code}.astype({text(array.dtype.newbyteorder('>').str)})"
        elif layout in _LAYOUTS:
            code = f"{_LAYOUTS[layout]}({code})"
        elif layout:
            raise NoProgramError(f"Python has no {layout} buffer on the {route} route")
        return f"{code}.data" if route == "bytes" else code

    def _array(self, elements: Elements, array: Array) -> str:
        dtype, shape = _dtype(type_name(array.dtype)), list(array.shape)
        shaped = "" if array.ndim == 1 else f".reshape({shape})"
        if array.size == 0:
            return f"np.zeros({shape}, {dtype})"
        if elements.fill is not None and _has_literals(array.flat[:1]):
            return f"np.full({shape}, {array.flat[:1].tolist()[0]!r}, {dtype})"
        ramp = elements.ramp
        if ramp and array.size > _FEW and abs(ramp.start) + abs(ramp.step) * array.size < 2**53:
            count = f"np.arange({array.size})" + (f" % {ramp.period}" if ramp.period else "")
            scaled = count if ramp.step == 1 else f"{count} * {ramp.step}"
            return f"({ramp.start} + {scaled}).astype({dtype}){shaped}"
        if array.size <= MOST_LISTED and elements.hex is None and _has_literals(array):
            return f"np.array({array.tolist()!r}, {dtype})"
        if array.dtype.hasobject:
            lines = "".join(f"{each.hex()}\n" for each in array.flat)
            return f"strings_from({self.stored('.txt', lines.encode())}){shaped}"
        if array.size <= MOST_LISTED:
            return (
                f"np.frombuffer(bytearray.fromhex({text(array.tobytes().hex())}), {dtype}){shaped}"
            )
        return f"np.frombuffer({self.stored('.raw', array.tobytes())}, {dtype}){shaped}"

    def _same_tensor(self, variable: str, value: Value, expected: ExpectedTensor) -> str:
        array, route = expected.array(value.dtype), self.subject.result.route
        wanted, dtype = self._array(expected, array), _dtype(type_name(array.dtype))
        if value.raw:
            variable = f"np.frombuffer(bytes({variable}), {dtype})"
        elif route == "nested" and not value.shaped:
            variable = f"np.array({variable}, {dtype})"
        elif array.dtype.hasobject or array.ndim == 0:
            variable = f"as_array({variable})"
        if expected.hex is not None:
            return f"{variable}.tobytes().hex() == {text(array.tobytes().hex())}"
        if value.raw or expected.any_shape or not value.shaped:
            variable, wanted = f"{variable}.ravel()", wanted + ".ravel()" * (array.ndim != 1)
        return f"same({variable}, {wanted}{self._allowed(expected.tolerance)})"

    def _allowed(self, tolerance: Tolerance | None) -> str:
        if tolerance is None:
            return ""
        absolute = str(tolerance.abs)
        if (each := tolerance.of_each()) is not None:
            absolute = self._numbers(each.astype("float64") + tolerance.abs)
        centre = tolerance.centre()
        around = "" if centre is None else f", around={self._numbers(centre)}"
        return f", atol={absolute}, rtol={tolerance.rel}{around}"

    def _numbers(self, array: Array) -> str:
        """Flat, and in double precision."""
        flat = array.astype(complex if array.dtype.kind == "c" else float).ravel()
        if flat.size <= MOST_LISTED and _has_literals(flat):
            return f"np.array({flat.tolist()!r})"
        return f'np.frombuffer({self.stored(".raw", flat.tobytes())}, "{flat.dtype}")'


def text(value: str) -> str:
    """A literal, in double quotes where that takes no escapes."""
    literal = repr(value)
    return literal if '"' in literal else f'"{literal[1:-1]}"'


def _dtype(name: str) -> str:
    if name in _ML_DTYPES:
        return f"ml_dtypes.{_ML_DTYPES[name]}"
    return "object" if name == "string" else text(name)


def _has_literals(array: Array) -> bool:
    if array.dtype.hasobject:
        return sum(map(len, array.flat)) <= _LONGEST_LITERAL
    if array.dtype.kind in "biu":
        return True
    return all(math.isfinite(abs(each)) for each in np.ravel(array).tolist())


def _block(header: str, body: Lines) -> Lines:
    has_code = any(not line.lstrip().startswith("#") for line in body)
    return [header, *(textwrap.indent(line, "    ") for line in body + ["pass"] * (not has_code))]
