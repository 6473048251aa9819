"""Checking a driver's protocol step by step, with a remedy for each problem."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import numpy as np

from conformance.backends.launch import Launch
from conformance.backends.process import DriverExitError, DriverProcess, DriverTimeoutError
from conformance.backends.scratch import scratch_folder
from conformance.backends.ssh import login_advice
from conformance.core import limits
from conformance.core.elements import Array, BufferType, numpy_type, string_array
from conformance.core.errors import SetupError
from conformance.core.paths import TESTDATA
from conformance.core.protocol import framing
from conformance.core.protocol.files import FileOp
from conformance.core.protocol.replies import GarbageError, Handshake, Reply, WireTensor
from conformance.core.protocol.requests import Message
from conformance.core.protocol.tensors import encode_tensor, from_base64, little_endian_bytes

TIMEOUT_SECONDS = 20.0
_OUTPUT_TAIL_LINES = 12
_END: Message = {"op": "end"}
_ADD_SHAPE = (1, 8, 8, 3)

_REMEDIES = {
    DriverExitError: "Read requests until stdin closes, and answer a failure with a status.",
    DriverTimeoutError: "Answer each request with a newline, `@@tflc `, a JSON object and a "
    "newline on stdout, and flush it.",
    GarbageError: "Send one reply for each request, with the request's `n`, a `status`, and keys "
    "of the types in protocol-reply.json.",
}


@dataclass(frozen=True)
class Check:
    name: str
    problem: str | None = None
    """What is wrong, and how to mend it."""


class _ProtocolError(Exception):
    pass


def check_protocol(launch: Launch, trace: bool = False) -> Iterator[Check]:
    """Stops early only if the driver does not start or answer `hello`."""
    with scratch_folder() as scratch:
        try:
            driver = _Driver(launch, scratch, trace)
        except SetupError as error:
            yield Check("start", f"{error}. Build the driver, and give the command that runs it.")
            return
        try:
            yield Check("start")
            greeting = driver.check("hello", _Driver.greet)
            yield greeting
            if greeting.problem is None:
                yield from (driver.check(name, step) for name, step in _STEPS.items())
        finally:
            driver.process.kill()


class _Driver:
    hello: Handshake

    def __init__(self, launch: Launch, scratch: Path, trace: bool) -> None:
        self.launch, self.scratch, self.trace = launch, scratch, trace
        self.process = DriverProcess(launch, scratch, trace=trace)
        self._killed = False

    def check(self, name: str, step: Callable[["_Driver"], None]) -> Check:
        """After a problem the process is replaced, so that each problem is reported once."""
        try:
            if self._killed:
                self.process = DriverProcess(self.launch, self.scratch, trace=self.trace)
                self._killed = False
                self.greet()
            self.process.take_output()
            step(self)
        except (_ProtocolError, SetupError) as error:
            problem = str(error)
        except (DriverExitError, DriverTimeoutError, GarbageError) as error:
            login = login_advice(self.launch, error) if step is _Driver.greet else None
            problem = f"{error}. {login or _REMEDIES[type(error)]}"
        else:
            return Check(name)
        self.process.kill()
        self._killed = True
        output = self.process.take_output().splitlines()[-_OUTPUT_TAIL_LINES:]
        return Check(name, "\n".join([problem, *(f"| {line}" for line in output)]))

    def greet(self) -> None:
        request = {"op": "hello", "protocol": framing.VERSION}
        reply = self.expect(request, "ok", "See that the binding and its library can be loaded.")
        if reply.hello is None:
            raise _ProtocolError("the reply has no `hello`. Put the handshake under that key.")
        if reply.hello.protocol != framing.VERSION:
            raise _ProtocolError(
                f"the driver speaks protocol {reply.hello.protocol}. Use {framing.VERSION}."
            )
        self.hello = reply.hello

    def ask(self, request: Message) -> Reply:
        return self.process.ask(request, TIMEOUT_SECONDS)

    def expect(self, request: Message, status: str, remedy: str) -> Reply:
        reply = self.ask(request)
        _require_status(request, reply, status, remedy)
        return reply

    def end(self) -> None:
        self.expect(_END, "ok", "Always carry out `end`, even after `unsupported`.")

    def encoded(self, array: Array) -> Message:
        return encode_tensor(array, None if self.hello.remote else self.scratch)

    def add_model(self) -> str:
        """Its path for the driver, to which it is sent if that is on another machine."""
        model = TESTDATA / "add.bin"
        if not self.hello.remote:
            return str(model)
        remedy = "A remote driver answers `file`, and keeps the file in a folder of its own."
        self.expect(FileOp("write", model.name, model.read_bytes()).request(), "ok", remedy)
        return model.name

    def echo(self, array: Array, *, optional: bool = False) -> None:
        """A language may have no buffer of an `optional` type."""
        buffer = self.encoded(array)
        request = {"op": "echo", "buffer": buffer}
        reply = self.ask(request)
        if not (optional and reply.status == "unsupported"):
            remedy = f"Decode the {buffer['dtype']} buffer, and encode it again as `tensor`."
            _require_status(request, reply, "ok", remedy)
            if self.content(reply.tensor) != _content(array):
                raise _ProtocolError(
                    f"a {buffer['dtype']} buffer came back changed. Keep every byte, in "
                    "little-endian order; strings are bytes, and need not be text."
                )
        self.end()

    def content(self, tensor: WireTensor | None) -> bytes | list[bytes]:
        try:
            if tensor and tensor.strings is not None:
                return [from_base64(string) for string in tensor.strings]
            if tensor and tensor.data is not None:
                return from_base64(tensor.data)
        except ValueError:
            raise _ProtocolError("bad base64. Use the standard alphabet, with padding.") from None
        if not (tensor and tensor.file):
            raise _ProtocolError("the reply has no tensor. Give its `data`, `file` or `strings`.")
        file = (self.scratch / tensor.file).resolve()
        if not (file.is_relative_to(self.scratch) and file.is_file()):
            raise _ProtocolError(
                f"{file} is not a file in the scratch folder. Write a new one in "
                f"${framing.SCRATCH_VARIABLE}."
            )
        return file.read_bytes()


def _content(array: Array) -> bytes | list[bytes]:
    return list(array.flat) if array.dtype.hasobject else little_endian_bytes(array).tobytes()


def _require_status(request: Message, reply: Reply, status: str, remedy: str) -> None:
    if reply.status != status:
        said = f" ({reply.message})" if reply.message else ""
        raise _ProtocolError(f"`{request['op']}` gave {reply.status}{said}, not {status}. {remedy}")


def _numbering(driver: _Driver) -> None:
    requests = [{"op": "collect"}, _END] * 2
    driver.process.send(requests)
    for request in requests:
        reply = driver.process.receive(TIMEOUT_SECONDS)
        _require_status(request, reply, "ok", "Every driver answers `collect` and `end`.")


def _element_types(driver: _Driver) -> None:
    for name in get_args(BufferType):
        if name != "string":
            array = np.array([[1, 0, 3], [100, 5, 0]]).astype(numpy_type(name))
            driver.echo(array, optional=name not in ("float32", "uint8"))
    driver.echo(np.array(7, np.float32), optional=True)
    driver.echo(np.zeros(0, np.float32))


def _strings(driver: _Driver) -> None:
    driver.echo(string_array([b"a", b"", "né".encode(), b"b\0c"], [2, 2]), optional=True)
    driver.echo(string_array([b"\xff\xfe"], [1]), optional=True)


def _files(driver: _Driver) -> None:
    # In base64 this is past the limit on a reply, so it must come back in a file too.
    driver.echo(np.arange(limits.REPLY_BYTES // 4, dtype=np.float32))


def _unknown_op(driver: _Driver) -> None:
    remedy = "Later runners add ops, so answer any that you do not know with `unsupported`."
    driver.expect({"op": "no-such-op"}, "unsupported", remedy)
    driver.end()
    driver.expect({**_END, "no_such_key": 1}, "ok", "Ignore keys that you do not know.")


def _skipping(driver: _Driver) -> None:
    driver.ask({"op": "no-such-op"})
    remedy = "After `unsupported` or `error`, run nothing up to `end`, and answer `unsupported`."
    driver.expect({"op": "collect"}, "unsupported", remedy)
    driver.end()
    driver.expect({"op": "collect"}, "ok", "After `end`, carry out requests again.")
    driver.end()


def _extensions(driver: _Driver) -> None:
    declared, collect = driver.hello.extensions, {"op": "collect"}
    remedy = "Do what protocol.md says of this extension, or do not declare it."
    if "thread" in declared:
        driver.expect({**collect, "thread": "other"}, "ok", remedy)
    if "together" in declared:
        echo = {"op": "echo", "buffer": driver.encoded(np.zeros(1, np.float32))}
        reply = driver.expect({"op": "together", "lanes": [[echo], [echo, echo]]}, "ok", remedy)
        if list(map(len, reply.lanes or ())) != [1, 2]:
            raise _ProtocolError(f"`together` gave no reply for each request. {remedy}")
    if "memory" in declared:
        memory = driver.expect(collect, "ok", remedy).memory
        if memory is None or ("allocations" in declared and not memory.allocated):
            raise _ProtocolError(f"`collect` gave no `memory`, or no `allocated`. {remedy}")
    driver.end()


def _smoke_run(driver: _Driver) -> None:
    values = np.arange(np.prod(_ADD_SHAPE), dtype=np.float32).reshape(_ADD_SHAPE)
    remedy = "It is a step of a plain run of the add model; --trace shows the exchange."
    for request in _add_requests(driver.hello, driver.add_model(), driver.encoded(values)):
        reply = driver.expect({"on": "main", **request}, "ok", remedy)
    if driver.content(reply.tensors[0] if reply.tensors else reply.tensor) != _content(values * 3):
        raise _ProtocolError(
            "the add model did not triple its input. See that the adapter passes on the request's "
            "buffer, and replies with the output."
        )
    driver.end()


def _add_requests(hello: Handshake, model: str, buffer: Message) -> list[Message]:
    route, ops = hello.routes[0], set(hello.ops)
    requests: list[Message] = [{"op": "open", "model": model}]
    if "allocate" in ops:
        requests.append({"op": "allocate"})
    if ops >= {"open", "write", "invoke", "read"}:
        return [
            *requests,
            {"op": "write", "target": {"input": 0}, "route": route, "buffer": buffer},
            {"op": "invoke"},
            {"op": "read", "target": {"output": 0}, "route": route, "dtype": "float32"},
        ]
    if ops >= {"open", "run"}:
        outputs = [{"position": 0, "dtype": "float32"}]
        return [*requests, {"op": "run", "route": route, "inputs": [buffer], "outputs": outputs}]
    raise _ProtocolError(
        "the driver cannot run a model yet. Fill in the adapter, so that it declares `open`, and "
        "either `run` or all of `write`, `invoke` and `read`."
    )


def _exit(driver: _Driver) -> None:
    if problem := driver.process.stop(TIMEOUT_SECONDS):
        raise _ProtocolError(f"{problem}. Exit with status 0 when stdin closes.")


_STEPS = {
    "numbering": _numbering,
    "element types": _element_types,
    "strings": _strings,
    "tensors in files": _files,
    "unknown op": _unknown_op,
    "unsupported until end": _skipping,
    "extensions": _extensions,
    "smoke run": _smoke_run,
    "clean exit": _exit,
}
