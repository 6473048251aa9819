"""Recurrent operators."""

import numpy as np

from .nodes import Node, const, fed, op, several, state
from .sketch import Sketch


def rnn_cell(weight: Node, recurrent_weight: Node) -> list[Node]:
    return [weight, recurrent_weight, const([0]), state([[0]])]


def halving_lstm(outputs: int = 1, projection: Node | None = None) -> list[Node | None]:
    """One cell whose gates all stay at a half, and which takes in its input as it is."""
    weights = [const([[weight]]) for weight in (0, 0, 1, 0)]
    recurrent = [const(np.zeros((1, outputs))) for _ in range(4)]
    biases = [const([0]) for _ in range(4)]
    return [*weights, *recurrent, None, None, None, *biases, projection, None]


def _bidirectional_lstm() -> list[Node]:
    forward_state = state([[1], [2]])
    states = [forward_state, *(state([[0], [0]]) for _ in range(3))]
    operands = [fed([[[4]], [[8]]]), *halving_lstm(), *halving_lstm(), *states, *[None] * 9]
    merged = op(
        "BIDIRECTIONAL_SEQUENCE_LSTM",
        *operands,
        gives=[[[1, 1]], [[2, 2]]],
        fused_activation_function="RELU",
        merge_outputs=True,
        time_major=False,
    )
    return [merged, forward_state]


def int8_lstm(projection: list[list[int]], gives: list[int]) -> Node:
    """Two cells. A weight of 64 in the projection stands for 1."""
    outputs = len(projection)
    weights = [const([[weight]] * 2, "int8", 1 / 64) for weight in (0, 0, 64, 0)]
    recurrent = [const([[0] * outputs] * 2, "int8", 1 / 64) for _ in range(4)]
    peepholes = [const([weight] * 2, "int16", 2**-12) for weight in (0, 0, 16384)]
    biases = [const([0, 0], "int32", 2**-12) for _ in range(4)]
    gates = [fed([], "int16", 2**-12) for _ in range(4)]
    return op(
        "LSTM",
        fed([[64]], "int8", 1 / 64),
        *(*weights, *recurrent, *peepholes, *biases, const(projection, "int8", 1 / 64), None),
        *(state([[0] * outputs], "int8", 2**-7), state([[0, 0]], "int16", 2**-11), *[None] * 4),
        gives=fed([gives], "int8", 2**-7),
        fused_activation_function="TANH",
        intermediates=[*gates, fed([], "int8", 2**-7)],
    )


ONE = const([[127]], "int8", 1 / 127)

SKETCHES = (
    Sketch(
        "svdf-int8-relu",
        "builtin",
        "SVDF in int8 applies its RELU",
        "Both weights are 1, so the result is the input, -8, until RELU makes it 0.",
        op(
            "SVDF",
            fed([[-8]], "int8", 1),
            const([[1]], "int8", 1),
            const([[1]], "int16", 1),
            const([0], "int32", 1),
            state([[-8]], "int16", 1),
            gives=[[0]],
            rank=1,
            fused_activation_function="RELU",
        ),
        within=1,
    ),
    Sketch(
        "bidirectional-rnn-second-input",
        "builtin",
        "BIDIRECTIONAL_SEQUENCE_RNN gives its second input to the backward cell",
        "Each cell passes on its input, as it does when the operator is time major.",
        op(
            "BIDIRECTIONAL_SEQUENCE_RNN",
            fed([[[1]]]),
            *rnn_cell(const([[1]]), const([[0]])),
            *rnn_cell(const([[1]]), const([[0]])),
            fed([[[5]]]),
            None,
            None,
            gives=[[[1, 5]]],
            merge_outputs=True,
            time_major=False,
        ),
    ),
    Sketch(
        "bidirectional-rnn-dynamic-range",
        "builtin",
        "BIDIRECTIONAL_SEQUENCE_RNN with int8 weights goes over the sequence once",
        "Every weight stands for 1, so each cell adds up the inputs that it has passed.",
        *several(
            "BIDIRECTIONAL_SEQUENCE_RNN",
            fed([[[1]], [[2]]]),
            *rnn_cell(ONE, ONE),
            *rnn_cell(ONE, ONE),
            None,
            None,
            None,
            gives=[fed([[[1]], [[3]]]), fed([[[3]], [[2]]])],
            time_major=True,
        ),
        within=0.05,
    ),
    Sketch(
        "bidirectional-lstm-merged-state",
        "builtin",
        "BIDIRECTIONAL_SEQUENCE_LSTM with merged outputs keeps the state of each batch",
        "Two gates of a half lie between input and output, and the state is the last output.",
        *_bidirectional_lstm(),
        within=1e-5,
    ),
    Sketch(
        "lstm-wide-projection",
        "builtin",
        "LSTM can project one cell to many outputs",
        "Two gates of a half make 2 of 8, and the projection copies that to each output.",
        op(
            "LSTM",
            fed([[8]]),
            *halving_lstm(64, const(np.ones((64, 1)))),
            state(np.zeros((1, 64))),
            state([[0]]),
            *[None] * 4,
            gives=np.full((1, 64), 2),
            fused_activation_function="RELU",
        ),
        within=1e-5,
    ),
    Sketch(
        "lstm-int8-peephole",
        "builtin",
        "LSTM in int8 applies the peephole of every cell",
        "The cell is tanh(1) / 2 = 0.381, and the output gate is logistic(4 * 0.381) = 0.821. "
        "Their result, 0.821 * tanh(0.381), is 38 steps of 1/128.",
        int8_lstm([[0, 64]], gives=[38]),
        within=3,
    ),
)
