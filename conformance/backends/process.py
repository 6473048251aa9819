"""One driver process: numbered requests in, replies out, and never a wait without a deadline."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import IO

import psutil

from conformance.backends import janitor
from conformance.backends.forks import ForkedChild
from conformance.backends.input_pipe import InputPipe
from conformance.backends.launch import Launch, driver_environment
from conformance.backends.output_pipe import OutputPipe
from conformance.backends.scratch import scratch_folder
from conformance.core import limits
from conformance.core.errors import SetupError, ShortageError
from conformance.core.protocol.replies import GarbageError, Reply, decode_reply
from conformance.core.protocol.requests import Message
from conformance.core.protocol.shortages import is_shortage

_POLL_SECONDS = 0.25
# From another machine, the largest tensor comes in the reply itself, in base64.
_REMOTE_REPLY_BYTES = limits.TENSOR_BYTES * 4 // 3 + limits.REPLY_BYTES
_TRACED_CHARACTERS = 1000
_encode = json.JSONEncoder(separators=(",", ":")).encode


class DriverExitError(Exception):
    """The process ended while a reply was due. With no status, it only closed its stdout."""

    def __init__(self, status: int | None = None) -> None:
        super().__init__(
            "the driver closed its stdout" if status is None else _describe_exit(status)
        )
        self.exit = None if status is None else _signal_name(status) or str(status)


class DriverTimeoutError(Exception):
    pass


class DriverProcess:
    def __init__(
        self,
        launch: Launch,
        scratch: Path,
        *,
        trace: bool = False,
        child: ForkedChild | None = None,
    ) -> None:
        """Starts the launch's command, unless `child` is a driver that runs already."""
        with ExitStack() as owned:
            self.temporary = child.temporary if child else owned.enter_context(scratch_folder())
            """Its folder for temporary files, in which no other driver is at work."""
            self._child = child or _spawn(launch, scratch, self.temporary)
            self._owned = owned.pop_all()
        janitor.watch(self._child.pid)
        self._killed = False
        self._pids: set[int] = set()
        self._family: list[psutil.Process] = []
        self._forbid_core_dumps()
        self._trace = trace
        self._sent = self.answered = 0
        self.sent: list[Message] | None = None
        """If it is a list, each numbered request is added to it."""
        self._output = bytearray()
        assert self._child.stdin
        assert self._child.stdout
        self._requests = InputPipe(self._child.stdin)
        self._stdout = OutputPipe(self._child.stdout, self._keep)
        self._errors = threading.Thread(
            target=self._read_errors, args=[self._child.stderr], daemon=True
        )
        self._errors.start()

    def send(self, requests: Sequence[Message]) -> None:
        """Number the requests and queue them. This never blocks."""
        # A loop sends the very same requests many times.
        lines, encoded = [], dict[int, str]()
        for request in requests:
            self._sent += 1
            if self.sent is not None:
                self.sent.append({"n": self._sent, **request})
            if id(request) not in encoded:
                encoded[id(request)] = _encode(request)[1:]
            lines.append(f'{{"n":{self._sent},{encoded[id(request)]}\n')
            if self._trace:
                self._show(">", lines[-1])
        if lines:
            self._stdout.due += len(lines)
            self._requests.write("".join(lines).encode())

    def receive(self, timeout: float) -> Reply:
        """The next reply, or DriverExitError, DriverTimeoutError or GarbageError."""
        line = self._next_line(time.monotonic() + timeout)
        if line is None:
            raise DriverTimeoutError(f"no reply within {timeout:g} s")
        self.answered += 1
        if self._trace:
            self._show("<", line.decode(errors="replace"))
        reply = decode_reply(line, self.answered)
        if reply.hello and reply.hello.remote:
            self._stdout.reply_limit = _REMOTE_REPLY_BYTES
        return reply

    def ask(self, request: Message, timeout: float) -> Reply:
        self.send([request])
        return self.receive(timeout)

    def take_output(self) -> str:
        """The tail of stderr and unmarked stdout since the last call. Complete after `kill`."""
        output, self._output = self._output, bytearray()
        return output.decode(errors="replace").strip()

    def family(self) -> list[psutil.Process]:
        """The process and its descendants: the command may be a wrapper around the driver."""
        # To find descendants takes a look at every process, so wait for one that is new.
        if not self._pids.issuperset(pids := psutil.pids()):
            self._pids, self._family = set(pids), []
            with suppress(psutil.Error):
                leader = psutil.Process(self._child.pid)
                self._family = [leader, *leader.children(recursive=True)]
        return [member for member in self._family if member.pid in pids]

    @cached_property
    def first_family(self) -> list[psutil.Process]:
        return self.family()

    def stop(self, timeout: float) -> str | None:
        """Close stdin and wait. Returns what was wrong with the exit, if anything was."""
        self._requests.close()
        try:
            status = self._wait_for_exit(timeout)
        except subprocess.TimeoutExpired:
            return f"the driver did not exit within {timeout:g} s of the end of its input"
        finally:
            self.kill()
        if status:
            return _describe_exit(status)
        return next((str(x) for x in self._stdout.replies if isinstance(x, GarbageError)), None)

    def running(self) -> bool:
        return self._child.poll() is None

    def kill(self) -> None:
        if self._killed:
            return
        # Windows has no groups that outlast their leader, and soon gives its number to another.
        if sys.platform != "win32" or self.running():
            janitor.kill_group(self._child.pid)
        self._child.wait()
        janitor.forget(self._child.pid)
        self._killed = True
        self._owned.close()
        self._requests.close()
        self._stdout.read_to_end(1, _POLL_SECONDS)
        self._stdout.close()
        for thread in (self._requests.thread, self._errors):
            thread.join(1)

    def _next_line(self, deadline: float) -> bytes | None:
        pipe, exited = self._stdout, False
        while not pipe.replies:
            if pipe.has_ended:
                raise self._exit_error()
            if (left := deadline - time.monotonic()) <= 0:
                return None
            if not pipe.read(min(left, _POLL_SECONDS)):
                # A grandchild can keep the pipe open after the driver has gone.
                if exited:
                    raise self._exit_error()
                exited = not self.running()
        if isinstance(line := pipe.replies.popleft(), GarbageError):
            raise line
        return line

    def _wait_for_exit(self, timeout: float) -> int:
        """A driver that prints as it ends must not be left waiting for room in its pipe."""
        deadline = time.monotonic() + timeout
        while not self._stdout.has_ended and (left := deadline - time.monotonic()) > 0:
            self._stdout.read_to_end(left, _POLL_SECONDS)
            if not self.running():
                break
        return self._child.wait(max(deadline - time.monotonic(), 0))

    def _exit_error(self) -> DriverExitError:
        try:
            return DriverExitError(self._child.wait(5))
        except subprocess.TimeoutExpired:
            return DriverExitError()

    def _read_errors(self, stderr: IO[bytes]) -> None:
        with stderr:
            while data := os.read(stderr.fileno(), 65536):
                self._keep(data)

    def _keep(self, data: bytes) -> None:
        if data:
            self._output.extend(data)
            del self._output[: -limits.KEPT_OUTPUT_BYTES]

    def _show(self, arrow: str, line: str) -> None:
        shown = "".join(filter(str.isprintable, line[:_TRACED_CHARACTERS]))
        print(arrow, shown, file=sys.__stderr__)

    def _forbid_core_dumps(self) -> None:
        """Crashes are routine here, and each core file would be large and slow to write."""
        if sys.platform == "linux":
            with suppress(psutil.Error):
                psutil.Process(self._child.pid).rlimit(psutil.RLIMIT_CORE, (0, 0))


def _spawn(launch: Launch, scratch: Path, temporary: Path) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    try:
        # A driver that died of Ctrl-C would be taken for a crash.
        return subprocess.Popen(
            launch.command, env=driver_environment(launch, scratch, temporary), cwd=launch.folder,
            stdin=pipe, stdout=pipe, stderr=pipe, **janitor.apart(),
        )  # fmt: skip
    except OSError as error:
        failure = ShortageError if is_shortage(error) else SetupError
        raise failure(f"cannot start {launch.command[0]}: {error.strerror}") from error


def _describe_exit(status: int) -> str:
    if name := _signal_name(status):
        return f"the driver was killed by {name}"
    return f"the driver exited with status {status}"


def _signal_name(status: int) -> str | None:
    with suppress(ValueError):
        return signal.Signals(-status).name
    return None
