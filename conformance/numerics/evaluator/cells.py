"""One step of a recurrent network: from an input and a state to the next state."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from conformance.core.models.graph import Tensor
from conformance.numerics.evaluator.call import Call, Operand, scale_of, spread
from conformance.numerics.evaluator.estimates import Estimate, Matrix, total
from conformance.numerics.evaluator.precision import APPROXIMATION
from conformance.numerics.evaluator.truth import Uncovered, Undefined, limits
from conformance.numerics.evaluator.unary import FIXED_POINT_ERRORS

_INPUT, _FORGET, _CELL, _OUTPUT = range(4)
# An integer LSTM holds a gate's sum in 16 bits, of which 12 are the fraction.
_GATE_STEP = 2.0**-12
# Added to the variance in layer normalization.
_EPSILON = 1e-8


def matrix(call: Call, position: int | None) -> Matrix | None:
    operand = None if position is None else call.optional(position)
    if operand is None or not operand.data.size:
        return None
    if operand.whole or operand.data.ndim != 2:
        raise Uncovered("its weights are diagonal, or integers with no scale")
    return Matrix(operand, call.precision, dynamic=operand.quantized and not call[0].quantized)


def vector(call: Call, position: int | None) -> Estimate | None:
    operand = None if position is None else call.optional(position)
    if operand is None or not operand.data.size:
        return None
    if operand.whole:
        raise Uncovered("an operand of integers has no scale")
    # A kernel may scale quantized weights in float32, and a bias's scale is held rounded.
    error = call.roundings(2) * np.abs(operand.real) * operand.quantized
    return Estimate.of(operand, call.precision).widened(error)


def in_steps_of(tensor: Tensor, estimate: Estimate, steps: float = 1) -> Estimate:
    """After rescaling to a quantized tensor's steps, and saturating."""
    scale, zero_point = (each.item() for each in spread(tensor, 1))
    low, high = ((end - zero_point) * scale for end in limits(tensor.dtype))
    return estimate.widened(steps * scale).clipped(low, high)


def _products(pairs: Sequence[tuple[Matrix | None, Estimate | None]]) -> tuple[list[Estimate], int]:
    """Those that have both weights and an input, and how many terms they have with a bias."""
    present = [(weights, x) for weights, x in pairs if weights and x]
    count = sum(weights.depth for weights, _ in present) + 2
    return [weights.times(x, count - weights.depth) for weights, x in present], count


class RnnCell:
    """Its operands follow one another from `first`: weights, recurrent weights, bias, state."""

    def __init__(self, call: Call, first: int, auxiliary: int | None = None) -> None:
        if call[0].quantized:
            raise Uncovered("no kernel takes a quantized input")
        self._weights = [matrix(call, position) for position in (first, auxiliary, first + 1)]
        self._bias, self._activation = Estimate.of(call[first + 2], call.precision), call.activation
        self.variables: list[Operand] = [call[first + 3]]

    def step(self, x: Estimate, aux: Estimate | None, state: Sequence[Estimate]) -> list[Estimate]:
        terms, count = _products(list(zip(self._weights, (x, aux, state[0]), strict=True)))
        return [total([*terms, self._bias], count).activated(self._activation)]


