"""The shapes that allocating gives a model's outputs, where its operators leave no doubt."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from conformance.core.models.graph import Graph
from conformance.core.models.reader import ModelError, read_model

Shape = tuple[int, ...]

_LARGEST_FILE = 2**24
_ELEMENTWISE = {
    *("ADD", "SUB", "MUL", "DIV", "MAXIMUM", "MINIMUM", "SQUARED_DIFFERENCE", "SELECT_V2"),
    *("EQUAL", "NOT_EQUAL", "LESS", "GREATER", "LOGICAL_AND", "LOGICAL_OR", "LOGICAL_NOT"),
    *("CAST", "QUANTIZE", "DEQUANTIZE", "NEG", "ABS", "RELU", "REAL", "IMAG"),
}


def output_shapes(path: Path, inputs: Sequence[Shape | None]) -> Sequence[Shape | None] | None:
    """None stands for what is not known, among the inputs too."""
    status = path.stat()
    is_small = status.st_size <= _LARGEST_FILE
    return _output_shapes(path, status.st_mtime_ns, tuple(inputs)) if is_small else None


@lru_cache(maxsize=4096)
def _output_shapes(
    path: Path, modified: int, inputs: tuple[Shape | None, ...]
) -> Sequence[Shape | None] | None:
    if (graph := _main_graph(path, modified)) is None:
        return None
    known = {each.index: tuple(each.shape) for each in graph.tensors if each.data is not None}
    known |= {t.index: s for t, s in zip(graph.inputs, inputs, strict=True) if s is not None}
    for operator in graph.operators:
        operands = [each.index for each in operator.inputs if each]
        shape = _broadcast(known, operands) if operator.name in _ELEMENTWISE else None
        if shape is None or operator.custom or len(operator.outputs) != 1:
            # It may size its result only as it runs, and the runtime prepares nothing past that.
            break
        known[operator.outputs[0].index] = shape
    return [known.get(each.index) for each in graph.outputs]


def _broadcast(known: Mapping[int, Shape], operands: list[int]) -> Shape | None:
    try:
        return np.broadcast_shapes(*(known[index] for index in operands))
    except (KeyError, ValueError):
        return None


@lru_cache(maxsize=64)
def _main_graph(path: Path, _modified: int) -> Graph | None:
    try:
        return read_model(path).graphs[0]
    except ModelError:
        return None
