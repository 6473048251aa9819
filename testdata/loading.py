"""One dense layer stored in several ways, and files that a runtime cannot run."""

import io
import zipfile

import numpy as np

from conformance.core.models import Graph, Signature, Sparsity, Tensor, build_model

from .parts import ADD, DENSE, INPUT, OUTPUT, constant

WEIGHTS = np.array([[1, 2, 0], [0, -5, 6]], np.float32)
METADATA = {"min_runtime_version": b"1.5.0".ljust(16, b"\0"), "TFLITE_METADATA": b"For other tools"}


def models() -> dict[str, bytes]:
    plain = build_model(dense())
    return {
        "dense": plain,
        "dense_external": build_model(dense(), external_weights=True),
        "dense_float16": build_model(dense("float16")),
        "dense_sparse": build_model(dense("sparse")),
        "dense_no_bias": build_model(dense(bias=False)),
        "dense_version_12": build_model(dense(version=12)),
        "dense_padded": plain + b"trailing bytes, as a zip of labels would be",
        "dense_described": with_labels(build_model(dense(), metadata=METADATA)),
        "dense_external_described": with_labels(
            build_model(dense(), external_weights=True, metadata=METADATA)
        ),
        "dense_odd_size": odd_size(),
        "bad_operator_version": build_model(dense(version=999)),
        # Large enough for a leak of its bytes to show.
        "bad_heavy": build_model(dense(version=999)) + bytes(2**18),
        "bad_schema_version": build_model(dense(), schema_version=99),
        "bad_identifier": plain.replace(b"TFL3", b"XYZ1", 1),
        "bad_root_offset": b"\xf0\xff\xff\x7f" + plain[4:],
        "bad_text": b"<!DOCTYPE html><title>404 Not Found</title>A failed download.\n",
        "bad_zeros": bytes(256),
        "bad_custom_operator": custom("NoSuchOperator"),
        "bad_flex_operator": custom("FlexNoSuchOperator"),
        "bad_tensor_index": missing_tensor(),
        **{f"bad_{place}_index": missing_at(place) for place in ("input", "output", "signature")},
        "bad_no_graph": build_model(),
    }


def dense(storage: str = "float32", *, bias: bool = True, version: int = 1) -> Graph:
    """(a, b, c) gives (a + 2b + 10, 6c - 5b + 20). The stored weights are tensor 2."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 3])
    y = graph.output(OUTPUT, "float32", [1, 2])
    operands = [x, _weights(graph, storage), constant(graph, "bias", [10, 20]) if bias else None]
    graph.add("FULLY_CONNECTED", operands, [y], DENSE, version=version)
    return graph


def _weights(graph: Graph, storage: str) -> Tensor:
    if storage == "float32":
        return graph.constant("weights", WEIGHTS)
    if storage == "sparse":
        operator, stored = "DENSIFY", graph.constant("weights", WEIGHTS, sparsity=Sparsity())
    else:
        operator, stored = "DEQUANTIZE", constant(graph, "weights", WEIGHTS, storage)
    expanded = graph.tensor("expanded", "float32", WEIGHTS.shape)
    graph.add(operator, [stored], [expanded])
    return expanded


def with_labels(model: bytes) -> bytes:
    """Appends a zip of one file, as the metadata tools do."""
    file = io.BytesIO(model)
    labels = zipfile.ZipInfo("labels.txt")
    labels.create_system = 3  # Otherwise it names the system that built the file.
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr(labels, "first\nsecond\n")
    return file.getvalue()


def odd_size() -> bytes:
    """The dense layer in a file that needs its last byte, and is no multiple of four long.

    The flatbuffer ends in a name, so only the padding after that has to go.
    """
    graph = dense()
    graph.signature = Signature("dense", {"in": graph.inputs[0]}, {"out": graph.outputs[0]})
    padded = build_model(graph)
    assert padded.endswith(b"in\0\0")
    return padded[:-1]


def custom(operator: str) -> bytes:
    """Has the tensors of the dense layer, and an operator that no runtime has."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 3])
    graph.add(operator, [x], [graph.output(OUTPUT, "float32", [1, 2])], custom=True)
    return build_model(graph)


def missing_at(place: str) -> bytes:
    """A sound flatbuffer, whose input, output or signature is a tensor that is not there."""
    graph, missing = dense(), Tensor(99, None, "float32", [1, 3])
    if place == "signature":
        graph.signature = Signature("dense", {"x": graph.inputs[0]}, {"y": missing})
    else:
        (graph.inputs if place == "input" else graph.outputs).append(missing)
    return build_model(graph)


def missing_tensor() -> bytes:
    """A sound flatbuffer, whose operator refers to a tensor that is not there."""
    graph = Graph()
    x = graph.input(INPUT, "float32", [1, 3])
    y = graph.output(OUTPUT, "float32", [1, 3])
    graph.add("ADD", [x, Tensor(99, None, "float32", [1, 3])], [y], ADD)
    return build_model(graph)
