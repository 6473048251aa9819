"""Noticing that a table holds a field which our schema lacks."""

import struct
import sys
from collections.abc import Callable, Collection
from functools import cache
from typing import Any


class _SlotRecorder:
    """Stands in for a builder, whose `Prepend...Slot` methods take the field's number first."""

    def __init__(self) -> None:
        self.slots: set[int] = set()

    def __getattr__(self, _: str) -> Callable[..., None]:
        return lambda slot, *_: self.slots.add(slot)


@cache
def _known_slots(table: str) -> frozenset[int]:
    """The generated module has an `Add` function for each field that is not deprecated."""
    recorder = _SlotRecorder()
    for name, function in vars(sys.modules[f"tflite.{table}"]).items():
        if name.startswith(f"{table}Add"):
            function(recorder, 0)
    return frozenset(recorder.slots)


def has_unknown_field(table: Any, also_known: Collection[int] = ()) -> bool:
    """`table` is one of the `tflite` package's."""
    content, position = table._tab.Bytes, table._tab.Pos
    vtable = position - struct.unpack_from("<i", content, position)[0]
    (size,) = struct.unpack_from("<H", content, vtable)
    offsets = struct.unpack_from(f"<{max(0, size // 2 - 2)}H", content, vtable + 4)
    known = _known_slots(type(table).__name__)
    return any(
        at and slot not in known and slot not in also_known for slot, at in enumerate(offsets)
    )
