"""One use of an operator, as its meaning sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from conformance.core.closeness import widened
from conformance.core.elements import Array
from conformance.core.models.graph import Graph, Operator, Quantization, Tensor
from conformance.core.models.schema import Unnamed
from conformance.numerics.evaluator.precision import FloatFormat, Precision
from conformance.numerics.evaluator.truth import Truth, Uncovered, Undefined, is_float

_HANDED_ON = "It is handed on from an operator whose result is known only within a bound."

Value = Array | Truth
"""What a tensor holds: known exactly, or only within a bound."""


@dataclass
class Context:
    """What lasts from one operator to the next, and from one invoke to the next."""

    graphs: Sequence[Graph] = ()
    """The model's subgraphs, which control flow calls by index."""
    run_subgraph: Callable[[int, Sequence[Value]], Sequence[Value]] | None = None
    """Gives a subgraph's outputs. Without it, the evaluator works them out itself."""
    variables: dict[Tensor, Value] = field(default_factory=dict)
    """The state of recurrent operators, by variable tensor. A missing one is still zero."""
    resources: dict[object, Any] = field(default_factory=dict)
    """Resource variables, hash tables, and the subgraphs that have run once."""


@dataclass(frozen=True, eq=False)
class Operand:
    tensor: Tensor
    data: Array
    """As stored."""
    doubt: Array | None = None
    """How far from `data` what the kernel reads may be, in the same units."""

    @property
    def dtype(self) -> str:
        return self.tensor.dtype

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.data.shape)

    @property
    def quantized(self) -> bool:
        return is_quantized(self.tensor)

    @property
    def scale(self) -> float:
        return scale_of(self.tensor)

    @cached_property
    def real(self) -> Array:
        """The numbers that the elements stand for, in float64."""
        if not self.quantized:
            return widened(self.data)
        scale, zero_point = spread(self.tensor, self.data.ndim)
        real = np.asarray(np.subtract(self.data, zero_point, dtype=np.float64))
        real *= scale
        return real

    @property
    def value(self) -> Value:
        """To hand on to a subgraph or a variable, with its doubt."""
        if self.doubt is None:
            return self.data
        return Truth(widened(self.data), self.doubt, self.dtype, _HANDED_ON)

    @property
    def error(self) -> Array | None:
        """`doubt` in the units of `real`."""
        if self.doubt is None or not self.quantized:
            return self.doubt
        return np.asarray(self.doubt * spread(self.tensor, self.data.ndim)[0])

    @property
    def error_or_zero(self) -> Array:
        error = self.error
        return np.zeros(self.shape) if error is None else error

    @property
    def whole(self) -> bool:
        """Whether it holds plain integers or bools."""
        return not self.quantized and not is_float(self.dtype)


@dataclass(frozen=True)
class Call:
    operator: Operator
    operands: Sequence[Operand | None]
    context: Context
    precision: Precision
    shown: Sequence[Array | None] = ()
    """The outputs that the backend gave, which are also a recurrent operator's state."""
    consulted: set[str] = field(default_factory=set)
    """The options that the meaning has asked for."""

    def __getitem__(self, position: int) -> Operand:
        operand = self.optional(position)
        if operand is None:
            raise Undefined(f"it lacks input {position}")
        return operand

    def optional(self, position: int) -> Operand | None:
        return self.operands[position] if position < len(self.operands) else None

    @property
    def inputs(self) -> list[Operand]:
        """For an operator that takes any number, and may leave none out."""
        return [self[position] for position in range(len(self.operands))]

    def option(self, name: str) -> Any:
        """The field or the schema's default; an enumeration's value by its name."""
        self.consulted.add(name)
        if isinstance(value := self.operator.option(name), Unnamed):
            raise Uncovered(f"its option {name} has a value that this release does not know")
        return value

    @property
    def floats(self) -> FloatFormat:
        """The format of its arithmetic."""
        return self.precision.products

    def roundings(self, count: float) -> float:
        return self.floats.roundings(count)

    @property
    def activation(self) -> str:
        return str(self.option("fused_activation_function"))

    @property
    def output(self) -> Tensor:
        return self.operator.outputs[0]


def is_quantized(tensor: Tensor) -> bool:
    quantization = tensor.quantization
    return quantization is not None and any(quantization.scales) and not is_float(tensor.dtype)


def scale_of(tensor: Tensor) -> float:
    """The largest scale, or 1 if the tensor is not quantized."""
    return float(max(_quantization(tensor).scales))


def spread(tensor: Tensor, rank: int) -> tuple[Array, Array]:
    """The scales and zero points, shaped to broadcast over the tensor."""
    quantization = _quantization(tensor)
    scales = np.array(quantization.scales, np.float32).astype(np.float64)
    zero_points = np.array(quantization.zero_points, np.float64)
    if not zero_points.size:
        zero_points = np.zeros(1)
    # Old converters gave a bias the axis of its filter.
    along = quantization.axis if rank > 1 else 0
    shape = [-1 if axis == along else 1 for axis in range(rank)]
    return scales.reshape(shape), zero_points.reshape(shape)


def _quantization(tensor: Tensor) -> Quantization:
    if tensor.quantization and is_quantized(tensor):
        return tensor.quantization
    return Quantization.per_tensor(1.0)
