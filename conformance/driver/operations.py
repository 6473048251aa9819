"""Each request, in terms of an adapter's methods and the names that a case has given."""

import gc
import os
import time
import tracemalloc
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np

from conformance.core.elements import Array, numpy_type
from conformance.core.protocol import framing
from conformance.core.protocol.tensors import (
    decode_buffer,
    encode_bytes,
    encode_tensor,
    little_endian_bytes,
)
from conformance.driver import memory, watch
from conformance.driver.adapter import (
    Adapter,
    NoInterpreterError,
    Opened,
    RefusedError,
    Shaped,
    Typed,
    UnsupportedError,
)
from conformance.driver.buffers import is_read_only, make_buffer, refill, scribble
from conformance.driver.workplace import Workplace

Request = dict[str, Any]
Reply = dict[str, Any]

_ADAPTER_OPS = (
    *("version", "open", "close", "counts", "find", "handle", "info", "resize", "allocate"),
    *("invoke", "reset", "write", "read", "run", "signatures", "call", "renew"),
)
_DECLARED = (
    *("binding", "binding_version", "runtime_version", "library", "notes", "routes", "features"),
    "delegates",
    *("reference_kernels", "gpu", "xnnpack_fp16", "limits", "preconditions", "impossible"),
)
_SHOW_THE_PLAN = ("open", "allocate", "invoke", "run", "call")
_EXTENSIONS = ("thread", "together", "reuse", "relative", "plant", "watch")
_CHURN = [(2**power * quarters // 4, 8) for power in range(4, 15) for quarters in (4, 5, 6, 7)]
_CHURN += [(2**power, 2) for power in range(15, 22)]


def handshake(adapter: Adapter) -> dict[str, Any]:
    ops = [op for op in _ADAPTER_OPS if getattr(type(adapter), op) is not getattr(Adapter, op)]
    ops += ["overlap"] if type(adapter).run_async is not Adapter.run_async else []
    ops += ["release"] if "open" in ops else []
    ops += ["race"] if "invoke" in ops and "close" in ops else []
    return {
        "protocol": framing.VERSION,
        "ops": ops,
        **{key: getattr(adapter, key) for key in _DECLARED},
        "route_features": dict(adapter.route_features),
        "extensions": [*_EXTENSIONS, *memory.extensions()],
    }


def _timed(call: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    started = time.perf_counter()
    return call(*arguments), time.perf_counter() - started


def _copy_seconds(elements: Array) -> float:
    source = little_endian_bytes(elements)
    copy = source.copy()
    return min(_timed(np.copyto, copy, source)[1] for _ in range(3))


def _fetched(value: Any, wanted: dict[str, Any]) -> Any:
    if isinstance(value, Typed):
        return value.read(numpy_type(wanted.get("dtype", "uint8")))
    return value


class Operations:
    def __init__(self, adapter: Adapter) -> None:
        self.adapter = adapter
        self.workplace = Workplace()
        self.scratch = self.workplace.scratch
        self.guards: list[Array] = []
        self.opened: dict[str, Opened] = {}
        self.closed: set[str] = set()
        self.handles: dict[str, Any] = {}
        self.held: dict[str, tuple[Any, str]] = {}
        self.watched, self.process = watch.Buffers(), watch.Process()

    def perform(self, request: Request) -> Reply | None:
        operation = getattr(self, f"do_{request['op']}", None)
        if operation is None:
            raise UnsupportedError(f"unknown op {request['op']}")
        reply: Reply | None = operation(request)
        opened = self.opened.get(request.get("on", ""))
        if opened and opened.witness and request["op"] in _SHOW_THE_PLAN:
            return {**(reply or {}), "plan": opened.witness.plan}
        return reply

    def changes(self, request: Request) -> list[watch.Change]:
        """Once the request has been answered."""
        return self.process.changes() if request["op"] == "end" else self.watched.changes()

    def interpreter(self, request: Request) -> Any:
        return self.named(request["on"]).interpreter

    def named(self, name: str) -> Opened:
        if name not in self.opened:
            raise NoInterpreterError("open was refused, and left no interpreter")
        return self.opened[name]

    def tensor(self, request: Request) -> Any:
        ((kind, which),) = request["target"].items()
        if kind == "handle":
            return self.handles[which]
        return self.adapter.tensor(self.interpreter(request), kind, which)

    def buffer(self, buffer: dict[str, Any], route: str) -> Any:
        if "reuse" in buffer:
            made, _ = self.held[buffer["reuse"]]
            self.watched.forget()
            refill(made, decode_buffer(buffer))
        else:
            made = make_buffer(buffer, route, self.guards)
        if "hold" in buffer:
            self.held[buffer["hold"]] = made, buffer["dtype"]
        return made

    def given(self, request: Request, name: str, buffer: dict[str, Any]) -> Any:
        """A buffer that the binding is only to read."""
        made = self.buffer(buffer, request["route"])
        if request.get("watch"):
            self.watched.watch(name, made)
        return made

    def result(self, value: Any, wanted: dict[str, Any]) -> dict[str, Any]:
        value = _fetched(value, wanted)
        if "hold" in wanted:
            self.held[wanted["hold"]] = value, wanted["dtype"]
        if isinstance(value, Shaped):
            return encode_tensor(np.array(value.elements), self.scratch) | {"shape": value.shape}
        if isinstance(value, list | int | float | complex) and not isinstance(value, np.generic):
            value = np.array(value, numpy_type(wanted["dtype"]))
        if isinstance(value, np.ndarray | np.generic):
            # A dangling view must crash here; handed to the system, it would be a mere error.
            if not (value.flags.owndata or value.dtype.kind in "OSU"):
                little_endian_bytes(np.asarray(value)).max(initial=0)
            return encode_tensor(np.asarray(value), self.scratch)
        return encode_bytes(bytes(value), self.scratch)

    def do_file(self, request: Request) -> None:
        self.workplace.change(request)

    def do_echo(self, request: Request) -> Reply:
        elements = decode_buffer(request["buffer"])
        timing = {"seconds": _copy_seconds(elements)} if request.get("timed") else {}
        return {"tensor": encode_tensor(elements, self.scratch), **timing}

    def do_plant(self, _: Request) -> None:
        os.open(os.devnull, os.O_RDONLY)

    def do_collect(self, request: Request) -> Reply | None:
        if request.get("exact"):
            tracemalloc.start()
        gc.collect()
        if request.get("overwrite", True):
            junk = bytes([framing.GUARD_BYTE])
            blocks = [junk * size for size, count in _CHURN for _ in range(count)]
            blocks.clear()
        return {"memory": memory.usage()} if memory.extensions() else None

    def do_recall(self, request: Request) -> Reply:
        value, dtype = self.held[request["name"]]
        return {"tensor": self.result(value, {"dtype": dtype})}

    def do_scribble(self, request: Request) -> None:
        value, _ = self.held[request["name"]]
        if isinstance(value, Shaped):
            value = value.elements
        if is_read_only(value):
            raise RefusedError("the object is read-only")
        self.watched.forget()
        scribble(value)

    def do_end(self, _: Request) -> None:
        still_open = [opened for name, opened in self.opened.items() if name not in self.closed]
        for names in (self.held, self.handles, self.opened, self.closed):
            names.clear()
        try:
            with suppress(UnsupportedError):
                for opened in still_open:
                    self.adapter.close(opened.interpreter)
        finally:
            self.watched.forget()
            tracemalloc.stop()
            self.workplace.empty()

    def do_version(self, _: Request) -> Reply:
        return {"version": self.adapter.version()}

    def do_open(self, request: Request) -> Reply | None:
        shared = self.named(request["share"]) if "share" in request else None
        request = {**request, "model": self.workplace.model_path(request)}
        if "share_delegate" in request:
            request["shared_delegate"] = (
                self.named(request["share_delegate"]).delegates or [None]
            )[0]
        self.opened.pop(request["on"], None)
        self.opened[request["on"]] = opened = self.adapter.open(request, shared)
        self.closed.discard(request["on"])
        if request.get("watch") and isinstance(opened.bytes, bytearray):
            original = bytearray(Path(request["model"]).read_bytes())
            self.watched.watch("the model's bytes", opened.bytes, original)
        if "hold" in request:
            self.held[request["hold"]] = opened.bytes, "uint8"
        return {"gpu": opened.gpu} if opened.gpu else None

    def do_release(self, request: Request) -> None:
        name, what = request["on"], request["what"]
        opened = self.named(name)
        if what == "interpreter":
            del self.opened[name]
            return
        if what.startswith("delegate"):
            if what == "delegate-list" and opened.delegates:
                opened.delegates.clear()
            opened.delegates = opened.options = None
            return
        if what != "bytes":
            self.adapter.release(opened, what)
        setattr(opened, what, None)

    def do_close(self, request: Request) -> None:
        self.adapter.close(self.interpreter(request))
        self.closed.add(request["on"])

    def do_race(self, request: Request) -> None:
        def invoke() -> None:
            with suppress(RefusedError):
                self.do_invoke(request)

        with ThreadPoolExecutor(1) as thread:
            invoked = thread.submit(invoke)
            time.sleep(0.002)
            with suppress(RefusedError):
                self.do_close(request)
        invoked.result()

    def do_counts(self, request: Request) -> Reply:
        inputs, outputs = self.adapter.counts(self.interpreter(request))
        return {"inputs": inputs, "outputs": outputs}

    def do_find(self, request: Request) -> Reply:
        interpreter = self.interpreter(request)
        return {"position": self.adapter.find(interpreter, request["side"], request["name"])}

    def do_handle(self, request: Request) -> None:
        self.handles[request["name"]] = self.adapter.handle(self.tensor(request))

    def do_info(self, request: Request) -> Reply:
        tensor = self.tensor(request)
        return {"info": {field: self.adapter.info(tensor, field) for field in request["fields"]}}

    def do_resize(self, request: Request) -> None:
        interpreter = self.interpreter(request)
        if request.get("watch"):
            self.watched.watch("the shape", request["shape"])
        self.adapter.resize(interpreter, request["input"], request["shape"], request["strict"])

    def do_allocate(self, request: Request) -> None:
        self.adapter.allocate(self.interpreter(request))

    def do_renew(self, request: Request) -> None:
        self.adapter.renew(self.interpreter(request), request["side"])

    def do_invoke(self, request: Request) -> Reply:
        _, seconds = _timed(self.adapter.invoke, self.interpreter(request))
        return {"seconds": seconds}

    def do_reset(self, request: Request) -> None:
        self.adapter.reset(self.interpreter(request))

    def do_write(self, request: Request) -> Reply:
        buffer = self.given(request, "the buffer", request["buffer"])
        _, seconds = _timed(self.adapter.write, self.tensor(request), request["route"], buffer)
        return {"seconds": seconds}

    def do_read(self, request: Request) -> Reply:
        route, dequantize = request["route"], request.get("dequantize", False)
        into = self.buffer(request["into"], route) if "into" in request else None
        read = partial(self.adapter.read, self.tensor(request), route, into, dequantize)
        value, seconds = _timed(read if into is not None else lambda: _fetched(read(), request))
        return {"tensor": self.result(value if into is None else into, request), "seconds": seconds}

    def do_run(self, request: Request) -> Reply:
        inputs, into = self.run_buffers(request)
        outputs, seconds = _timed(self.adapter.run, self.interpreter(request), inputs, into)
        return {"tensors": self.run_results(request, outputs, into), "seconds": seconds}

    def do_overlap(self, request: Request) -> Reply:
        from conformance.driver.overlap import complete_all

        runs = [(run, *self.run_buffers(run)) for run in request["runs"]]
        start = self.adapter.run_async
        ended = complete_all(
            [partial(start, self.interpreter(r), ins, into) for r, ins, into in runs]
        )
        replies: list[Reply] = []
        for (run, _, into), outputs in zip(runs, ended, strict=True):
            if isinstance(outputs, RefusedError):
                replies.append({"status": "refused", "message": ascii(str(outputs))[1:-1]})
            else:
                replies.append({"status": "ok", "tensors": self.run_results(run, outputs, into)})
        return {"runs": replies}

    def run_buffers(self, request: Request) -> tuple[list[Any], dict[int, Any]]:
        route, wanted = request["route"], request["outputs"]
        inputs = [self.given(request, f"input {n}", b) for n, b in enumerate(request["inputs"])]
        return inputs, {w["position"]: self.buffer(w["into"], route) for w in wanted if "into" in w}

    def run_results(
        self, request: Request, outputs: Sequence[Any] | None, into: dict[int, Any]
    ) -> list[dict[str, Any]]:
        # An output that the binding did not give is left out, for the runner to judge.
        by_position = dict(enumerate(() if outputs is None else outputs)) | into
        given = takewhile(lambda each: each["position"] in by_position, request["outputs"])
        return [self.result(by_position[each["position"]], each) for each in given]

    def do_signatures(self, request: Request) -> Reply:
        return {"signatures": self.adapter.signatures(self.interpreter(request))}

    def do_call(self, request: Request) -> Reply:
        wanted, buffers = request["outputs"], request["inputs"]
        inputs = {name: self.given(request, f"input {name}", b) for name, b in buffers.items()}
        interpreter = self.interpreter(request)
        outputs, seconds = _timed(self.adapter.call, interpreter, request["key"], inputs)
        named = {name: self.result(value, wanted.get(name, {})) for name, value in outputs.items()}
        return {"named": named, "seconds": seconds}
