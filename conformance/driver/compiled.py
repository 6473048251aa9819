"""The adapter for `CompiledModel` in ai-edge-litert.

Its buffers are objects that the caller makes and keeps. So `allocate` makes them, `resize` leaves
them as they are, and `invoke` passes whichever the caller has.
"""

import importlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from conformance.driver.adapter import Adapter, Opened, UnsupportedError, binding_call, item_of
from conformance.elements import Array

_MAIN = 0
"""The signature of the main graph; a model that has none is given one."""
_SIDES = ("input", "output")
_TYPE_NAMES = {"float8_e4m3fn": "float8e4m3fn", "float8_e5m2": "float8e5m2"}


@dataclass
class _Compiled:
    model: Any
    buffers: dict[str, list[Any]] = field(default_factory=dict)

    def made(self, side: str) -> list[Any]:
        if side not in self.buffers:
            raise UnsupportedError("this call takes buffers, and the caller has made none yet")
        return self.buffers[side]

    def new_buffers(self, side: str) -> list[Any]:
        create = getattr(self.model, f"create_{side}_buffers")
        with binding_call():
            return list(create(_MAIN))

    def signature(self) -> Any:
        with binding_call():
            return self.model.get_signature_by_index(_MAIN)


@dataclass
class _Place:
    compiled: _Compiled
    side: str
    position: int

    def buffer(self) -> Any:
        return item_of(self.compiled.made(self.side), self.position)


