"""What the driver's own process holds. Only Linux tells this without further packages."""

import ctypes
import mmap
import sys
import tracemalloc
from collections.abc import Callable
from functools import cache
from pathlib import Path

_PROBE_OBJECTS, _PROBE_SIZE = 100, 4000
_SMALLEST_OBJECT, _LARGEST_OBJECT = 16, 512
# What a trace takes of the C heap, beyond what tracemalloc tells of itself.
_TRACE_BYTES = 48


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
        before = _allocated()
    except (AttributeError, OSError):
        return False
    kept = [bytes(_PROBE_SIZE) for _ in range(_PROBE_OBJECTS)]
    return _allocated() - before > len(kept) * _PROBE_SIZE / 2


def _allocated() -> int:
    small, heap = _small_objects(), _heap_info()()
    return int(heap.uordblks + heap.hblkhd) + small


@cache
def _heap_info() -> Callable[[], _HeapInfo]:
    function = ctypes.CDLL(None).mallinfo2
    function.restype = _HeapInfo
    return function


def _small_objects() -> int:
    """Python keeps them outside the C heap, and knows their sizes only while it traces them."""
    if not tracemalloc.is_tracing():
        return sys.getallocatedblocks() * _SMALLEST_OBJECT
    # It keeps the last 4,096 names that were looked up, and takes many windows to fill.
    ctypes.pythonapi.PyType_ClearCache()
    traces = tracemalloc.take_snapshot().traces
    # numpy traces its data, which is in the C heap, under a domain of its own.
    small = sum(each.size for each in traces if each.size <= _LARGEST_OBJECT and not each.domain)
    return small - tracemalloc.get_tracemalloc_memory() - len(traces) * _TRACE_BYTES
