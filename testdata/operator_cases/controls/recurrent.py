"""Controls of recurrent operators."""

import numpy as np

from ..nodes import const, fed, op, several, state
from ..recurrent import ONE, halving_lstm, int8_lstm, rnn_cell
from ..sketch import Control

_FORWARD_STATE = state([[3]])

CONTROLS = (
    Control(
        "svdf-int8-relu",
        op(
            "SVDF",
            fed([[8]], "int8", 1),
            const([[1]], "int8", 1),
            const([[1]], "int16", 1),
            const([0], "int32", 1),
            state([[8]], "int16", 1),
            gives=[[8]],
            rank=1,
            fused_activation_function="RELU",
        ),
        within=1,
    ),
    Control(
        "bidirectional-rnn-second-input",
        op(
            "BIDIRECTIONAL_SEQUENCE_RNN",
            fed([[[2]]]),
            *rnn_cell(const([[1]]), const([[0]])),
            *rnn_cell(const([[1]]), const([[0]])),
            *(fed([[[7]]]), None, None),
            gives=[[[2, 7]]],
            merge_outputs=True,
            time_major=True,
        ),
    ),
    Control(
        "bidirectional-rnn-dynamic-range",
        *several(
            "BIDIRECTIONAL_SEQUENCE_RNN",
            fed([[[2], [4]]]),
            *rnn_cell(ONE, ONE),
            *rnn_cell(ONE, ONE),
            *[None] * 3,
            gives=[fed([[[2], [6]]]), fed([[[6], [4]]])],
            time_major=False,
        ),
        within=0.05,
    ),
    Control(
        "bidirectional-lstm-merged-state",
        op(
            "BIDIRECTIONAL_SEQUENCE_LSTM",
            *(fed([[[12]]]), *halving_lstm(), *halving_lstm()),
            *(_FORWARD_STATE, *(state([[0]]) for _ in range(3)), *[None] * 9),
            gives=[[[3, 3]]],
            fused_activation_function="RELU",
            merge_outputs=True,
            time_major=False,
        ),
        _FORWARD_STATE,
        within=1e-5,
    ),
    Control(
        "lstm-wide-projection",
        op(
            "LSTM",
            *(fed([[12]]), *halving_lstm(1, const(np.ones((1, 1))))),
            *(state([[0]]), state([[0]]), *[None] * 4),
            gives=[[3]],
            fused_activation_function="RELU",
        ),
        within=1e-5,
    ),
    Control("lstm-int8-peephole", int8_lstm([[0, 32], [32, 0]], gives=[19, 19]), within=3),
)
