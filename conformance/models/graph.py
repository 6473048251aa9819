"""A model's graph as plain values, ready to be written as a flatbuffer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from conformance.elements import Array, type_name

# The schema's numbering, which differs from the C API's.
SCHEMA_TYPES = (
    *("float32", "float16", "int32", "uint8", "int64", "string", "bool", "int16", "complex64"),
    *("int8", "float64", "complex128", "uint64", "resource", "variant", "uint32", "uint16"),
    *("int4", "bfloat16", "int2", "uint4", "float8e4m3fn", "float8e5m2"),
)


@dataclass(frozen=True)
class Quantization:
    """One scale and zero point for the tensor, or one for each slice along `axis`."""

    scales: Sequence[float]
    zero_points: Sequence[int]
    axis: int = 0

    @classmethod
    def per_tensor(cls, scale: float, zero_point: int = 0) -> "Quantization":
        return cls((scale,), (zero_point,))


@dataclass(eq=False)
class Tensor:
    index: int
    name: str | None
    dtype: str
    shape: Sequence[int]
    signature: Sequence[int] | None = None
    quantization: Quantization | None = None
    data: Array | None = None
    variable: bool = False
    sparse: bool = False
    """Store a constant matrix as compressed rows, for DENSIFY."""


@dataclass(frozen=True)
class Options:
    """An operator's options table and its fields, named as in the schema."""

    table: str
    fields: Mapping[str, int | float | bool | str | Sequence[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Operator:
    name: str
    inputs: Sequence[Tensor | None]
    outputs: Sequence[Tensor]
    options: Options | None
    version: int
    custom: bool


@dataclass(frozen=True)
class Signature:
    key: str
    inputs: Mapping[str, Tensor]
    outputs: Mapping[str, Tensor]


@dataclass
class Graph:
    """One subgraph. Tensors are numbered in the order in which they are made."""

    tensors: list[Tensor] = field(default_factory=list)
    operators: list[Operator] = field(default_factory=list)
    inputs: list[Tensor] = field(default_factory=list)
    outputs: list[Tensor] = field(default_factory=list)
    signature: Signature | None = None

    def tensor(self, name: str | None, dtype: str, shape: Sequence[int], **details: Any) -> Tensor:
        """`details` are the other fields of `Tensor`."""
        self.tensors.append(Tensor(len(self.tensors), name, dtype, shape, **details))
        return self.tensors[-1]

    def input(self, name: str | None, dtype: str, shape: Sequence[int], **details: Any) -> Tensor:
        self.inputs.append(self.tensor(name, dtype, shape, **details))
        return self.inputs[-1]

    def output(self, name: str | None, dtype: str, shape: Sequence[int], **details: Any) -> Tensor:
        self.outputs.append(self.tensor(name, dtype, shape, **details))
        return self.outputs[-1]

    def constant(self, name: str | None, data: Array, **details: Any) -> Tensor:
        return self.tensor(name, type_name(data.dtype), data.shape, data=data, **details)

    def add(
        self,
        name: str,
        inputs: Sequence[Tensor | None],
        outputs: Sequence[Tensor],
        options: Options | None = None,
        *,
        version: int = 1,
        custom: bool = False,
    ) -> None:
        """Append an operator, such as "CONV_2D"; `None` leaves out an optional input."""
        self.operators.append(Operator(name, inputs, outputs, options, version, custom))
