"""A parent that loads the binding once, never calls it, and forks each fresh driver.

Its stdin is a socket. `conformance.backends.forks` is the other end.
"""

import gc
import json
import os
import socket
import sys
from collections.abc import Callable
from typing import Any

from conformance.driver import memory
from conformance.driver.adapter import Adapter

VARIABLE = "TFLITE_CONFORMANCE_FORKS"
MESSAGE_BYTES = 256


def fork_drivers(make_adapter: Callable[[], Adapter]) -> Adapter:
    """Returns only in a child, whose standard streams are then those that the runner sent."""
    open_files = memory.open_files()
    adapter = make_adapter()
    if memory.threads() > 1 or memory.open_files() > open_files:
        sys.exit("a child would lose the binding's threads, or share its open files")
    memory.extensions()  # Found out once, for every child.
    sys.stdout.flush()
    gc.freeze()

    with socket.socket(fileno=os.dup(0)) as runner:
        while True:
            message, streams, _, _ = socket.recv_fds(runner, MESSAGE_BYTES, 3)
            if not message:
                os._exit(0)
            request = json.loads(message)
            answer = _fork(streams) if streams else _exit_status(request)
            if streams and answer == 0:
                return adapter
            runner.send(json.dumps([request["n"], answer]).encode())


def _fork(streams: list[int]) -> int:
    pid = os.fork()
    # Both sides set the group, so that it exists whichever of them runs first.
    os.setpgid(pid, 0)
    for number, stream in enumerate(streams):
        if pid == 0:
            os.dup2(stream, number)
        os.close(stream)
    return pid


def _exit_status(request: dict[str, Any]) -> int | None:
    pid, status = os.waitpid(request["pid"], 0 if request["block"] else os.WNOHANG)
    return os.waitstatus_to_exitcode(status) if pid else None
