"""Operators that keep a state, which are invoked several times."""

from dataclasses import dataclass

import numpy as np

from conformance.core.models import Quantization, Tensor
from conformance.numerics.evaluator.call import scale_of
from conformance.numerics.recipes.drawing import Draw
from conformance.numerics.recipes.forms import FLOAT
from conformance.numerics.recipes.registry import recipe
from conformance.numerics.recipes.tape import WIDTHS, Shape

_WIDTHS = WIDTHS[:-3]
_HIDDEN = Quantization.per_tensor(2.0**-7, 0)
_GATE = Quantization.per_tensor(2.0**-12, 0)


def _symmetric(draw: Draw, shape: Shape, dtype: str, reach: float) -> Tensor:
    """Weights of up to `reach`."""
    if dtype == "float32":
        data = draw.ordinary_floats(shape) * np.float32(reach / 10)
        return draw.given("weights", data, constant=True)
    largest = np.iinfo(dtype).max
    quantization = Quantization.per_tensor(float(np.float32(reach / largest)))
    data = draw.integers(shape, -largest, largest).astype(dtype)
    return draw.given("weights", data, quantization, constant=True)


def _matrix(draw: Draw, rows: int, columns: int) -> Tensor:
    """Small enough that the gates do not saturate, and that errors fade over the steps."""
    return _symmetric(draw, (rows, columns), draw.form.weights, 1 / columns)


def _bias(draw: Draw, count: int, scale: float) -> Tensor:
    real = draw.ordinary_floats((count,), -1, 1)
    if not draw.quantized:
        return draw.given("bias", real, constant=True)
    steps = np.clip(np.rint(real / scale), -(2**24), 2**24).astype(np.int32)
    return draw.given(
        "bias", steps, Quantization.per_tensor(float(np.float32(scale))), constant=True
    )


def _state(draw: Draw, shape: Shape, dtype: str, quantization: Quantization) -> Tensor:
    if not draw.quantized:
        return draw.graph.tensor("state", "float32", shape, variable=True)
    return draw.graph.tensor("state", dtype, shape, variable=True, quantization=quantization)


@dataclass(frozen=True)
class _Sequence:
    x: Tensor
    batches: int
    options: dict[str, bool]


def _sequence(draw: Draw) -> _Sequence:
    """The input, which is one step unless the operator takes sequences."""
    draw.invokes = draw.one_of((2, 1, 3))
    batches, options = draw.one_of((1, 1, 2, 3, 4)), {}
    leading: Shape = (batches,)
    if "SEQUENCE" in draw.operator:
        times, options["time_major"] = draw.one_of((2, 1, 3, 5)), draw.flag()
        leading = (times, batches) if options["time_major"] else (batches, times)
    if draw.form.weights != draw.dtype:
        options["asymmetric_quantize_inputs"] = draw.flag()
    return _Sequence(draw.operand("input", (*leading, draw.one_of(_WIDTHS))), batches, options)


def _rnn_cell(draw: Draw, sequence: _Sequence, units: int) -> list[Tensor]:
    weights = [_matrix(draw, units, sequence.x.shape[-1]), _matrix(draw, units, units)]
    state = _state(draw, (sequence.batches, units), "int8", _HIDDEN)
    return [*weights, _bias(draw, units, 1), state]


def _rnn_activation(draw: Draw) -> str:
    return draw.one_of(("TANH", "RELU", "NONE", "RELU6"))


def _auxiliary(draw: Draw, x: Tensor) -> tuple[Tensor | None, bool]:
    """The second input of a bidirectional operator, and whether it has weights of its own."""
    use = draw.one_of(("none", "none", "weighted", "backward"))
    return None if use == "none" else draw.operand("aux", tuple(x.shape)), use == "weighted"


def _outputs(draw: Draw, merged: bool) -> list[Tensor]:
    names = ["output"] if merged else ["forward", "backward"]
    return [draw.result("float32", name=name) for name in names]


@recipe("RNN UNIDIRECTIONAL_SEQUENCE_RNN", FLOAT, "dynamic8")
def _rnn(draw: Draw) -> None:
    sequence = _sequence(draw)
    inputs = [sequence.x, *_rnn_cell(draw, sequence, draw.one_of(_WIDTHS))]
    activation = _rnn_activation(draw)
    draw.apply(
        inputs, _outputs(draw, True), fused_activation_function=activation, **sequence.options
    )


@recipe("BIDIRECTIONAL_SEQUENCE_RNN", FLOAT, "dynamic8")
def _bidirectional_rnn(draw: Draw) -> None:
    sequence, merged = _sequence(draw), draw.flag()
    x, widths = sequence.x, (draw.one_of(_WIDTHS), draw.one_of(_WIDTHS))
    cells = [tensor for units in widths for tensor in _rnn_cell(draw, sequence, units)]
    aux, weighted = _auxiliary(draw, x)
    aux_weights = [_matrix(draw, units, x.shape[-1]) if weighted else None for units in widths]
    draw.apply(
        [x, *cells, aux, *aux_weights],
        _outputs(draw, merged),
        fused_activation_function=_rnn_activation(draw),
        merge_outputs=merged,
        **sequence.options,
    )


