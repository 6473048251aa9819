"""A fault's case as one expression, in which each operator states what it must give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from conformance.elements import Array, buffer_type, numpy_type
from conformance.models import Graph, Options, Quantization, Tensor, build_model

_KERNELS: dict[str, dict[str, Any]] = {
    "xnnpack": {"xnnpack": True},
    "builtin": {"xnnpack": False},
    "reference": {"kernels": "reference"},
}


@dataclass(frozen=True, eq=False)
class Node:
    """A tensor and its elements. One with no operator is fed, unless it is constant."""

    data: Array
    dtype: str
    quantization: Quantization | None
    constant: bool = False
    operator: str | None = None
    operands: Sequence["Node | None"] = ()
    options: Mapping[str, Any] = field(default_factory=dict)


Scale = float | Sequence[float] | None


def fed(
    values: ArrayLike,
    dtype: str = "float32",
    scale: Scale = None,
    zero_point: int = 0,
    axis: int = 0,
) -> Node:
    quantization = None
    if scale is not None:
        scales = tuple(np.atleast_1d(scale).tolist())
        quantization = Quantization(scales, (zero_point,) * len(scales), axis)
    return Node(np.array(values, numpy_type(buffer_type(dtype))), dtype, quantization)


def const(
    values: ArrayLike,
    dtype: str = "float32",
    scale: Scale = None,
    zero_point: int = 0,
    axis: int = 0,
) -> Node:
    node = fed(values, dtype, scale, zero_point, axis)
    return Node(node.data, dtype, node.quantization, constant=True)


def ints(values: ArrayLike) -> Node:
    """A constant such as axes or a shape."""
    return const(values, "int32")


def op(name: str, *operands: Node | None, gives: Node | ArrayLike, **options: Any) -> Node:
    """`gives` is made by `fed`, or is the bare values if the type is that of the first operand."""
    if not isinstance(gives, Node):
        first = operands[0]
        assert first is not None
        gives = Node(np.array(gives, first.data.dtype), first.dtype, first.quantization)
    return Node(gives.data, gives.dtype, gives.quantization, False, name, operands, options)


class Sketch:
    def __init__(
        self,
        name: str,
        kernels: str,
        title: str,
        why: str,
        *outputs: Node,
        within: float = 0,
        threads: int | None = None,
        optional: bool = True,
    ) -> None:
        """`within` is the absolute tolerance. A runtime may refuse an `optional` model."""
        self.name, self.title, self.why = name, title, why
        self.model_name = f"op_{name.replace('-', '_')}"
        self._open = {"model": f"{self.model_name}.bin", **_KERNELS[kernels]}
        if threads:
            self._open["threads"] = threads
        self._outputs, self._within, self._optional = outputs, within, optional
        self._graph = Graph()
        self._tensors: dict[Node, Tensor] = {}
        self._fed: list[Node] = []
        self._graph.outputs += [self._tensor(node) for node in outputs]

    def model(self) -> bytes:
        return build_model(self._graph, converter_versions=True)

    def case(self) -> dict[str, Any]:
        tolerance = {"tolerance": {"abs": self._within}} if self._within else {}
        steps = [
            {"open": self._open},
            "allocate",
            *({"write": {"input": at, **_literal(node)}} for at, node in enumerate(self._fed)),
            "invoke",
            *(
                {"read": {"output": at}, "expect": {**_literal(node), **tolerance}}
                for at, node in enumerate(self._outputs)
            ),
        ]
        heading = {"id": f"operators/{self.name}", "title": self.title, "routes": "first"}
        return {**heading, "optional": self._optional, "why": self.why, "steps": steps}

    def _tensor(self, node: Node) -> Tensor:
        if node in self._tensors:
            return self._tensors[node]
        graph = self._graph
        operands = [self._tensor(operand) if operand else None for operand in node.operands]
        tensor = self._tensors[node] = graph.tensor(
            f"t{len(graph.tensors)}",
            node.dtype,
            node.data.shape,
            quantization=node.quantization,
            data=node.data if node.constant else None,
        )
        if node.operator:
            graph.add(node.operator, operands, [tensor], Options.of(node.operator, **node.options))
        elif not node.constant:
            graph.inputs.append(tensor)
            self._fed.append(node)
        return tensor


def _literal(node: Node) -> dict[str, Any]:
    flat = node.data.reshape(-1)
    if flat.dtype == np.float32:
        # By way of text, 0.1 stays 0.1 and does not become 0.10000000149011612.
        flat = flat.astype(str).astype(np.float64)
    repeats = flat.size > 1 and bool((flat == flat[0]).all())
    elements = {"fill": flat[0].item()} if repeats else {"values": flat.tolist()}
    return {"dtype": node.data.dtype.name, "shape": list(node.data.shape), **elements}
