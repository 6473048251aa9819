"""Turns the suite's requests into calls on your binding.

Check nothing and repair nothing: pass on each index, shape and type as the request gives it.
Make each of the binding's calls in `with binding_call():`, so that what it raises counts as a
refusal. Raise `UnsupportedError` where it has no call for a request.
"""

from conformance.driver import Adapter, serve


class MyAdapter(Adapter):
    binding = "my-binding"
    routes = ("array",)

    def __init__(self) -> None:
        """TODO: load the binding. $TFLITE_C_LIBRARY names a C library."""

    # TODO: override `open` and `tensor`, then `run` or else `allocate`, `write`, `invoke` and
    # `read`. The methods of `Adapter` that you override are declared to the runner.
    #
    # def open(self, request, shared):
    #     if request.get("source") == "bytes" or shared:
    #         raise UnsupportedError("models are loaded by path")
    #     with binding_call():
    #         return Opened(Interpreter(request["model"]))
    #
    # def tensor(self, interpreter, kind, number):
    #     with binding_call():
    #         return interpreter.input(number) if kind == "input" else interpreter.output(number)
    #
    # def write(self, tensor, route, buffer):
    #     with binding_call():
    #         tensor.write(buffer)


if __name__ == "__main__":
    serve(MyAdapter)
