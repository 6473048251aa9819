"""The catalogued faults whose triggers a model meets, whatever its samples were."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from conformance.core.catalogue import Fault, Runtime
from conformance.core.elements import Array
from conformance.core.models import Graph, Operator, Tensor
from conformance.core.run_options import RunOptions
from conformance.numerics.triggers.matching import faults_by_operator, holds
from conformance.numerics.triggers.site import Site, UnknownValuesError

Reach = Literal["ordinary", "extreme"]

# A condition may evaluate its operator, which is worth more for a fault that ordinary inputs reach.
_MOST_ELEMENTS = {True: 1 << 20, False: 1 << 16}
_EXTREMES = np.array([np.nan, np.inf, -np.inf, 3e38, 1e30, 88.5], np.float32)
_QUANTIZED = ("int8", "uint8", "int16")
# Conditions are written for operators that make sense, and a model may hold others.
_SENSELESS = (LookupError, ValueError, TypeError, ArithmeticError, AssertionError)


@dataclass
class Exposure:
    fault: Fault
    places: dict[Reach, list[tuple[int, int]]] = field(default_factory=dict)
    """By the values that would set it off there."""

    @property
    def reach(self) -> Reach:
        return "ordinary" if "ordinary" in self.places else "extreme"


def exposures(graphs: Sequence[Graph], runtime: Runtime, options: RunOptions) -> list[Exposure]:
    """Those that ordinary inputs reach come first."""
    by_operator, found = faults_by_operator(runtime, options), dict[str, Exposure]()
    for number, graph in enumerate(graphs):
        for position, operator in enumerate(graph.operators):
            for fault in by_operator.get(operator.name, ()):
                if reach := _reach(fault, graph, operator, graphs):
                    places = found.setdefault(fault.id, Exposure(fault)).places
                    places.setdefault(reach, []).append((number, position))
    return sorted(found.values(), key=lambda x: (x.reach != "ordinary", not x.fault.ordinary))


def _reach(fault: Fault, graph: Graph, operator: Operator, graphs: Sequence[Graph]) -> Reach | None:
    def is_met(values: dict[Tensor, Array]) -> bool | None:
        try:
            return holds(fault.trigger, Site(graph, operator, values, graphs))
        except UnknownValuesError:
            return None
        except _SENSELESS:
            return False

    if (by_its_form := is_met({})) is not None:
        return "ordinary" if by_its_form else None
    probes = _probes(graph, operator, _MOST_ELEMENTS[fault.ordinary])
    return next((reach for reach, values in probes if is_met(values)), None)


def _probes(
    graph: Graph, operator: Operator, most: int
) -> Iterator[tuple[Reach, dict[Tensor, Array]]]:
    """Values at the ends of what its computed operands can hold."""
    given = [tensor for tensor in operator.inputs if tensor]
    shapes = {tensor: tuple(tensor.shape) for tensor in given if tensor.data is None}
    if set(shapes.values()) == {tuple(operator.outputs[0].shape)}:
        # One row tells as much as all of them.
        shapes = {tensor: (1,) * len(shape[:-1]) + shape[-1:] for tensor, shape in shapes.items()}
    if sum(math.prod(shapes.get(tensor, tensor.shape)) for tensor in given) > most:
        return
    floats = [tensor for tensor in shapes if tensor.dtype == "float32"]
    quantized = [tensor for tensor in shapes if tensor.quantization and tensor.dtype in _QUANTIZED]
    random = np.random.default_rng(0)
    for ends in ((1, 1), (0, 0), (0, 1), (1, 0), ()):
        values = {}
        for position, tensor in enumerate([*floats, *quantized]):
            shares = ends[position % 2] if ends else random.random(shapes[tensor])
            low, high = _range(graph, tensor)
            spread = np.broadcast_to(low + (high - low) * shares, shapes[tensor])
            values[tensor] = spread.astype(tensor.dtype)
        yield "ordinary", values
    for extreme in _EXTREMES if floats else ():
        yield "extreme", values | {tensor: np.full(shapes[tensor], extreme) for tensor in floats}


def _range(graph: Graph, tensor: Tensor) -> tuple[float, float]:
    if tensor.dtype != "float32":
        return np.iinfo(tensor.dtype).min, np.iinfo(tensor.dtype).max
    return (1e-6, 1) if _is_guarded(graph, tensor) else (0, 1)


def _is_guarded(graph: Graph, tensor: Tensor | None) -> bool:
    """A normalization adds a small constant just so that zero cannot come."""
    for operator in reversed(graph.operators):
        if tensor not in operator.outputs:
            continue
        if operator.name not in ("RESHAPE", "CAST"):
            constants = (each.data for each in operator.inputs if each and each.data is not None)
            is_floor = operator.name in ("ADD", "MAXIMUM")
            return is_floor and any(each.size and each.min() > 0 for each in constants)
        tensor = next(iter(operator.inputs), None)
    return False
