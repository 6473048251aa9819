"""Keeping a backend's driver running, within a bound on restarts."""

from contextlib import ExitStack, closing, suppress

from conformance.backends.launch import Launch
from conformance.backends.process import DriverExitError, DriverProcess, DriverTimeoutError
from conformance.backends.scratch import clear_folder, scratch_folder
from conformance.backends.starter import Starter
from conformance.core.errors import SetupError
from conformance.core.protocol.replies import GarbageError, Handshake
from conformance.core.vocabulary import Outcome

# With no pass between them, the supervisor gives up after 100 crashes or errors, 5 timeouts or
# 3 failed starts.
_PATIENCE = 100
_COST = {"crash": 1, "error": 1, "timeout": 20, "failed start": 34}


class Supervisor:
    """Starts the driver at once, so that a wrong set-up is found before any case runs."""

    def __init__(self, launch: Launch, timeout: float, *, trace: bool = False) -> None:
        self.timeout = timeout
        self._patience = _PATIENCE
        self._process: DriverProcess | None = None
        self._left_files = False
        with ExitStack() as owned:
            self.scratch = owned.enter_context(scratch_folder())
            self._starter = owned.enter_context(
                closing(Starter(launch, self.scratch, timeout, trace))
            )
            owned.callback(self.discard)
            self._process, self.handshake = self._starter.start()
            self._owned = owned.pop_all()

    def process(self) -> DriverProcess:
        """The running process, or a new one. Raises SetupError if there will be none."""
        if self._process is None:
            if self._patience <= 0:
                raise SetupError(
                    "not run: the driver has crashed, hung or failed too often in a row"
                )
            try:
                self._process, handshake = self._starter.start()
                if _identity(handshake) != _identity(self.handshake):
                    self.discard()
                    raise SetupError("not run: the driver is no longer the one that started")
            except SetupError:
                self._patience -= _COST["failed start"]
                raise
        return self._process

    def count(self, outcome: Outcome) -> None:
        self._patience = _PATIENCE if outcome == "pass" else self._patience - _COST.get(outcome, 0)

    def discard(self) -> str:
        """Kill the process, whose state can no longer be trusted. Returns its output."""
        process, self._process = self._process, None
        if process is None:
            return ""
        process.kill()
        self._left_files = True
        return process.take_output()

    def retire(self) -> tuple[str | None, str]:
        """Let the process exit. Returns what was wrong with its exit, if any, and its output."""
        process, self._process = self._process, None
        if process is None:
            return None, ""
        return process.stop(self.timeout), process.take_output()

    def clear_device(self) -> None:
        """A remote driver removes, at `end`, the files that a killed one left."""
        if self._left_files and self.handshake.remote:
            with suppress(SetupError, DriverExitError, DriverTimeoutError, GarbageError):
                self.process().ask({"op": "end"}, self.timeout)

    def clear_scratch(self) -> None:
        """The folder itself stays: a spare that started without it would think itself remote."""
        clear_folder(self.scratch)

    def close(self) -> None:
        self._owned.close()


def _identity(driver: Handshake) -> tuple[object, ...]:
    return driver.binding, driver.binding_version, driver.runtime_version, driver.remote
