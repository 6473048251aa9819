"""Reading requests and writing replies."""

import faulthandler
import gc
import json
import sys
import traceback
from collections.abc import Callable
from typing import Any

from conformance.driver.adapter import Adapter, RefusedError, UnsupportedError
from conformance.driver.operations import Operations, handshake
from conformance.protocol.framing import MARKER
from conformance.protocol.tensors import to_base64


def serve(make_adapter: Callable[[], Adapter]) -> None:
    """Answer requests until stdin closes. `make_adapter` loads the binding."""
    faulthandler.enable()
    loop = _Loop(make_adapter)
    for line in sys.stdin.buffer:
        request = json.loads(line)
        reply = json.dumps({"n": request["n"], **loop.answer(request)}, default=_plain)
        sys.stdout.buffer.write(b"\n" + MARKER + reply.encode() + b"\n")
        sys.stdout.buffer.flush()


def _plain(value: Any) -> Any:
    """numpy's scalars and arrays, as bindings give them in metadata."""
    return value.tolist()


class _Loop:
    def __init__(self, make_adapter: Callable[[], Adapter]) -> None:
        self.make_adapter = make_adapter
        self.operations: Operations | None = None
        self.skipping = False

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            reply = {"status": "ok", **(self.perform(request) or {})}
        except RefusedError as error:
            reply = {"status": "refused", "message": _encodable(str(error))}
        except UnsupportedError as error:
            reply = {"status": "unsupported", "message": str(error) or f"no {request['op']} call"}
        except Exception as error:
            traceback.print_exc()
            reply = {"status": "error", "message": _encodable(f"{type(error).__name__}: {error}")}
        self.skipping = reply["status"] in ("unsupported", "error") and request["op"] != "end"
        if self.operations and self.operations.guards:
            reply["guards"] = to_base64(b"".join(map(bytes, self.operations.guards)))
            self.operations.guards.clear()
        return reply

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
