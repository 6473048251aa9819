"""Reading and writing the schema's tables, with their fields by name."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from mmap import mmap
from struct import unpack_from
from typing import Any

import numpy as np

from conformance.core.models.schema import MEMBERS, TABLES, fields_of, named

IDENTIFIER = b"TFL3"
_FORMATS = {"bool": "<?", "int8": "<b", "uint8": "<B", "int32": "<i", "uint32": "<I"}
_FORMATS |= {"int64": "<q", "uint64": "<Q", "float32": "<f", "pointer": "<I"}


class Table:
    """A table in a file. Nothing is read until it is asked for, and nothing is verified."""

    def __init__(self, kind: str, content: bytes | mmap, pointer: int = 0) -> None:
        self.kind, self._content, self._fields = kind, content, fields_of(kind)
        self._position = pointer + unpack_from("<I", content, pointer)[0]

    @cached_property
    def _offsets(self) -> tuple[int, ...]:
        content = self._content
        vtable = self._position - unpack_from("<i", content, self._position)[0]
        if vtable < 0:
            raise IndexError(vtable)
        slots = max(0, unpack_from("<H", content, vtable)[0] // 2 - 2)
        return unpack_from(f"<{slots}H", content, vtable + 4)

    def place(self, name: str) -> int | None:
        """Where in the file a field is stored."""
        slot = self._fields[name].slot
        offset = self._offsets[slot] if slot < len(self._offsets) else 0
        return self._position + offset if offset else None

    def __getitem__(self, name: str) -> Any:
        """A vector of int32 is a tuple, and one of other numbers is a view of the file."""
        (_, kind, stored, default), content = self._fields[name], self._content
        if (place := self.place(name)) is None:
            return () if kind[0] == "[" else named(kind, default)
        (value,) = unpack_from(_FORMATS[stored], content, place)
        if stored != "pointer":
            return named(kind, value)
        if kind[0] != "[" and kind != "string":
            kind = self[f"{name}_type"] if kind == "union" else kind
            return Table(kind, content, place) if kind in TABLES else None
        (count,), start = unpack_from("<I", content, place + value), place + value + 4
        if kind == "string":
            return unpack_from(f"{count}s", content, start)[0].decode(errors="replace")
        if kind == "[int32]":
            return unpack_from(f"<{count}i", content, start)
        if (element := kind[1:-1]) in TABLES:
            return [Table(element, content, start + 4 * i) for i in range(count)]
        return np.frombuffer(content, element, count, start)

    def values(self) -> dict[str, Any]:
        """Every number, and the strings and vectors that are there."""
        fields = self._fields.items()
        return {name: self[name] for name, f in fields if f.default is not None or self.place(name)}

    def has_unknown_field(self) -> bool:
        known = TABLES[self.kind]
        used = (slot for slot, offset in enumerate(self._offsets) if offset)
        return any(slot >= len(known) or known[slot] == "_" for slot in used)


class TableWriter:
    """Each method returns where it wrote, counted from the end of the finished bytes."""

    def __init__(self) -> None:
        import flatbuffers  # Here, so that a run starts without it.

        self.builder = flatbuffers.Builder(1024)

    def finish(self, root: int) -> bytes:
        self.builder.Finish(root, file_identifier=IDENTIFIER)
        return bytes(self.builder.Output())

    def table(self, table: str, /, **values: Any) -> int:
        """Write one table, leaving out the fields that are None."""
        fields = fields_of(table)
        # A flatbuffer's strings and vectors must be complete before their table starts.
        written = {n: self.value(fields[n].type, v) for n, v in values.items() if v is not None}
        self.builder.StartObject(len(TABLES[table]))
        for name, value in written.items():
            slot, _, stored, default = fields[name]
            number = "UOffsetTRelative" if stored == "pointer" else stored.title()
            getattr(self.builder, f"Prepend{number}Slot")(slot, value, default)
        return int(self.builder.EndObject())

    def value(self, kind: str, value: Any) -> Any:
        if isinstance(value, int | float | np.generic):
            return value.item() if isinstance(value, np.generic) else value
        if kind in MEMBERS:
            return MEMBERS[kind].index(value)
        if kind == "string":
            return self.builder.CreateString(value)
        if isinstance(value, bytes):
            return self.builder.CreateByteVector(value)
        return self.builder.CreateNumpyVector(np.asarray(value, kind[1:-1]))

    def tables(self, offsets: Sequence[int]) -> int:
        self.builder.StartVector(4, len(offsets), 4)
        for offset in reversed(offsets):
            self.builder.PrependUOffsetTRelative(offset)
        return int(self.builder.EndVector())

    def tensor_map(self, indices: Mapping[str, int]) -> int:
        return self.tables(
            [self.table("TensorMap", name=name, tensor_index=i) for name, i in indices.items()]
        )
