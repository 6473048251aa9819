"""How a graph's operators depend on each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from conformance.core.models import Graph, Operator, Tensor

OPAQUE = ("resource", "variant")
"""The types of tensors that no binding can read."""

WINDOW = 3
"""Each chain of this many operators is left closed in one of a graph's windows."""


def operands(operator: Operator) -> list[Tensor]:
    return [tensor for tensor in operator.inputs if tensor is not None]


def uses_state(operator: Operator) -> bool:
    return any(tensor.variable or tensor.dtype in OPAQUE for tensor in operands(operator))


def called(graphs: Sequence[Graph], operators: Iterable[Operator]) -> set[int]:
    """The subgraphs that these operators may run, at any depth."""
    found: set[int] = set()
    waiting = [index for operator in operators for index in operator.subgraphs]
    while waiting:
        if (index := waiting.pop()) not in found:
            found.add(index)
            waiting += [inner for each in graphs[index].operators for inner in each.subgraphs]
    return found


def reaches_state(graphs: Sequence[Graph], operator: Operator) -> bool:
    inner = (each for index in called(graphs, [operator]) for each in graphs[index].operators)
    return uses_state(operator) or any(map(uses_state, inner))


class Wiring:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.producer = {tensor: each for each in graph.operators for tensor in each.outputs}
        self.consumers: defaultdict[Tensor, list[Operator]] = defaultdict(list)
        self.folded: set[Operator] = set()
        """Those that depend on constants alone, which a delegate works out as it loads."""
        for operator in graph.operators:
            for tensor in operands(operator):
                self.consumers[tensor].append(operator)
            if operator.inputs and all(map(self._is_constant, operands(operator))):
                self.folded.add(operator)

    def _is_constant(self, tensor: Tensor) -> bool:
        stored = tensor.data is not None and not tensor.variable
        return stored or self.producer.get(tensor) in self.folded

    def is_rounded_apart(self, tensor: Tensor) -> bool:
        """The GPU rounds a quantized output apart from what it hands to later operators."""
        producer = self.producer.get(tensor)
        return bool(tensor.quantization and producer and producer.on_gpu)

    def pads_on_gpu(self) -> set[Tensor]:
        """The results that the GPU may merge into the operators that take them."""
        pads = (op for op in self.graph.operators if op.on_gpu and op.name in ("PAD", "PADV2"))
        return {tensor for each in pads for tensor in each.outputs if self.consumers[tensor]}

    def openable(self) -> list[Tensor]:
        """What an opened model shows beside the outputs, in the order in which it is computed."""
        outputs = set(self.graph.outputs)
        written = (
            tensor
            for operator in self.graph.operators
            for tensor in (*operator.outputs, *(t for t in operands(operator) if t.variable))
            if operator not in self.folded
        )
        inner = (t for t in dict.fromkeys(written) if t not in outputs)
        return [t for t in inner if t.dtype not in OPAQUE and not self._is_misdeclared(t)]

    def _is_misdeclared(self, tensor: Tensor) -> bool:
        """A float with a scale, between quantized operators. Their kernels make it an integer."""
        producer = self.producer.get(tensor)
        is_scaled_float = tensor.dtype == "float32" and tensor.quantization
        if not (is_scaled_float and producer) or producer.name in ("DEQUANTIZE", "CAST"):
            return False
        neighbours = producer, *self.consumers.get(tensor, ())
        others = {t for each in neighbours for t in (*operands(each), *each.outputs)} - {tensor}
        return all(t.quantization and t.dtype in ("int8", "uint8", "int16") for t in others)

    def windows(self, shown: Sequence[Tensor]) -> Iterator[list[Tensor]]:
        """Parts of `shown` that leave neighbours free to fuse, yet keep carried bounds tight."""
        depths: dict[Tensor, int] = {}
        for operator in self.graph.operators:
            if operator not in self.folded:
                depth = 1 + max((depths.get(tensor, 0) for tensor in operands(operator)), default=0)
                depths.update(dict.fromkeys(operator.outputs, depth))
        for phase in range(WINDOW):
            window = [t for t in shown if t.variable or depths[t] % WINDOW == phase]
            if 0 < len(window) < len(shown):
                yield window

    def needed_for(self, operators: Iterable[Operator], seen: Iterable[Tensor]) -> set[Operator]:
        """These operators, and those that lie between them and the nearest tensors seen."""
        known, needed, waiting = set(seen), set[Operator](), list(operators)
        while waiting:
            if (operator := waiting.pop()) not in needed:
                needed.add(operator)
                hidden = (tensor for tensor in operands(operator) if tensor not in known)
                waiting += [self.producer[tensor] for tensor in hidden if tensor in self.producer]
        return needed

    def with_neighbours(self, operators: set[Operator]) -> set[Operator]:
        tensors = {tensor for each in operators for tensor in (*operands(each), *each.outputs)}
        producers = {self.producer[tensor] for tensor in tensors if tensor in self.producer}
        return operators.union(producers, *(self.consumers[tensor] for tensor in tensors))
