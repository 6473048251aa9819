"""Our statement of the schema is whole and right, by the installed ai-edge-litert's."""

import numpy as np
import pytest

from conformance.core.models import Graph, Options, build_model, read_model
from conformance.core.models.schema import MEMBERS, TABLES, fields_of

generated = pytest.importorskip("ai_edge_litert.schema_py_generated")

from tests.core.models import upstream_schema  # noqa: E402

THEIR_TABLES, THEIR_ENUMERATIONS = upstream_schema.tables(), upstream_schema.enumerations()
# Only declined fields lead to these.
DECLINED_TABLES = {"ExternalBuffer", "ExternalBufferGroup", "VariantSubType"}
# No meaning asks for these, so they are read and written back as numbers.
DECLINED_ENUMERATIONS = {
    "CustomOptionsFormat": 1,
    "ReduceWindowFunction": 7,
    "RngAlgorithm": 3,
    "StablehloComparisonDirection": 6,
    "StablehloComparisonType": 5,
    "StablehloPrecisionConfig": 3,
}
OPTIONS = [*MEMBERS["BuiltinOptions"][1:], *MEMBERS["BuiltinOptions2"][1:]]


def test_each_table_is_read_or_declined():
    assert THEIR_TABLES.keys() == TABLES.keys() | DECLINED_TABLES


def test_each_field_is_declined_or_read_at_its_slot_with_its_type_and_default():
    for table, words in TABLES.items():
        theirs = THEIR_TABLES[table]
        declined = {word[1:]: slot for slot, word in enumerate(words) if word[0] == "-"}
        read = {
            name: (slot, kind if stored == "pointer" else stored, default)
            for name, (slot, kind, stored, default) in fields_of(table).items()
        }

        assert declined == {name: theirs[name][0] for name in declined}, table
        assert read == {name: theirs[name] for name in theirs.keys() - declined}, table


def test_each_member_of_an_enumeration_or_union_has_its_number():
    theirs = dict(THEIR_ENUMERATIONS)
    declined = {name: len(theirs.pop(name)) for name in DECLINED_ENUMERATIONS}

    assert declined == DECLINED_ENUMERATIONS
    assert theirs == {name: dict(enumerate(members)) for name, members in MEMBERS.items()}


def unusual(field):
    if field.type == "string":
        return "text"
    if field.type[0] == "[":
        return [0, 0] if field.type == "[int32]" else [1, 0]
    return type(field.default)(not field.default)


def test_every_option_is_written_as_litert_reads_it_and_is_read_back():
    graph = Graph()
    for table in OPTIONS:
        fields = {name: unusual(field) for name, field in fields_of(table).items()}
        graph.add("ABS", [], [], Options(table, fields))
    content = build_model(graph, Graph())

    ours = read_model(content).graphs[0].operators
    theirs = generated.ModelT.InitFromPackedBuf(content).subgraphs[0].operators

    for written, read, stored in zip(graph.operators, ours, theirs, strict=True):
        table = stored.builtinOptions or stored.builtinOptions2
        assert type(table).__name__ == f"{written.options.table}T"
        values = zip(written.options.fields.items(), vars(table).values(), strict=True)
        for (name, value), seen in values:
            assert np.array_equal(seen.decode() if isinstance(seen, bytes) else seen, value)
            assert np.array_equal(read.options.value(name), written.options.value(name))
