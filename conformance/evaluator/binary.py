"""Arithmetic on two operands, which broadcast."""

import numpy as np

from conformance.evaluator.call import Call
from conformance.evaluator.registry import meaning
from conformance.evaluator.rounding import activation_range, roundings, stored
from conformance.evaluator.truth import Truth

_FUNCTIONS = {"ADD": np.add, "SUB": np.subtract, "MUL": np.multiply}


@meaning(*_FUNCTIONS)
def _fused(call: Call) -> Truth:
    real = _FUNCTIONS[call.operator.name](call[0].real, call[1].real)
    within = activation_range(call.option("fused_activation_function"))
    why = "The result is rounded once."
    return stored(call.output, real, roundings(1) * np.abs(real), why, within)
