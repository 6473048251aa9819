"""A small model as one expression, in which each operator states what it must give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from conformance.core.elements import Array, buffer_type, numpy_type
from conformance.core.models import Graph, Options, Quantization, Sparsity, Tensor
from conformance.core.models.graph import Details

Scale = float | Sequence[float] | None
"""Several are for the slices along `axis`."""


@dataclass(frozen=True, eq=False)
class Call:
    name: str
    operands: Sequence["Node | None"]
    options: Mapping[str, Any]
    results: list["Node"]


@dataclass(frozen=True, eq=False)
class Node:
    """A tensor and its elements."""

    data: Array
    dtype: str
    quantization: Quantization | None
    origin: Call | Literal["fed", "constant", "external", "sparse", "state"] = "fed"
    block_scales: Array | None = None


def fed(
    values: ArrayLike, dtype: str = "float32", scale: Scale = None, zero: int = 0, axis: int = -1
) -> Node:
    data = np.array(values, numpy_type(buffer_type(dtype)))
    if isinstance(scale, Sequence):
        return Node(data, dtype, Quantization(scale, [zero] * len(scale), axis % data.ndim))
    return Node(data, dtype, None if scale is None else Quantization.per_tensor(scale, zero))


def const(
    values: ArrayLike, dtype: str = "float32", scale: Scale = None, zero: int = 0, axis: int = -1
) -> Node:
    return replace(fed(values, dtype, scale, zero, axis), origin="constant")


def in_blocks(weights: Node, scales: ArrayLike) -> Node:
    """With a scale for each block of a row, as the quantizer writes them."""
    return replace(weights, block_scales=np.array(scales, np.float16))


def external(values: ArrayLike) -> Node:
    """A constant that is stored after the flatbuffer."""
    return replace(fed(values), origin="external")


def sparse(values: ArrayLike, dtype: str = "float32") -> Node:
    """A constant that is stored without the zeros of its rows."""
    return replace(fed(values, dtype), origin="sparse")


def state(after: ArrayLike, dtype: str = "float32", scale: Scale = None) -> Node:
    """A variable tensor, which starts at zero. Its values matter only if it is an output."""
    return replace(fed(after, dtype, scale), origin="state")


def ints(values: ArrayLike) -> Node:
    """A constant such as axes or a shape."""
    return const(values, "int32")


def op(name: str, /, *operands: Node | None, gives: Node | ArrayLike, **options: Any) -> Node:
    """`gives` is made by `fed`, or is the bare values if the type is that of the first operand."""
    if not isinstance(gives, Node):
        first = operands[0]
        assert first is not None
        gives = replace(first, data=np.array(gives, first.data.dtype))
    return several(name, *operands, gives=[gives], **options)[0]


def several(
    name: str, /, *operands: Node | None, gives: Sequence[Node], **options: Any
) -> list[Node]:
    """An operator with more than one output."""
    call = Call(name, operands, options, [])
    call.results.extend(replace(node, origin=call) for node in gives)
    return call.results


class Built:
    """The graph that computes these outputs. Its inputs are in the order given, and then of use."""

    def __init__(self, outputs: Sequence[Node], inputs: Sequence[Node] = ()) -> None:
        self.graph, self.fed = Graph(), list[Node]()
        self._tensors: dict[Node, Tensor] = {}
        for node in inputs:
            self._tensor(node)
        self.graph.outputs += [self._tensor(node) for node in outputs]

    def _tensor(self, node: Node) -> Tensor:
        if node in self._tensors:
            return self._tensors[node]
        if isinstance(call := node.origin, Call):
            operands = [self._tensor(operand) if operand else None for operand in call.operands]
            results = [self._declared(result) for result in call.results]
            fields = dict(call.options)
            inner = [self._declared(each) for each in fields.pop("intermediates", ())]
            custom = {"custom": True, **fields} if "custom_options" in fields else {}
            options = Options.of(call.name, **fields)
            self.graph.add(call.name, operands, results, options, intermediates=inner, **custom)
            return self._tensors[node]
        tensor = self._declared(node)
        if node.origin == "fed":
            self.graph.inputs.append(tensor)
            self.fed.append(node)
        return tensor

    def _declared(self, node: Node) -> Tensor:
        self._tensors[node] = self.graph.tensor(
            f"t{len(self.graph.tensors)}",
            node.dtype,
            node.data.shape,
            quantization=node.quantization,
            data=node.data if node.origin in ("constant", "external", "sparse") else None,
            external=node.origin == "external",
            variable=node.origin == "state",
        )
        if node.origin == "sparse":
            axes = range(node.data.ndim)
            self._tensors[node].sparsity = Sparsity(axes, [axis == axes[-1] for axis in axes])
        if (scales := node.block_scales) is not None:
            fields = {"zero_points": -1, "block_size": node.data.size // scales.size}
            named = {"scales": self.graph.constant("scales", scales)}
            self._tensors[node].details = Details("BlockwiseQuantization", fields, named)
        return self._tensors[node]
