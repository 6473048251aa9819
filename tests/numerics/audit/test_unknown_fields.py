"""An operator is right only if every field of it was read, and its meaning heeds them all."""

from dataclasses import replace

import numpy as np
import pytest

from conformance.core.models import Graph, Options, Quantization, build_model, read_model, tables
from conformance.core.models.schema import MEMBERS, TABLES, Field
from conformance.numerics.evaluator import Uncovered, evaluate
from conformance.numerics.evaluator.registry import MEANINGS, Carry, Meaning
from tests.numerics.audit.examining import reasons
from tests.numerics.audit.graphs import apply, chain


def dense():
    graph, steps = Graph(), Quantization.per_tensor(0.5)
    weights = graph.constant("w", np.ones((3, 5), "i1"), quantization=steps)
    x = apply(graph, "SIN", graph.input("x", "float32", [2, 5]))
    graph.outputs.append(apply(graph, "FULLY_CONNECTED", x, weights, shape=[2, 3]))
    return graph


def with_field(graph, table, slot):
    """The model, with a field in this slot of every such table."""
    write, fields_of = tables.TableWriter.table, tables.fields_of
    newer = {"newer": Field(slot, "int32", "int32", 0)}

    def with_newer(writer, kind, /, **values):
        return write(writer, kind, **values, newer=1 if kind == table else None)

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(TABLES, table, [*TABLES[table], *["_"] * slot])
        patch.setattr(tables, "fields_of", lambda kind: fields_of(kind) | newer)
        patch.setattr(tables.TableWriter, "table", with_newer)
        return build_model(graph)


@pytest.mark.parametrize(
    "table",
    [
        "FullyConnectedOptions",
        "Operator",
        "OperatorCode",
        "Tensor",
        "QuantizationParameters",
        "Buffer",
    ],
)
def test_a_newer_field_leaves_its_operator_unchecked(audit, table):
    result = audit(dense(), content=with_field(dense(), table, 30))

    assert "does not know" in reasons(result)["FULLY_CONNECTED"]
    assert (result.findings, result.passes) == ([], False)


def test_a_field_between_the_known_ones_is_noticed():
    graph = Graph()
    image = graph.input("x", "float32", [1, 2, 2, 1])
    graph.outputs.append(apply(graph, "RESIZE_BILINEAR", image, np.int32([2, 2])))

    (operator,) = read_model(with_field(graph, "ResizeBilinearOptions", 0)).graphs[0].operators

    assert not operator.writable


def test_a_newer_table_of_options_is_noticed(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(MEMBERS, "BuiltinOptions", [*[""] * 250, "FullyConnectedOptions"])
        content = build_model(dense())

    assert [each.writable for each in read_model(content).graphs[0].operators] == [True, False]


def test_a_newer_member_of_an_enumeration_has_no_meaning():
    graph = Graph()
    apply(graph, "MIRROR_PAD", np.ones(3, "f4"), np.int32([[1, 1]]), mode=7)

    with pytest.raises(Uncovered, match="option mode has a value"):
        evaluate(graph.operators[0], [])


def test_an_option_that_the_meaning_passes_over_leaves_it_uncovered(monkeypatch):
    graph = Graph()
    apply(graph, "GELU", np.ones(3, "f4"), approximate=True)
    monkeypatch.setitem(MEANINGS, "GELU", Meaning(lambda call: call[0].data, Carry.OWN))

    with pytest.raises(Uncovered, match="no meaning for its option approximate"):
        evaluate(graph.operators[0], [])


def test_a_field_of_another_operators_table_is_not_taken_for_its_own(audit):
    graph = chain("SIN")
    graph.outputs.append(apply(graph, "SUB", graph.outputs.pop(), np.float32([5])))
    other = Options.of("MUL", fused_activation_function="RELU")
    graph.operators[1] = replace(graph.operators[1], options=other)

    assert audit(graph, kernels="builtin").verdict == "right"
