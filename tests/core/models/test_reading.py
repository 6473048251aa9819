"""What is written is read back, and what is read means to the runtime what it means to us."""

import io
import tracemalloc
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.core.models import (
    Graph,
    ModelError,
    Options,
    Quantization,
    Sparsity,
    build_model,
    opened_name,
    read_model,
    summarize,
    with_outputs,
)
from conformance.core.models.graph import Signature
from conformance.core.models.tables import Table
from conformance.core.paths import TESTDATA
from reference_binding import Interpreter, Model
from reference_binding import Options as InterpreterOptions

WEIGHTS = np.array([[0, 0, 0, 0], [1, 2, 0, 0], [0, 0, 0, 3], [0, 0, 0, 0]], np.float32)
SPARSITIES = {
    "rows": Sparsity(),
    "columns": Sparsity((1, 0), (True, True)),
    "blocks": Sparsity((0, 1, 2, 3), (False, True, False, False), (0, 1), (2, 2)),
    "runs": Sparsity((0, 1, 2), (False, True, False), (1,), (4,)),
}


def outputs_of(content, *inputs):
    with Interpreter(Model(content), InterpreterOptions(xnnpack=False)) as interpreter:
        return [output.tolist() for output in interpreter.run(*inputs)]


def scaled_and_negated():
    graph = Graph()
    x, scaled = graph.input("x", "float32", [2]), graph.tensor("scaled", "float32", [2])
    y = graph.output("y", "float32", [2])
    factor = graph.constant("factor", np.array([2, 3], np.float32))
    graph.add("MUL", [x, factor], [scaled], Options.of("MUL"))
    graph.add("NEG", [scaled], [y])
    graph.signature = Signature("main", {"x": x}, {"y": y})
    return graph


def main_graph(content):
    return Table("Model", content)["subgraphs"][0]


def with_metadata_files(content):
    file = io.BytesIO(content)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("labels.txt", "cat\ndog\n")
    return file.getvalue()


@pytest.mark.parametrize("name", ["conv_chain", "counter", "dense_sparse", "rnn", "string_lookup"])
def test_a_model_is_the_same_after_another_trip(name):
    once = build_model(*read_model(TESTDATA / f"{name}.bin").graphs)
    assert build_model(*read_model(once).graphs) == once


@pytest.mark.parametrize("sparsity", SPARSITIES.values(), ids=SPARSITIES)
def test_sparse_constants(sparsity):
    graph = Graph()
    stored = graph.constant("weights", WEIGHTS, sparsity=sparsity)
    graph.add("DENSIFY", [stored], [graph.output("dense", "float32", WEIGHTS.shape)])
    content = build_model(graph)
    assert outputs_of(content) == [WEIGHTS.tolist()]
    assert read_model(content).graphs[0].tensors[0].data.tolist() == WEIGHTS.tolist()


def test_a_sparse_axis_without_indices_is_damage():
    content = bytearray((TESTDATA / "dense_sparse.bin").read_bytes())
    (sparsity,) = filter(None, (t["sparsity"] for t in main_graph(content)["tensors"]))
    content[sparsity["dim_metadata"][1].place("array_indices_type")] = 0
    with pytest.raises(ModelError, match="a sparse axis has no indices"):
        read_model(bytes(content))


def test_int4_constants_are_packed_in_pairs():
    graph, values = Graph(), [-8, 7, -1, 0, 3]
    scale = Quantization.per_tensor(1.0)
    stored = graph.constant("weights", np.array(values, np.int8), "int4", quantization=scale)
    graph.add("DEQUANTIZE", [stored], [graph.output("real", "float32", [5])], version=6)
    content = build_model(graph)
    assert outputs_of(content) == [values]
    assert read_model(content).graphs[0].tensors[0].data.tolist() == values


def test_options_come_by_name_with_the_schemas_defaults():
    graph = Graph()
    graph.add("CONV_2D", [], [], Options.of("CONV_2D", padding="VALID", stride_w=2))
    graph.add("STABLEHLO_PAD", [], [], Options.of("STABLEHLO_PAD", edge_padding_low=np.array([-1])))
    graph.add("UNIQUE", [], [])
    conv, pad, unique = read_model(build_model(graph)).graphs[0].operators
    fields = ("padding", "stride_w", "dilation_w_factor", "fused_activation_function")
    assert [conv.option(field) for field in fields] == ["VALID", 2, 1, "NONE"]
    assert pad.option("edge_padding_low").tolist() == [-1]
    assert unique.option("idx_out_type") == "INT32"


@pytest.mark.parametrize("external", [False, True])
@pytest.mark.parametrize("attach", [bytes, with_metadata_files])
def test_an_opened_model_gives_its_inner_tensors_too(external, attach):
    graph, metadata = scaled_and_negated(), {"TFLITE_METADATA": b"about"}
    content = attach(build_model(graph, external_weights=external, metadata=metadata))
    opened, x = with_outputs(content, {0: [1]}), np.array([1, 10], np.float32)
    assert outputs_of(opened, x) == [[-2, -30], [2, 30]]
    with Interpreter(Model(opened)) as interpreter:
        named = interpreter.signatures["main"](x=x)
    assert {name: each.tolist() for name, each in named.items()} == {
        "y": [-2, -30],
        opened_name(1): [2, 30],
    }


def test_an_operator_need_not_have_the_deprecated_code():
    content = bytearray(build_model(scaled_and_negated()))
    content[Table("Model", content)["operator_codes"][0].place("deprecated_builtin_code")] = 0
    assert read_model(bytes(content)).graphs[0].operators[0].name == "MUL"


def test_a_summary_copies_no_weights_and_outlives_damage_to_them(tmp_path):
    graph = scaled_and_negated()
    graph.constant("large", np.zeros(1 << 22, np.uint8))
    (path := tmp_path / "model.tflite").write_bytes(build_model(graph, external_weights=True)[:-99])

    tracemalloc.start()
    summary = summarize(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < 1 << 20
    assert summary.signatures["main"].inputs == {"x": summary.inputs[0]}
    with pytest.raises(ModelError, match="tensor 4: its data lies past the end"):
        read_model(path)


def test_a_case_operator_names_its_branches():
    graph = Graph()
    graph.add(
        "STABLEHLO_CASE", [], [], Options.of("STABLEHLO_CASE", branch_subgraph_indices=[2, 1])
    )
    (case,) = read_model(build_model(graph, Graph(), Graph())).graphs[0].operators
    assert case.subgraphs == [2, 1]


def test_damage_to_a_tensor_names_it():
    content = bytearray(build_model(scaled_and_negated()))
    graph = main_graph(content)
    place = graph.place("tensors")
    # The vector has its length, and then where each tensor is.
    content[place + int.from_bytes(content[place : place + 4], "little") + 4 * 3 + 2] = 1
    with pytest.raises(ModelError, match="tensor 2: its data does not fit"):
        read_model(bytes(content))


def test_a_model_cut_short_is_refused():
    content = build_model(scaled_and_negated(), external_weights=True).rstrip(b"\0")
    for length in range(len(content)):
        with pytest.raises(ModelError):
            read_model(content[:length])


@settings(max_examples=300)
@given(st.data())
def test_any_damage_is_read_or_refused_by_name(data):
    content = bytearray((TESTDATA / "dense_sparse.bin").read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    try:
        model = read_model(bytes(content))
    except ModelError as error:
        refusal = str(error)
    else:
        refusal = None
        assert model.graphs
    assert refusal is None or refusal.startswith("the model is ")
