"""The adapter for `tflite_runtime.interpreter`, and for modules with the same API."""

import importlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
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
    item_of,
)
from conformance.driver.delegates import open_with_delegate
from conformance.driver.witness import Witness

PER_CHANNEL = {"scales": "scales", "zero_points": "zero_points", "axis": "quantized_dimension"}


@dataclass
class _Indexed:
    """This API has no tensor objects, only indices."""

    interpreter: Any
    kind: str
    number: int

    def side(self) -> list[dict[str, Any]]:
        with binding_call():
            listed: list[dict[str, Any]] = getattr(self.interpreter, f"get_{self.kind}_details")()
        return listed

    @cached_property
    def details(self) -> dict[str, Any]:
        if self.kind != "index":
            return item_of(self.side(), self.number)
        with binding_call():
            listed: list[dict[str, Any]] = self.interpreter.get_tensor_details()
        for details in listed:
            if details["index"] == self.number:
                return details
        raise UnsupportedError("the binding lists details, and has no call that takes an index")


_Handle = Callable[[], Array]
"""What `Interpreter.tensor` returns: a function that gives a view."""


class WheelAdapter(Adapter):
    routes = ("array", "view")
    delegates = True
    _following: tuple[tuple[int, str, int], list[int]] | None = None
    """The tensor after the last one that was looked up, and the indices of that side."""

    def __init__(self, module_name: str) -> None:
        # The wheels know bfloat16 only after this import, which must not depend on an earlier case.
        with suppress(ImportError):
            importlib.import_module("ml_dtypes")
        self.module = importlib.import_module(module_name)
        package = importlib.import_module(module_name.partition(".")[0])
        self.binding, self.binding_version = module_name, package.__version__
        # The reference binding's drop-in has only the C API, which lacks those kernels.
        self.reference_kernels = package.__name__ != "reference_binding"
        # ai-edge-litert has a numbering of its own, and does not say which TFLite it holds.
        if package.__name__ == "tflite_runtime":
            self.runtime_version = package.__version__

    def version(self) -> str:
        if self.runtime_version is None:
            raise UnsupportedError("the binding does not say which TFLite it holds")
        return self.runtime_version

    def open(self, request: dict[str, Any], shared: Opened | None) -> Opened:
        self._following = None
        if shared or "hold" in request:
            raise UnsupportedError(
                "the binding has no model object, and takes only immutable bytes"
            )
        arguments: dict[str, Any] = {"model_path": request["model"]}
        if request.get("source") == "bytes":
            arguments = {"model_content": Path(request["model"]).read_bytes()}
        if "threads" in request:
            arguments["num_threads"] = request["threads"]
        if request.get("xnnpack") is False:
            resolvers = self.module.OpResolverType
            arguments["experimental_op_resolver_type"] = (
                resolvers.BUILTIN_REF
                if request.get("reference_kernels")
                else resolvers.BUILTIN_WITHOUT_DEFAULT_DELEGATES
            )

        def make(delegates: list[Any]) -> Opened:
            given = {"experimental_delegates": delegates} if delegates else {}
            with binding_call():
                interpreter = self.module.Interpreter(**arguments, **given)
            return Opened(interpreter, bytes=arguments.get("model_content"))

        return open_with_delegate(request, make, self._load_delegate, self._adopt)

    def _load_delegate(self, library: str, options: dict[str, str]) -> Any:
        return self.module.load_delegate(library, options)

    def _adopt(self, witness: Witness) -> Any:
        """The drop-in takes only its own delegates."""
        adopt = getattr(self.module.Delegate, "from_pointer", None)
        return adopt(witness.pointer, witness) if adopt else witness

    def counts(self, interpreter: Any) -> tuple[int, int]:
        with binding_call():
            return len(interpreter.get_input_details()), len(interpreter.get_output_details())

    def tensor(self, interpreter: Any, kind: str, number: int) -> _Indexed:
        return _Indexed(interpreter, kind, number)

    def _index(self, tensor: _Indexed) -> int:
        """A caller who goes through a side in order lists it once, not once for each tensor."""
        if tensor.kind == "index":
            return tensor.number
        side, following = (id(tensor.interpreter), tensor.kind), self._following
        if following and following[0] == (*side, tensor.number) and tensor.number > 0:
            indices = following[1]
        else:
            indices = [details["index"] for details in tensor.side()]
        self._following = (*side, tensor.number + 1), indices
        return item_of(indices, tensor.number)

    def handle(self, tensor: _Indexed) -> Any:
        index = self._index(tensor)
        with binding_call():
            return tensor.interpreter.tensor(index)

    def info(self, tensor: _Indexed | _Handle, field: str) -> Any:
        if not isinstance(tensor, _Indexed):
            raise UnsupportedError("a handle gives only data")
        details = tensor.details
        if field == "nbytes":
            return self._nbytes(tensor, details)
        if field == "dtype":
            return type_name(np.dtype(details["dtype"]))
        if field in PER_CHANNEL:
            return details["quantization_parameters"][PER_CHANNEL[field]]
        if field in ("scale", "zero_point"):
            return details["quantization"][field == "zero_point"]
        return details[field]

    def _nbytes(self, tensor: _Indexed, details: dict[str, Any]) -> int | None:
        """The API gives a byte size only as that of a view, so there is none without one."""
        if type_name(np.dtype(details["dtype"])) != "string":
            with suppress(RefusedError), binding_call():
                return int(tensor.interpreter.tensor(details["index"])().nbytes)
        return None

    def resize(self, interpreter: Any, position: int, shape: list[int], strict: bool) -> None:
        index = self._index(_Indexed(interpreter, "input", position))
        with binding_call():
            interpreter.resize_tensor_input(index, shape, strict=strict)

    def allocate(self, interpreter: Any) -> None:
        with binding_call():
            interpreter.allocate_tensors()

    def invoke(self, interpreter: Any) -> None:
        with binding_call():
            interpreter.invoke()

    def reset(self, interpreter: Any) -> None:
        with binding_call():
            interpreter.reset_all_variables()

    def write(self, tensor: _Indexed | _Handle, route: str, buffer: Array) -> None:
        if isinstance(tensor, _Indexed) and route != "view":
            index = self._index(tensor)
            with binding_call():
                tensor.interpreter.set_tensor(index, buffer)
            return
        view = self.handle(tensor) if isinstance(tensor, _Indexed) else tensor
        with binding_call():
            view()[...] = buffer

    def read(self, tensor: _Indexed | _Handle, route: str, into: Any, dequantize: bool) -> Any:
        if into is not None or dequantize:
            raise UnsupportedError("get_tensor neither fills a caller's buffer nor dequantizes")
        if isinstance(tensor, _Indexed) and route != "view":
            index = self._index(tensor)
            with binding_call():
                return tensor.interpreter.get_tensor(index)
        view = self.handle(tensor) if isinstance(tensor, _Indexed) else tensor
        with binding_call():
            return view() if route == "view" else view().copy()

    def signatures(self, interpreter: Any) -> Any:
        with binding_call():
            return interpreter.get_signature_list()

    def call(self, interpreter: Any, key: str, inputs: dict[str, Any]) -> Any:
        with binding_call():
            return interpreter.get_signature_runner(key)(**inputs)
