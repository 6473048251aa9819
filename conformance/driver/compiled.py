"""The adapter for `CompiledModel` in ai-edge-litert.

Its buffers are objects that the caller makes and keeps. So `allocate` makes them, `resize` leaves
them as they are, and `invoke` passes whichever the caller has.
"""

import importlib
import math
import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

import numpy as np

from conformance.core.elements import Array, TensorType
from conformance.driver.adapter import (
    Adapter,
    Opened,
    RefusedError,
    Shaped,
    Typed,
    UnsupportedError,
    binding_call,
    item_of,
)
from conformance.driver.gpu_log import GpuLog

_MAIN = 0
"""The signature of the main graph; a model that has none is given one."""
_FORCE_FP16 = 0b111
"""XNNPACK's flag, with the two for 8-bit operators that are on by default."""
_HOST_MEMORY = 1
_SIDES = ("input", "output")
_TYPE_NAMES = {"float8_e4m3fn": "float8e4m3fn", "float8_e5m2": "float8e5m2"}
_TAKEN_SINCE: dict[str, tuple[int, ...]] = {
    **dict.fromkeys(("float32", "int32", "int8"), (0,)),
    **dict.fromkeys(("float16", "uint8"), (2, 1, 5)),
    "bfloat16": (2, 1, 6),
    "bool": (2, 2),
    **dict.fromkeys(("int64", "float8e4m3fn", "float8e5m2"), (2, 4)),
}


@dataclass
class _Compiled:
    model: Any
    buffers: dict[str, list[Any]] = field(default_factory=dict)
    closed: bool = False
    """Buffers are the caller's and may outlive the model, so only new ones test `close`."""

    def made(self, side: str) -> list[Any]:
        if self.closed:
            return self.new_buffers(side)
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
    features = ("typed-results",)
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
        self.gpu = hasattr(self.module, "Options") and hasattr(self.module, "GpuOptions")
        self.xnnpack_fp16 = hasattr(getattr(self.module, "CpuOptions", None), "xnnpack_flags")
        release = tuple(map(int, re.findall(r"\d+", package.__version__)))
        taken = [name for name, since in _TAKEN_SINCE.items() if release >= since]
        self.limits = [
            {
                "what": "element-types",
                "types": [name for name in get_args(TensorType) if name not in taken],
                "source": "TensorBuffer.write and read: ValueError for an unsupported dtype, by "
                "the table in tensor_buffer.py",
            }
        ]

    def open(self, request: dict[str, Any], shared: Opened | None) -> Opened:
        if shared or "hold" in request:
            raise UnsupportedError(
                "the binding has no model object, and takes only immutable bytes"
            )
        content = Path(request["model"]).read_bytes() if request.get("source") == "bytes" else None
        options, compiled_model = self._options(request), self.module.CompiledModel
        log = GpuLog() if request.get("gpu") else None
        try:
            with log.kept() if log else nullcontext(), binding_call():
                if content is None:
                    model = compiled_model.from_file(request["model"], **options)
                else:
                    model = compiled_model.from_buffer(content, **options)
        except RefusedError as refusal:
            if log and log.no_device:
                raise UnsupportedError(log.no_device) from None
            raise RefusedError(f"{refusal} {log.errors}".strip() if log else str(refusal)) from None
        gpu = log.described() | _on_device(model, log.took_all) if log else None
        return Opened(_Compiled(model), bytes=content, gpu=gpu)

    def _options(self, request: dict[str, Any]) -> dict[str, Any]:
        cpu = {"num_threads": request["threads"]} if "threads" in request else {}
        if request.get("xnnpack") is False:
            modes = _offered(self.module, "CpuKernelMode")
            reference = request.get("reference_kernels")
            cpu["kernel_mode"] = modes.REFERENCE if reference else modes.BUILTIN
        on_gpu, precision = request.get("gpu"), request.get("precision")
        if precision == "fp16" and not on_gpu:
            cpu["xnnpack_flags"] = _FORCE_FP16
        if not (cpu or on_gpu):
            return {}
        module, make = self.module, _offered(self.module, "Options")
        with binding_call():
            given = {"cpu_options": module.CpuOptions(**cpu)} if cpu else {}
            if on_gpu:
                hardware = module.HardwareAccelerator
                given["hardware_accelerators"] = hardware.GPU | hardware.CPU
                given["gpu_options"] = module.GpuOptions(enforce_f32=precision == "fp32")
            return {"options": make(**given)}

    def close(self, compiled: _Compiled) -> None:
        close = _offered(compiled.model, "close")
        with binding_call():
            close()
        compiled.closed = True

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
        if (field, value) == ("dtype", "unknown"):
            raise RefusedError("the binding gives the dtype as unknown")
        return _TYPE_NAMES.get(value, value) if field == "dtype" else value

    def resize(self, compiled: _Compiled, position: int, shape: list[int], strict: bool) -> None:
        resize = _offered(compiled.model, "resize_input_tensor")
        with binding_call():
            resize(position, shape, _MAIN, strict=strict)

    def allocate(self, compiled: _Compiled) -> None:
        """A caller replaces only the buffers that no longer fit."""
        for side in _SIDES:
            old, new = compiled.buffers.get(side, []), compiled.new_buffers(side)
            for position, buffer in enumerate(old):
                if _are_alike(buffer, new[position]):
                    new[position] = buffer
            compiled.buffers[side] = new

    def renew(self, compiled: _Compiled, side: str) -> None:
        compiled.buffers[side] = compiled.new_buffers(side)

    def invoke(self, compiled: _Compiled) -> None:
        inputs, outputs = map(compiled.made, _SIDES)
        with binding_call():
            compiled.model.run_by_index(_MAIN, inputs, outputs)

    def write(self, tensor: _Place, route: str, buffer: Array) -> None:
        _write(tensor.buffer(), buffer)

    def read(self, tensor: _Place, route: str, into: Any, dequantize: bool) -> Typed:
        if into is not None or dequantize:
            raise UnsupportedError("read neither fills a caller's array nor dequantizes")
        return _read(tensor.compiled.model, tensor.buffer(), tensor.side, tensor.position)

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
        return [_read(compiled.model, each, "output", place) for place, each in outputs.items()]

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
            index = model.get_signature_index(key)
        return {
            name: _read(model, outputs[name], "output", position, index)
            for position, name in enumerate(names)
        }


