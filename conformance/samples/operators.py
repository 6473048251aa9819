"""What the choice of samples and tolerances needs to know of a model's operators."""

import mmap
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tflite

from conformance.errors import ConformanceError

_WIDE_INTEGERS = (tflite.TensorType.INT32, tflite.TensorType.INT64)


@dataclass
class Operators:
    custom: list[str] = field(default_factory=list)
    """The names of custom and Flex operators, which a plain runtime may lack."""
    dequantized: dict[str, float] = field(default_factory=dict)
    """For each tensor that DEQUANTIZE makes, by name, the size of a quantization step."""
    cast_to_integer: set[str] = field(default_factory=set)
    """The names of the tensors that CAST turns into indices or counts."""


def read_operators(path: Path) -> Operators:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        try:
            return _operators(tflite.Model.GetRootAs(data))
        except (ValueError, IndexError, TypeError, AssertionError, struct.error):
            raise ConformanceError(f"{path} is a damaged TFLite model") from None


def _operators(model: Any) -> Operators:
    codes = [model.OperatorCodes(i) for i in range(model.OperatorCodesLength())]
    found = Operators([_text(code.CustomCode()) for code in codes if code.CustomCode()])
    for graph in map(model.Subgraphs, range(model.SubgraphsLength())):
        for operator in map(graph.Operators, range(graph.OperatorsLength())):
            code = codes[operator.OpcodeIndex()].BuiltinCode()
            if code not in (tflite.BuiltinOperator.DEQUANTIZE, tflite.BuiltinOperator.CAST):
                continue
            source, result = graph.Tensors(operator.Inputs(0)), graph.Tensors(operator.Outputs(0))
            if code == tflite.BuiltinOperator.CAST:
                if result.Type() in _WIDE_INTEGERS:
                    found.cast_to_integer.add(_text(source.Name()))
            elif (quantization := source.Quantization()) and quantization.ScaleLength():
                found.dequantized[_text(result.Name())] = float(quantization.ScaleAsNumpy().max())
    return found


def _text(name: bytes | None) -> str:
    return (name or b"").decode(errors="replace")
