"""A case for each catalogued fault of a runtime, with values worked out from its arithmetic.

`python -m testdata.build` writes their models, and `python -m testdata.operator_cases` the rest:
their spec, and their controls.
"""

from . import (
    arithmetic,
    blockwise,
    custom,
    gpu,
    gpu_chains,
    gpu_operands,
    graphs,
    micro,
    movement,
    nan,
    products,
    recurrent,
    reductions,
    rescaling,
)

_TOPICS = (
    arithmetic,
    rescaling,
    products,
    reductions,
    movement,
    recurrent,
    graphs,
    gpu,
    gpu_chains,
    gpu_operands,
    micro,
    nan,
    blockwise,
    custom,
)
SKETCHES = [sketch for topic in _TOPICS for sketch in topic.SKETCHES]
