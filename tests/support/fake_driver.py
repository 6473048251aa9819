"""The real Python driver, with faults that a case sets off by the first value that it writes.

`python fake_driver.py MODE [JSON]`; the modes change the driver as a whole, and the JSON gives keys
of its handshake.
"""

import atexit
import ctypes
import errno
import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np

from conformance.driver import Adapter, UnsupportedError, binding_call, forks, loop, serve
from conformance.driver.reference import ReferenceAdapter

FAULTS = {}
LEAKED = []


def fault(number):
    return lambda function: FAULTS.setdefault(number, function)


def say(data):
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


@fault(101)
def wrong_value(buffer):
    buffer[1] += 1


@fault(102)
def segfault(buffer):
    print("last words", file=sys.stderr, flush=True)
    ctypes.string_at(0)


@fault(103)
def hang(buffer):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    if "PID_FILE" in os.environ:
        Path(os.environ["PID_FILE"]).write_text(f"{os.getpid()} {child.pid}")
    time.sleep(600)


@fault(104)
def garbage(buffer):
    say(b"\n@@tflc {not json\n")


@fault(105)
def unsupported(buffer):
    raise UnsupportedError("no such call")


@fault(106)
def quiet_exit(buffer):
    os._exit(0)


@fault(107)
def driver_bug(buffer):
    raise KeyError("a bug in the driver")


@fault(108)
def refuse(buffer):
    with binding_call():
        raise ValueError("not today")


@fault(109)
def log_in_mid_line(buffer):
    say(b"\xff native log with no newline")


@fault(110)
def overrun(buffer):
    ctypes.memset(buffer.ctypes.data + buffer.nbytes, 0, 3)


@fault(111)
def poison_later_cases(buffer):
    FAULTS[1] = segfault


@fault(112)
def exit_badly_at_the_end(buffer):
    atexit.register(os._exit, 3)


@fault(113)
def leak_memory(buffer):
    LEAKED.append(b"x" * 2**20)


@fault(114)
def leak_files(buffer):
    LEAKED.append(os.open(os.devnull, os.O_RDONLY))


@fault(115)
def flood_stderr(buffer):
    for _ in range(200):
        sys.stderr.write("x" * 2**20)
    segfault(buffer)


@fault(116)
def endless_reply(buffer):
    say(b"\n@@tflc ")
    while True:
        say(b"1" * 2**20)


@fault(117)
def cache_that_levels_off(buffer):
    LEAKED.append(b"x" * 2**20)
    del LEAKED[:-50]


@fault(118)
def leak_a_little(buffer):
    LEAKED.append(bytearray(400))


@fault(119)
def run_out_of_memory(buffer):
    raise MemoryError


@fault(120)
def fill_the_disk(buffer):
    raise OSError(errno.ENOSPC, "No space left on device")


@fault(150)
def fail_in_turns(buffer):
    """Counted in the working folder, so that a restart does not begin anew."""
    with Path("turns").open("a") as turns:
        turns.write("x")
        [wrong_value, segfault, len][turns.tell() % 3](buffer)


@fault(151)
def fail_once_another_has_varied(buffer):
    if Path("turns").exists() and Path("turns").stat().st_size > 4:
        wrong_value(buffer)


@fault(122)
def move_elsewhere(buffer):
    os.chdir(os.sep)


@fault(123)
def leave_a_file(buffer):
    Path(os.environ["TMPDIR"], "left").touch()


@fault(124)
def set_a_variable(buffer):
    os.putenv("TFLITE_TOKEN", "hidden")


@fault(125)
def ignore_overflow(buffer):
    np.seterr(over="ignore")


class Faulty(ReferenceAdapter):
    routes = ("array", "bytes")

    def write(self, tensor, route, buffer):
        first = int(buffer.flat[0]) if route == "array" and buffer.size else None
        if first is not None:
            FAULTS.get(first, len)(buffer)
        super().write(tensor, route, buffer)
        if first == 121:
            buffer[...] = 0


