"""One operator in its graph, as a fault's trigger sees it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from conformance.core.elements import Array
from conformance.core.models.graph import Graph, Operator, Tensor
from conformance.numerics.evaluator import Uncovered, evaluate


class UnknownValuesError(Exception):
    """A condition asked for the elements of a tensor that the caller has not seen."""


@dataclass(frozen=True)
class Slot:
    """An input or an output of the operator."""

    tensor: Tensor
    values: Mapping[Tensor, Array]

    @property
    def dtype(self) -> str:
        return self.tensor.dtype

    @property
    def constant(self) -> bool:
        return self.tensor.data is not None

    @property
    def data(self) -> Array:
        data = self.tensor.data if self.constant else self.values.get(self.tensor)
        if data is None:
            raise UnknownValuesError
        return data

    @property
    def shape(self) -> tuple[int, ...]:
        """After any resize."""
        data = self.values.get(self.tensor)
        return tuple(self.tensor.shape if data is None else data.shape)

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def quantized(self) -> bool:
        return self.tensor.quantization is not None

    @property
    def scales(self) -> Array:
        quantization = self.tensor.quantization
        return np.array(quantization.scales if quantization else (1,), np.float64)

    @property
    def scale(self) -> float:
        return float(self.scales.max())

    @property
    def zero_point(self) -> int:
        quantization = self.tensor.quantization
        return int(quantization.zero_points[0]) if quantization else 0

    @property
    def steps(self) -> Array:
        """The elements less the zero point, in float64."""
        return np.asarray(self.data.astype(np.float64) - self.zero_point)

    @property
    def real(self) -> Array:
        """The numbers that the elements stand for, by the largest scale."""
        return np.asarray(self.steps * self.scale)


@dataclass(frozen=True)
class Site:
    graph: Graph
    operator: Operator
    values: Mapping[Tensor, Array]
    subgraphs: Sequence[Graph] = ()
    """All of the model's graphs, for control flow."""

    @property
    def name(self) -> str:
        return self.operator.name

    @property
    def main_types(self) -> set[str]:
        ends = (*self.operator.inputs[:1], *self.operator.outputs[:1])
        return {tensor.dtype for tensor in ends if tensor}

    def __getitem__(self, position: int) -> Slot:
        tensor = self.operator.inputs[position]
        assert tensor is not None
        return Slot(tensor, self.values)

    def has(self, position: int) -> bool:
        inputs = self.operator.inputs
        return position < len(inputs) and inputs[position] is not None

    @property
    def inputs(self) -> list[Slot]:
        return [Slot(tensor, self.values) for tensor in self.operator.inputs if tensor]

    @property
    def output(self) -> Slot:
        return Slot(self.operator.outputs[0], self.values)

    def option(self, name: str) -> Any:
        return self.operator.option(name)

    def unclamped_steps(self) -> Array:
        """The true result in steps of the output, before any activation or saturation."""
        operator, options = self.operator, self.operator.options
        if options and "fused_activation_function" in options.fields:
            fields = {**options.fields, "fused_activation_function": "NONE"}
            operator = replace(operator, options=replace(options, fields=fields))
        real = replace(self.output.tensor, dtype="float32", quantization=None)
        inputs = [Slot(tensor, self.values).data if tensor else None for tensor in operator.inputs]
        try:
            [truth] = evaluate(replace(operator, outputs=[real]), inputs)
        except Uncovered:
            raise UnknownValuesError from None
        return np.asarray(truth.value / self.output.scale)

    def made_by(self, position: int, name: str) -> bool:
        """Whether such an operator computes this input."""
        tensor = self.operator.inputs[position]
        return any(each.name == name and tensor in each.outputs for each in self.graph.operators)