def _offered(owner: Any, name: str) -> Any:
    """The API has grown from release to release."""
    if not hasattr(owner, name):
        raise UnsupportedError(f"this release has no {name}")
    return getattr(owner, name)


def _on_device(model: Any, took_all: bool) -> dict[str, list[int]]:
    """The runtime wants host memory for what an operator on the CPU touches, or is quantized."""
    positions: dict[str, list[int]] = {f"{side}s": [] for side in _SIDES}
    for side in _SIDES:
        requirements = getattr(model, f"get_{side}_buffer_requirements")
        with suppress(RefusedError), binding_call():
            for position in range(len(model.get_signature_by_index(_MAIN)[f"{side}s"])):
                types = [] if took_all else requirements(position, _MAIN)["supported_types"]
                if _HOST_MEMORY not in types:
                    positions[f"{side}s"].append(position)
    return positions


def _are_alike(old: Any, new: Any) -> bool:
    if not hasattr(old, "get_tensor_details"):
        return False
    with binding_call():
        return bool(old.get_tensor_details() == new.get_tensor_details())


def _write(buffer: Any, array: Array) -> None:
    with binding_call():
        buffer.write(array)


def _read(model: Any, buffer: Any, side: str, position: int, signature: int = _MAIN) -> Typed:
    """`read` takes a count and a type, and gives a flat array."""

    def with_shape(dtype: np.dtype[Any]) -> Shaped:
        with binding_call():
            shape = buffer.get_tensor_details()["shape"]
            flat = buffer.read(math.prod(shape), dtype.type)
        return Shaped(flat, list(shape))

    def by_size(dtype: np.dtype[Any]) -> bytes:
        get_requirements = getattr(model, f"get_{side}_buffer_requirements")
        with binding_call():
            size = get_requirements(position, signature)["buffer_size"]
            return bytes(buffer.read(size // dtype.itemsize, dtype.type).tobytes())

    # Before 2.1.5, a buffer does not know its shape.
    return Typed(with_shape if hasattr(buffer, "get_tensor_details") else by_size)
