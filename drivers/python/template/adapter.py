"""Turns the suite's requests into calls on your binding.

Fill in `open`, and either `run` or all of `tensor`, `write`, `invoke` and `read`. Each method shows
the calls of an imagined binding: put yours in their place, and remove its `@todo`.

Check nothing and repair nothing: pass on each index, shape and type as the request gives it.
Put only the binding's own calls in `with binding_call():`, since whatever is raised there counts as
its refusal. Raise `UnsupportedError` where it has no call for a request.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from conformance.driver import Adapter, Opened, UnsupportedError, binding_call, item_of, serve


def todo(method: Any) -> Any:
    """Leaves a method out, so that the driver does not declare its op."""
    return getattr(Adapter, method.__name__)


class MyAdapter(Adapter):
    binding = "my-binding"
    routes = ("array",)
    # What the binding's own docs say that it does not take, such as
    # {"what": "element-types", "types": ["string"], "source": "README, Supported types"}.
    limits = ()

    def __init__(self) -> None:
        # TODO: import the binding here. $TFLITE_C_LIBRARY names a C library.
        self.api: Any = None

    @todo
    def open(self, request: dict[str, Any], shared: Opened | None) -> Opened:
        if shared or "hold" in request or "xnnpack" in request:
            raise UnsupportedError("the binding has no call for this way of opening")
        path = Path(request["model"])
        source = path.read_bytes() if request.get("source") == "bytes" else path
        with binding_call():
            return Opened(self.api.Interpreter(source, threads=request.get("threads")))

    @todo
    def tensor(self, interpreter: Any, kind: str, number: int) -> Any:
        """The "input" or "output" at a position, or the tensor with an "index"."""
        with binding_call():
            if kind == "index":
                return interpreter.tensor(number)
            tensors = interpreter.inputs() if kind == "input" else interpreter.outputs()
        return item_of(tensors, number)

    @todo
    def allocate(self, interpreter: Any) -> None:
        with binding_call():
            interpreter.allocate()

    @todo
    def write(self, tensor: Any, route: str, buffer: Any) -> None:
        with binding_call():
            tensor.write(buffer)

    @todo
    def invoke(self, interpreter: Any) -> None:
        with binding_call():
            interpreter.invoke()

    @todo
    def read(self, tensor: Any, route: str, into: Any, dequantize: bool) -> Any:
        if into is not None or dequantize:
            raise UnsupportedError("a result is a new array of the tensor's own type")
        with binding_call():
            return tensor.read()

    @todo
    def run(self, interpreter: Any, inputs: list[Any], into: dict[int, Any]) -> Sequence[Any]:
        """Only if the binding has one call that writes, invokes and gives all the outputs."""
        if into:
            raise UnsupportedError("results are new arrays")
        with binding_call():
            return list(interpreter.run(*inputs))

    @todo
    def run_async(self, interpreter: Any, inputs: list[Any], into: dict[int, Any]) -> Any:
        """Only if the binding can run without waiting. Give its future or awaitable."""
        if into:
            raise UnsupportedError("results are new arrays")
        with binding_call():
            return interpreter.run_async(*inputs)

    @todo
    def close(self, interpreter: Any) -> None:
        with binding_call():
            interpreter.close()

    @todo
    def release(self, opened: Opened, what: str) -> None:
        """Release the "model" or "options" that `open` put in `Opened`."""
        owned = getattr(opened, what)
        if owned is not None:
            with binding_call():
                owned.close()

    @todo
    def resize(self, interpreter: Any, position: int, shape: list[int], strict: bool) -> None:
        with binding_call():
            interpreter.resize(position, shape, strict=strict)

    @todo
    def renew(self, interpreter: Any, side: str) -> None:
        """Only if buffers are objects that the caller keeps: make new ones for one side."""
        with binding_call():
            interpreter.make_buffers(side)

    @todo
    def reset(self, interpreter: Any) -> None:
        with binding_call():
            interpreter.reset_variables()

    @todo
    def counts(self, interpreter: Any) -> tuple[int, int]:
        with binding_call():
            return interpreter.input_count(), interpreter.output_count()

    @todo
    def find(self, interpreter: Any, side: str, name: str) -> int:
        with binding_call():
            return int(interpreter.position_of(side, name))

    @todo
    def handle(self, tensor: Any) -> Any:
        """What a user would keep in order to reach this tensor later."""
        return tensor

    @todo
    def info(self, tensor: Any, field: str) -> Any:
        """One field, or None where the binding has no call for it. A dtype is given by name."""
        if field not in ("name", "shape", "dtype"):
            return None
        with binding_call():
            value = getattr(tensor, field)
        return value.name if field == "dtype" else value

    @todo
    def signatures(self, interpreter: Any) -> dict[str, dict[str, list[str]]]:
        with binding_call():
            found = interpreter.signatures()
        return {each.key: {"inputs": each.inputs, "outputs": each.outputs} for each in found}

    @todo
    def call(self, interpreter: Any, key: str, inputs: dict[str, Any]) -> dict[str, Any]:
        with binding_call():
            return dict(interpreter.call(key, inputs))

    @todo
    def version(self) -> str:
        """Of TFLite, not of the binding."""
        with binding_call():
            return str(self.api.runtime_version())


if __name__ == "__main__":
    serve(MyAdapter)
