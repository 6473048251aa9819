"""Making more of a model's tensors outputs.

The file is patched and not written anew, so that all else in it stays as it is: metadata, custom
operators, and fields of a newer schema than ours.
"""

import struct
from collections.abc import Mapping, Sequence

from conformance.core.models.reader import ModelError
from conformance.core.models.tables import Table, TableWriter

# The weights that are moved keep whatever alignment they had.
_ALIGNMENT = 64


def opened_name(index: int) -> str:
    """What signatures call a tensor that `with_outputs` has added."""
    return f"opened_tensor_{index}"


def with_outputs(content: bytes, added: Mapping[int, Sequence[int]]) -> bytes:
    """`added` has the indices of tensors by subgraph. They follow the outputs that it has."""
    model, writer = Table("Model", content), TableWriter()
    vectors, graphs = {}, model["subgraphs"]
    for number, indices in added.items():
        outputs = [*graphs[number]["outputs"], *indices]
        vectors[_place(graphs[number], "outputs")] = writer.value("[int32]", outputs)
    for signature in model["signature_defs"]:
        named = {entry["name"] or "": entry["tensor_index"] for entry in signature["outputs"]}
        if indices := added.get(signature["subgraph_index"], ()):
            named |= {opened_name(index): index for index in indices}
            vectors[_place(signature, "outputs")] = writer.tensor_map(named)
    written = writer.finish(writer.table("Buffer"))

    # A flatbuffer points only forwards, so the new vectors go at its end, before any weights.
    stored_after = _stored_after(model)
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


def with_main_graph(content: bytes, number: int) -> bytes:
    """That subgraph takes the place of the first too. There are then no signatures."""
    model = Table("Model", content)
    first = _target(content, _place(model, "subgraphs")) + 4
    patches = {first: _target(content, first + 4 * number) - first}
    if (signatures := model.place("signature_defs")) is not None:
        patches[_target(content, signatures)] = 0
    pieces, done, view = list[bytes | memoryview](), 0, memoryview(content)
    for place, value in sorted(patches.items()):
        pieces += view[done:place], struct.pack("<I", value)
        done = place + 4
    return b"".join((*pieces, view[done:]))


def _target(content: bytes, pointer: int) -> int:
    return pointer + int(struct.unpack_from("<I", content, pointer)[0])


def _stored_after(model: Table) -> dict[int, int]:
    """Each offset from the start of the file, by its place. A 1 is a placeholder."""
    fields = [(buffer, "offset") for buffer in model["buffers"]]
    for graph in model["subgraphs"]:
        fields += [(operator, "large_custom_options_offset") for operator in graph["operators"]]
    return {_place(table, name): table[name] for table, name in fields if table[name] > 1}


def _place(table: Table, name: str) -> int:
    if (place := table.place(name)) is None:
        raise ModelError("a graph or signature of the model has no list of outputs")
    return place
