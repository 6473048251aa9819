"""A graph while it is being drawn: the tensors so far, and the means to add one."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from conformance.core.elements import Array
from conformance.core.models import Graph, Options, Quantization, Tensor
from conformance.numerics.evaluator.truth import limits

Choice = TypeVar("Choice")
Dims = tuple[int, ...]

FREE = -1
"""An axis that a resize changes. All such axes of a graph have the same length."""

# Small and repeated, so that tensors often fit each other. The wide ones pass a vector's length.
LENGTHS = (1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5)
WIDTHS = (*LENGTHS, 8, 9, 16, 17, 33)
MOST_ELEMENTS = 4000
# A delegate rewrites arithmetic on these: it drops `x * 1`, and makes a clamp of `min(x, 6)`.
NOTABLE = (0, 1, 1, -1, 2, 0.5, 6, 3, 0.25, -2)


@dataclass(frozen=True, eq=False)
class Node:
    tensor: Tensor
    dims: Dims
    size: float
    """A rough idea of the largest magnitude, from which scales are chosen."""

    @property
    def dtype(self) -> str:
        return self.tensor.dtype

    @property
    def rank(self) -> int:
        return len(self.dims)

    @property
    def quantized(self) -> bool:
        return self.tensor.quantization is not None

    @property
    def fixed_axes(self) -> list[int]:
        return [axis for axis, length in enumerate(self.dims) if length != FREE]


class Draft:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.numbers = np.random.Generator(np.random.PCG64(seed))
        self.graph = Graph()
        self.inputs: list[Node] = []
        self.nodes: list[Node] = []
        """What later operators may take: the inputs, and every computed number."""
        self.free_length = self.one_of((1, 2, 2, 3, 4))

    def one_of(self, choices: Sequence[Choice]) -> Choice:
        return choices[int(self.random.random() * len(choices))]

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def number(self, low: int, high: int) -> int:
        """Both ends are included."""
        return self.one_of(range(low, high + 1))

    def axis(self, axis: int, rank: int) -> int:
        """As it is written: sometimes from the end."""
        return axis - rank if self.chance(0.25) else axis

    def activation(self) -> str:
        return self.one_of(("NONE",) * 6 + ("RELU", "RELU6", "RELU_N1_TO_1"))

    def shape(self, dims: Dims, free_length: int | None = None) -> Dims:
        length = free_length or self.free_length
        return tuple(length if each == FREE else each for each in dims) if FREE in dims else dims

    def fits(self, dims: Dims) -> bool:
        return len(dims) <= 6 and math.prod(self.shape(dims)) <= MOST_ELEMENTS

    def recent(self) -> Node:
        """Mostly the last tensor, which makes chains; else any, which makes fan-out."""
        return self.nodes[-1] if self.chance(0.65) else self.one_of(self.nodes)

    def partner(self, x: Node, suits: Callable[[Node], bool]) -> Node | None:
        """A tensor of the same type, which may be `x` itself."""
        found = [node for node in self.nodes if node.dtype == x.dtype and suits(node)]
        return self.one_of(found) if found else None

    def quantization(self, dtype: str, size: float) -> Quantization | None:
        if dtype not in ("int8", "uint8", "int16"):
            return None
        low, high = map(int, limits(dtype))
        scale = float(np.float32(max(size, 0.01) * self.one_of((2, 2, 1.3, 3)) / (high - low)))
        offset = 0 if dtype == "int16" else self.one_of((0, 0, -1, 5, -40, -128))
        return Quantization.per_tensor(scale, (low + high + 1) // 2 + offset)

    def elements(self, tensor: Tensor, shape: Dims, size: float) -> Array:
        return stored(self.numbers.uniform(-size, size, shape), tensor.dtype, tensor.quantization)

    def input(self, dims: Dims, dtype: str, like: Node | None = None) -> Node:
        size = like.size if like else self.one_of((1, 2, 4, 8))
        quantization = like.tensor.quantization if like else self.quantization(dtype, size)
        node = Node(self._tensor(dtype, dims, quantization), dims, size)
        self.graph.inputs.append(node.tensor)
        self.inputs.append(node)
        self.nodes.insert(0, node)
        return node

    def literal(
        self, data: Array, quantization: Quantization | None = None, size: float = 1
    ) -> Node:
        name = f"t{len(self.graph.tensors)}"
        return Node(self.graph.constant(name, data, quantization=quantization), data.shape, size)

    def ints(self, values: int | Sequence[int] | Sequence[Sequence[int]]) -> Node:
        return self.literal(np.array(values, np.int32))

    def scalar(self, value: float, like: Node, *, shared: bool = False) -> Node:
        """`shared` gives it the very quantization of `like`."""
        shape = (1,) * self.number(0, like.rank) if self.chance(0.3) else ()
        return self._constant(np.full(shape, value), abs(value), like, shared)

    def constant(self, dims: Dims, like: Node, size: float = 1, *, shared: bool = False) -> Node:
        """Some are computed from other constants, as converters leave them."""
        real = self.numbers.uniform(-size, size, dims)
        if like.dtype == "float32" and self.chance(0.15):
            return self._computed(real, size)
        return self._constant(real, size, like, shared)

    def _constant(self, real: Array, size: float, like: Node, shared: bool) -> Node:
        quantization = like.tensor.quantization if shared else self.quantization(like.dtype, size)
        return self.literal(stored(real, like.dtype, quantization), quantization, size)

    def _computed(self, real: Array, size: float) -> Node:
        def result(name: str, *operands: Node) -> Node:
            return self.add(name, *operands, dims=real.shape, dtype="float32", size=size, hide=True)

        way = self.number(0, 4)
        if way == 0:
            quantization = Quantization.per_tensor(float(np.float32(size / 127)))
            steps = stored(real, "int8", quantization)
            return result("DEQUANTIZE", self.literal(steps, quantization))
        if way == 1 and real.ndim > 1:
            reverse = self.ints(range(real.ndim)[::-1])
            return result("TRANSPOSE", self.literal(real.T.astype(np.float32, "C")), reverse)
        if way == 2 and real.ndim:
            flat = self.literal(real.reshape(-1).astype(np.float32))
            return result("RESHAPE", flat, self.ints(real.shape))
        if way == 3:
            return result("NEG", self.literal(np.asarray(real, np.float32)))
        return result("DEQUANTIZE", self.literal(np.asarray(real, np.float16)))

    def add(
        self,
        name: str,
        *operands: Node | None,
        dims: Dims | None = None,
        size: float | None = None,
        dtype: str | None = None,
        quantization: Quantization | None = None,
        hide: bool = False,
        **options: Any,
    ) -> Node:
        """The result is like the first operand in whatever is not given; a `size` gives it a
        quantization of its own. `hide` keeps it from all but the caller."""
        first = operands[0]
        assert first is not None
        dtype = dtype or first.dtype
        if quantization is None and size is not None:
            quantization = self.quantization(dtype, size)
        elif quantization is None and dtype == first.dtype:
            quantization = first.tensor.quantization
        dims = first.dims if dims is None else dims
        node = Node(self._tensor(dtype, dims, quantization), dims, size or first.size)
        self._connect(name, operands, [node], options)
        if not hide:
            self.nodes.append(node)
        return node

    def add_parts(
        self, name: str, *operands: Node, like: Node, parts: Sequence[Dims], **options: Any
    ) -> None:
        """An operator with an output of each of these shapes."""
        quantization = like.tensor.quantization
        nodes = [Node(self._tensor(like.dtype, d, quantization), d, like.size) for d in parts]
        self._connect(name, operands, nodes, options)
        self.nodes += nodes

    def _connect(
        self, name: str, inputs: Sequence[Node | None], outputs: list[Node], options: dict[str, Any]
    ) -> None:
        tensors = [node.tensor if node else None for node in inputs]
        self.graph.add(
            name, tensors, [node.tensor for node in outputs], Options.of(name, **options)
        )

    def _tensor(self, dtype: str, dims: Dims, quantization: Quantization | None) -> Tensor:
        return self.graph.tensor(
            f"t{len(self.graph.tensors)}",
            dtype,
            self.shape(dims),
            signature=dims if FREE in dims else None,
            quantization=quantization,
        )


def stored(real: Array, dtype: str, quantization: Quantization | None) -> Array:
    if quantization is None:
        return np.asarray(real, dtype)
    steps = np.rint(real / quantization.scales[0]) + quantization.zero_points[0]
    return np.asarray(np.clip(steps, *limits(dtype)), dtype)


def broadcast(first: Dims, second: Dims) -> Dims | None:
    """None if they do not broadcast at every length of the free axes."""
    rank = max(len(first), len(second))
    first, second = ((1,) * (rank - len(dims)) + dims for dims in (first, second))
    if any(a != b and 1 not in (a, b) for a, b in zip(first, second, strict=True)):
        return None
    return tuple(b if a == 1 else a for a, b in zip(first, second, strict=True))


def replaced(dims: Dims, axis: int, *lengths: int) -> Dims:
    """`dims` with none, one or several lengths in the place of one axis."""
    return (*dims[:axis], *lengths, *dims[axis + 1 :])
