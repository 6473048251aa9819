"""Reading requests and writing replies."""

import faulthandler
import gc
import json
import sys
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.driver.adapter import (
    Adapter,
    NoInterpreterError,
    RefusedError,
    UnsupportedError,
    die_of_native_fault,
)
from conformance.driver.operations import Operations, handshake
from conformance.protocol.framing import MARKER
from conformance.protocol.tensors import to_base64


def serve(make_adapter: Callable[[], Adapter]) -> None:
    """Answer requests until stdin closes. `make_adapter` loads the binding."""
    faulthandler.enable()
    loop = _Loop(make_adapter)
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(b"\n" + MARKER + loop.answer(json.loads(line)) + b"\n")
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
        self.skipping = False

    def answer(self, request: dict[str, Any]) -> bytes:
        try:
            return self.reply(request, "ok", self.perform(request) or {})
        except RefusedError as error:
            status, message = "refused", str(error)
        except NoInterpreterError as error:
            return self.reply(request, "refused", {"message": str(error), "no_interpreter": True})
        except UnsupportedError as error:
            status, message = "unsupported", str(error) or f"no {request['op']} call"
        except Exception as error:
            die_of_native_fault(error)
            traceback.print_exc()
            status, message = "error", f"{type(error).__name__}: {error}"
        return self.reply(request, status, {"message": _encodable(message)})

    def reply(self, request: dict[str, Any], status: str, keys: dict[str, Any]) -> bytes:
        self.skipping = status in ("unsupported", "error") and request["op"] != "end"
        if self.operations and self.operations.guards:
            keys["guards"] = to_base64(b"".join(map(bytes, self.operations.guards)))
            self.operations.guards.clear()
        return _encode({"n": request["n"], "status": status, **keys}).encode()

    def perform(self, request: dict[str, Any]) -> dict[str, Any] | None:
        if self.operations is None:
            self.operations = Operations(self.make_adapter())
            gc.freeze()  # Keeps `collect` from walking all that was imported.
        if request["op"] == "hello":
            return {"hello": handshake(self.operations.adapter)}
        if self.skipping and request["op"] != "end":
            raise UnsupportedError("an earlier request of this case was not run")
        return self.operations.perform(request)


def _encodable(message: str) -> str:
    return message.encode(errors="backslashreplace").decode()
