"""A drawn model: its lanes, the places and names of their tensors, its signatures, and its file."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from conformance.bindings.fuzz.drawn.lanes import MAX_WEIGHT, Lane
from conformance.bindings.fuzz.elementwise import Shape
from conformance.core.elements import numpy_type
from conformance.core.models import Graph, Options, Signature, Tensor, build_model

NAMINGS = {
    "distinct": ("", "pixels", "mask", "scores", "anchor"),
    "prefixes": ("x", "10", "1", "", ":0"),
    "case-and-space": ("", "input ", "Input", "input", " input"),
    "accents": ("caf", "\u00e9", "e\u0301", "e", "\u00e8"),
    "long-names": ("model/block/" * 22, "b", "a", "ab", "c"),
}
"""What all of a model's names begin with, and how they end."""

# So that twins differ neither in their files' first pages nor in their last.
_BALLAST = np.zeros(4200, np.uint8)
_ADDEND = Lane(shape=(1,))


class Port(NamedTuple):
    """An input or an output."""

    lane: int
    nth: int
    """Among its lane's. An input after the first is an addend."""


@dataclass(frozen=True)
class Interface:
    lanes: tuple[Lane, ...] = (Lane(),)
    naming: str = "distinct"
    signatures: int = 0
    """The first is the main graph's. Each other has the same lanes, with other weights."""
    turn: int = 0
    """Outputs are in the reverse order of their lanes, and then rotated by this."""
    dynamic: bool = False
    """Whether shape signatures have -1 for the dimension that can be resized."""
    twin: int | None = None
    """Of two models that differ in one weight: 0 or 1, which is added to it."""

    @cached_property
    def inputs(self) -> list[Port]:
        addends = [(at, n + 1) for at, lane in enumerate(self.lanes) for n in range(lane.addends)]
        return [Port(*each) for each in (*((at, 0) for at in range(len(self.lanes))), *addends)]

    @cached_property
    def outputs(self) -> list[Port]:
        ports = [Port(at, n) for at, lane in enumerate(self.lanes) for n in range(lane.outputs)]
        turn = self.turn % len(ports)
        return ports[::-1][turn:] + ports[::-1][:turn]

    def lane_of(self, port: Port) -> Lane:
        """For an input."""
        return _ADDEND if port.nth else self.lanes[port.lane]

    def name(self, number: int) -> str:
        start, *ends = NAMINGS[self.naming]
        return f"{start}{ends[number % len(ends)]}{'_' * (number // len(ends))}"

    def signature_names(self) -> tuple[list[str], list[str]]:
        """Of the inputs and of the outputs. Most are also the name of some other tensor."""
        inputs, outputs = (range(len(side)) for side in (self.inputs, self.outputs))
        return [self.name(at + 1) for at in inputs], [self.name(at) for at in outputs]

    def weight(self, output: Port, graph: int = 0) -> int:
        weight = (3 * self.outputs.index(output) + 7 * graph) % (MAX_WEIGHT - 1) + 1
        first = next((port for port in self.outputs if self.lanes[port.lane].is_weighted), None)
        return weight + ((self.twin or 0) if (output, graph) == (first, 0) else 0)

    @cached_property
    def graphs(self) -> list[Graph]:
        return [self._graph(number) for number in range(max(self.signatures, 1))]

    def build(self) -> bytes:
        return build_model(*self.graphs)

    def _graph(self, number: int) -> Graph:
        graph = Graph()
        has_ballast = self.twin is not None and not number
        if has_ballast:
            graph.constant("ballast", _BALLAST)
        for at, port in enumerate(self.outputs, len(self.inputs)):
            lane = self.lanes[port.lane]
            graph.output(
                self.name(at),
                lane.output_type,
                lane.shape[::-1],
                signature=_open_shape(lane)[::-1] if self.dynamic else None,
                quantization=lane.quantization(port.lane, self.weight(port, number)),
            )
        # Backwards, so that positions do not follow indices.
        for at, port in reversed(list(enumerate(self.inputs))):
            lane = self.lane_of(port)
            signature = _open_shape(lane) if self.dynamic and not port.nth else None
            details = {"signature": signature, "quantization": lane.quantization(port.lane)}
            graph.inputs.insert(0, graph.tensor(self.name(at), lane.dtype, lane.shape, **details))
        for port, output in zip(self.outputs, graph.outputs, strict=True):
            pairs = zip(self.inputs, graph.inputs, strict=True)
            sources = [tensor for each, tensor in pairs if each.lane == port.lane]
            _compute(graph, self.lanes[port.lane], sources, self.weight(port, number), output)
        if has_ballast:
            graph.constant("more ballast", _BALLAST)
        if self.signatures:
            sides = zip(self.signature_names(), (graph.inputs, graph.outputs), strict=True)
            named = (dict(zip(*side, strict=True)) for side in sides)
            graph.signature = Signature(self.name(number), *named)
        return graph


def _open_shape(lane: Lane) -> Shape:
    return (-1, *lane.shape[1:]) if lane.is_resizable else lane.shape


def _compute(graph: Graph, lane: Lane, sources: list[Tensor], weight: int, output: Tensor) -> None:
    """On a flat tensor, since old kernels do not take every rank."""
    value, *addends = sources
    flat = [int(np.prod(lane.shape))]

    def constant(values: object, dtype: str) -> Tensor:
        return graph.constant(f"c{len(graph.tensors)}", np.array(values, numpy_type(dtype)))

    def apply(operator: str, dtype: str, *inputs: Tensor, like: Tensor | None = None) -> Tensor:
        details = {"signature": [-1], "quantization": like and like.quantization}
        result = graph.tensor(f"t{len(graph.tensors)}", dtype, flat, **details)
        graph.add(operator, inputs, [result], Options("AddOptions") if operator == "ADD" else None)
        return result

    if lane.arithmetic == "unpack":
        unpacked = graph.tensor(f"t{len(graph.tensors)}", "float32", lane.shape)
        graph.add("DEQUANTIZE", [value], [unpacked])
        value = unpacked
    if lane.arithmetic != "copy":
        value = apply("RESHAPE", value.dtype, value, constant([-1], "int32"), like=value)
    if lane.arithmetic == "requantize":
        value = apply("QUANTIZE", lane.dtype, value, like=output)
    elif lane.arithmetic == "not":
        value = apply("LOGICAL_NOT", "bool", value)
    elif lane.arithmetic == "cast":
        wide = apply("CAST", "float32", value)
        value = apply(
            "CAST", lane.dtype, apply("ADD", "float32", wide, constant([weight], "float32"))
        )
    elif lane.is_weighted:
        value = apply("ADD", value.dtype, value, constant([weight], value.dtype))
    for times, addend in enumerate(addends, start=1):
        for _ in range(times):
            value = apply("ADD", "float32", value, addend)
    graph.add("RESHAPE", [value, constant(_open_shape(lane)[::-1], "int32")], [output])
