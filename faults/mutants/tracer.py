"""Runs first in a copy of a binding, and marks each line that runs in a file that is shared."""

import mmap
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any


def trace(marks_file: str, starts: dict[str, int]) -> None:
    """`starts` has the place of each source file's marks."""
    with Path(marks_file).open("r+b") as file:
        marks = mmap.mmap(file.fileno(), 0)

    def marker(start: int) -> Callable[..., Any]:
        def mark(frame: FrameType, event: str, _: object) -> Any:
            marks[start + (frame.f_lineno or 0)] = 1
            return mark

        return mark

    markers = {path: marker(start) for path, start in starts.items()}

    def enter(frame: FrameType, event: str, _: object) -> Any:
        return markers.get(frame.f_code.co_filename)

    threading.settrace(enter)
    sys.settrace(enter)
