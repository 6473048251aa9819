"""What a .tflite file declares, read from the flatbuffer and not from any runtime."""

import mmap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import tflite

from conformance.core.models.graph import Quantization
from conformance.core.models.reader import DAMAGE, each, numbers, quantization_of, text, type_of


@dataclass(frozen=True)
class TensorSummary:
    name: str
    dtype: str
    shape: tuple[int, ...]
    signature: tuple[int, ...]
    quantization: Quantization | None


@dataclass(frozen=True)
class SignatureSummary:
    inputs: Mapping[str, TensorSummary]
    outputs: Mapping[str, TensorSummary]
    subgraph: int = 0


@dataclass(frozen=True)
class ModelSummary:
    """The main graph and the signatures. All is empty for a file that is not a model."""

    tensors: tuple[TensorSummary, ...] = ()
    inputs: tuple[TensorSummary, ...] = ()
    outputs: tuple[TensorSummary, ...] = ()
    signatures: Mapping[str, SignatureSummary] = field(default_factory=dict)
    stateful: bool = False


def summarize(path: Path) -> ModelSummary:
    status = path.stat()
    return _summarize(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=512)
def _summarize(path: Path, _modified: int, _size: int) -> ModelSummary:
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if not tflite.Model.ModelBufferHasIdentifier(data, 0):
                return ModelSummary()
            return _model(tflite.Model.GetRootAs(data))
    except DAMAGE:
        # Specs open damaged files on purpose.
        return ModelSummary()


def _model(model: Any) -> ModelSummary:
    graphs = each(model, "Subgraphs")
    tables = [each(graph, "Tensors") for graph in graphs]
    tensors = [[_tensor(tensor) for tensor in graph] for graph in tables]
    return ModelSummary(
        tensors=tuple(tensors[0]),
        inputs=tuple(tensors[0][index] for index in each(graphs[0], "Inputs")),
        outputs=tuple(tensors[0][index] for index in each(graphs[0], "Outputs")),
        signatures={
            text(signature.SignatureKey()): _signature(
                signature, tensors[signature.SubgraphIndex()]
            )
            for signature in each(model, "SignatureDefs")
        },
        stateful=any(
            tensor.IsVariable() or tensor.Type() == tflite.TensorType.RESOURCE
            for graph in tables
            for tensor in graph
        ),
    )


def _signature(signature: Any, tensors: list[TensorSummary]) -> SignatureSummary:
    inputs, outputs = (
        {text(entry.Name()): tensors[entry.TensorIndex()] for entry in each(signature, side)}
        for side in ("Inputs", "Outputs")
    )
    return SignatureSummary(inputs, outputs, signature.SubgraphIndex())


def _tensor(tensor: Any) -> TensorSummary:
    shape = numbers(tensor, "Shape")
    return TensorSummary(
        name=text(tensor.Name()),
        dtype=type_of(tensor),
        shape=shape,
        signature=numbers(tensor, "ShapeSignature") or shape,
        quantization=quantization_of(tensor),
    )