class _Lstm:
    """The operands of one direction."""

    def __init__(self, draw: Draw, sequence: _Sequence, sizes: tuple[int, int | None]) -> None:
        """`sizes` are those of the cell, and of the projection if there is one."""
        self._draw, self._x = draw, sequence.x
        cells, projected = sizes
        self.cells = cells
        coupled, peephole = draw.flag(one_in=3), draw.flag(one_in=3)
        self._gates = [not coupled, True, True, True]
        outputs = projected or cells
        weights = self.matrices(self._x.shape[-1])
        peephole_type = "int16" if draw.quantized else draw.form.weights
        self.weights: list[Tensor | None] = [
            *weights,
            *self.matrices(outputs),
            *(
                _symmetric(draw, (cells,), peephole_type, 0.5) if peephole and used else None
                for used in self._gates[:3]
            ),
            *(each and _bias(draw, cells, scale_of(self._x) * scale_of(each)) for each in weights),
            *(self._projection(outputs) if projected else (None, None)),
        ]
        cell_scale = Quantization.per_tensor(2.0 ** draw.one_of((-11, -12, -10)))
        self.state = [
            _state(draw, (sequence.batches, outputs), "int8", _HIDDEN),
            _state(draw, (sequence.batches, cells), "int16", cell_scale),
        ]

    def matrices(self, columns: int) -> list[Tensor | None]:
        return [_matrix(self._draw, self.cells, columns) if used else None for used in self._gates]

    def norms(self) -> list[Tensor | None]:
        shape = (self.cells,)
        return [_symmetric(self._draw, shape, "float32", 1) if on else None for on in self._gates]

    def _projection(self, outputs: int) -> tuple[Tensor, Tensor | None]:
        weights = _matrix(self._draw, outputs, self.cells)
        scale = _HIDDEN.scales[0] * scale_of(weights)
        return weights, _bias(self._draw, outputs, scale) if self._draw.flag() else None


def _lstm_sizes(draw: Draw) -> tuple[int, int | None]:
    return draw.one_of(_WIDTHS), draw.one_of(_WIDTHS) if draw.flag(one_in=3) else None


def _lstm_options(draw: Draw) -> dict[str, float | str]:
    activation = "TANH" if draw.quantized else draw.one_of(("TANH", "TANH", "TANH", "RELU6"))
    clips = {"cell_clip": draw.one_of((0.0, 10.0, 0.5)), "proj_clip": draw.one_of((0.0, 0.0, 0.5))}
    return {"fused_activation_function": activation, **clips}


@recipe("LSTM UNIDIRECTIONAL_SEQUENCE_LSTM", FLOAT, "dynamic8", "int8")
def _lstm(draw: Draw) -> None:
    sequence = _sequence(draw)
    lstm = _Lstm(draw, sequence, _lstm_sizes(draw))
    normalized = not draw.quantized and lstm.cells > 2 and draw.flag(one_in=3)
    inputs = [sequence.x, *lstm.weights, *lstm.state, *(lstm.norms() if normalized else [None] * 4)]
    if draw.quantized:
        gates = [draw.graph.tensor("gate", "int16", (0,), quantization=_GATE) for _ in range(4)]
        hidden = draw.graph.tensor("hidden", "int8", (0,), quantization=_HIDDEN)
        draw.intermediates = [*gates, hidden]
    draw.apply(inputs, [draw.like(lstm.state[0])], **_lstm_options(draw), **sequence.options)


@recipe("BIDIRECTIONAL_SEQUENCE_LSTM", FLOAT, "dynamic8")
def _bidirectional_lstm(draw: Draw) -> None:
    sequence, merged = _sequence(draw), draw.flag()
    # The kernel takes only two directions of the same sizes.
    sizes = _lstm_sizes(draw)
    forward, backward = _Lstm(draw, sequence, sizes), _Lstm(draw, sequence, sizes)
    aux, weighted = _auxiliary(draw, sequence.x)
    inputs = [sequence.x, *forward.weights, *backward.weights, *forward.state, *backward.state, aux]
    for lstm in (forward, backward):
        inputs += lstm.matrices(sequence.x.shape[-1]) if weighted else [None] * 4
    options = {**_lstm_options(draw), **sequence.options}
    draw.apply(inputs, _outputs(draw, merged), merge_outputs=merged, **options)


@recipe("SVDF", FLOAT, "dynamic8", "int8")
def _svdf(draw: Draw) -> None:
    sequence, rank, units = _sequence(draw), draw.number(1, 3), draw.one_of(_WIDTHS)
    x, memory = sequence.x, draw.one_of((2, 1, 3, 8, 10))
    draw.invokes += 1
    features = _matrix(draw, rank * units, x.shape[-1])
    times = _symmetric(
        draw, (rank * units, memory), "int16" if draw.quantized else features.dtype, 1
    )
    scale = Quantization.per_tensor(float(np.float32(scale_of(x) / 16)))
    state = _state(draw, (sequence.batches, rank * units * memory), "int16", scale)
    bias = _bias(draw, units, scale_of(state) * scale_of(times)) if draw.flag() else None
    # The integer kernel takes no other activation.
    activation = "RELU" if draw.quantized else _rnn_activation(draw)
    options = {"rank": rank, "fused_activation_function": activation, **sequence.options}
    output = draw.result(draw.dtype, draw.quantization() if draw.quantized else None)
    draw.apply([x, features, times, bias, state], [output], **options)
