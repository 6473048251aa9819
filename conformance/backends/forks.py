"""Fresh Python drivers, forked from a parent that has loaded the binding and never called it."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from conformance.backends import janitor
from conformance.backends.launch import Launch, driver_environment
from conformance.backends.scratch import clear_folder, scratch_folder
from conformance.driver.forks import MESSAGE_BYTES, VARIABLE

_LONGEST_PAUSE = 0.05


class ForkingLaunch(Launch):
    """Starts the bundled Python driver, which can be a parent of drivers."""


class NoForkError(Exception):
    """The parent has declined or gone. A driver that is started anew will say what is wrong."""


class Parent:
    def __init__(self, launch: Launch, scratch: Path, timeout: float) -> None:
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._socket.settimeout(timeout)
        self._asked = 0
        self._owned = ExitStack()
        self.temporary = self._owned.enter_context(scratch_folder())
        self._own_files: set[Path] | None = None
        environment = driver_environment(launch, scratch, self.temporary) | {VARIABLE: "1"}
        try:
            with theirs:
                self._process = subprocess.Popen(
                    launch.command, env=environment,
                    cwd=launch.folder, start_new_session=True,
                    stdin=theirs.fileno(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                )  # fmt: skip
        except OSError as error:
            self._socket.close()
            self._owned.close()
            raise NoForkError from error
        janitor.watch(self._process.pid)

    def ask(self, streams: list[int], **request: int) -> int | None:
        self._asked += 1
        message = json.dumps({"n": self._asked, **request}).encode()
        try:
            socket.send_fds(self._socket, [message], streams)
            while reply := self._socket.recv(MESSAGE_BYTES):
                number, answer = json.loads(reply)
                # An interrupt can leave the answer to an earlier request unread.
                if number == self._asked:
                    return None if answer is None else int(answer)
        except OSError as error:
            raise NoForkError from error
        raise NoForkError

    def clear_temporary(self) -> None:
        """Of what earlier children left. Call it when a child is forked, and has done nothing."""
        if self._own_files is None:
            self._own_files = set(self.temporary.iterdir())
        clear_folder(self.temporary, self._own_files)

    def close(self) -> signal.Signals | None:
        """Returns the signal of which it had crashed, if it had."""
        self._socket.close()
        self._process.kill()
        status = self._process.wait()
        janitor.forget(self._process.pid)
        self._owned.close()
        return signal.Signals(-status) if status < 0 and status != -signal.SIGKILL else None


class ForkedChild:
    """As much of `subprocess.Popen` as a driver's process needs."""

    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._status: int | None = None
        (their_in, our_in), (our_out, their_out), (our_err, their_err) = (
            os.pipe() for _ in range(3)
        )
        self.stdin = os.fdopen(our_in, "wb")
        self.stdout, self.stderr = os.fdopen(our_out, "rb"), os.fdopen(our_err, "rb")
        theirs = [their_in, their_out, their_err]
        try:
            pid = parent.ask(theirs)
        except BaseException:
            for stream in (self.stdin, self.stdout, self.stderr):
                stream.close()
            raise
        finally:
            for number in theirs:
                os.close(number)
        assert pid
        self.pid, self.temporary = pid, parent.temporary
        parent.clear_temporary()

    def poll(self) -> int | None:
        return self._reap(block=False)

    def wait(self, timeout: float | None = None) -> int:
        deadline, pause = time.monotonic() + (timeout or 0), 0.0005
        while (status := self._reap(block=timeout is None)) is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("driver", timeout or 0)
            time.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_PAUSE)
        return status

    def _reap(self, *, block: bool) -> int | None:
        if self._status is None:
            try:
                self._status = self._parent.ask([], pid=self.pid, block=block)
            except NoForkError:
                # Only a parent can learn how its child ended.
                janitor.kill_group(self.pid)
                self._status = -signal.SIGKILL
        return self._status