class LstmCell:
    """Its 17 weights and biases follow one another from `first`, gate by gate."""

    def __init__(
        self,
        call: Call,
        first: int,
        state: int,
        *,
        norms: int | None = None,
        auxiliary: int | None = None,
    ) -> None:
        def gates(start: int | None) -> list[int | None]:
            return [None if start is None else start + gate for gate in range(4)]

        self._weights = [
            [matrix(call, position) for position in positions]
            for positions in zip(gates(first), gates(auxiliary), gates(first + 4), strict=True)
        ]
        self._peepholes = [vector(call, at) for at in (first + 8, first + 9, None, first + 10)]
        self._biases = [vector(call, position) for position in gates(first + 11)]
        self._norms = [vector(call, position) for position in gates(norms)]
        self._projection, self._projection_bias = matrix(call, first + 15), vector(call, first + 16)
        self._cell_clip = call.option("cell_clip") or math.inf
        self._projection_clip = call.option("proj_clip") or math.inf
        self._activation, self._integer = call.activation, call[0].quantized
        self._intermediates = call.operator.intermediates
        self.variables: list[Operand] = [call[state], call[state + 1]]
        if self._integer and (
            any(self._norms) or len(self._intermediates) != 5 or call[0].dtype != "int8"
        ):
            raise Uncovered("in integers, only int8 with 16-bit gates and no layer norm is covered")
        if self._integer and self._activation != "TANH":
            raise Undefined("the integer kernel has no activation but TANH")

    def step(self, x: Estimate, aux: Estimate | None, state: Sequence[Estimate]) -> list[Estimate]:
        hidden, cell = state

        def gate(which: int, activation: str, peeped: Estimate) -> Estimate:
            return self._activated(self._sum(which, (x, aux, hidden), peeped), activation)

        forget = gate(_FORGET, "LOGISTIC", cell)
        if self._weights[_INPUT][0]:
            admit = gate(_INPUT, "LOGISTIC", cell)
        else:
            admit = replace(forget, value=1 - forget.value).widened(2.0**-15 * self._integer)
        cell = total([forget * cell, admit * gate(_CELL, self._activation, cell)], 2)
        if self._integer:
            # Each of the two products is rounded, and so is the limit.
            cell = in_steps_of(self.variables[1].tensor, cell)
        cell = self._clipped(cell, self._cell_clip, self.variables[1].tensor)
        hidden = gate(_OUTPUT, "LOGISTIC", cell) * self._activated(cell, self._activation)
        return [self._projected(hidden), cell]

    def _sum(self, which: int, inputs: Sequence[Estimate | None], cell: Estimate) -> Estimate:
        terms, count = _products(list(zip(self._weights[which], inputs, strict=True)))
        bias, norm, peephole = self._biases[which], self._norms[which], self._peepholes[which]
        if bias is None:
            raise Undefined("a gate has no bias")
        terms += [peephole * cell] if peephole else []
        if norm:
            return total([_normalized(total(terms, count)) * norm, bias], 2)
        if not self._integer:
            return total([*terms, bias], count)
        running = bias
        for term in terms:
            running = total([running, term], 2).widened(_GATE_STEP).clipped(-8, 8 - _GATE_STEP)
        return running

    def _activated(self, x: Estimate, name: str) -> Estimate:
        return x.activated(name, FIXED_POINT_ERRORS[name]) if self._integer else x.activated(name)

    def _clipped(self, x: Estimate, limit: float, tensor: Tensor) -> Estimate:
        clipped = x.clipped(-limit, limit)
        if not self._integer:
            return clipped
        # The limit is cut down to a whole step.
        return clipped.widened(scale_of(tensor) * (x.reach > limit - scale_of(tensor)))

    def _projected(self, hidden: Estimate) -> Estimate:
        output = self.variables[0].tensor
        if self._projection is None:
            return in_steps_of(output, hidden) if self._integer else hidden
        if self._integer:
            hidden = in_steps_of(self._intermediates[4], hidden)
        terms, count = _products([(self._projection, hidden)])
        projected = total([*terms, *filter(None, [self._projection_bias])], count)
        projected = in_steps_of(output, projected) if self._integer else projected
        return self._clipped(projected, self._projection_clip, output)


def _normalized(x: Estimate) -> Estimate:
    """Each row less its mean, over its standard deviation."""
    width = x.value.shape[-1]
    sum_error, roundings = x.precision.sum_error, x.precision.products.roundings
    mean_error = x.error.mean(-1, keepdims=True)
    mean_error += sum_error(width + 1, x.reach.sum(-1, keepdims=True)) / width
    centred = x.value - x.value.mean(-1, keepdims=True)
    error = x.error + mean_error + roundings(1) * np.abs(centred)
    deviation = np.sqrt((centred**2).mean(-1, keepdims=True) + _EPSILON)
    slack = np.sqrt((error**2).mean(-1, keepdims=True))
    slack += roundings(width + APPROXIMATION) * deviation
    value = centred / deviation
    error = (error + np.abs(value) * slack) / np.maximum(deviation - slack, 0)
    overflows = np.isinf(sum_error(1, (x.reach**2).sum(-1, keepdims=True) * 4))
    return Estimate(value, np.where(overflows, np.inf, error), x.precision)