class CompiledAdapter(Adapter):
    routes = ("array",)
    limits = (
        {
            "what": "element-types",
            "types": [
                *("int2", "int4", "uint4", "int16", "uint16", "uint32", "uint64", "float64"),
                *("complex64", "complex128", "string"),
            ],
            "source": "TensorBuffer.write and read: ValueError for an unsupported dtype, of which "
            "tensor_buffer.py has the table",
        },
    )
    preconditions = (
        {
            "misuse": "buffer-layout",
            "source": "TensorBuffer.create_from_host_memory: of an array that is not aligned to "
            "64 bytes, an aligned copy is created automatically",
        },
    )

    def __init__(self, module_name: str) -> None:
        self.module = importlib.import_module(module_name)
        package = importlib.import_module(module_name.partition(".")[0])
        self.binding, self.binding_version = module_name, package.__version__
        self.reference_kernels = hasattr(self.module, "CpuKernelMode")

    def open(self, request: dict[str, Any], shared: Opened | None) -> Opened:
        if shared or "hold" in request:
            raise UnsupportedError(
                "the binding has no model object, and takes only immutable bytes"
            )
        content = Path(request["model"]).read_bytes() if request.get("source") == "bytes" else None
        options, compiled_model = self._options(request), self.module.CompiledModel
        with binding_call():
            if content is None:
                model = compiled_model.from_file(request["model"], **options)
            else:
                model = compiled_model.from_buffer(content, **options)
        return Opened(_Compiled(model), bytes=content)

    def _options(self, request: dict[str, Any]) -> dict[str, Any]:
        cpu = {"num_threads": request["threads"]} if "threads" in request else {}
        if request.get("xnnpack") is False:
            modes = _offered(self.module, "CpuKernelMode")
            reference = request.get("reference_kernels")
            cpu["kernel_mode"] = modes.REFERENCE if reference else modes.BUILTIN
        if not cpu:
            return {}
        options, cpu_options = _offered(self.module, "Options"), self.module.CpuOptions
        with binding_call():
            return {"options": options(cpu_options=cpu_options(**cpu))}

    def close(self, compiled: _Compiled) -> None:
        close = _offered(compiled.model, "close")
        with binding_call():
            close()

    def counts(self, compiled: _Compiled) -> tuple[int, int]:
        signature = compiled.signature()
        return len(signature["inputs"]), len(signature["outputs"])

    def tensor(self, compiled: _Compiled, kind: str, number: int) -> _Place:
        if kind == "index":
            raise UnsupportedError("no call takes a tensor's index")
        return _Place(compiled, kind, number)

    def info(self, tensor: _Place, field: str) -> Any:
        signature = tensor.compiled.signature()
        names = signature[f"{tensor.side}s"]
        name = item_of(names, tensor.position)
        if names.count(name) > 1:
            raise UnsupportedError("details are given by name, and several tensors have this one")
        get_details = _offered(tensor.compiled.model, f"get_{tensor.side}_tensor_details")
        with binding_call():
            details = get_details(signature["key"])
        value = details[name].get(field)
        return _TYPE_NAMES.get(value, value) if field == "dtype" else value

    def resize(self, compiled: _Compiled, position: int, shape: list[int], strict: bool) -> None:
        resize = _offered(compiled.model, "resize_input_tensor")
        with binding_call():
            resize(position, shape, _MAIN, strict=strict)

    def allocate(self, compiled: _Compiled) -> None:
        for side in _SIDES:
            self.renew(compiled, side)

    def renew(self, compiled: _Compiled, side: str) -> None:
        compiled.buffers[side] = compiled.new_buffers(side)

    def invoke(self, compiled: _Compiled) -> None:
        inputs, outputs = map(compiled.made, _SIDES)
        with binding_call():
            compiled.model.run_by_index(_MAIN, inputs, outputs)

    def write(self, tensor: _Place, route: str, buffer: Array) -> None:
        _write(tensor.buffer(), buffer)

    def read(self, tensor: _Place, route: str, into: Any, dequantize: bool) -> Array:
        if into is not None or dequantize:
            raise UnsupportedError("read neither fills a caller's array nor dequantizes")
        return _read(tensor.buffer())

    def run(self, compiled: _Compiled, inputs: list[Any], into: dict[int, Any]) -> Sequence[Any]:
        """`run_by_index` on new buffers, of which the caller's own arrays hold the outputs."""
        given = compiled.new_buffers("input")[: len(inputs)]
        for buffer, array in zip(given, inputs, strict=False):
            _write(buffer, array)
        given += map(self._over, inputs[len(given) :])
        outputs = dict(enumerate(compiled.new_buffers("output")))
        outputs |= {position: self._over(array) for position, array in into.items()}
        with binding_call():
            compiled.model.run_by_index(_MAIN, given, list(outputs.values()))
        return [into[place] if place in into else _read(each) for place, each in outputs.items()]

    def _over(self, array: Array) -> Any:
        with binding_call():
            return self.module.TensorBuffer.create_from_host_memory(array)

    def signatures(self, compiled: _Compiled) -> Any:
        with binding_call():
            return compiled.model.get_signature_list()

    def call(self, compiled: _Compiled, key: str, inputs: dict[str, Any]) -> dict[str, Any]:
        model = compiled.model
        names = self.signatures(compiled).get(key, {}).get("outputs", ())
        with binding_call():
            given = {name: model.create_input_buffer_by_name(key, name) for name in inputs}
            outputs = {name: model.create_output_buffer_by_name(key, name) for name in names}
            for name, array in inputs.items():
                given[name].write(array)
            model.run_by_name(key, given, outputs)
        return {name: _read(buffer) for name, buffer in outputs.items()}


def _offered(owner: Any, name: str) -> Any:
    """The API has grown from release to release."""
    if not hasattr(owner, name):
        raise UnsupportedError(f"this release has no {name}")
    return getattr(owner, name)


def _write(buffer: Any, array: Array) -> None:
    with binding_call():
        buffer.write(array)


def _read(buffer: Any) -> Array:
    """`read` takes a count and a type, and gives a flat array; the buffer's details have both."""
    get_details = _offered(buffer, "get_tensor_details")
    with binding_call():
        details = get_details()
        flat = buffer.read(math.prod(details["shape"]), details["dtype"])
    return np.reshape(flat, details["shape"])
