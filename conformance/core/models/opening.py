"""Making more of a model's tensors outputs.

The file is patched and not written anew, so that all else in it stays as it is: metadata, custom
operators, and fields of a newer schema than ours.
"""

import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import tflite

from conformance.core.models.reader import ModelError, each, numbers, text
from conformance.core.models.tables import TableWriter

# Each field's place in its table.
_GRAPH_OUTPUTS, _SIGNATURE_OUTPUTS, _BUFFER_OFFSET, _CUSTOM_OPTIONS_OFFSET = 8, 6, 6, 20
# The weights that are moved keep whatever alignment they had.
_ALIGNMENT = 64


def opened_name(index: int) -> str:
    """What signatures call a tensor that `with_outputs` has added."""
    return f"opened_tensor_{index}"


def with_outputs(content: bytes, added: Mapping[int, Sequence[int]]) -> bytes:
    """`added` has the indices of tensors by subgraph. They follow the outputs that it has."""
    model, writer = tflite.Model.GetRootAs(content), TableWriter()
    vectors = {}
    for number, indices in added.items():
        graph = model.Subgraphs(number)
        outputs = [*numbers(graph, "Outputs"), *indices]
        vectors[_place(graph, _GRAPH_OUTPUTS)] = writer.field(outputs)
    for signature in each(model, "SignatureDefs"):
        named = {text(entry.Name()): entry.TensorIndex() for entry in each(signature, "Outputs")}
        if indices := added.get(signature.SubgraphIndex(), ()):
            named |= {opened_name(index): index for index in indices}
            vectors[_place(signature, _SIGNATURE_OUTPUTS)] = writer.tensor_map(named)
    written = writer.finish(writer.table("Buffer"))

    # A flatbuffer points only forwards, so the new vectors go at its end, before any weights.
    stored_after = dict(_stored_after(model))
    end = min(stored_after.values(), default=len(content))
    lead = bytes(-end % _ALIGNMENT)
    inserted = lead + written + bytes(-len(lead + written) % _ALIGNMENT)
    flatbuffer = bytearray(memoryview(content)[:end])
    for place, from_end in vectors.items():
        start = end + len(lead) + len(written) - from_end
        struct.pack_into("<I", flatbuffer, place, start - place)
    for place, offset in stored_after.items():
        struct.pack_into("<Q", flatbuffer, place, offset + len(inserted))
    return b"".join((flatbuffer, inserted, memoryview(content)[end:]))


def _stored_after(model: Any) -> Iterator[tuple[int, int]]:
    """The place and value of each offset from the start of the file. A 1 is a placeholder."""
    for buffer in each(model, "Buffers"):
        if buffer.Offset() > 1:
            yield _place(buffer, _BUFFER_OFFSET), buffer.Offset()
    for graph in each(model, "Subgraphs"):
        for operator in each(graph, "Operators"):
            if operator.LargeCustomOptionsOffset() > 1:
                yield _place(operator, _CUSTOM_OPTIONS_OFFSET), operator.LargeCustomOptionsOffset()


def _place(table: Any, field: int) -> int:
    """Where in the file a field is stored."""
    if not (offset := table._tab.Offset(field)):
        raise ModelError("a graph or signature of the model has no list of outputs")
    return int(table._tab.Pos + offset)
