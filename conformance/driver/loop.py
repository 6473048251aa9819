"""Reading requests and writing replies."""

import faulthandler
import gc
import json
import sys
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.core.protocol.framing import MARKER
from conformance.core.protocol.shortages import is_shortage
from conformance.core.protocol.tensors import to_base64
from conformance.driver.adapter import (
    Adapter,
    NoInterpreterError,
    RefusedError,
    UnsupportedError,
    die_of_native_fault,
)
from conformance.driver.operations import Operations, handshake
from conformance.driver.threads import Message, NamedThreads, answer_together


def serve(make_adapter: Callable[[], Adapter]) -> None:
    """Answer requests until stdin closes. `make_adapter` loads the binding."""
    faulthandler.enable()
    loop = _Loop(make_adapter)
    answered = 0
    try:
        for line in sys.stdin.buffer:
            request = json.loads(line.decode())
            _send(loop.answer(request))
            answered = request["n"]
    except MemoryError as error:
        # To exit in silence would be a crash of the binding.
        _send(_encode({"n": answered + 1, **_own_error(error)}).encode())


def _send(reply: bytes) -> None:
    sys.stdout.buffer.write(b"\n" + MARKER + reply + b"\n")
    sys.stdout.buffer.flush()


def _plain(value: Any) -> Any:
    """numpy's scalars and arrays, as bindings give them in metadata."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"the adapter gave {value!r}, which JSON cannot hold")


_encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode


class _Loop:
    def __init__(self, make_adapter: Callable[[], Adapter]) -> None:
        self.make_adapter = make_adapter
        self.operations: Operations | None = None
        self.threads = NamedThreads()
        self.skipping = False

    def answer(self, request: Message) -> bytes:
        if "thread" in request:
            reply = self.threads.answer_on(request["thread"], self.outcome, request)
        else:
            reply = self.outcome(request)
        if request["op"] == "end":
            self.threads.end()
        if self.operations and self.operations.guards:
            reply["guards"] = to_base64(b"".join(map(bytes, self.operations.guards)))
            self.operations.guards.clear()
        if self.operations and (changed := self.operations.changes(request)):
            reply["changed"] = changed
        try:
            text = _encode({"n": request["n"], **reply})
        except Exception as error:
            reply = _own_error(error)
            text = _encode({"n": request["n"], **reply})
        self.skipping = reply["status"] in ("unsupported", "error") and request["op"] != "end"
        return text.encode()

    def outcome(self, request: Message) -> Message:
        try:
            return {"status": "ok", **(self.perform(request) or {})}
        except RefusedError as error:
            if request.get("stack"):
                traceback.print_exception(error.__context__ or error)
            return {"status": "refused", "message": _encodable(str(error))}
        except NoInterpreterError as error:
            return {"status": "refused", "message": str(error), "no_interpreter": True}
        except UnsupportedError as error:
            message = _encodable(str(error)) or f"no {request['op']} call"
            return {"status": "unsupported", "message": message}
        except Exception as error:
            die_of_native_fault(error)
            return _own_error(error)

    def perform(self, request: Message) -> Message | None:
        if self.operations is None:
            self.operations = Operations(self.make_adapter())
            gc.freeze()  # Keeps `collect` from walking all that was imported.
        if request["op"] == "hello":
            place = self.operations.workplace.greeted(request)
            return {"hello": place | handshake(self.operations.adapter)}
        if self.skipping and request["op"] != "end":
            raise UnsupportedError("an earlier request of this case was not run")
        if request["op"] == "together":
            return {"lanes": answer_together(self.outcome, request["lanes"])}
        return self.operations.perform(request)


def _own_error(error: Exception) -> Message:
    traceback.print_exception(error)
    reply: Message = {"status": "error", "message": _encodable(f"{type(error).__name__}: {error}")}
    return reply | {"shortage": True} if is_shortage(error) else reply


def _encodable(message: str) -> str:
    return message.encode(errors="backslashreplace").decode()
