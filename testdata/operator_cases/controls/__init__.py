"""The control of each catalogued case: a twin of its model, or other inputs, without the trigger.

A control keeps the case's operators, element types and calls wherever the trigger allows. Its
results differ from the case's, so that memory which one left behind cannot pass the other.
"""

from . import (
    blockwise,
    custom,
    elementwise,
    gpu,
    gpu_chains,
    gpu_operands,
    micro,
    movement,
    nan,
    products,
    recurrent,
    reductions,
)

_TOPICS = (
    elementwise,
    products,
    reductions,
    movement,
    recurrent,
    gpu,
    gpu_chains,
    gpu_operands,
    micro,
    nan,
    blockwise,
    custom,
)
CONTROLS = [control for topic in _TOPICS for control in topic.CONTROLS]