class Lenient(ReferenceAdapter):
    """Pads or cuts a typed buffer to fit."""

    routes = ("array", "bytes")

    def write(self, tensor, route, buffer):
        fitted = np.resize(buffer, tensor.shape) if route == "array" else buffer
        super().write(tensor, route, fitted)


class Stale(ReferenceAdapter):
    """Runs each interpreter only once."""

    routes = ("array",)
    last_run = None

    def invoke(self, interpreter):
        if interpreter is not self.last_run:
            super().invoke(interpreter)
        self.last_run = interpreter


class SizeLimit(ReferenceAdapter):
    """Loses what lies past the 40th element."""

    routes = ("array",)

    def write(self, tensor, route, buffer):
        buffer.flat[40:] = 0
        super().write(tensor, route, buffer)


class RunOnly(Adapter):
    binding = "run only"
    features = ("implicit-resize",)
    __init__ = ReferenceAdapter.__init__
    open, close, run = ReferenceAdapter.open, ReferenceAdapter.close, ReferenceAdapter.run


class OpenOnly(Adapter):
    binding = "open only"
    __init__, open = ReferenceAdapter.__init__, ReferenceAdapter.open


class NeverOpens(ReferenceAdapter):
    def open(self, request, shared):
        raise UnsupportedError("not written yet")


class NeverRuns(ReferenceAdapter):
    def invoke(self, *arguments):
        raise UnsupportedError("not written yet")

    run = call = invoke


class FloatsOnly(Faulty):
    """Refuses integer buffers, unless they set off a fault first."""

    def write(self, tensor, route, buffer):
        if buffer.dtype.kind == "i" and buffer.flat[0] not in FAULTS:
            refuse(buffer)
        super().write(tensor, route, buffer)


class Careless(ReferenceAdapter):
    """Takes every buffer to be in native byte order."""

    routes = ("array",)

    def write(self, tensor, route, buffer):
        super().write(tensor, route, buffer.view(buffer.dtype.newbyteorder("=")))


class Forgetful(ReferenceAdapter):
    """Has a fault for each extension of the protocol to find."""

    routes = ("array",)
    last = None

    def open(self, request, shared):
        if not os.path.isfile(os.path.normpath(request["model"])):  # noqa: PTH113
            refuse(None)
        opened = super().open(request, shared)
        opened.interpreter.ballast = b"x" * 2**20
        return opened

    def write(self, tensor, route, buffer):
        if threading.current_thread() is not threading.main_thread():
            buffer = buffer * 0
        if buffer is not self.last:
            super().write(tensor, route, buffer)
        self.last = buffer


class CrashesWithKernels(ReferenceAdapter):
    def open(self, request, shared):
        if "xnnpack" in request:
            segfault(None)
        return super().open(request, shared)


class StaleShapes(ReferenceAdapter):
    """Remembers what it first said of a second output."""

    def info(self, tensor, field):
        said = super().info(tensor, field)
        return FAULTS.setdefault((tensor, field), said) if tensor.name == "zebra" else said


class CannotDescribe(Faulty):
    def info(self, tensor, field):
        raise UnsupportedError("not this field")


class DropsOptions(ReferenceAdapter):
    def open(self, request, shared):
        return super().open({"model": request["model"]}, shared)


MODES = {
    "stale-shapes": StaleShapes,
    "cannot-describe": CannotDescribe,
    "drops-options": DropsOptions,
    "crashes-with-kernels": CrashesWithKernels,
    "forgetful": Forgetful,
    "stale": Stale,
    "never-opens": NeverOpens,
    "never-runs": NeverRuns,
    "floats-only": FloatsOnly,
    "careless": Careless,
    "faulty": Faulty,
    "lenient": Lenient,
    "size-limit": SizeLimit,
    "run-only": RunOnly,
    "open-only": OpenOnly,
}

if __name__ == "__main__":
    declared, handshake = json.loads(sys.argv[2]) if sys.argv[2:] else {}, loop.handshake
    loop.handshake = lambda adapter: handshake(adapter) | declared
    if os.environ.pop(forks.VARIABLE, None):
        adapter = forks.fork_drivers(MODES[sys.argv[1]])
        serve(lambda: adapter)
    else:
        serve(MODES[sys.argv[1]])
