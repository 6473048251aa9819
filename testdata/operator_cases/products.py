"""Convolutions and matrix products."""

import numpy as np

from .sketch import Sketch, const, fed, op

SKETCHES = (
    Sketch(
        "dense-int16-no-bias",
        "builtin",
        "FULLY_CONNECTED in int16 sums in 64 bits, with or without a bias",
        "The sum is 768 * 32000 * 125, which is past 2^31, and is 3000 steps of 1,024,000.",
        op(
            "FULLY_CONNECTED",
            fed(np.full((1, 768), 32000), "int16", 1),
            const(np.full((1, 768), 125), "int8", 1),
            None,
            gives=fed([[3000]], "int16", 1_024_000),
        ),
        within=1,
    ),
)
