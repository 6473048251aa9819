"""Fresh driver processes, by the quickest way that is safe for the backend."""

import secrets
import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from conformance.backends.forks import ForkedChild, ForkingLaunch, NoForkError, Parent
from conformance.backends.launch import Launch
from conformance.backends.process import DriverExitError, DriverProcess, DriverTimeoutError
from conformance.backends.ssh import login_advice
from conformance.core.errors import SetupError
from conformance.core.protocol import framing
from conformance.core.protocol.replies import GarbageError, Handshake

_LEAST_START_SECONDS = 20


class Starter:
    """Forks the bundled Python driver. Of any other it keeps a spare, once one has restarted."""

    def __init__(self, launch: Launch, scratch: Path, timeout: float, trace: bool) -> None:
        self._launch, self._scratch, self._trace = launch, scratch, trace
        self._timeout = max(timeout, _LEAST_START_SECONDS)
        self._parent: Parent | None = None
        self._spare: DriverProcess | None = None
        # A spare's requests would be traced among those of the working driver.
        self._wants_spare = not trace
        self._started_before = False
        self._remote_folder = f"tflite-conformance-{secrets.token_hex(12)}"
        # The system libraries of macOS do not survive a fork, and Windows has none.
        if isinstance(launch, ForkingLaunch) and sys.platform == "linux":
            with suppress(NoForkError):
                self._parent = Parent(launch, scratch, self._timeout)

    def start(self) -> tuple[DriverProcess, Handshake]:
        """A process that has answered `hello` and nothing else, or SetupError."""
        if self._parent:
            try:
                return self._greeted(self._spawn(ForkedChild(self._parent)))
            except NoForkError:
                if crash := self._dismiss_parent():
                    cause = f"the driver did not start: it was killed by {crash.name}"
                    raise SetupError(cause) from None
        started = self._take_spare() or self._greeted(self._spawn())
        if self._wants_spare and self._started_before:
            with suppress(SetupError):
                self._spare = self._spawn()
        self._started_before = True
        return started

    def close(self) -> None:
        spare, self._spare = self._spare, None
        if spare:
            spare.kill()
        self._dismiss_parent()

    def _dismiss_parent(self) -> signal.Signals | None:
        parent, self._parent = self._parent, None
        return parent.close() if parent else None

    def _take_spare(self) -> tuple[DriverProcess, Handshake] | None:
        spare, self._spare = self._spare, None
        if spare is None:
            return None
        try:
            started = self._greeted(spare)
            if spare.running():
                return started
            failure = SetupError("the driver exited after its hello")
        except SetupError as error:
            failure = error
        spare.kill()
        return self._started_alone(failure)

    def _started_alone(self, failure: SetupError) -> tuple[DriverProcess, Handshake]:
        """A spare's failure is excused if only one can run at a time, as with a device."""
        first, handshake = self._greeted(self._spawn())
        with ExitStack() as owned:
            owned.callback(first.kill)
            if self._another_starts():
                raise failure
            self._wants_spare = False
            owned.pop_all()
        return first, handshake

    def _another_starts(self) -> bool:
        try:
            process, _ = self._greeted(self._spawn())
        except SetupError:
            return False
        process.kill()
        return True

    def _spawn(self, child: ForkedChild | None = None) -> DriverProcess:
        process = DriverProcess(self._launch, self._scratch, trace=self._trace, child=child)
        process.send([{"op": "hello", "protocol": framing.VERSION, "folder": self._remote_folder}])
        return process

    def _greeted(self, process: DriverProcess) -> tuple[DriverProcess, Handshake]:
        try:
            reply = process.receive(self._timeout)
        except (DriverExitError, DriverTimeoutError, GarbageError) as error:
            process.kill()
            tail = process.take_output().splitlines()[-12:]
            advice = filter(None, [login_advice(self._launch, error)])
            lines = [f"the driver did not start: {error}", *tail, *advice]
            raise SetupError("\n".join(lines)) from None
        if reply.hello and reply.hello.protocol == framing.VERSION:
            return process, reply.hello
        process.kill()
        if reply.hello:
            spoken = reply.hello.protocol
            raise SetupError(f"the driver speaks protocol {spoken}, not {framing.VERSION}")
        raise SetupError(f"the driver did not start: {reply.message or 'it sent no hello'}")
