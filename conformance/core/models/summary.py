"""What a .tflite file declares: the reader's outline of it, as values that can be shared."""

import mmap
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from conformance.core.models.graph import Quantization, Tensor
from conformance.core.models.reader import ModelError, read_outline


@dataclass(frozen=True)
class TensorSummary:
    name: str
    dtype: str
    shape: tuple[int, ...]
    signature: tuple[int, ...]
    quantization: Quantization | None


class SignatureSummary(NamedTuple):
    inputs: Mapping[str, TensorSummary]
    outputs: Mapping[str, TensorSummary]
    subgraph: int = 0


class ModelSummary(NamedTuple):
    """The main graph and the signatures. All is empty for a file that is not a model."""

    tensors: tuple[TensorSummary, ...] = ()
    inputs: tuple[TensorSummary, ...] = ()
    outputs: tuple[TensorSummary, ...] = ()
    signatures: Mapping[str, SignatureSummary] = {}
    stateful: bool = False


def summarize(path: Path) -> ModelSummary:
    status = path.stat()
    return _summarize(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4096)
def _summarize(path: Path, _modified: int, size: int) -> ModelSummary:
    if not size:
        return ModelSummary()
    with path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    try:
        graphs, signatures = read_outline(content, str(path))
    except ModelError:
        # Specs open damaged files on purpose.
        return ModelSummary()
    of = {tensor: _tensor(tensor) for graph in graphs for tensor in graph.tensors}
    by_key = {}
    for subgraph, (key, *sides) in signatures:
        inputs, outputs = ({name: of[tensor] for name, tensor in side.items()} for side in sides)
        by_key[key] = SignatureSummary(inputs, outputs, subgraph)
    return ModelSummary(
        tensors=tuple(of[tensor] for tensor in graphs[0].tensors),
        inputs=tuple(of[tensor] for tensor in graphs[0].inputs),
        outputs=tuple(of[tensor] for tensor in graphs[0].outputs),
        signatures=by_key,
        stateful=any(tensor.variable or tensor.dtype == "resource" for tensor in of),
    )


def _tensor(tensor: Tensor) -> TensorSummary:
    shape, signature = tuple(tensor.shape), tuple(tensor.signature or tensor.shape)
    return TensorSummary(tensor.name or "", tensor.dtype, shape, signature, tensor.quantization)
