"""One operator with its operands and right results, and the model and example that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import tflite

from conformance.elements import Array
from conformance.fuzz.example import OWN_MODEL, Example
from conformance.fuzz.ops.tolerances import Tolerance
from conformance.models import Graph, Options, Quantization, Tensor, build_model

_ENUMERATIONS = {
    "padding": tflite.Padding,
    "fused_activation_function": tflite.ActivationFunctionType,
    "mode": tflite.MirrorPadMode,
    "output_type": tflite.TensorType,
}
_KERNELS = {True: "with XNNPACK", False: "without XNNPACK", None: "with the default kernels"}
_LISTED_IN_TITLE = 12


@dataclass(frozen=True)
class Operand:
    name: str
    data: Array
    quantization: Quantization | None = None
    constant: bool = False

    @property
    def real(self) -> Array:
        """The numbers that the elements stand for, in float64."""
        if self.quantization is None:
            return self.data.astype(np.float64)
        scale, zero_point = spread(self.quantization, self.data.ndim)
        return np.asarray(scale * (self.data - zero_point))

    @property
    def scale(self) -> float:
        """The largest scale, or 1 if the operand is not quantized."""
        return max(self.quantization.scales) if self.quantization else 1.0


@dataclass(frozen=True)
class Operation:
    name: str
    operands: Sequence[Operand | None]
    """`None` leaves out an optional operand."""
    results: Sequence[Operand]
    tolerance: Tolerance
    options: Options | None = None
    """An enumeration's value is given by its name in the schema."""


def spread(quantization: Quantization, rank: int) -> tuple[Array, Array]:
    """The scales and zero points, shaped to broadcast over a tensor."""
    shape = [-1 if axis == quantization.axis else 1 for axis in range(rank)]
    return (
        np.array(quantization.scales, np.float64).reshape(shape),
        np.array(quantization.zero_points, np.int64).reshape(shape),
    )


def output(real: Array, quantization: Quantization | None = None) -> Operand:
    """The float32 or int8 tensor that is nearest to these numbers."""
    if quantization is None:
        return Operand("output", np.asarray(real, np.float32))
    scale, zero_point = spread(quantization, np.ndim(real))
    steps = np.clip(np.rint(real / scale) + zero_point, -128, 127)
    return Operand("output", np.asarray(steps, np.int8), quantization)


def model_of(operation: Operation) -> bytes:
    graph = Graph()
    inputs = [_input(graph, operand) if operand else None for operand in operation.operands]
    outputs = [
        graph.output(
            each.name, each.data.dtype.name, each.data.shape, quantization=each.quantization
        )
        for each in operation.results
    ]
    graph.add(operation.name, inputs, outputs, operation.options and _numbered(operation.options))
    return build_model(graph)


def example_of(operation: Operation, xnnpack: bool | None) -> Example:
    """`None` leaves the choice of kernels to the binding."""
    kernels = {} if xnnpack is None else {"xnnpack": xnnpack}
    fed = [operand for operand in operation.operands if operand and not operand.constant]
    bounds = {"abs": operation.tolerance.absolute, "rel": operation.tolerance.relative}
    allowed = {"tolerance": bounds} if any(bounds.values()) else {}
    steps = [
        {"open": {"model": OWN_MODEL, **kernels}},
        "allocate",
        *({"write": {"input": at, **_literal(operand.data)}} for at, operand in enumerate(fed)),
        "invoke",
        *(
            {"read": {"output": at}, "expect": {**_literal(result.data), **allowed}}
            for at, result in enumerate(operation.results)
        ),
    ]
    return Example(
        title=f"{_title(operation)}, {_KERNELS[xnnpack]}",
        steps=steps,
        routes="first",
        model=model_of(operation),
        details={"why": operation.tolerance.why},
    )


def _input(graph: Graph, operand: Operand) -> Tensor:
    data, quantization = operand.data, operand.quantization
    if operand.constant:
        return graph.constant(operand.name, data, quantization=quantization)
    return graph.input(operand.name, data.dtype.name, data.shape, quantization=quantization)


def _numbered(options: Options) -> Options:
    fields = {
        name: getattr(_ENUMERATIONS[name], value) if isinstance(value, str) else value
        for name, value in options.fields.items()
    }
    return Options(options.table, fields)


def _literal(data: Array) -> dict[str, Any]:
    flat = data.reshape(-1)
    if data.dtype == np.float32:
        # By way of text, 0.1 stays 0.1 and does not become 0.10000000149011612.
        flat = flat.astype(str).astype(np.float64)
    return {"dtype": data.dtype.name, "shape": list(data.shape), "values": flat.tolist()}


def _title(operation: Operation) -> str:
    fields = operation.options.fields if operation.options else {}
    options = ", ".join(f"{name}={value}" for name, value in fields.items())
    operands = ", ".join(_described(operand) for operand in operation.operands if operand)
    results = ", ".join(map(_described, operation.results))
    return f"{operation.name}({options}) of {operands} gives {results}"


def _described(operand: Operand) -> str:
    data, quantization = operand.data, operand.quantization
    text = f"{operand.name} {data.dtype.name}{list(data.shape)}"
    if quantization and len(quantization.scales) > 1:
        text += f" (scales along axis {quantization.axis})"
    elif quantization:
        text += f" (scale {quantization.scales[0]:.6g}, zero point {quantization.zero_points[0]})"
    if not operand.constant:
        return text
    return (
        f"constant {text} = {_literal(data)['values']}"
        if data.size <= _LISTED_IN_TITLE
        else f"constant {text}"
    )
