"""A bound by experiment, for chains so long that a carried bound says nothing.

A carried bound lets every rounding work in the same direction. Here each operator is moved by all
of its own bound, in random directions, to see how far the rest of the chain amplifies that.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from conformance.core.closeness import widened
from conformance.core.elements import Array
from conformance.core.models import Operator, Tensor
from conformance.numerics.audit.wiring import Wiring, uses_state
from conformance.numerics.evaluator import Truth, Uncovered, evaluate
from conformance.numerics.evaluator.call import is_quantized
from conformance.numerics.evaluator.truth import is_float, limits

_PAIRS, _MARGIN = 3, 10
_WHY = (
    f"The bound is {_MARGIN} times the most that the result moved in {2 * _PAIRS} trials, in which "
    "every operator before it erred by all of its own bound."
)


def estimated(wiring: Wiring, known: Mapping[Tensor, Array], tensor: Tensor) -> Truth | None:
    """From the nearest known tensors. None for a result that jumps, or that rests on state."""
    needed = wiring.needed_for([wiring.producer[tensor]], known)
    chain = [operator for operator in wiring.graph.operators if operator in needed]
    continuous = is_float(tensor.dtype) or is_quantized(tensor)
    if not continuous or any(uses_state(each) or each.subgraphs for each in chain):
        return None
    try:
        centre = _trial(chain, known, tensor, 0, 0)
        # Of a trial and its mirror image, one crosses any threshold that the true value is near.
        trials = (
            _trial(chain, known, tensor, seed, sign) for seed in range(_PAIRS) for sign in (1, -1)
        )
        spread = np.max([_distance(centre, trial) for trial in trials])
    except Uncovered:
        return None
    if not np.isfinite(spread):
        return None
    return replace(centre, bound=np.asarray(centre.bound + _MARGIN * spread), why=_WHY)


def _trial(
    chain: list[Operator], known: Mapping[Tensor, Array], wanted: Tensor, seed: int, sign: int
) -> Truth:
    values, random = dict(known), np.random.default_rng(seed)
    for operator in chain:
        inputs = [values.get(tensor) if tensor else None for tensor in operator.inputs]
        truths = dict(zip(operator.outputs, evaluate(operator, inputs), strict=True))
        for tensor, truth in truths.items():
            if tensor not in known:
                values[tensor] = _moved(truth, sign * random.choice((-1, 1), truth.shape))
    return truths[wanted]


def _moved(truth: Truth, directions: Array) -> Array:
    if not truth.bound.any():
        return truth.nearest()
    if not truth.settled.all():
        raise Uncovered("a result is not settled")
    value = truth.value + directions * truth.bound
    if not is_float(truth.dtype):
        value = np.clip(value, *limits(truth.dtype))
    return replace(truth, value=np.asarray(value)).nearest()


def _distance(centre: Truth, trial: Truth) -> float:
    if centre.shape != trial.shape:
        return np.inf
    with np.errstate(invalid="ignore"):
        return float(np.abs(widened(centre.value) - widened(trial.value)).max(initial=0))
