"""A request's buffers as the objects that a Python caller would pass, between guard bytes."""

import mmap
from typing import Any

import numpy as np

from conformance.core.elements import Array
from conformance.core.protocol.framing import GUARD_BYTE, GUARD_LENGTH
from conformance.core.protocol.tensors import decode_buffer, little_endian_bytes
from conformance.driver.adapter import UnsupportedError

_ALIGNMENT = 64
_MEMORY_LAYOUTS = (None, "strided", "reversed", "unaligned", "readonly", "window")
_ARRAY_LAYOUTS = (*_MEMORY_LAYOUTS, "fortran", "big-endian")
_LAYOUTS = {
    "array": _ARRAY_LAYOUTS,
    "view": _ARRAY_LAYOUTS,
    "nested": (None, "ragged"),
    "bytes": (*_MEMORY_LAYOUTS, "unrewound"),
}


def make_buffer(buffer: dict[str, Any], route: str, guards: list[Array]) -> Any:
    """The caller's object. Views of its guard bytes are appended to `guards`."""
    elements, layout = decode_buffer(buffer), buffer.get("layout")
    if layout not in _LAYOUTS[route]:
        raise UnsupportedError(f"Python has no {layout} buffer on the {route} route")
    if route == "nested":
        return _ragged(elements.tolist()) if layout else elements.tolist()
    if route != "bytes":
        return _laid_out(elements, layout, guards)
    if elements.dtype.hasobject:
        raise UnsupportedError("strings have no raw bytes")
    raw = little_endian_bytes(elements)
    if layout == "unrewound":
        stream = mmap.mmap(-1, raw.size)
        stream.write(raw.data)
        return stream
    return _laid_out(raw, layout, guards).data


def _ragged(rows: list[Any]) -> list[Any]:
    rows[0].append(rows[-1].pop())
    return rows


def _aligned_block(size: int) -> Array:
    """A binding may treat memory by its alignment, and a verdict must not rest on chance."""
    room = np.full(size + _ALIGNMENT, GUARD_BYTE, np.uint8)
    start = -room.ctypes.data % _ALIGNMENT
    return room[start : start + size]


def _laid_out(elements: Array, layout: str | None, guards: list[Array]) -> Array:
    dtype = elements.dtype.newbyteorder(">") if layout == "big-endian" else elements.dtype
    stride = 2 if layout == "strided" else 1
    if dtype.hasobject:
        storage = np.full(elements.size * stride, b"", object)
    else:
        start = GUARD_LENGTH + (layout == "unaligned")
        end = start + elements.nbytes * stride
        block = _aligned_block(end + GUARD_LENGTH)
        guards += [block[:start], block[end:]]
        storage = block[start:end].view(dtype)
    used = storage[:: -1 if layout == "reversed" else stride]
    array = used.reshape(elements.shape, order="F" if layout == "fortran" else "C")
    array[...] = elements
    array.flags.writeable = layout != "readonly"
    return array


def refill(held: Any, elements: Array) -> None:
    """Change the caller's object in place, as a camera loop does."""
    if is_read_only(held):
        raise UnsupportedError("the held buffer cannot be changed")
    if isinstance(held, np.ndarray):
        held[...] = elements
    elif isinstance(held, list):
        _refill_rows(held, elements.tolist())
    else:
        memoryview(held)[:] = little_endian_bytes(elements).data
        if isinstance(held, mmap.mmap):
            held.seek(0)


def _refill_rows(held: list[Any], rows: list[Any]) -> None:
    for position, row in enumerate(rows):
        if isinstance(row, list):
            _refill_rows(held[position], row)
        else:
            held[position] = row


def is_read_only(held: Any) -> bool:
    if isinstance(held, np.ndarray):
        return not held.flags.writeable
    if isinstance(held, int | float | complex | str | tuple | np.generic):
        return True
    return not isinstance(held, list) and memoryview(held).readonly


def scribble(held: Any) -> None:
    if isinstance(held, list):
        for position, item in enumerate(held):
            if isinstance(item, list):
                scribble(item)
            else:
                held[position] = bytes([GUARD_BYTE]) if isinstance(item, bytes) else GUARD_BYTE
    elif not isinstance(held, np.ndarray):
        memory = memoryview(held)
        memory[:] = bytes([GUARD_BYTE]) * len(memory)
    elif held.dtype.hasobject:
        held[...] = bytes([GUARD_BYTE])
    else:
        held[...] = np.full(held.itemsize, GUARD_BYTE, np.uint8).view(held.dtype)[0]
