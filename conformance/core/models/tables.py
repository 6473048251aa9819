"""Writing the schema's tables by name."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import flatbuffers
import numpy as np
import tflite


class TableWriter:
    """Each method returns where it wrote, counted from the end of the finished bytes."""

    def __init__(self) -> None:
        self.builder = flatbuffers.Builder(1024)

    def finish(self, root: int) -> bytes:
        self.builder.Finish(root, file_identifier=b"TFL3")
        return bytes(self.builder.Output())

    def table(self, table: str, /, **fields: Any) -> int:
        """Write one table of the schema, leaving out the fields that are None."""
        # A flatbuffer's strings and vectors must be complete before their table starts.
        written = {name: self.field(value) for name, value in fields.items() if value is not None}
        _function(table, "start")(self.builder)
        for name, value in written.items():
            _function(table, "add", name)(self.builder, value)
        return int(self.builder.EndObject())

    def field(self, value: Any) -> Any:
        if isinstance(value, int | float):
            return value
        if isinstance(value, str):
            return self.builder.CreateString(value)
        if isinstance(value, bytes):
            return self.builder.CreateByteVector(value)
        if isinstance(value, np.generic):
            return value.item()
        vector = value if isinstance(value, np.ndarray) else np.array(value, "<i4")
        return self.builder.CreateNumpyVector(vector)

    def tables(self, offsets: Sequence[int]) -> int:
        self.builder.StartVector(4, len(offsets), 4)
        for offset in reversed(offsets):
            self.builder.PrependUOffsetTRelative(offset)
        return int(self.builder.EndVector())

    def tensor_map(self, indices: Mapping[str, int]) -> int:
        return self.tables(
            [self.table("TensorMap", name=name, tensor_index=i) for name, i in indices.items()]
        )


@cache
def _function(table: str, *words: str) -> Callable[..., Any]:
    function: Callable[..., Any] = getattr(tflite, table + "_".join(words).title().replace("_", ""))
    return function
