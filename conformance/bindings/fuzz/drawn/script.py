"""The steps of calls on a drawn model, with what each must give."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from conformance.bindings.fuzz.drawn.interface import Interface, Port
from conformance.bindings.fuzz.elementwise import Shape
from conformance.core.elements import Array, type_name
from conformance.core.spec.text import literal

_SHORTEST_RAMP = 4


def described(array: Array, *, typed: bool = True) -> dict[str, Any]:
    """The keys of a buffer, or without `typed`, of a result."""
    flat = array.reshape(-1)
    keys = {"dtype": type_name(array.dtype)} if typed else {}
    listed = flat.tolist() if flat.dtype.kind in "iuf" else [literal(each) for each in flat]
    if flat.dtype.kind in "iuf" and flat.size >= _SHORTEST_RAMP:
        start, step = listed[0], listed[1] - listed[0]
        period = next((at for at in range(1, flat.size) if listed[at] == start), flat.size)
        if listed == [start + step * (at % period) for at in range(flat.size)]:
            ramp = {"start": start, "step": step} | (
                {"period": period} if period < flat.size else {}
            )
            return {**keys, "shape": list(array.shape), "ramp": ramp}
    return {**keys, "shape": list(array.shape), "values": listed}


@dataclass
class Script:
    """One interpreter. No two of its runs have the same inputs."""

    model: Interface
    on: str = "main"
    seed: int = 0
    resized: dict[int, Shape] = field(default_factory=dict)
    """By lane."""
    files: dict[str, bytes] = field(default_factory=dict)

    def step(self, verb: str, expect: Any = None, **arguments: Any) -> Any:
        arguments = arguments if self.on == "main" else {"on": self.on, **arguments}
        if expect is not None:
            return {verb: arguments, "expect": expect}
        return {verb: arguments} if arguments else verb

    def open(self) -> list[Any]:
        content = self.model.build()
        file = f"{hashlib.sha256(content).hexdigest()[:10]}.tflite"
        self.files[file], self.resized = content, {}
        named = {} if self.on == "main" else {"as": self.on}
        return [{"open": {"model": file, **named}}, self.step("allocate")]

    def shape(self, lane: int) -> Shape:
        return self.resized.get(lane, self.model.lanes[lane].shape)

    def inputs(self, shapes: dict[int, Shape] | None = None) -> list[Array]:
        """`shapes` are by lane, and come before the present ones."""
        self.seed += 1
        arrays = []
        for at, port in enumerate(self.model.inputs):
            lane = self.model.lane_of(port)
            shape = lane.shape if port.nth else (shapes or {}).get(port.lane, self.shape(port.lane))
            arrays.append(lane.values(shape, 7 * self.seed + 11 * at))
        return arrays

    def results(self, inputs: list[Array], graph: int = 0) -> list[Array]:
        model, results = self.model, []
        for port in model.outputs:
            lane = model.lanes[port.lane]
            result = lane.result(inputs[port.lane], port.lane, model.weight(port, graph))
            for times in range(1, lane.addends + 1):
                result += times * inputs[model.inputs.index(Port(port.lane, times))][0]
            results.append(result)
        return results

    def writes(self, inputs: list[Array]) -> list[Any]:
        return [self.step("write", input=at, **described(each)) for at, each in enumerate(inputs)]

    def reads(self, results: Iterable[Array]) -> list[Any]:
        expected = (described(np.asarray(each), typed=False) for each in results)
        return [self.step("read", each, output=at) for at, each in enumerate(expected)]

    def run(self, order: int = 1) -> list[Any]:
        """An `order` of -1 goes through each side backwards."""
        inputs = self.inputs()
        reads = self.reads(self.results(inputs))
        return [*self.writes(inputs)[::order], self.step("invoke"), *reads[::order]]
