"""The adapter for `tflite_micro.runtime`, the wheel of TFLite for Microcontrollers."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core.elements import Array, type_name
from conformance.driver.adapter import (
    Adapter,
    Opened,
    RefusedError,
    UnsupportedError,
    binding_call,
)
from conformance.driver.wheel import PER_CHANNEL

ARENA_BYTES = 2**28
"""More than any microcontroller has. Pages that no tensor uses cost nothing."""


@dataclass
class _Place:
    interpreter: Any
    side: str
    position: int


class MicroAdapter(Adapter):
    features = ("allocates-at-open",)
    # Its one set of kernels is both builtin and plain.
    reference_kernels = True
    notes = f"Each interpreter has an arena of {ARENA_BYTES >> 20} MiB."
    limits = (
        {
            "what": "operators",
            "source": "python_ops_resolver.cc lists its operators, and each kernel its types",
        },
    )

    def __init__(self, module_name: str) -> None:
        package = importlib.import_module(module_name.partition(".")[0])
        self.module = package.runtime
        self.binding, self.binding_version = module_name, package.__version__

    def open(self, request: dict[str, Any], shared: Opened | None) -> Opened:
        if shared or "hold" in request:
            raise UnsupportedError(
                "the binding has no model object, and takes only immutable bytes"
            )
        if "threads" in request or request.get("xnnpack"):
            raise UnsupportedError("the runtime has neither threads nor XNNPACK")
        content = Path(request["model"]).read_bytes() if request.get("source") == "bytes" else None
        maker = self.module.Interpreter
        with binding_call():
            if content is None:
                return Opened(maker.from_file(request["model"], arena_size=ARENA_BYTES))
            return Opened(maker.from_bytes(content, arena_size=ARENA_BYTES), bytes=content)

    def tensor(self, interpreter: Any, kind: str, number: int) -> _Place:
        if kind == "index":
            raise UnsupportedError("only an interpreter that keeps all tensors takes an index")
        return _Place(interpreter, kind, number)

    def info(self, tensor: _Place, field: str) -> Any:
        get_details = getattr(tensor.interpreter, f"get_{tensor.side}_details")
        with binding_call():
            details = get_details(tensor.position)
        if field == "dtype":
            return type_name(np.dtype(details["dtype"]))
        if field in PER_CHANNEL:
            return details["quantization_parameters"][PER_CHANNEL[field]]
        return details.get(field)

    def invoke(self, interpreter: Any) -> None:
        _succeed(interpreter.invoke)

    def reset(self, interpreter: Any) -> None:
        _succeed(interpreter.reset)

    def write(self, tensor: _Place, route: str, buffer: Array) -> None:
        if tensor.side != "input":
            raise UnsupportedError("only an input can be set")
        with binding_call():
            tensor.interpreter.set_input(buffer, tensor.position)

    def read(self, tensor: _Place, route: str, into: Any, dequantize: bool) -> Any:
        if into is not None or dequantize or tensor.side != "output":
            raise UnsupportedError("get_output gives a copy of an output, and does no more")
        with binding_call():
            return tensor.interpreter.get_output(tensor.position)


def _succeed(call: Any) -> None:
    """These calls return the runtime's status."""
    with binding_call():
        status = call()
    if status:
        raise RefusedError(f"{call.__name__} gave status {status}")
