"""The adapter for reference_binding."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any

import reference_binding
from conformance.driver.adapter import Adapter, Opened, Typed, UnsupportedError, binding_call
from conformance.driver.delegates import open_with_delegate
from reference_binding import Delegate, Interpreter, MissingFunctionError, Model, Options, Tensor


class _call(binding_call):
    """Where the C library lacks a function, the binding has no call, and so refuses nothing."""

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, MissingFunctionError):
            raise UnsupportedError(str(error)) from None
        super().__exit__(kind, error, traceback)


def _read_as(tensor: Tensor, dtype: Any) -> Any:
    with _call():
        return tensor.read_as(dtype)


def _listed(interpreter: Interpreter, into: dict[int, Any]) -> list[Any]:
    if any(isinstance(buffer, list) for buffer in into.values()):
        raise UnsupportedError("results are not put into lists")
    return [into.get(position) for position in range(max(len(interpreter.outputs), max(into) + 1))]


class ReferenceAdapter(Adapter):
    binding = "reference_binding"
    binding_version = reference_binding.__version__
    delegates = True
    routes = ("array", "nested", "bytes", "view")
    features = ("implicit-resize", "thread-safe-close")
    route_features = MappingProxyType({"nested": ("typed-results",)})

    def __init__(self) -> None:
        self._library = reference_binding.load_library()
        self.runtime_version, self.library = self._library.version, str(self._library.path)

    def version(self) -> str:
        with _call():
            return self._library.version

    def open(self, request: dict[str, Any], shared: Opened | None) -> Opened:
        path = Path(request["model"])
        content = bytearray(path.read_bytes()) if request.get("source") == "bytes" else None
        settings: dict[str, Any] = {
            key: request[key] for key in ("threads", "xnnpack") if key in request
        }

        def make(delegates: list[Delegate]) -> Opened:
            given = settings | {"delegates": delegates} if delegates else settings
            with _call():
                source = path if content is None else content
                model = shared.model if shared else Model(source, library=self._library)
                options = Options(**given) if given else None
                return Opened(Interpreter(model, options), model, options, content)

        return open_with_delegate(
            request, make, Delegate, lambda witness: Delegate.from_pointer(witness.pointer, witness)
        )

    def release(self, opened: Opened, what: str) -> None:
        if what == "model" and opened.model is not None:
            with _call():
                opened.model.close()

    def close(self, interpreter: Interpreter) -> None:
        with _call():
            interpreter.close()

    def counts(self, interpreter: Interpreter) -> tuple[int, int]:
        with _call():
            return len(interpreter.inputs), len(interpreter.outputs)

    def find(self, interpreter: Interpreter, side: str, name: str) -> int:
        with _call():
            tensors = interpreter.inputs if side == "input" else interpreter.outputs
            return tensors.index(tensors[name])

    def tensor(self, interpreter: Interpreter, kind: str, number: int) -> Tensor:
        with _call():
            if kind == "index":
                return interpreter.tensor(number)
            return (interpreter.inputs if kind == "input" else interpreter.outputs)[number]

    def handle(self, tensor: Tensor) -> Tensor:
        return tensor

    def info(self, tensor: Tensor, field: str) -> Any:
        with _call():
            if field == "dtype":
                return tensor.type.name.lower()
            if field in ("name", "index", "shape", "shape_signature", "nbytes"):
                return getattr(tensor, field)
            return getattr(tensor.quantization, field)

    def resize(
        self, interpreter: Interpreter, position: int, shape: list[int], strict: bool
    ) -> None:
        with _call():
            interpreter.resize_input(position, shape, strict=strict)

    def allocate(self, interpreter: Interpreter) -> None:
        with _call():
            interpreter.allocate()

    def invoke(self, interpreter: Interpreter) -> None:
        with _call():
            interpreter.invoke()

    def reset(self, interpreter: Interpreter) -> None:
        with _call():
            interpreter.reset_variables()

    def write(self, tensor: Tensor, route: str, buffer: Any) -> None:
        with _call():
            tensor.write(buffer)

    def read(self, tensor: Tensor, route: str, into: Any, dequantize: bool) -> Any:
        if into is not None and (dequantize or route in ("nested", "view")):
            raise UnsupportedError("this read takes no buffer from the caller")
        if route == "nested" and not dequantize:
            return Typed(partial(_read_as, tensor))
        with _call():
            if dequantize:
                return tensor.dequantize()
            if into is not None:
                return tensor.read(out=into)
            if route == "view":
                return tensor.view()
            return tensor.read_bytes() if route == "bytes" else tensor.read()

    def run(
        self, interpreter: Interpreter, inputs: list[Any], into: dict[int, Any]
    ) -> Sequence[Any]:
        with _call():
            if not into:
                return interpreter.run(*inputs)
            return interpreter.run(*inputs, outputs=_listed(interpreter, into))

    def run_async(self, interpreter: Interpreter, inputs: list[Any], into: dict[int, Any]) -> Any:
        if not hasattr(interpreter, "run_async"):
            raise UnsupportedError("this copy of the binding has no run_async")
        with _call():
            outputs = _listed(interpreter, into) if into else None
            return interpreter.run_async(*inputs, outputs=outputs)

    def signatures(self, interpreter: Interpreter) -> dict[str, dict[str, list[str]]]:
        with _call():
            return {
                key: {"inputs": list(runner.input_names), "outputs": list(runner.output_names)}
                for key, runner in interpreter.signatures.items()
            }

    def call(self, interpreter: Interpreter, key: str, inputs: dict[str, Any]) -> dict[str, Any]:
        with _call():
            return interpreter.signatures[key](**inputs)
