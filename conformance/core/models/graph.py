"""A model's graph as plain values."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from conformance.core.elements import Array, type_name
from conformance.core.models.options import Options
from conformance.core.models.sparsity import Sparsity


@dataclass(frozen=True)
class Quantization:
    """One scale and zero point for the tensor, or one for each slice along `axis`."""

    scales: Sequence[float]
    zero_points: Sequence[int]
    axis: int = 0

    @classmethod
    def per_tensor(cls, scale: float, zero_point: int = 0) -> "Quantization":
        return cls((scale,), (zero_point,))


class Details(NamedTuple):
    """Quantization by blocks, along several axes, or of a custom kind, as the schema gives it."""

    table: str
    fields: Mapping[str, Any]
    tensors: Mapping[str, "Tensor"]
    """The fields that name a tensor: `scales`, and `zero_points` if it has any."""
    axis: int = 0


@dataclass(eq=False)
class Tensor:
    index: int
    name: str | None
    dtype: str
    shape: Sequence[int]
    signature: Sequence[int] | None = None
    quantization: Quantization | None = None
    data: Array | None = None
    """A constant's elements. Those of a type such as int4 take a byte each here."""
    external: bool = False
    """A constant that is stored after the flatbuffer, as in every model past 2 GB."""
    variable: bool = False
    sparsity: Sparsity | None = None
    """How a constant is stored. `data` has every element all the same."""
    details: Details | None = None
    unread: str | None = None
    """What the file says of this tensor that the reader does not understand."""

    @property
    def unexplained(self) -> str | None:
        """What keeps us from telling the numbers that its elements stand for."""
        return "blockwise or custom quantization" if self.details else self.unread

    @property
    def writable(self) -> bool:
        """All of it was read, and any scales that it names are constants to take along."""
        named = self.details.tensors.values() if self.details else ()
        return not self.unread and all(t.data is not None and not t.unexplained for t in named)


@dataclass(frozen=True, eq=False)
class Operator:
    name: str
    inputs: Sequence[Tensor | None]
    """`None` leaves out an optional input."""
    outputs: Sequence[Tensor]
    options: Options | None = None
    version: int = 1
    custom: bool = False
    custom_options: bytes = b""
    intermediates: Sequence[Tensor] = ()
    """These carry the quantization of an integer LSTM's gates."""
    unread: str | None = None
    """What the file says of this operator that the reader does not understand."""
    fp16: bool = False
    on_gpu: bool = False
    """How it is computed. No file says so, but a run can show it."""

    @property
    def writable(self) -> bool:
        """All of it was read, so a copy would be the same operator."""
        tensors = (*self.inputs, *self.outputs, *self.intermediates)
        return not self.unread and all(tensor.writable for tensor in tensors if tensor)

    @property
    def own_options(self) -> Options | None:
        """The runtime ignores a table that belongs to another operator."""
        defaults = Options.of(self.name)
        is_own = self.options and (not defaults or self.options.table == defaults.table)
        return self.options if is_own else defaults

    def option(self, name: str) -> Any:
        """A field of the options, or the schema's default; an enumeration by its name."""
        if (options := self.own_options) is None:
            raise KeyError(name)
        return options.value(name)

    @property
    def subgraphs(self) -> list[int]:
        """The graphs that it runs."""
        fields = self.options.fields if self.options else {}
        single = [index for name, index in fields.items() if name.endswith("subgraph_index")]
        return [*single, *fields.get("branch_subgraph_indices", ())]


class Signature(NamedTuple):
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
    allows_fp16: bool = False
    """The model's metadata lets XNNPACK compute in half precision, where the processor can."""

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

    def constant(
        self, name: str | None, data: Array, dtype: str | None = None, **details: Any
    ) -> Tensor:
        """`dtype` is for a type that numpy lacks, such as int4."""
        return self.tensor(name, dtype or type_name(data.dtype), data.shape, data=data, **details)

    def computed(self, fp16: Container[Operator], on_gpu: Container[Operator]) -> "Graph":
        """A copy in which just these operators are computed so."""
        operators = [replace(op, fp16=op in fp16, on_gpu=op in on_gpu) for op in self.operators]
        return replace(self, operators=operators)

    def add(
        self,
        name: str,
        inputs: Sequence[Tensor | None],
        outputs: Sequence[Tensor],
        options: Options | None = None,
        **details: Any,
    ) -> Operator:
        """Append an operator, such as "CONV_2D". `details` are the other fields of `Operator`."""
        self.operators.append(Operator(name, inputs, outputs, options, **details))
        return self.operators[-1]
