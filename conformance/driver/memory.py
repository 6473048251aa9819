"""What the driver's own process holds. Only Linux tells this without further packages."""

import ctypes
import mmap
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

_PROBE_OBJECTS, _PROBE_SIZES = 100, (400, 4000)


class _HeapInfo(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = tuple(
        (name, ctypes.c_size_t)
        for name in (
            *("arena", "ordblks", "smblks", "hblks", "hblkhd"),
            *("usmblks", "fsmblks", "uordblks", "fordblks", "keepcost"),
        )
    )


@cache
def extensions() -> tuple[str, ...]:
    if sys.platform != "linux":
        return ()
    return ("memory", "allocations") if _counts_allocations() else ("memory",)


def usage() -> dict[str, int]:
    resident_pages = int(Path("/proc/self/statm").read_bytes().split()[1])
    held = {
        "resident": resident_pages * mmap.PAGESIZE,
        "files": open_files(),
        "threads": threads(),
    }
    return held | {"allocated": _allocated()} if "allocations" in extensions() else held


def open_files() -> int:
    return len(list(Path("/proc/self/fd").iterdir()))


def threads() -> int:
    return len(list(Path("/proc/self/task").iterdir()))


def _counts_allocations() -> bool:
    """Under another allocator, as with --heap-check, the count stands still and hides any leak."""
    try:
        return all(map(_counts_objects, _PROBE_SIZES))
    except (AttributeError, OSError):
        return False


def _counts_objects(size: int) -> bool:
    before = _allocated()
    kept = [bytes(size) for _ in range(_PROBE_OBJECTS)]
    return _allocated() - before > len(kept) * size / 2


def _allocated() -> int:
    heap = _heap_info()()
    return int(heap.uordblks + heap.hblkhd) + _small_objects()


@cache
def _heap_info() -> Callable[[], _HeapInfo]:
    function = ctypes.CDLL(None).mallinfo2
    function.restype = _HeapInfo
    return function


def _small_objects() -> int:
    """Python keeps them outside the C heap, and gives their size only in a table on stderr."""
    with os.fdopen(os.memfd_create("table"), "rb", buffering=0) as table:
        stderr = os.dup(2)
        os.dup2(table.fileno(), 2)
        try:
            sys._debugmallocstats()
        finally:
            os.dup2(stderr, 2)
            os.close(stderr)
        table.seek(0)
        found = re.search(rb"bytes in allocated blocks *= *([\d,]+)", table.read())
    return int(found[1].replace(b",", b"")) if found else 0
