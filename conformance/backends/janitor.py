"""A small process that ends the drivers and removes the folders that a dead runner has left.

The runner tells it of each through a pipe, which the system closes even after SIGKILL. It runs
this file as a script, so it imports only the standard library.
"""

import atexit
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

Leftover = int | Path
"""The leader of a process group, or a folder."""

_lock = threading.Lock()


def apart() -> dict[str, Any]:
    """For `Popen`: a process that neither Ctrl-C nor the end of the runner's group reaches."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def watch(leftover: Leftover) -> None:
    _tell(True, leftover)


def forget(leftover: Leftover) -> None:
    _tell(False, leftover)


def kill_group(leader: int) -> None:
    if sys.platform == "win32":
        command = ["taskkill", "/F", "/T", "/PID", str(leader)]
        subprocess.run(command, capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _tell(watched: bool, leftover: Leftover) -> None:
    line = json.dumps([watched, leftover], default=str) + "\n"
    with _lock, suppress(OSError, ValueError):
        pipe = _start(os.getpid()).stdin
        assert pipe
        pipe.write(line.encode())


@cache
def _start(runner: int) -> "subprocess.Popen[bytes]":
    """One for each runner's process."""
    process = subprocess.Popen(
        [sys.executable, "-I", "-S", __file__], bufsize=0, **apart(),
        stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
    )  # fmt: skip
    atexit.register(_dismiss, process)
    return process


def _dismiss(process: "subprocess.Popen[bytes]") -> None:
    with suppress(subprocess.TimeoutExpired):
        process.communicate(timeout=5)


def _clean_up_after_runner() -> None:
    left: set[int | str] = set()
    for line in sys.stdin.buffer:
        watched, leftover = json.loads(line)
        (left.add if watched else left.discard)(leftover)
    # Drivers first, since they write to the folders.
    for leader in left:
        if isinstance(leader, int):
            kill_group(leader)
    for folder in left:
        if isinstance(folder, str):
            shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _clean_up_after_runner()
