"""What the choice of samples and tolerances needs to know of a model's operators."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from conformance.core.models import Operator, Tensor, read_model


@dataclass
class Operators:
    """Tensors are known by name."""

    custom: list[str] = field(default_factory=list)
    """The names of custom and Flex operators, which a plain runtime may lack."""
    dequantized: dict[str, float] = field(default_factory=dict)
    """For each tensor that DEQUANTIZE makes, the size of a quantization step."""
    cast_to_integer: set[str] = field(default_factory=set)
    """The tensors that CAST turns into indices or counts."""
    rows: dict[str, int] = field(default_factory=dict)
    """For each tensor of indices, the length of the shortest table that it picks from."""
    settled: dict[str, list[int]] = field(default_factory=dict)
    """Values that suit a shape or a permutation, where hardly any drawn at random would."""


def read_operators(path: Path) -> Operators:
    """Raises ModelError for a file that is not a whole model."""
    found = Operators()
    for graph in read_model(path).graphs:
        for operator in graph.operators:
            if operator.custom:
                found.custom += [] if operator.name in found.custom else [operator.name]
            elif operator.outputs and (operands := list(filter(None, operator.inputs))):
                _note(found, operator, operands)
    return found


def _note(found: Operators, operator: Operator, operands: list[Tensor]) -> None:
    result = operator.outputs[0]
    match operator.name, operands:
        case "DEQUANTIZE", [source] if source.quantization:
            found.dequantized[result.name or ""] = max(source.quantization.scales)
        case "CAST", [source] if result.dtype in ("int32", "int64"):
            found.cast_to_integer.add(source.name or "")
        case "EMBEDDING_LOOKUP", [indices, table]:
            _note_rows(found, indices, table, 0)
        case "GATHER", [table, indices]:
            _note_rows(found, indices, table, operator.option("axis"))
        case "RESHAPE" | "BROADCAST_TO", [source, shape]:
            found.settled[shape.name or ""] = _shape_for(operator.name, source, shape, result)
        case "TRANSPOSE", [source, order]:
            found.settled[order.name or ""] = list(reversed(range(len(source.shape))))


def _note_rows(found: Operators, indices: Tensor, table: Tensor, axis: int) -> None:
    if -len(table.shape) <= axis < len(table.shape):
        name, rows = indices.name or "", table.shape[axis]
        found.rows[name] = min(rows, found.rows.get(name, rows))


def _shape_for(operator: str, source: Tensor, shape: Tensor, result: Tensor) -> list[int]:
    rank = math.prod(shape.shape)
    if operator == "BROADCAST_TO":
        return [2] * (rank - len(source.shape)) + list(source.shape)
    if len(result.shape) == rank and math.prod(result.shape) == math.prod(source.shape):
        return list(result.shape)
    return [1] * (rank - 1) + [-1]
