"""A sound driver of the wheel, but for a lapse: `python lapsing_driver.py HOW WHEN`.

`once` is at the first read of more than 40 elements; `stalls` is that, and soon no invoke
returns; and `always` is at every invoke or read. It leaves marks in the working folder.
"""

import itertools
import os
import sys
import time
from pathlib import Path

from conformance.driver import binding_call, serve
from conformance.driver.wheel import WheelAdapter

HOW, WHEN = sys.argv[1:]
LAPSED, STALLED = Path("lapsed").absolute(), Path("stalled").absolute()
# The case that lapsed, and one that was sent ahead, may still finish.
AFTERWARDS = itertools.count()


def stop():
    if HOW == "crash":
        os._exit(9)
    if HOW == "refusal":
        with binding_call():
            raise ValueError("not today")


def is_due(size):
    if WHEN == "always":
        return True
    if size <= 40 or LAPSED.exists():
        return False
    LAPSED.touch()
    return True


class Lapsing(WheelAdapter):
    routes = ("array",)

    def invoke(self, interpreter):
        if WHEN == "stalls" and LAPSED.exists() and next(AFTERWARDS) >= 3:
            STALLED.touch()
            time.sleep(600)
        super().invoke(interpreter)
        if HOW != "value" and is_due(interpreter.get_output_details()[0]["shape"].prod()):
            stop()

    def read(self, *arguments):
        array = super().read(*arguments)
        return (array == 0).astype(array.dtype) if HOW == "value" and is_due(array.size) else array


serve(lambda: Lapsing("ai_edge_litert.interpreter"))
