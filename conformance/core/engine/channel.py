"""Talking to a driver process during a case: whatever goes wrong there decides the case."""

import shutil
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from conformance.backends.process import DriverExitError, DriverProcess, DriverTimeoutError
from conformance.core.earned.leaks import Held
from conformance.core.engine import leaks
from conformance.core.engine.plan import FileChange
from conformance.core.engine.verdict import Decided, InexpressibleError, Mismatch
from conformance.core.errors import ShortageError
from conformance.core.protocol.files import FileOp
from conformance.core.protocol.replies import Answer, GarbageError, Handshake, Reply
from conformance.core.protocol.requests import Message
from conformance.core.protocol.shortages import is_shortage
from conformance.core.spec import Step

_LEAST_ROOM = 2**16
_SECONDS_BETWEEN_NOTES = 10
_MEASURE: Message = {"op": "collect", "overwrite": False}


class Channel:
    def __init__(
        self,
        process: DriverProcess,
        driver: Handshake,
        timeout: float,
        scratch: Path,
        compile_timeout: float = 0,
    ) -> None:
        self.driver, self._compile_timeout = driver, compile_timeout
        self._uses_gpu = self._compiles = False
        self._process, self._timeout, self._scratch = process, timeout, scratch
        self._early = deque[Reply | Decided]()

    def send(self, requests: Sequence[Message]) -> None:
        self._uses_gpu = self._uses_gpu or any("gpu" in request for request in requests)
        self._process.send(requests)

    def wait_for(self, steps: Iterable[Step | None]) -> None:
        """Until the driver has answered them, or failed to. `receive` then gives each in turn."""
        try:
            self._early.extend(map(self._received, steps))
        except Decided as decided:
            self._early.append(decided)

    def receive(self, step: Step | None) -> Reply:
        reply = self._early.popleft() if self._early else self._received(step)
        if isinstance(reply, Decided):
            raise reply
        if reply.status == "ok" and not (reply.lanes or reply.runs):
            return reply
        lanes = (each for lane in reply.lanes or () for each in lane)
        for answer in (reply, *lanes, *(reply.runs or ())):
            if answer.status == "error":
                self._check_room()
                if answer.shortage:
                    raise ShortageError(f"the driver ran out of disk or memory: {answer.message}")
        return reply

    def _check_room(self) -> None:
        """Not every driver says so when it cannot write a tensor, and some die of it."""
        if not self.driver.remote and shutil.disk_usage(self._scratch).free < _LEAST_ROOM:
            raise ShortageError(f"{self._scratch}: the disk is full; $TMPDIR names another place")

    def _received(self, step: Step | None) -> Reply:
        when = "" if step else ", while closing what the case left open"
        try:
            return self._in_time(step.verb if step else None)
        except DriverExitError as error:
            self._check_room()
            mismatch = Mismatch("exit", f"{error}{when}", exit=error.exit)
            raise Decided("crash", step, mismatch) from None
        except DriverTimeoutError as error:
            raise Decided("timeout", step, Mismatch("no-reply", f"{error}{when}")) from None
        except GarbageError as error:
            raise garbage(step, error) from None

    def _in_time(self, verb: str | None) -> Reply:
        """A GPU may compile its shaders at any time from an open or a resize to the next result."""
        self._compiles |= self._uses_gpu and verb in ("open", "resize")
        if not (self._compiles and self._compile_timeout):
            return self._process.receive(self._timeout)
        self._compiles = verb not in ("read", "run", "call")
        waited, limit = 0.0, self._compile_timeout
        while True:
            with suppress(DriverTimeoutError):
                return self._process.receive(min(_SECONDS_BETWEEN_NOTES, limit - waited))
            if (waited := waited + _SECONDS_BETWEEN_NOTES) >= limit:
                raise DriverTimeoutError(f"no reply within the {limit:g} s of --compile-timeout")
            print(f"compiling shaders: {waited:g} s of at most {limit:g}", file=sys.stderr)

    def ask(self, request: Message, step: Step | None) -> Reply:
        """For a request that does not go to the binding, when no other reply is due."""
        self.send([request])
        return require_ok(self.receive(step), step)

    def collect_and_measure(self, step: Step, *, exact: bool) -> Held:
        memory = self.ask(_MEASURE | ({"exact": True} if exact else {}), step).memory
        watched = {} if self.driver.remote else leaks.watched(self._process.family())
        extensions = self.driver.extensions
        if "memory" not in extensions and "allocations" not in extensions:
            return watched
        if memory is None or ("allocations" in extensions and memory.allocated is None):
            raise garbage(step, GarbageError("the reply to collect lacks what hello declared"))
        return watched | leaks.reported(memory)

    def collect_and_count_threads(self, step: Step) -> Held:
        memory = self.ask(_MEASURE, step).memory
        if memory and memory.threads is not None:
            return {"threads": memory.threads}
        return {} if self.driver.remote else leaks.measure(self._process.family())

    def change_files(self, change: FileChange) -> None:
        for op in change.ops():
            refusal = self._sent(op, change.step) if self.driver.remote else self._made(op)
            if refusal is not None and change.may_be_refused:
                return
            if refusal is not None:
                cause = f"this system cannot prepare the model's file: {refusal}"
                raise InexpressibleError(cause, change.step, "system")

    def drop_files(self, reply: Answer) -> None:
        """Tensor files that no expectation read would pile up in a loop."""
        if not (reply.tensor or reply.tensors or reply.named):
            return
        for tensor in (reply.tensor, *(reply.tensors or ()), *(reply.named or {}).values()):
            if tensor and tensor.file:
                with suppress(OSError, ValueError):
                    (self._scratch / Path(tensor.file).name).unlink()

    def _made(self, op: FileOp) -> str | None:
        try:
            op.apply(self._scratch)
        except OSError as error:
            # A full disk is the user's to mend, and says nothing about the system.
            if is_shortage(error):
                raise
            return error.strerror or type(error).__name__
        return None

    def _sent(self, op: FileOp, step: Step) -> str | None:
        refusal = self._refusal(op, step)
        # A system may refuse a name or a link. One that refuses a plain file has no room.
        plain = FileOp("write", "room", op.data or b"x", op.offset)
        if refusal is not None and self._refusal(plain, step) is not None:
            raise ShortageError(f"the driver's machine cannot store a file: {refusal}")
        return refusal

    def _refusal(self, op: FileOp, step: Step) -> str | None:
        self.send([op.request()])
        reply = self.receive(step)
        if reply.status == "refused":
            return reply.message
        if reply.status == "unsupported" and op.do != "write":
            cause = f"the driver cannot prepare the model's file: {reply.message}"
            raise InexpressibleError(cause, step, "system")
        require_ok(reply, step)
        return None


def require_ok(reply: Reply, step: Step | None) -> Reply:
    if reply.status != "ok":
        cause = f"a request that the driver must answer gave {reply.status}: {reply.message}"
        raise Decided("error", step, Mismatch("driver-error", cause))
    return reply


def garbage(step: Step | None, error: GarbageError) -> Decided:
    return Decided("error", step, Mismatch("garbage", f"garbage reply: {error}"))
